"""Everything that the scoreboard page shows, as JSON values."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from kiosk.advice.percent import percent
from kiosk.game.boxes import BOXES
from kiosk.game.state import Game
from kiosk.storage.archive import Standing
from kiosk.storage.export import as_json

NO_GAME: dict[str, Any] = {"game": None, "rules": None, "finished": False, "abandoned": False, "players": []}


def board_for(
    event: str,
    game_id: int | None,
    game: Game | None,
    chances: dict[int, float],
    leaderboard: Sequence[Standing],
    about: tuple[str | None, str | None] = (None, None),
) -> dict[str, Any]:
    board: dict[str, Any] = {
        "event": event,
        "boxes": [[box.value, box.label] for box in BOXES],
        "leaderboard": [asdict(standing) for standing in leaderboard[:20]],
        "game": as_json(game_id, game, *about) if game else NO_GAME,
        "seats": [],
        "turn": None,
    }
    if game is None:
        return board
    board["bonus_from"] = game.bonus_from
    board["seats"] = [
        {
            "name": game.names[player.id],
            "upper": game.cards[player.id].upper,
            "chance": percent(chances[player.id]) if player.id in chances and not game.over else None,
            "up": player.id == game.current and not game.over,
        }
        for player in game.players
    ]
    if not game.over:
        roll = game.turn.roll
        board["turn"] = {
            "round": game.round,
            "roll": len(game.turn.rolls),
            "dice": list(roll.dice) if roll else [],
            "held": list(game.turn.held),
            "settled": game.turn.is_settled,
        }
    return board
