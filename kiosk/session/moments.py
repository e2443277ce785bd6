"""The moments that a game earns. The screen, the TV and the speaker each play them their own way."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from kiosk.game.actions import Action, Mended, Rolled, Scored, Stage
from kiosk.game.dice import Dice
from kiosk.game.feats import Feat, MomentKind
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game
from kiosk.party.rarity import chance_of_at_least

_FIRST_ROUND_WITH_A_LEADER = 3  # before it, nearly every box would make one
_POOR_FROM = 0.9  # the share of well-played games that reach a total, above which it is nothing to cheer
_TITLE_S = 14


_LIFETIMES_S = {
    MomentKind.SETBACK: 3,
    MomentKind.LEADER: 3,
    MomentKind.FEAT: 3,
    MomentKind.STRAIGHT: 3,
    MomentKind.BONUS: 4,
    MomentKind.BEST: 8,
    MomentKind.WIN: 8,
    MomentKind.YARDZEE: 6,
}


@dataclass(frozen=True)
class Moment(Feat):
    """A feat on show. It is over once its lifetime has passed, or Undo or Fix has taken it back."""

    steps: int = 0  # of the game's history when it was earned
    turns: int = 0  # that had been played then
    is_title: bool = False  # a win that makes a champion
    at_s: float = 0.0  # on the controller's clock, which also tells one moment from another

    @property
    def priority(self) -> int:
        return len(MomentKind) if self.is_title else list(MomentKind).index(self.kind)

    @property
    def lifetime_s(self) -> float:
        return _TITLE_S if self.is_title else _LIFETIMES_S[self.kind]

    def still_stands(self, game: Game, steps: int) -> bool:
        """Whether the game, with this many steps, still holds what earned it."""
        is_same_turn = bool(self.dice) and game.current == self.player and bool(game.turn.rolls)
        is_undone = steps < self.steps or len(game.played) < self.turns
        return not is_undone and not (is_same_turn and _sure_hand(game) != self.dice)


def _sure_hand(game: Game) -> Dice:
    return tuple(sorted(game.turn.roll.dice)) if game.turn.roll and game.has_sure_hand else ()


def _of_roll(before: Game, after: Game) -> list[Feat]:
    hand = _sure_hand(after)
    is_as_before = before.current == after.current and _sure_hand(before) == hand
    return guide_to(after).feats_of_roll() if hand and not is_as_before else []


def _leads(game: Game, player: int) -> bool:
    return [other for other, place in game.places.items() if place == 1] == [player]


def _has_taken_the_lead(game: Game, player: int) -> bool:
    """Whoever has just played is often ahead, so it counts only if they were not after their turn before."""
    own = [number for number, turn in enumerate(game.played) if turn.player == player]
    if len(own) < _FIRST_ROUND_WITH_A_LEADER or len(game.active) < 2 or not _leads(game, player):
        return False
    then = replace(game, dropped=frozenset(), played=game.played[: own[-2] + 1])
    return not _leads(then, player)


def _of_turn(game: Game, turn: Scored) -> list[Feat]:
    feats = guide_to(game).feats_of_turn()
    if not game.finished and turn.fill.points > 0 and _has_taken_the_lead(game, turn.player):
        feats.append(Feat(MomentKind.LEADER, turn.player, game.total(turn.player)))
    return feats


def _of_result(game: Game, best: int | None, champion: Collection[str]) -> list[Moment]:
    """A final or a play-off is won only by the `champion`, who is given by their ids."""
    moments, is_decider = [], game.stage in (Stage.FINAL, Stage.PLAY_OFF)
    for player in map(game.player, game.winners):
        total = game.total(player.id)
        is_poor = game.sets_a_best and chance_of_at_least(total, game.rounds) > _POOR_FROM
        if len(game.active) == 1 and not is_decider and is_poor:
            continue  # nobody was beaten, and nobody is flattered falsely
        if not is_decider or player.guest in champion:
            moments.append(Moment(MomentKind.WIN, player.id, total, is_title=is_decider))
        if (
            best is not None
            and total > best
            and not (game.last_round or player.level or game.stage is Stage.PLAY_OFF)
        ):
            moments.append(Moment(MomentKind.BEST, player.id, total))
    return moments


def titles_won(game: Game, champion: Collection[str]) -> list[Moment]:
    """The moment in which this finished game makes the champion, if it does."""
    return [moment for moment in _of_result(game, None, champion) if moment.is_title]


def earned_by(
    before: Game, actions: Sequence[Action], after: Game, best: int | None, champion: Collection[str] = ()
) -> list[Moment]:
    """`best` is the highest total of the event's other games of this length, if there are any."""
    feats = []
    if turns := [action for action in actions if isinstance(action, Scored)]:
        feats += _of_turn(after, turns[-1])
    if any(isinstance(action, Rolled | Mended | Scored) for action in actions):
        feats += _of_roll(before, after)
    moments = [Moment(**vars(feat), turns=len(after.played)) for feat in feats]
    if after.finished and not before.finished:
        moments += _of_result(after, best, champion)
    return moments
