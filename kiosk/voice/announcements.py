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
from kiosk.game.feats import MomentKind
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game
from kiosk.language.catalogue import _, later, ngettext
from kiosk.language.sentence import Sentence
from kiosk.presentation.phrases import listed
from kiosk.session.moments import Moment
from kiosk.voice.tunes import Tune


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
    if game.turn.roll is None:
        return []
    return [guide_to(game).hand_call() if game.has_sure_hand else _("Check the screen, please.")]


def _result(game: Game, *, is_best: bool) -> list[str]:
    names = [game.names[player] for player in game.winners]
    total = guide_to(game).total_words(game.total(game.winners[0]))
    best = [_("That is the best game so far!")] if is_best else []
    if len(game.active) == 1:
        # Translators: {total} is such as "212 points" or "2 lives", here and in the next.
        return [_("That makes {total}.", total=total), *best]
    if game.stage:  # what it means for the tournament is said with its news
        return best
    winners = ngettext("The winner: {names}!", "The winners: {names}!", len(names), names=listed(names))
    return [winners, _("With {total}!", total=total), *best]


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
        return Tune.POINTS if scored.fill.points + scored.fill.bonus > 0 else Tune.NOTHING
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
    scored = next((action for action in reversed(spoken) if isinstance(action, Scored)), None)
    if isinstance(last, Joined):
        return Announcement((_("Welcome, {name}!", name=last.player.name),), interrupts=False)
    tune = _tune(scored, moments)
    if isinstance(spoken[0], Started):
        lines = _entrance(after)
        tune = Tune.WIN if after.stage is Stage.FINAL else tune
    if scored:
        lines = guide_to(after).turn_call()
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
