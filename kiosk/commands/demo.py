"""`demo`: runs the kiosk on a simulated basket."""

import random
import tempfile
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from kiosk.camera.messages import DEMO
from kiosk.commands import flags
from kiosk.commands.opening import open_kiosk
from kiosk.commands.output import tell
from kiosk.control import commands, events
from kiosk.control.desk import Options
from kiosk.game.actions import Scored
from kiosk.screens import window
from kiosk.storage.folder import Folder


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    flags.add_window(parser)
    flags.add_json(parser)
    parser.add_argument("--auto", action="store_true", help="play a two-player game to its end")
    parser.add_argument("--seed", type=flags.whole(0, 10**18), metavar="N", help="for the dice")


def run(arguments: Namespace) -> int:
    def report(event: events.Event) -> None:
        if not isinstance(event, events.Committed):
            return
        for action in event.actions:
            if isinstance(action, Scored):
                name, fill = event.after.names[action.player], action.fill
                fields = {"player": name, "box": fill.box.value, "points": fill.points}
                tell(arguments.json, fields, f"{name}: {fill.points} in {fill.box.label}")

    with ExitStack() as stack:
        folder = arguments.data or Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="yardzee-demo-"))
        )
        seed = random.randrange(1 << 30) if arguments.seed is None else arguments.seed
        screen, kiosk = open_kiosk(
            stack, arguments, Options(Folder(folder), DEMO, arguments.port, seed=seed, hurry=arguments.auto)
        )
        kiosk.controller.subscribe(report)
        from kiosk.screens.autoplay import Guest  # Kivy may be loaded only once the window is set up

        guest = Guest() if arguments.auto else None
        window.run(screen, kiosk, guest)
        if guest is None:
            return 0
        if not guest.finished:
            return 130
        game = kiosk.controller.situation.game
        if not arguments.json:
            print(", ".join(f"{game.names[player]} {game.cards[player].total}" for player in game.active))
        kiosk.controller.send(commands.PutAway())  # the next run starts a new game
    return 0
