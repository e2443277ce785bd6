"""Opening the kiosk, for `play` and `demo`."""

from argparse import Namespace
from contextlib import ExitStack, closing

from kiosk.admin.configuration import LaunchOptions
from kiosk.admin.settings import load_settings
from kiosk.app import App
from kiosk.cli.guest_list import names_to_add
from kiosk.cluster.commands import JoinParty
from kiosk.language.sentence import in_english
from kiosk.refusals import RuleError
from kiosk.session.party_commands import AddGuests
from kiosk.system.errors import KioskError
from kiosk.ui import window


def open_kiosk(stack: ExitStack, arguments: Namespace, options: LaunchOptions) -> tuple[object, App]:
    """Locks the data folder, opens the window and starts the kiosk, until `stack` closes."""
    if arguments.join and arguments.guests:
        raise KioskError("--guests cannot go with --join, as the lead has the guest list")
    names = names_to_add(arguments)
    stack.enter_context(options.folder.locked())
    rotation = load_settings(options.folder.settings)[0].rotation
    screen = window.open_window(
        rotation, arguments.size, fullscreen=arguments.fullscreen, may_hide=options.hurry
    )
    kiosk = stack.enter_context(closing(App(options)))
    if names:
        try:
            kiosk.controller.send(AddGuests(names, only_new=True))
        except RuleError as error:
            raise KioskError(f"{arguments.guests}: {error}") from error
    member = kiosk.cluster.status().member
    if arguments.join and not (member and member.address == arguments.join):  # it has asked there already
        try:
            kiosk.send(JoinParty(arguments.join))
        except RuleError as error:
            raise KioskError(f"--join: {in_english(str(error))}") from error
    return screen, kiosk
