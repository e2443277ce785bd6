"""Which basket gets which game of the tournament."""

from collections.abc import Mapping

from kiosk.party.actions import Given
from kiosk.party.draw import Draw
from kiosk.party.moves import NewId
from kiosk.party.state import Party


def games_to_give(party: Party, draw: Draw, is_free: Mapping[str, bool], new_id: NewId) -> list[Given]:
    """The next games, for the free baskets that have none waiting. The lead's own basket is asked first.

       `is_free` has each basket that is within reach.
    No key is ever given twice at once. All the games after
       the heats have the key 0, so there is only ever one final.
    """
    assert party.tournament
    tournament = party.tournament.id
    busy = {each.basket for each in draw.coming} | {game.basket for game in draw.awaited}
    baskets = [basket for basket in party.baskets if is_free.get(basket) and basket not in busy]
    keys, given = {fixture.key for fixture in draw.coming if fixture.token}, []
    # A game that the host has taken from a basket goes back to it only if there is no other.
    last_at = {each.key: each.basket for each in party.taken_back if each.tournament == tournament}
    for fixture in () if draw.is_paused else draw.coming:
        basket = next(
            (each for each in baskets if each != last_at.get(fixture.key) or len(is_free) == 1), None
        )
        if basket and fixture.players and fixture.key not in keys:
            given.append(Given(new_id(), basket, tournament, fixture.key, fixture.number))
            baskets.remove(basket)
            keys.add(fixture.key)
    return given
