"""Carries out the host's commands, and tells the pages how the kiosk stands."""

import os
from pathlib import Path
from typing import assert_never

from calibration.file import Place
from kiosk.admin import commands, usb_search
from kiosk.admin.commands import HostCommand, HostTap
from kiosk.admin.configuration import Configuration
from kiosk.admin.event_manager import EventManager
from kiosk.admin.guest_file import read_guest_sheet
from kiosk.admin.pairing import Pairing
from kiosk.admin.pin_lock import PinLock
from kiosk.admin.status import KioskStatus
from kiosk.cluster.status import ClusterStatus
from kiosk.demo.simulation_factory import is_on_the_lawn
from kiosk.game.history import History
from kiosk.language.catalogue import _, later
from kiosk.party.guest_sheet import GuestSheet
from kiosk.refusals import Refusal, RuleError
from kiosk.session.commands import AmendOld
from kiosk.session.controller import Controller
from kiosk.session.events import Event, LeadAnswered
from kiosk.storage.event_image import as_event_image
from kiosk.system.errors import KioskError
from kiosk.system.privileged import hotspot, wifi_networks

_NO_NETWORK = later("The Pi is on no network. In the host's menu, join a Wi-Fi or switch the hotspot on.")
_NEXT_EVENT = (HostTap.START_NEXT_EVENT, HostTap.START_NEXT_EVENT_WITH_GUESTS)


def _country_code(typed: str | None) -> str:
    try:
        return "" if typed is None else hotspot.country_code(typed)
    except KioskError as error:
        raise RuleError(Refusal.BAD_COUNTRY) from error


class HostHandler:
    def __init__(
        self, config: Configuration, controller: Controller, events: EventManager, pairing: Pairing
    ) -> None:
        self._pairing = pairing
        self._config, self._controller, self._events = config, controller, events
        self._pin_lock = PinLock()
        # The kiosk has no right to switch the machine off. A unit that has watches for this file.
        self._power_off_request = os.environ.get("YARDZEE_POWEROFF", "")
        self._loaded_game: History | None = None
        self._usb_files: tuple[usb_search.UsbFile, ...] | None = None
        self._guest_sheet: GuestSheet | None = None
        self._exported_as = ""
        controller.subscribe(self._hear)
        config.machine.tell_the_host = config.alerts.append

    def _hear(self, event: Event) -> None:
        match event:
            case LeadAnswered(
                AmendOld(number), None
            ):  # the page loaded the game before the lead had amended it
                self._loaded_game = self._controller.stored_game(number)

    def handle(self, command: HostCommand) -> None:
        """Raises RuleError or KioskError if it cannot be done."""
        config, events = self._config, self._events
        if isinstance(command, commands.RenameEvent | commands.ReopenEvent) or command in _NEXT_EVENT:
            events.check_is_the_writer()
        match command:
            case commands.ChangeSetting(name, value):
                config.change(name, value)
            case commands.CheckPin(pin):
                self._pin_lock.check(config.settings.pin, pin)
            case commands.SwitchHotspot(is_on, country):
                config.machine.switch_hotspot(is_on, _country_code(country))
            case commands.LookForWifi(country):
                config.machine.ask_about_wifi(wifi_networks.LookForNetworks(country=_country_code(country)))
            case commands.JoinWifi(network, password):
                config.machine.ask_about_wifi(wifi_networks.JoinNetwork(network=network, password=password))
            case commands.ForgetWifi(uuid):
                config.machine.ask_about_wifi(wifi_networks.ForgetNetwork(uuid=uuid))
            case commands.OfferUpgrade(file):
                config.machine.offer_upgrade(file)
            case commands.InstallUpgrade(offer):
                config.machine.install_upgrade(offer)
            case HostTap.TRY_SOUND:
                config.try_sound()
            case HostTap.SHUT_DOWN:
                Path(self._power_off_request).touch()
            case commands.LoadGame(number):
                self._loaded_game = self._controller.stored_game(number)
            case commands.ListUsbFiles(endings):
                self._usb_files = usb_search.files_on_sticks(endings)
            case commands.ReadGuestFile(file, sheet):
                self._guest_sheet = read_guest_sheet(file, number=sheet)
            case commands.ImportEventPicture(file):
                events.set_picture(as_event_image(file))
            case commands.RenameEvent(name):
                events.rename(name)
            case HostTap.START_NEXT_EVENT:
                events.start_next()
            case HostTap.START_NEXT_EVENT_WITH_GUESTS:
                events.start_next(keeps_guests=True)
            case HostTap.OFFER_PAIRING:
                self._pairing.offer()
            case HostTap.WITHDRAW_PAIRING:
                self._pairing.withdraw()
            case HostTap.UNPAIR_PHONES:
                self._pairing.unpair_all()
            case commands.ReopenEvent(event):
                events.reopen(event)
            case commands.EraseEvent(event):
                events.erase(event)
            case commands.ExportEvent(event):
                self._exported_as = events.export(event, usb_search.first_stick())
            case _:
                assert_never(command)

    def status(self, cluster: ClusterStatus) -> KioskStatus:
        config, options, picture = self._config, self._config.options, self._events.picture
        is_marked_as_a_lawn = config.calibration is not None and config.calibration.place is Place.LAWN
        warnings = tuple(config.warnings)
        is_stuck = bool(config.faults) or not config.is_saving or self._controller.state.baskets.is_alone
        # A laptop's own browser can open that address, but an installed kiosk has none.
        is_out_of_reach = bool(config.machine.status.state) and "//localhost:" in (config.address or "")
        return KioskStatus(
            settings=config.settings,
            warnings=warnings,
            needs_the_host=is_stuck and bool(warnings),  # a basket's warning comes a frame later
            machine=config.machine.status,
            address=None if is_out_of_reach else config.address,
            address_fault=_(_NO_NETWORK) if is_out_of_reach else config.address_fault,
            event_key=self._events.key,
            pairing_code=self._pairing.code,
            paired_phones=len(self._pairing.phones),
            wifi=config.machine.wifi,
            can_power_off=bool(self._power_off_request),
            is_demo=options.is_demo,
            is_lawn=is_on_the_lawn(options.seed) if options.is_demo else is_marked_as_a_lawn,
            needs_set_up=options.is_camera and config.calibration is None,
            kit_size=config.calibration.kit.size if config.calibration else None,
            event_picture=str(picture) if picture and picture.is_file() else "",
            has_backups=options.folder.kept.exists(),
            earlier_events=self._events.earlier(),
            cluster=cluster,
            loaded_game=self._loaded_game,
            usb_files=self._usb_files,
            guest_sheet=self._guest_sheet,
            exported_as=self._exported_as,
        )
