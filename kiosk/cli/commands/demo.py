"""`demo`: runs the kiosk on a simulated basket."""

import json
import random
import tempfile
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from kiosk.admin.configuration import LaunchOptions
from kiosk.camera.messages import DEMO
from kiosk.cli import arguments as flags
from kiosk.cli.guest_list import names_to_add
from kiosk.cli.output import tell
from kiosk.cli.start_kiosk import open_kiosk
from kiosk.cluster.status import MAX_BASKETS
from kiosk.game.actions import YARDZEE, Format, Scored
from kiosk.game.dice import DICE
from kiosk.game.kinds import GUIDES
from kiosk.game.yardzee.boxes import BOXES, LENGTHS, Box
from kiosk.party.pace import Pace
from kiosk.party.planning import MAX_MINUTES, MIN_MINUTES, plan_for
from kiosk.refusals import RuleError
from kiosk.session import commands, events
from kiosk.storage.folder import Folder
from kiosk.system.errors import KioskError
from kiosk.system.mosquitto import check_installed
from kiosk.ui import window
from vision.kit import KIT_SIZES


def declare(parser: ArgumentParser) -> None:
    flags.add_data(parser)
    flags.add_window(parser)
    flags.add_json(parser)
    parser.add_argument("--auto", action="store_true", help="play a two-player game to its end")
    parser.add_argument("--turns", type=int, choices=sorted(LENGTHS), help="of the game that --auto plays")
    parser.add_argument("--game", type=str.lower, choices=list(GUIDES), help="the game that --auto plays")
    parser.add_argument("--kit", type=int, choices=KIT_SIZES, default=DICE, help="how many dice --auto has")
    flags.add_guests(parser)
    parser.add_argument(
        "--tournament",
        type=flags.whole(MIN_MINUTES, MAX_MINUTES),
        metavar="MINUTES",
        help="have --auto play a tournament among the guests",
    )
    parser.add_argument(
        "--baskets",
        type=flags.whole(1, MAX_BASKETS),
        metavar="N",
        help="have --auto lead the tournament, once so many are there",
    )
    flags.add_join(parser)
    parser.add_argument("--seed", type=flags.whole(0, 10**18), metavar="N", help="for the dice")


def _check(arguments: Namespace) -> None:
    if (arguments.turns or arguments.tournament) and not arguments.auto:
        raise KioskError("--turns and --tournament need --auto")
    if (arguments.game or arguments.kit != DICE) and not arguments.auto:
        raise KioskError("--game and --kit need --auto")
    if (arguments.turns or arguments.tournament) and arguments.game not in (None, YARDZEE):
        raise KioskError("--turns and --tournament are only for Yardzee")
    if arguments.tournament and arguments.turns:
        raise KioskError("--turns cannot go with --tournament, whose minutes decide the turns")
    if arguments.baskets and not arguments.tournament:
        raise KioskError("--baskets needs --tournament")
    if (arguments.baskets or 1) > 1:
        check_installed()
    if arguments.join and (arguments.tournament or arguments.turns or arguments.game):
        raise KioskError(
            "--join cannot go with --tournament, --turns or --game, as the lead decides the games"
        )
    if arguments.tournament and not arguments.guests:
        raise KioskError("--tournament needs --guests")
    if arguments.tournament:
        try:
            plan_for(
                len(names_to_add(arguments)), arguments.tournament, Pace(), baskets=arguments.baskets or 1
            )
        except RuleError as error:
            raise KioskError(f"{arguments.guests}: {error}") from error


def run(arguments: Namespace) -> int:
    def report(event: events.Event) -> None:
        if not isinstance(event, events.Committed):
            return
        for action in event.actions:
            if isinstance(action, Scored):
                name, fill = event.after.names[action.player], action.fill
                fields = {"player": name, "box": fill.box, "points": fill.points}
                how = f"in {Box(fill.box).english}" if fill.box in BOXES else f"({fill.box})"
                tell(arguments.json, fields, f"{name}: {fill.points} {how}")

    _check(arguments)
    with ExitStack() as stack:
        folder = arguments.data or Path(
            stack.enter_context(tempfile.TemporaryDirectory(prefix="yardzee-demo-"))
        )
        seed = random.randrange(1 << 30) if arguments.seed is None else arguments.seed
        screen, kiosk = open_kiosk(
            stack,
            arguments,
            LaunchOptions(Folder(folder), DEMO, arguments.port, seed=seed, hurry=arguments.auto),
        )
        kiosk.controller.subscribe(report)
        from kiosk.ui.autoplay import AutoPlayer  # Kivy may be loaded only once the window is set up

        rules = GUIDES[arguments.game or YARDZEE].rules
        played = Format(arguments.turns or rules.usual_length, rules.kind)
        hand_size = rules.hand_size_for(arguments.kit)
        guest = (
            AutoPlayer(played, hand_size, arguments.tournament, arguments.baskets or 1)
            if arguments.auto
            else None
        )
        window.run(screen, kiosk, guest)
        if guest is None:
            return 0
        if not guest.finished:
            return 130
        draw = kiosk.controller.state.draw
        if (arguments.tournament or kiosk.cluster.status().member) and draw and draw.champion:
            # It stays on the screen, so the next run says so again.
            print(json.dumps({"champion": draw.champion.shown}))
            return 0
        game = kiosk.controller.state.game
        if not arguments.json:
            print(", ".join(f"{game.names[player]} {game.total(player)}" for player in game.active))
        kiosk.controller.send(commands.PutAway())  # the next run starts a new game
    return 0
