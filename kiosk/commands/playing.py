"""`play` and `demo`."""

import random
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from calibration.file import load_calibration
from kiosk.app import Appliance, Options
from kiosk.camera.messages import DEMO
from kiosk.commands.output import tell
from kiosk.game.actions import Action, Scored
from kiosk.game.state import Game
from kiosk.screens import window
from kiosk.screens.autoplay import Guest
from kiosk.storage.folder import Folder
from kiosk.storage.settings import load_settings


def _open(stack: ExitStack, arguments: Namespace, options: Options) -> tuple[object, Appliance]:
    stack.enter_context(options.folder.locked())
    rotation = load_settings(options.folder.settings)[0].rotation
    screen = window.open_window(
        rotation, arguments.size, fullscreen=arguments.fullscreen, may_hide=options.hurry
    )
    return screen, stack.enter_context(closing(Appliance(options)))


def play(arguments: Namespace) -> int:
    options = Options(
        Folder.chosen(arguments.data),
        None if arguments.source == "none" else arguments.source,
        arguments.port,
    )
    if options.source is not None and not options.is_camera:
        from vision.sources import open_source  # a bad file is refused before any window opens

        with open_source(options.source) as source:
            next(source.frames())
    if arguments.calibration:
        options = replace(options, calibration=load_calibration(arguments.calibration))
    with ExitStack() as stack:
        window.run(*_open(stack, arguments, options))
    return 0


def demo(arguments: Namespace) -> int:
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
        screen, kiosk = _open(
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
