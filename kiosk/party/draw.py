"""How a tournament stands: who has played, who is to come, who goes on, and who has won.

None of it is stored. It is worked out from who is here and from the games, so it is true after any
arrival, departure, amendment or Undo.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from kiosk.game.actions import Stage
from kiosk.game.moves import MAX_PLAYERS
from kiosk.party.actions import Guest, Plan
from kiosk.party.planning import heat_counts, sizes
from kiosk.party.results import Outcome, PlayerResult
from kiosk.party.state import Party

_NAMELESS = Guest("", "A mystery guest")


@dataclass(frozen=True)
class Fixture:
    """A game that is still to be played. A final has no players until it is known who they are."""

    stage: Stage
    turns: int
    players: tuple[Guest, ...]
    number: int = 0  # of a heat

    @property
    def title(self) -> str:
        return f"Heat {self.number}" if self.number else self.stage.capitalize()


@dataclass(frozen=True)
class Draw:
    """A tournament as it stands."""

    plan: Plan
    heats: tuple[Outcome, ...] = ()  # that have finished
    coming: tuple[Fixture, ...] = ()  # after the game in play, in order
    table: tuple[PlayerResult, ...] = ()  # the heat's result of each who is here, the best first
    is_by_places: bool = False  # the heats differ in length, so their totals cannot be compared
    is_open: bool = False  # a drop-in that still takes scores
    final: Outcome | None = None  # once it has finished
    champion: Guest | None = None

    @property
    def next(self) -> Fixture | None:
        """The game that can start once the basket is free."""
        return self.coming[0] if self.coming and self.coming[0].players else None

    def merit(self, part: PlayerResult) -> int:
        """What a heat's result is worth. Higher is better."""
        return -(part.place or 0) if self.is_by_places else part.total

    @property
    def going_on(self) -> set[str]:
        """Those who would be in the final, or play off for it, if the heats ended now."""
        cut = min(map(self.merit, self.table[: self.plan.finalists]), default=0)
        return {part.guest for part in self.table if self.merit(part) >= cut}


def _shared_out(players: Sequence[Guest], games: int) -> list[tuple[Guest, ...]]:
    shares = sizes(len(players), games)
    return [tuple(players[end - size : end]) for size, end in zip(shares, accumulate(shares), strict=True)]


def _scores(play_offs: Sequence[Outcome]) -> dict[str, list[int]]:
    scores = defaultdict(list)
    for part in (part for game in play_offs for part in game.ranked):
        scores[part.guest].append(part.total)
    return scores


def _best(
    merits: Mapping[str, int], places: int, scores: Mapping[str, list[int]], here: set[str], depth: int = 0
) -> tuple[list[str], list[str]]:
    """Those who take the places, best first, and those who must first have a play-off's turn."""
    ranked = sorted(merits, key=lambda guest: -merits[guest])
    if len(ranked) <= places or merits[ranked[places - 1]] > merits[ranked[places]]:
        return ranked[:places], []
    cut = merits[ranked[places]]
    through = [guest for guest in ranked if merits[guest] > cut]
    tied = [guest for guest in ranked if merits[guest] == cut]
    has_played = [guest for guest in tied if len(scores.get(guest, ())) > depth]
    to_play = [guest for guest in tied if guest not in has_played and guest in here]
    left = places - len(through)
    if len(has_played) + len(to_play) <= left:  # the others have gone home
        return list(dict.fromkeys((*through, *has_played, *to_play, *tied)))[:places], []
    if to_play:
        return through, to_play
    more, to_play = _best({g: scores[g][depth] for g in has_played}, left, scores, here, depth + 1)
    return through + more, to_play


def _play_offs(party: Party, tied: Sequence[str]) -> list[Fixture]:
    players = [party.guests[guest] for guest in tied]
    games = _shared_out(players, math.ceil(len(players) / MAX_PLAYERS))
    return [Fixture(Stage.PLAY_OFF, 1, each) for each in games]


def _coming_heats(plan: Plan, waiting: Sequence[Guest], begun: int, entrants: int) -> list[Fixture]:
    """As many as were planned, unless latecomers or leavers have made them far too large or small."""
    if not waiting or plan.is_drop_in:
        return []
    largest = min(MAX_PLAYERS, math.ceil(entrants / plan.heats) + 1)
    count = max(plan.heats - begun, math.ceil(len(waiting) / largest))
    shares = _shared_out(waiting, min(count, heat_counts(len(waiting))[-1]))
    return [Fixture(Stage.HEAT, plan.heat_turns, each, n) for n, each in enumerate(shares, begun + 1)]


