"""What becomes of a name that a guest types: a new player, one who is known, or a name for the host."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kiosk.game.actions import Player
from kiosk.game.moves import clean_name
from kiosk.language.catalogue import _
from kiosk.party import moves
from kiosk.party.actions import Guest
from kiosk.party.rude_names import is_rude
from kiosk.party.state import Party
from kiosk.session.party_commands import SignUp
from kiosk.session.party_handlers import new_id
from kiosk.ui.common.dialogs import Notice, NoticePage
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, MenuView, Style

_MAX_NAMESAKES = 5


@dataclass(frozen=True)
class NamesakePage(Page):
    name: str
    choices: tuple[Button, ...]

    def view(self, context: PageContext) -> MenuView:
        return MenuView(
            _("Is that you?"), self.choices, _("The name {name} is on the list already.", name=self.name)
        )


def _newcomer(party: Party, name: str, seated: Sequence[Player]) -> Player:
    others = [Guest(p.guest, p.name, p.number) for p in seated if p.guest not in party.guests and not p.level]
    moves.check_room(party, len(others) + 1)
    return party.as_player(moves.told_apart(party, [*others, Guest(new_id(), name)])[-1])


def with_typed_name(
    party: Party, typed: str, seated: Sequence[Player], play: Callable[[Player], TapAction]
) -> TapAction:
    """`play` gives what is done once it is known who that is."""
    name, taken = clean_name(typed), {party.id_of(player.guest) for player in seated}
    namesakes = [g for g in party.listed if name.casefold() in (g.name.casefold(), g.shown.casefold())]
    if not namesakes and is_rude(name):
        is_waiting = name in party.waiting.values()
        held_back = Notice(_("Ask the host"), _("The host has to let that name in. For now, type another."))
        return Open(NoticePage(held_back)), () if is_waiting else SignUp(new_id(), name)
    choices = [
        Button(
            f"same:{guest.shown}",
            _("I am {name}", name=guest.shown),
            (Go.BACK, play(party.as_player(guest))),
            Style.MAIN,
        )
        for guest in namesakes
        if guest.id not in taken
    ][:_MAX_NAMESAKES]
    if not choices:
        return play(_newcomer(party, name, seated))
    if len(party.people) < moves.MAX_GUESTS:
        another = Go.BACK, play(_newcomer(party, namesakes[0].name, seated))
        choices.append(Button("another", _("I am another {name}", name=namesakes[0].name), another))
    return Open(NamesakePage(namesakes[0].name, tuple(choices)))
