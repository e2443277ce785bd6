"""The pure function that applies a move to a game."""

from dataclasses import replace
from typing import assert_never

from kiosk.game import actions
from kiosk.game.actions import Fill, Mark, Move, Roll, Why
from kiosk.game.state import Game, Played, Turn


def _with_rolls(game: Game, rolls: tuple[Roll, ...], waiting: Roll | None, *, is_typed: bool = False) -> Game:
    is_typed = bool(rolls) and (is_typed or game.turn.is_typed)
    return replace(
        game, turn=Turn(rolls, rolls[-1].kept if rolls else (), waiting=waiting, is_typed=is_typed)
    )


def _next_turn(game: Game, player: int | None) -> Game:
    if player is not None and player in game.skipped:
        others = {other: turn for other, turn in game.skipped.items() if other != player}
        return replace(game, current=player, turn=game.skipped[player], skipped=others)
    waiting = game.turn.waiting if player is not None and not game.player(player).level else None
    return replace(game, current=player, turn=Turn((waiting,) if waiting else ()))


def _with_turn_waiting(game: Game, player: int) -> Game:
    """A turn that has had a roll cannot be had afresh. Its dice will have left the basket when it goes on."""
    rolls = tuple(replace(roll, ids=(None,) * game.hand_size) for roll in game.turn.rolls if not roll.offered)
    turn = replace(game.turn, rolls=rolls, held=(), held_by_touch=False, waiting=None)
    return replace(game, skipped=game.skipped | {player: turn}) if rolls else game


def _reopened(game: Game) -> Game:
    last, skipped = game.played[-1], game.skipped
    if game.current is not None and game.turn.rolls:
        skipped = skipped | {game.current: game.turn}
    turn = Turn(last.rolls, last.rolls[-1].kept, is_typed=last.mark is Mark.TYPED)
    return replace(game, played=game.played[:-1], current=last.player, turn=turn, skipped=skipped)


def _is_against_the_camera(roll: Roll, slot: int, value: int) -> bool:
    """An answer to the camera's question is not, unless it is a face that the camera thought unlikely."""
    if doubt := next((doubt for doubt in roll.unsure if doubt.slot == slot), None):
        return doubt.why.is_unreadable and doubt.why is not Why.UNKNOWN and value not in doubt.likeliest[:2]
    return not roll.by_touch and value != roll.dice[slot]


def _mended(turn: Turn, slot: int, value: int) -> Turn:
    rolls = list(turn.rolls)
    is_typed = turn.is_typed or _is_against_the_camera(rolls[-1], slot, value)
    for index in reversed(range(len(rolls))):  # back to the roll in which the die was thrown
        roll = rolls[index]
        dice = (*roll.dice[:slot], value, *roll.dice[slot + 1 :])
        rolls[index] = replace(roll, dice=dice, unsure=tuple(u for u in roll.unsure if u.slot != slot))
        if slot not in roll.kept:
            break
    return replace(turn, rolls=tuple(rolls), is_typed=is_typed)


def _amended(turn: Played, fill: Fill) -> Played:
    return turn if fill == turn.fill else replace(turn, fill=fill, mark=Mark.AMENDED)


def apply(game: Game, move: Move) -> Game:
    """Record a move without judging it. kiosk.game.moves makes only legal ones."""
    turn = game.turn
    match move:
        case actions.Rolled(number, roll):
            rolls = (*turn.rolls[: number - 1], roll)
            return _with_rolls(game, rolls, turn.waiting, is_typed=move.is_against_camera)
        case actions.Unrolled(standing):
            return _with_rolls(game, turn.rolls[:standing], None)
        case actions.PassedOn(roll, standing):
            return _with_rolls(game, turn.rolls[:standing], roll)
        case actions.Held(slots, by_touch):
            return replace(game, turn=replace(turn, held=slots, held_by_touch=by_touch))
        case actions.Placed(ids):
            rolls = (*turn.rolls[:-1], replace(turn.rolls[-1], ids=ids))
            return replace(game, turn=replace(turn, rolls=rolls))
        case actions.Mended(slot, value):
            return replace(game, turn=_mended(turn, slot, value))
        case actions.Scored(player, fill, next_player, is_automatic):
            ended = Played(player, fill, turn.rolls, Mark.TYPED if turn.is_typed else None, is_automatic)
            return _next_turn(replace(game, played=(*game.played, ended)), next_player)
        case actions.Reopened():
            return _reopened(game)
        case actions.Amended(player, fills):
            new = iter(fills)
            played = tuple(_amended(t, next(new)) if t.player == player else t for t in game.played)
            return replace(game, played=played)
        case actions.Joined(player, seat):
            return replace(game, players=(*game.players[:seat], player, *game.players[seat:]))
        case actions.Signed(player):
            return replace(game, players=(player,))
        case actions.Reseated(order):
            return replace(game, players=tuple(map(game.player, order)))
        case actions.LastRoundCalled(last_round):
            return replace(game, last_round=last_round)
        case actions.Skipped(player, next_player):
            return _next_turn(_with_turn_waiting(game, player), next_player)
        case actions.Dropped(player, next_player):
            game = replace(game, dropped=game.dropped | {player})
            if player == game.current:
                game = _with_turn_waiting(game, player)
            return game if next_player == game.current else _next_turn(game, next_player)
        case actions.CameBack(player):
            return replace(game, dropped=game.dropped - {player})
        case actions.Abandoned():
            return replace(game, abandoned=True)
        case _:
            assert_never(move)