def _placed(heat: Outcome, heats: Sequence[Outcome]) -> list[PlayerResult]:
    """Playing alone is no way to come first: it is placed as if in the last full heat of its length."""
    if len(heat.ranked) != 1:
        return heat.ranked
    alike = [game.ranked for game in heats if game.turns == heat.turns and not game.is_cut]
    full = [cards for cards in alike if len(cards) > 1][-1:]
    rivals = (part for cards in (*full, *(cards for cards in alike if len(cards) == 1)) for part in cards)
    (own,) = heat.ranked
    return [own._replace(place=1 + sum(rival.total > own.total for rival in rivals))]


def _after_heats(party: Party, plan: Plan, heats: Sequence[Outcome], playing: Outcome | None) -> Draw:
    entrants, cards = {guest.id for guest in party.entrants}, dict[str, PlayerResult]()
    for part in (part for game in heats for part in _placed(game, heats) if part.guest in entrants):
        earlier = cards.get(part.guest)
        if earlier is None or (plan.is_drop_in and part.total > earlier.total):
            cards[part.guest] = part
    in_play = {part.guest for part in playing.parts} if playing else set()
    walked_off = Counter(part.guest for game in heats for part in game.parts if not part.place)
    waiting = [guest for guest in party.entrants if guest.id not in cards and guest.id not in in_play]
    waiting.sort(key=lambda guest: 0 if guest.id in party.first else walked_off[guest.id])
    begun = [*heats, playing] if playing and playing.stage is Stage.HEAT else heats
    coming = _coming_heats(plan, waiting, len(begun), len(entrants))
    lengths = {game.turns for game in begun} | {fixture.turns for fixture in coming}
    # In a drop-in people play alone, and a game cut short has only cost its own players.
    is_by_places = not plan.is_drop_in and (
        len(lengths) > 1 or (len(begun) + len(coming) > 1 and any(g.is_cut for g in begun))
    )
    draw = Draw(plan, tuple(heats), tuple(coming), is_by_places=is_by_places)
    return replace(draw, table=tuple(sorted(cards.values(), key=lambda part: -draw.merit(part))))


def _after_final(party: Party, draw: Draw, final: Outcome, play_offs: Sequence[Outcome]) -> Draw:
    """If all who tied for the title have gone home, it goes to the last who left."""
    if not any(part.place == 1 for part in final.ranked):  # the winner's name was removed
        return replace(draw, final=final, coming=(), champion=_NAMELESS)
    left_at = {guest: n for n, guest in enumerate(party.last)}
    totals = {part.guest: part.total for part in sorted(final.ranked, key=lambda p: -left_at.get(p.guest, 0))}
    scores = _scores([game for game in play_offs if game.number > final.number])
    best, tied = _best(totals, 1, scores, {guest.id for guest in party.entrants})
    if tied:
        return replace(draw, final=final, coming=tuple(_play_offs(party, tied)))
    return replace(draw, final=final, coming=(), champion=party.guests[best[0]])


def _as_it_ended(party: Party, tournament: str, then: Party) -> Party:
    """Today's names and scores, with only those who were here then."""
    own = [game for game in party.games if game.tournament == tournament]
    later = party.guests.keys() - then.guests.keys() - {part.guest for game in own for part in game.parts}
    games = tuple(game for game in party.games if own and game.number <= own[-1].number)
    return replace(party, games=games, left=then.left, split=then.split | later, last=then.last)


def draw_of(party: Party, in_play: int | None = None) -> Draw | None:
    """`in_play` is the number of the game that is being played. None if no tournament was planned."""
    if (tournament := party.tournament) is None:
        return None
    party = _as_it_ended(party, tournament.id, tournament.ended_with) if tournament.ended_with else party
    plan, own = tournament.plan, [game for game in party.games if game.tournament == tournament.id]
    playing = next((game for game in own if game.number == in_play), None)
    done = {stage: [game for game in own if game.stage is stage and game.ranked] for stage in Stage}
    draw = _after_heats(party, plan, done[Stage.HEAT], playing)
    if done[Stage.FINAL]:
        draw = _after_final(party, draw, done[Stage.FINAL][-1], done[Stage.PLAY_OFF])
        return replace(draw, coming=(), champion=None) if playing else draw
    if playing and playing.stage is Stage.FINAL:
        return replace(draw, coming=())
    is_open = plan.is_drop_in and not (tournament.is_closed and draw.table)
    if draw.coming or playing or is_open:
        return replace(
            draw, coming=(*draw.coming, Fixture(Stage.FINAL, plan.final_turns, ())), is_open=is_open
        )
    merits = {part.guest: draw.merit(part) for part in draw.table}
    best, tied = _best(merits, plan.finalists, _scores(done[Stage.PLAY_OFF]), set(merits))
    finalists = () if tied else tuple(party.guests[guest] for guest in reversed(best))  # the best throws last
    return replace(
        draw,
        coming=(
            *(_play_offs(party, tied) if tied else ()),
            Fixture(Stage.FINAL, plan.final_turns, finalists),
        ),
    )
