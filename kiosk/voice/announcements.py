"""The tune and the words for what has just happened."""

from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.game.actions import (
    Action,
    Held,
    Joined,
    LastRoundCalled,
    Mended,
    Placed,
    Reseated,
    Rolled,
    Scored,
    Stage,
)
from kiosk.game.boxes import UPPER, Box
from kiosk.game.state import Game
from kiosk.session.moments import Moment, MomentKind
from kiosk.voice.tunes import Tune

_NUMBERS = ("one", "two", "three", "four", "five", "six")


@dataclass(frozen=True)
class Announcement:
    lines: tuple[str, ...]
    interrupts: bool  # whatever was being said is no longer true
    tune: Tune | None = None  # played before the lines


SOUND_CHECK = Announcement(("Welcome to Yardzee! Can you hear me?",), interrupts=True, tune=Tune.YARDZEE)


def _hand(game: Game) -> list[str]:
    roll = game.turn.roll
    if roll is None:
        return []
    if not game.turn.is_settled:
        return ["Check the screen, please."]
    if len(set(roll.dice)) == 1:
        return [f"Yardzee! Five {UPPER[roll.dice[0] - 1]}! What a throw!"]
    return [", ".join(_NUMBERS[value - 1] for value in sorted(roll.dice)).capitalize() + "."]


def _score(before: Game, scored: Scored, after: Game) -> list[str]:
    fill = scored.fill
    lines = [f"{after.names[scored.player]} scores {fill.points or 'nothing'} in {fill.box.label.lower()}."]
    if fill.box is Box.YARDZEE and fill.points:
        lines.append("Give them a cheer!")
    if fill.bonus:
        lines.append(f"And {fill.bonus} more for another Yardzee!")
    if after.cards[scored.player].upper_bonus > before.cards[scored.player].upper_bonus:
        lines.append("That wins the upper bonus!")
    return lines


def _result(game: Game, *, is_best: bool) -> list[str]:
    if game.stage in (Stage.FINAL, Stage.PLAY_OFF):  # the champion is named with the tournament's news
        return ["It is a tie!"] if len(game.winners) > 1 else []
    total, winners = game.cards[game.winners[0]].total, " and ".join(game.names[p] for p in game.winners)
    verb = "wins" if len(game.winners) == 1 else "share the win"
    line = f"That makes {total}. Well played!" if len(game.active) == 1 else f"{winners} {verb} with {total}!"
    return [line, "That is the best game so far!"] if is_best else [line]


def _whose_turn(game: Game, player: int) -> str:
    name, thrower = game.names[player], game.thrower(player)
    if game.player(player).level:
        return f"{name} is rolling."
    return f"{thrower}, your turn, for {name}." if thrower else f"{name}, your turn."


def _tune(scored: Scored | None, moments: Sequence[Moment]) -> Tune | None:
    kinds = {moment.kind for moment in moments}
    if MomentKind.BEST in kinds:  # it only ever comes with a win, and its tune is the grander
        return Tune.BEST
    if moments:
        return Tune(max(moments, key=lambda moment: moment.priority).kind)
    if scored:
        return Tune.POINTS if scored.fill.points or scored.fill.bonus else Tune.NOTHING
    return None


def call_for(
    before: Game | None, actions: Sequence[Action], after: Game, moments: Sequence[Moment] = ()
) -> Announcement:
    """What to play and say for these actions, and the moments that they earned."""
    kinds = {moment.kind for moment in moments}
    spoken = [action for action in actions if not isinstance(action, Held | Placed | Reseated)]
    if not spoken:
        return Announcement((), interrupts=False)
    last, lines = spoken[-1], []
    scored = next((action for action in spoken if isinstance(action, Scored)), None)
    if isinstance(last, Joined):
        return Announcement((f"Welcome, {last.player.name}.",), interrupts=False)
    if scored and before:
        lines = _score(before, scored, after)
        if MomentKind.LEADER in kinds:
            lines.append(f"{after.names[scored.player]} takes the lead!")
    if after.finished:
        lines += _result(after, is_best=MomentKind.BEST in kinds)
    elif after.current is not None and not after.over:
        if isinstance(last, LastRoundCalled):
            lines.append("This is the last round!")
        if scored or not isinstance(last, Rolled | Mended):
            lines.append(_whose_turn(after, after.current))
        lines += ["Five in a row!"] if MomentKind.STRAIGHT in kinds else _hand(after)
    # A turn's first roll leaves the last score standing, unless it is cheered. All else replaces it.
    first_roll = isinstance(last, Rolled) and before is not None and not before.turn.rolls
    return Announcement(tuple(lines), interrupts=bool(moments) or not first_roll, tune=_tune(scored, moments))
