"""Which basket gets which game of the tournament, and when its token lapses."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from kiosk.game.actions import Stage
from kiosk.party.actions import Given, TakenBack
from kiosk.party.draw import Draw, Fixture
from kiosk.party.moves import NewId
from kiosk.party.state import Party

_Slot = tuple[Stage | None, int]


def _slot(game: Given | Fixture) -> _Slot:
    """A drawn heat has one to itself. Late guests' heats share one, as do the play-offs."""
    return game.stage, game.key


def _last_at(games: Iterable[Given], tournament: str) -> dict[_Slot, str]:
    return {_slot(each): each.basket for each in games if each.tournament == tournament}


def _ids(fixture: Fixture) -> tuple[str, ...]:
    return tuple(guest.id for guest in fixture.players)


def games_to_give(party: Party, draw: Draw, is_free: Mapping[str, bool], new_id: NewId) -> list[Given]:
    """The next games, for the free baskets that have none waiting. The lead's own basket is asked first.

    `is_free` has each basket that is within reach. No slot is given twice at once, so there is one final.
    """
    assert party.tournament
    tournament = party.tournament.id
    busy = {each.basket for each in draw.coming} | {game.basket for game in draw.awaited}
    baskets = [basket for basket in party.baskets if is_free.get(basket) and basket not in busy]
    slots, given = {_slot(fixture) for fixture in draw.coming if fixture.token}, []
    taken_from, lapsed_at = _last_at(party.taken_back, tournament), _last_at(party.lapsed, tournament)
    for fixture in () if draw.is_paused else draw.coming:
        slot = _slot(fixture)
        # A game that the host has taken from a basket goes back to it only if there is no other.
        fit = [each for each in baskets if each != taken_from.get(slot) or len(is_free) == 1]
        if fit and fixture.players and slot not in slots:
            basket = lapsed_at[slot] if lapsed_at.get(slot) in fit else fit[0]  # its guests are there
            given.append(
                Given(new_id(), basket, tournament, fixture.key, fixture.number, fixture.stage, _ids(fixture))
            )
            baskets.remove(basket)
            slots.add(slot)
    return given


def _people(party: Party, entrants: Iterable[str]) -> set[str]:
    guests = [party.guests[guest] for guest in map(party.id_of, entrants) if guest in party.guests]
    return {person.id for guest in guests for person in party.members_of(guest) or [guest]}


def changes_to_tokens(party: Party, draw: Draw) -> list[Given | TakenBack]:
    """What keeps the tokens true to a draw that has changed, as a basket may be playing by the old one.

    A heat's lapses once anyone who was called to it is due in another game. A final's or a play-off's
    lapses once that game, with just those players, is no longer to come.
    """
    assert party.tournament
    changes: list[Given | TakenBack] = []
    for given in party.unspent(party.tournament.id):
        own = next((fixture for fixture in draw.coming if fixture.token == given.token), None)
        if given.stage is Stage.HEAT:
            elsewhere = (guest for other in draw.coming if other is not own for guest in _ids(other))
            has_lapsed = not _people(party, given.players).isdisjoint(_people(party, elsewhere))
        else:
            has_lapsed = own is None
        if has_lapsed:
            changes.append(TakenBack(given.token, has_lapsed=True))
        elif own and (new := [guest for guest in _ids(own) if guest not in given.players]):
            changes.append(replace(given, stage=own.stage, players=(*given.players, *new)))
    return changes
