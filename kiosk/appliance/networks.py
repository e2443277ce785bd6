"""Finds, joins and forgets other people's Wi-Fi networks, through NetworkManager. It needs root."""

import os
import re
from pathlib import Path
from uuid import uuid4

from kiosk.appliance import wifi
from kiosk.appliance.radio import order, run
from kiosk.system.privileged.wifi_networks import (
    JoinNetwork,
    Network,
    SavedNetwork,
    Security,
    WifiOutcome,
    printable,
)

_MAX_LISTED = 60
_JOIN_S = 75  # NetworkManager gives the router 25 s to answer, and then 45 s to hand out an address
_SEEN = re.compile(r"((?:[0-9A-F]{2}){1,32}):([0-9]{1,3}):(.*)")
# By the first of these words that nmcli gives. WPA2 comes before WPA3, as not every Pi's firmware has that.
_SECURITIES = {
    "802.1X": Security.ENTERPRISE,
    "WPA2": Security.WPA2,
    "WPA1": Security.WPA2,
    "WPA3": Security.WPA3,
    "WEP": Security.OTHER,
    "OWE": Security.OTHER,
}
_KEY_MANAGEMENT = {Security.WPA2: "wpa-psk", Security.WPA3: "sae"}
# nmcli has one exit status for them all.
_FAILURES = {
    "Secrets were required": WifiOutcome.WRONG_PASSWORD,
    "could not be found": WifiOutcome.NOT_FOUND,
    "IP configuration": WifiOutcome.NO_ADDRESS,
}


def _security(words: list[str]) -> Security:
    return next((security for word, security in _SECURITIES.items() if word in words), Security.OPEN)


def in_reach() -> tuple[Network, ...]:
    """The strongest first. NetworkManager does not scan while it is a hotspot, so that pauses meanwhile."""
    if is_paused := wifi.is_up():
        wifi.pause()
    listed = run("nmcli", "-g", "SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list", "--rescan", "yes")
    if is_paused:
        wifi.start()
    seen = [
        Network(ssid_hex=line[1].lower(), signal_percent=int(line[2]), security=_security(line[3].split()))
        for line in map(_SEEN.fullmatch, listed.stdout.splitlines())
        if line and line[1].strip("0")  # a hidden network sends no name, or zeros
    ]
    strongest: dict[tuple[str, Security], Network] = {}
    for network in sorted(seen, key=lambda network: -network.signal_percent):
        strongest.setdefault((network.ssid_hex, network.security), network)
    return tuple(strongest.values())[:_MAX_LISTED]


def _profiles() -> dict[str, bool]:
    """The UUID of each Wi-Fi profile, the hotspot's too, and whether it is in use."""
    lines = run("nmcli", "-g", "UUID,TYPE,ACTIVE", "connection", "show").stdout.splitlines()
    return {line.split(":")[0]: line.endswith(":yes") for line in lines if ":802-11-wireless:" in line}


def _setting(uuid: str, name: str) -> str:
    shown = run(
        "nmcli", "--escape", "no", "-g", f"802-11-wireless.{name}", "connection", "show", "uuid", uuid
    )
    return shown.stdout.removesuffix("\n")


def saved() -> tuple[SavedNetwork, ...]:
    return tuple(
        SavedNetwork(uuid=uuid, name=printable(_setting(uuid, "ssid")), is_joined=is_in_use)
        for uuid, is_in_use in _profiles().items()
        if _setting(uuid, "mode") != "ap"
    )


def _escaped(text: str) -> str:
    """For a key file. The text is printable, so it cannot start a line of its own."""
    return text.replace("\\", "\\\\").replace(" ", "\\s")


def _key_file(uuid: str, request: JoinNetwork) -> str:
    network = request.network
    ssid = "".join(f"{byte};" for byte in bytes.fromhex(network.ssid_hex))
    lines = ["[connection]", f"id=Wi-Fi {_escaped(network.name)}", f"uuid={uuid}", "type=wifi"]
    lines += ["autoconnect=false"]
    lines += ["[wifi]", "mode=infrastructure", f"ssid={ssid}", f"hidden={str(network.is_hidden).lower()}"]
    if keys := _KEY_MANAGEMENT.get(network.security):
        lines += ["[wifi-security]", f"key-mgmt={keys}", f"psk={_escaped(request.password)}"]
    return "\n".join([*lines, "[ipv4]", "method=auto", "[ipv6]", "method=auto", ""])


def _try(uuid: str, file: Path) -> WifiOutcome:
    if order("nmcli", "connection", "load", str(file)):
        return WifiOutcome.REFUSED
    done = run("nmcli", "--wait", str(_JOIN_S), "connection", "up", "uuid", uuid, timeout_s=_JOIN_S + 10)
    if done.returncode != 0:
        return next(
            (outcome for words, outcome in _FAILURES.items() if words in done.stderr), WifiOutcome.REFUSED
        )
    # Changing a profile also moves it to the card.
    fault = order("nmcli", "connection", "modify", "uuid", uuid, "connection.autoconnect", "yes")
    return WifiOutcome.REFUSED if fault else WifiOutcome.JOINED


def join(request: JoinNetwork, trial_profiles: Path) -> WifiOutcome:
    """Join it now and from now on, or else go back to the Wi-Fi or the hotspot that was in use.

    The profile is given as a file, as any user can read a command line. It is in memory until it has worked.
    """
    in_use = [uuid for uuid, is_in_use in _profiles().items() if is_in_use]
    namesakes = [each.uuid for each in saved() if each.name == request.network.name]
    uuid = str(uuid4())
    file = trial_profiles / f"wifi-{uuid}.nmconnection"
    trial_profiles.mkdir(parents=True, exist_ok=True)
    with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as opened:
        opened.write(_key_file(uuid, request))
    outcome = _try(uuid, file)
    for unwanted in namesakes if outcome is WifiOutcome.JOINED else [uuid]:
        order("nmcli", "connection", "delete", "uuid", unwanted)
    if outcome is not WifiOutcome.JOINED:
        file.unlink(missing_ok=True)
        for former in in_use:
            order("nmcli", "--wait", "30", "connection", "up", "uuid", former)
    order("sync")
    return outcome


def forget(uuid: str) -> WifiOutcome:
    """No other kind of profile can be deleted this way."""
    if uuid not in [each.uuid for each in saved()] or order("nmcli", "connection", "delete", "uuid", uuid):
        return WifiOutcome.REFUSED
    order("sync")
    return WifiOutcome.FORGOTTEN
