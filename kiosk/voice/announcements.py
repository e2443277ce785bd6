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
    Signed,
    Stage,
    Started,
)
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import Box
from kiosk.language.catalogue import _, later, ngettext
from kiosk.language.sentence import Sentence
from kiosk.presentation.phrases import listed
from kiosk.session.moments import Moment, MomentKind
from kiosk.voice.tunes import Tune

# Translators: the faces of the dice, as the caller reads a roll out.
_NUMBERS = (later("one"), later("two"), later("three"), later("four"), later("five"), later("six"))
_FIVE_ALIKE = (
    later("Yardzee! Five ones! What a roll!"),
    later("Yardzee! Five twos! What a roll!"),
    later("Yardzee! Five threes! What a roll!"),
    later("Yardzee! Five fours! What a roll!"),
    later("Yardzee! Five fives! What a roll!"),
    later("Yardzee! Five sixes! What a roll!"),
)


@dataclass(frozen=True)
class Announcement:
    lines: tuple[str, ...]
    interrupts: bool  # whatever was being said is no longer true
    tune: Tune | None = None  # played before the lines


# The speaker words a `Sentence` as it comes to say it.
SOUND_CHECK = Announcement(
    (Sentence(later("Welcome to Yardzee! Can you hear me?")),), interrupts=True, tune=Tune.YARDZEE
)


def _hand(game: Game) -> list[str]:
    roll = game.turn.roll
    if roll is None:
        return []
    if not game.turn.is_settled:
        return [_("Check the screen, please.")]
    if len(set(roll.dice)) == 1:
        return [_(_FIVE_ALIKE[roll.dice[0] - 1])]
    return [", ".join(_(_NUMBERS[value - 1]) for value in sorted(roll.dice)) + "."]


def _score(before: Game, scored: Scored, after: Game) -> list[str]:
    fill, name, box = scored.fill, after.names[scored.player], scored.fill.box.label
    if fill.points:
        # Translators: spoken. A name may be a team's, such as "The Kids", so no verb may depend on it.
        lines = [
            ngettext(
                "{box}: {count} point for {name}.",
                "{box}: {count} points for {name}.",
                fill.points,
                box=box,
                name=name,
            )
        ]
    else:
        lines = [_("{box}: no points for {name}.", box=box, name=name)]
    if fill.box is Box.YARDZEE and fill.points:
        lines.append(_("Let's hear a cheer!"))
    if fill.bonus:
        lines.append(_("And {points} more for another Yardzee!", points=fill.bonus))
    if after.cards[scored.player].upper_bonus > before.cards[scored.player].upper_bonus:
        lines.append(_("That wins the bonus!"))
    return lines


def _result(game: Game, *, is_best: bool) -> list[str]:
    total, names = game.cards[game.winners[0]].total, [game.names[player] for player in game.winners]
    best = [_("That is the best game so far!")] if is_best else []
    if len(game.active) == 1:
        return [ngettext("That makes {count} point.", "That makes {count} points.", total), *best]
    if game.stage:  # what it means for the tournament is said with its news
        return best
    winners = ngettext("The winner: {names}!", "The winners: {names}!", len(names), names=listed(names))
    return [winners, ngettext("With {count} point!", "With {count} points!", total), *best]


def _entrance(game: Game) -> list[str]:
    """What is said as a game begins, if it is more than a heat."""
    names = listed([game.names[player] for player in game.active])
    if game.stage is Stage.FINAL:
        return [
            _("Gather round, everyone! It is time for the final!"),
            _("Let's hear a cheer for {names}!", names=names),
            _("The highest total takes the title."),
        ]
    return (
        [_("A play-off, with one turn each, for {names}!", names=names)]
        if game.stage is Stage.PLAY_OFF
        else []
    )


def _whose_turn(game: Game, player: int) -> str:
    name, thrower = game.names[player], game.thrower(player)
    if game.player(player).level:
        # Translators: {name} is a robot's.
        return _("{name} is rolling.", name=name)
    if thrower:
        return _("{name}, your turn, for {team}.", name=thrower, team=name)
    return _("{name}, your turn.", name=name)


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
    spoken = [action for action in actions if not isinstance(action, Held | Placed | Reseated | Signed)]
    if not spoken:
        return Announcement((), interrupts=False)
    last, lines = spoken[-1], []
    scored = next((action for action in spoken if isinstance(action, Scored)), None)
    if isinstance(last, Joined):
        return Announcement((_("Welcome, {name}!", name=last.player.name),), interrupts=False)
    tune = _tune(scored, moments)
    if isinstance(spoken[0], Started):
        lines = _entrance(after)
        tune = Tune.WIN if after.stage is Stage.FINAL else tune
    if scored and before:
        lines = _score(before, scored, after)
        if MomentKind.LEADER in kinds:
            lines.append(_("In the lead: {name}!", name=after.names[scored.player]))
    if after.finished:
        lines += _result(after, is_best=MomentKind.BEST in kinds)
    elif after.current is not None and not after.over:
        if isinstance(last, LastRoundCalled):
            lines.append(_("This is the last round!"))
        if scored or not isinstance(last, Rolled | Mended):
            lines.append(_whose_turn(after, after.current))
        lines += [_("Five in a row!")] if MomentKind.STRAIGHT in kinds else _hand(after)
    # A turn's first roll leaves the last score standing, unless it is cheered. All else replaces it.
    first_roll = isinstance(last, Rolled) and before is not None and not before.turn.rolls
    return Announcement(tuple(lines), interrupts=bool(moments) or not first_roll, tune=tune)
