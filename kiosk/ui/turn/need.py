"""What a player of Yardzee needs: to win, to go through from a heat, or to settle a play-off."""

from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.game.actions import Stage
from kiosk.game.yardzee.boxes import BOXES, UPPER, possible_points
from kiosk.game.yardzee.card import Card
from kiosk.game.yardzee.rules import Yardzee, as_yardzee
from kiosk.language.catalogue import _, ngettext
from kiosk.presentation.phrases import listed, ordinal
from kiosk.presentation.stakes import stakes_of, title_of
from kiosk.session.state import SessionState

_NAMES_LETTERS = 44  # that the band has room for


@dataclass(frozen=True)
class Need:
    """`title` is such as "Heat 2". With no `words` there is nothing at stake yet."""

    words: str = ""
    note: str = ""
    title: str = ""


def _endings(card: Card) -> dict[int, int]:
    """For a card's last turn: each score that a box can take, and the least total that it makes."""
    totals: dict[int, int] = {}
    so_far = card.total
    for box in (box for box in BOXES if box not in card.boxes):
        may_win_the_bonus = box in UPPER and card.has_upper_bonus
        for points in possible_points(box):
            total = card.filled(box, points).total if may_win_the_bonus else so_far + points
            totals[points] = min(total, totals.get(points, total))
    return totals


def _to_win(game: Yardzee, player: int) -> str:
    """The points that would win the best place within reach."""
    others = [game.cards[other] for other in game.active if other != player]
    totals = _endings(game.cards[player])

    def passed(points: int) -> int:
        return sum(totals[points] > other.total for other in others)

    worst, *better = sorted(totals)
    points = max(better, key=lambda points: (passed(points), -points))
    if passed(points) == passed(worst):
        return ""
    if ahead := len(others) - passed(points):
        return _("You need {points} for {place} place", points=points, place=ordinal(ahead + 1))
    if any(other.turns_left for other in others):
        return _("You need {points} to take the lead", points=points)
    return _("You need {points} to win", points=points)


def _rivals(state: SessionState, player: int) -> list[tuple[str, int]] | None:
    """The names and totals that would be in the final without this player, this heat's others counted in.

    None while there are places for all, or if the totals cannot be set side by side: some are from games of
    other lengths, or are earlier tries of these same players.
    """
    game, draw = state.game, state.draw
    assert draw
    seated, places = {state.party.id_of(each.guest) for each in game.players}, draw.plan.finalists
    earlier = draw.table[:places]
    if any(result.turns != game.rounds or result.part.guest in seated for result in earlier):
        return None
    rivals = [(result.part.name, result.part.total) for result in earlier]
    begun = [other for other in game.active if other != player and game.fills(other)]
    rivals += [(game.names[other], game.total(other)) for other in begun]
    return sorted(rivals, key=lambda rival: -rival[1])[:places] if len(rivals) >= places else None


def _through_so_far(through: Sequence[tuple[str, int]]) -> str:
    if not through:
        return ""
    names = listed([f"{name} {total}" for name, total in through])
    if len(names) > _NAMES_LETTERS:
        names = listed([name for name, __ in through])
    if len(names) > _NAMES_LETTERS:
        return ngettext("{count} is through so far", "{count} are through so far", len(through))
    return _("Through so far: {names}", names=names)


def _to_go_through(state: SessionState, player: int, title: str) -> Need | None:
    """On a player's last turn in a heat."""
    if (rivals := _rivals(state, player)) is None:
        return None
    totals = _endings(as_yardzee(state.game).cards[player])
    enough = [points for points, total in totals.items() if total > rivals[-1][1]]
    if len(enough) == len(totals):
        return Need(_("You are through so far!"), _("Every point makes it safer."), title)
    if not enough:
        return Need(_("Roll for your best total!"), _through_so_far(rivals), title)
    words = _("So far you need {points} to go through", points=min(enough))
    return Need(words, _through_so_far(rivals), title)


def need_of(state: SessionState) -> Need:
    game, stakes, player = as_yardzee(state.game), stakes_of(state), state.game.current
    assert player is not None
    is_last = game.cards[player].turns_left == 1 and not game.is_computers_turn
    to_win = _to_win(game, player) if is_last else ""
    if stakes is None:
        return Need(to_win)
    title = title_of(state, state.game_id or 0, game)
    if game.stage is Stage.HEAT:
        own = _to_go_through(state, player, title) if is_last else None
        return own or Need(stakes.words, _through_so_far(stakes.through), title)
    return Need(to_win, stakes.words, title) if to_win else Need(stakes.words, "", title)
