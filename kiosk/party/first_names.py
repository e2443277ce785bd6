"""First names only, for a host who would rather not show the rest."""

from collections.abc import Sequence

from kiosk.language.catalogue import _
from kiosk.party.actions import Guest


def first_name(guest: Guest, members: Sequence[Guest]) -> str:
    """A team's name loses its members' other names, whole or cut short. `members` has their old names too."""
    words = guest.name.split() or [""]
    if not guest.members:
        return words[0]
    names = [member.name.casefold().split() for member in members]
    firsts, others = (
        {word for name in names for word in name[:1]},
        {word for name in names for word in name[1:]},
    )

    def may_show(word: str) -> bool:
        return word in firsts or not any(other.startswith(word) for other in others)

    return " ".join(word for word in words if may_show(word.casefold())) or _("Team")
