"""How rare a total is, which lets games of different lengths be compared. tools/rarity.py makes the table."""

import json
from functools import cache
from importlib.resources import files


@cache
def _table() -> dict[str, list[float]]:
    table: dict[str, list[float]] = json.loads((files("kiosk.party") / "rarity.json").read_bytes())
    return table


def chance_of_at_least(total: int, turns: int) -> float:
    """Under best play in that many turns."""
    chances = _table()[str(turns)]
    return chances[min(total, len(chances) - 1)]


def is_good(total: int, turns: int) -> bool:
    """Whether best play does better less than half the time. Only such a total is made a fuss of."""
    return chance_of_at_least(total + 1, turns) < 0.5
