"""Games as JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from kiosk.game.actions import Mark
from kiosk.game.names import told_apart
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import BOXES
from kiosk.game.yardzee.card import NO_CARD
from kiosk.game.yardzee.rules import Yardzee

_SUMS = ("upper_bonus", "yardzee_bonus", "total")
_ABOUT = ("event", "started", "turns", "stage")
_LATER = ("id", "kind", "basket", "cut_short", "amended")


class Entry(NamedTuple):
    """A stored game, with what the game itself does not know."""

    number: int
    game: Game
    event: str | None
    started: str | None
    id: str
    basket: str


def _card(game: Game, player: int) -> dict[str, Any]:
    """It is empty in a game with no boxes."""
    card = game.cards[player] if isinstance(game, Yardzee) else NO_CARD
    boxes = {box.value: card.boxes[box] for box in BOXES if box in card.boxes}
    return {"card": boxes, "upper_bonus": card.upper_bonus, "yardzee_bonus": card.yardzee_bonus}


def as_json(
    number: int | None,
    game: Game,
    event: str | None = None,
    started: str | None = None,
    game_id: str | None = None,
    basket: str | None = None,
) -> dict[str, Any]:
    """One game, as docs/engineering/commands.md describes it."""
    is_yardzee = isinstance(game, Yardzee)  # some of the fields are older than the other games
    places = game.places if game.finished else {}
    names = told_apart(game.players, numbers_all=True)
    players = [
        {
            "name": player.name,
            **_card(game, player.id),
            "total": game.total(player.id),
            "place": places.get(player.id),
            "dropped": player.id in game.dropped,
            "shown_as": names[player.id],
            "marks": {str(line): mark.value for line, mark in game.marks(player.id).items()},
        }
        for player in game.players
    ]
    return {
        "game": number,
        "rules": str(game.rules) if is_yardzee else None,
        "finished": game.finished,
        "abandoned": game.abandoned,
        "players": players,
        "event": event,
        "started": started,
        "turns": game.length if is_yardzee else None,
        "stage": game.stage and game.stage.value,
        "id": game_id,
        "kind": game.kind,
        "basket": basket,
        "cut_short": game.last_round is not None,
        "amended": any(turn.mark is Mark.AMENDED for turn in game.played),
        "length": game.length,
    }


def _as_cell(value: object) -> object:
    """A spreadsheet would run a text that starts like a formula."""
    if isinstance(value, str) and value.startswith(
        ("=", "+", "-", "@", "\t", "\r", *"\uff1d\uff0b\uff0d\uff20")
    ):
        return f"'{value}"
    return str(value).lower() if isinstance(value, bool) else value


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    # Names are always quoted, as some spreadsheets split on semicolons too.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue()


def as_csv(games: Iterable[Entry | tuple[int, Game]]) -> Iterator[str]:
    """A header, then a line for each card."""
    headings = [
        "game",
        "rules",
        "finished",
        "name",
        "place",
        *BOXES,
        *_SUMS,
        *_ABOUT,
        "shown_as",
        *_LATER,
        "marks",
        "length",
    ]
    yield ",".join(headings) + "\r\n"
    for entry in games:
        game = as_json(*entry)
        for player in game["players"]:
            marks = "; ".join(f"{box} {mark}" for box, mark in player["marks"].items())
            fields = game | player | player["card"] | {"marks": marks}
            yield _line(_as_cell(fields.get(heading)) for heading in headings)


def as_lines(games: Iterable[Entry], form: str) -> Iterator[str]:
    """`form` is "csv" or "json"."""
    return as_csv(games) if form == "csv" else (json.dumps(as_json(*game)) + "\n" for game in games)


def as_file(games: Iterable[Entry], form: str) -> bytes:
    """A CSV gets the byte-order mark, without which Excel garbles every accent."""
    return "".join(as_lines(games, form)).encode("utf-8-sig" if form == "csv" else "utf-8")
