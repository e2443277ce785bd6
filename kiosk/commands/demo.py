"""`demo`: runs the kiosk on a simulated basket."""

import random
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from kiosk.app import Options
from kiosk.camera.messages import DEMO
from kiosk.commands import flags
from kiosk.commands.opening import open_kiosk
from kiosk.commands.output import tell
from kiosk.game.actions import Action, Scored
from kiosk.game.state import Game
from kiosk.screens import window
from kiosk.screens.autoplay import Guest
from kiosk.storage.folder import Folder


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    flags.add_window(parser)
    flags.add_json(parser)
    parser.add_argument("--auto", action="store_true", help="play a two-player game to its end")
    parser.add_argument("--seed", type=flags.whole(0, 10**18), metavar="N", help="for the dice")


def run(arguments: Namespace) -> int:
    def report(before: Game | None, actions: Sequence[Action], after: Game) -> None:
        for action in actions:
            if isinstance(action, Scored):
                name, fill = after.names[action.player], action.fill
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
        kiosk.controller.listeners.append(report)
        guest = Guest() if arguments.auto else None
        window.run(screen, kiosk, guest)
        if guest is None:
            return 0
        if not guest.finished:
            return 130
        game = kiosk.controller.game
        if not arguments.json:
            print(", ".join(f"{game.names[player]} {game.cards[player].total}" for player in game.active))
        kiosk.controller.put_away()  # the next run starts a new game
    return 0
