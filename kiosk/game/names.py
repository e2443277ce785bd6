"""What the players of one game are called, so that no two are called the same."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from kiosk.game.actions import COMPUTER_NAMES, REMOVED, Player
from kiosk.language.catalogue import Language, _, speaking


def told_apart(players: Sequence[Player], *, numbers_all: bool = False) -> dict[int, str]:
    """A guest is called as on the guest list, where the first Sam has no number. Other namesakes get one.

    With `numbers_all` the first gets one too, as an export has always had it.
    """
    names = {player.id: f"{player.name} ({player.number})" for player in players if player.number}
    taken = {name.casefold() for name in (*names.values(), *(player.name for player in players))}
    plain: set[str] = set()
    for player in sorted(players, key=lambda player: player.id):
        name, folded = names.pop(player.id, player.name), player.name.casefold()
        has_namesake = not player.number and sum(other.name.casefold() == folded for other in players) > 1
        if has_namesake and player.guest and folded not in plain and not numbers_all:
            plain.add(folded)
        elif has_namesake:
            number = 2 if folded in plain else 1
            while (name := f"{player.name} ({number})").casefold() in taken:
                number += 1
            taken.add(name.casefold())
        names[player.id] = name
    return names


def _translated(player: Player) -> Player:
    if player.level:
        return replace(player, name=_(COMPUTER_NAMES[player.level]))
    if player.is_passer_by:
        # Translators: stands for the name of someone who is playing Beat the best, and has given none.
        return replace(player, name=_("Challenger"))
    if player.guest.startswith(REMOVED):
        return replace(player, name=_("Player {number}", number=player.id + 1))
    return player


@lru_cache(maxsize=8)
def shown_in(language: Language, players: tuple[Player, ...]) -> dict[int, str]:
    """The names that the kiosk itself gives, such as a robot's, are stored in English."""
    with speaking(language):
        return told_apart([_translated(player) for player in players])
