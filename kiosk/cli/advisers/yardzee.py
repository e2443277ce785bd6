"""`advise` for Yardzee: ranks every legal box and hold."""

import re
import sys
from argparse import Namespace

from kiosk.cli.advisers.dice_argument import read_dice
from kiosk.cli.output import tell
from kiosk.game.dice import show
from kiosk.game.yardzee.advice import hints
from kiosk.game.yardzee.boxes import (
    BOXES,
    FULL_GAME,
    Box,
    Rules,
    legal_boxes,
    possible_points,
    yardzee_bonus,
)
from kiosk.game.yardzee.card import Card
from kiosk.storage.advice_cache import load_means
from kiosk.system.errors import KioskError

OPTIONS, REQUIRED = ("rolls_left", "card", "rules", "turns"), ("rolls_left",)


def _spelling(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_BY_SPELLING = {_spelling(name): box for box in BOXES for name in (box.value, box.english)}


def _boxes(text: str, turns: int) -> dict[Box, int]:
    boxes: dict[Box, int] = {}
    for entry in filter(str.strip, text.split(",")):
        name, _, points = (part.strip().lower() for part in entry.partition("="))
        box = _BY_SPELLING.get(_spelling(name))
        if box is None:
            raise KioskError(f"--card: there is no box called {name!r}; use {', '.join(BOXES)}")
        if box in boxes:
            raise KioskError(f"--card: {box} is given twice")
        if points not in map(str, possible_points(box)):
            raise KioskError(f"--card: {entry.strip()!r}: {box} cannot hold {points or 'nothing'}")
        boxes[box] = int(points)
    if len(boxes) == len(BOXES):
        raise KioskError("--card: every box is filled, so there is nothing to advise")
    if len(boxes) >= turns:
        raise KioskError(f"--card: with --turns {turns} this game is over, so there is nothing to advise")
    return boxes


def _progress(share: float) -> None:
    if sys.stderr.isatty():
        print(
            f"\rBuilding the advice table, once: {share:.0%}",
            end="\r\033[K" if share == 1 else "",
            file=sys.stderr,
        )


def run(arguments: Namespace) -> None:
    rules, turns = Rules(arguments.rules or Rules.BACKYARD), arguments.turns or FULL_GAME
    dice, boxes = read_dice("--dice", arguments.dice), _boxes(",".join(arguments.card or ()), turns)
    card = Card(rules.bonus_from, boxes, turns=turns)
    table = load_means(_progress) if card.turns == FULL_GAME else None
    advice = hints.advise(table, card, dice, arguments.rolls_left)
    points, bonus = legal_boxes(card.boxes, dice), yardzee_bonus(card.boxes, dice)
    fields = {
        **({} if card.turns == FULL_GAME else {"turns": card.turns}),
        "rules": rules,
        "card": card.boxes,
        "dice": dice,
        "rolls_left": arguments.rolls_left,
        "yardzee_bonus": bonus,
        "expected": round(advice.best, 4),
        "boxes": {
            box: {"points": points[box], "expected": round(worth, 4)} for box, worth in advice.boxes.items()
        },
        "holds": {"".join(map(str, hold)): round(worth, 4) for hold, worth in advice.holds.items()},
        "reason": advice.reason,
    }
    extra = f" and a bonus of {bonus}" if bonus else ""
    options = [(worth, f"Score {points[box]} in {box.english}{extra}") for box, worth in advice.boxes.items()]
    options += [(worth, f"Keep {show(hold) or 'none'}") for hold, worth in advice.holds.items()]
    lines = [f"{worth:8.2f}  {words}" for worth, words in sorted(options, key=lambda option: -option[0])]
    tell(arguments.json, fields, "\n".join([advice.reason, "Expected  Choice", *lines]))
