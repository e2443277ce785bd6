"""Games as JSON and CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import Any

from kiosk.game.boxes import BOXES
from kiosk.game.state import Game

_SUMS = ("upper_bonus", "yardzee_bonus", "total")


def as_json(game_id: int | None, game: Game) -> dict[str, Any]:
    places = game.places if game.finished else {}
    players = [
        {
            "name": player.name,
            "card": {box.value: card.boxes[box] for box in BOXES if box in card.boxes},
            **{name: getattr(card, name) for name in _SUMS},
            "place": places.get(player.id),
            "dropped": player.id in game.dropped,
        }
        for player in game.players
        for card in [game.cards[player.id]]
    ]
    return {
        "game": game_id,
        "rules": game.rules.value,
        "finished": game.finished,
        "abandoned": game.abandoned,
        "players": players,
    }


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return (
        f"'{name}" if name.startswith(("=", "+", "-", "@", "\t", "\r", *"\uff1d\uff0b\uff0d\uff20")) else name
    )


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    # Names are always quoted, as some spreadsheets split on semicolons too.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerow(cells)
    return text.getvalue()


def as_csv(games: Iterable[tuple[int, Game]]) -> Iterator[str]:
    """A header, then a line for each card."""
    yield ",".join(["game", "rules", "finished", "name", "place", *BOXES, *_SUMS]) + "\r\n"
    for game_id, game in games:
        for player in as_json(game_id, game)["players"]:
            about = [
                game_id,
                game.rules.value,
                str(game.finished).lower(),
                _as_text(player["name"]),
                player["place"],
            ]
            yield _line([*about, *map(player["card"].get, BOXES), *(player[name] for name in _SUMS)])
