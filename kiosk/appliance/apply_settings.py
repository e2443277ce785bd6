"""Brings the machine, the file on the card and the host's requests into step. It runs as root."""

import logging
import secrets
from pathlib import Path
from typing import Any

from kiosk.admin.settings import load_settings, save_settings
from kiosk.appliance import radio, wifi
from kiosk.appliance.boot_file import read_boot_file, write_boot_file
from kiosk.appliance.places import Places
from kiosk.appliance.privilege import alone, as_owner_of, is_for_group, read_request, write_for_group
from kiosk.language.sentence import as_plain
from kiosk.refusals import RuleError
from kiosk.storage.folder import Folder
from kiosk.system.errors import KioskError
from kiosk.system.privileged import hotspot
from kiosk.system.privileged.hotspot import HotspotFault, HotspotState

_EASY_LETTERS = "abcdefghjkmnpqrstuvwxyz"  # none is taken for another, or for a digit
_PASSWORD_LETTERS = 10
_REQUEST_BYTES = 16
_log = logging.getLogger(__name__)


def requested(path: Path) -> dict[str, Any]:
    """What the kiosk asks for. Its user owns the file, so only the few fixed words are believed."""
    words = read_request(path, _REQUEST_BYTES).decode("ascii", "replace").strip()
    if not hotspot.REQUEST.fullmatch(words):
        return {}
    switch, _, country = words.partition(" ")
    try:
        return {"hotspot": switch == "on"} | ({"country": hotspot.country_code(country)} if country else {})
    except KioskError:
        return {}


def _change_settings(data: Path, edits: dict[str, Any]) -> int:
    """Pass the card's edits on to settings.toml, and return the kiosk's rotation."""
    with as_owner_of(data):
        folder = Folder(data)
        settings = load_settings(folder.settings, is_in_use=folder.games.exists())[0]
        changes: dict[str, Any] = {"pin": ""} if edits.get("clear_pin") else {}
        if edits.get("rotation", settings.rotation) != settings.rotation:
            changes["rotation"] = edits["rotation"]
        settings = settings.model_copy(update=changes)
        try:
            if changes:
                save_settings(folder.settings, settings, *changes)
        except KioskError as error:
            _log.warning("%s", error)
        return settings.rotation


def _wifi_of(state: HotspotState) -> tuple[object, ...]:
    return state.hotspot, state.country, state.hotspot_name, state.hotspot_password


def _set_wifi(
    before: HotspotState, state: HotspotState, *, is_asked: bool, may_start: bool
) -> HotspotFault | None:
    if state.country != before.country:
        radio.set_country(state.country)
    if not state.hotspot:
        wifi.remove()  # each time, as NetworkManager may not have been running at the last
        return None
    is_changed = is_asked or _wifi_of(state) != _wifi_of(before) or not wifi.exists()
    if (is_changed or not wifi.has_channel()) and (fault := wifi.describe(state)):
        return fault
    if not is_changed and before.fault is not HotspotFault.WAITING and wifi.is_up():
        return None
    if may_start:
        return wifi.start()
    return HotspotFault.WAITING if is_changed or before.fault is None else before.fault


def _shown_on_card(boot: Path, state: HotspotState) -> HotspotState:
    password = state.hotspot_password if state.show_password else ""
    try:
        if boot.is_dir():
            values = state.model_dump() | {"hotspot_password": password, "clear_pin": False}
            write_boot_file(boot, values, state.hotspot_password)
    except (KioskError, RuleError) as error:
        _log.warning("%s", error)  # the host may have made the partition read-only, to spare it
    return state.model_copy(update={"on_card": read_boot_file(boot, state.hotspot_password)[0]})


def _publish(places: Places, state: HotspotState) -> None:
    """It holds the hotspot's password, so it is only for the kiosk's group."""
    group = places.data.stat().st_gid
    if state != hotspot.read_state(places.state) or not is_for_group(places.state, group):
        write_for_group(places.state, state.model_dump_json(indent=2).encode(), group)


def bring_into_step(places: Places, asked: dict[str, Any], *, may_start: bool) -> HotspotState:
    """Act on what was edited on the card and on what is `asked`, then have the card show how things are.

    Without `may_start` a hotspot waits for the next boot, so that a host who is logged in stays so.
    """
    with alone(places.etc):
        before = hotspot.read_state(places.state)
        on_card, faults = read_boot_file(places.boot, before.hotspot_password)
        edits = {name: value for name, value in on_card.items() if value != before.on_card.get(name)}
        wanted = before.model_dump() | edits | asked
        wanted["country"] = wanted["country"] or radio.system_country()
        wanted["hotspot_password"] = wanted["hotspot_password"] or "".join(
            secrets.choice(_EASY_LETTERS) for _ in range(_PASSWORD_LETTERS)
        )
        wanted["rotation"] = _change_settings(places.data, edits)
        slips = {"bad_lines": faults, "bad_line_sources": [as_plain(fault) for fault in faults]}
        state = HotspotState.model_validate(wanted | slips)
        fault = _set_wifi(before, state, is_asked=bool(asked), may_start=may_start)
        state = state.model_copy(update={"fault": fault})
        _publish(places, state)  # first, or a power cut could lose a password as it leaves the card
        state = _shown_on_card(places.boot, state)
        _publish(places, state)
        return state
