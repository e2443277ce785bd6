"""First names only, for a host who would rather not show the rest."""

from collections.abc import Sequence

from kiosk.party.actions import Guest


def first_name(guest: Guest, members: Sequence[Guest]) -> str:
    """A team's name loses whatever it has of its members' other names."""
    first, *others = guest.name.split() or [""]
    if not guest.members:
        return first
    names = [member.name.casefold().split() for member in members]
    hidden = {word for words in names for word in words[1:]} - {words[0] for words in names if words}
    return " ".join(word for word in (first, *others) if word.casefold() not in hidden) or "Team"
