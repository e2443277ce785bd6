"""Names that have come from phones, and wait to be let in."""

from dataclasses import dataclass

from kiosk.language.catalogue import _
from kiosk.party.rude_names import is_rude
from kiosk.party.state import Party
from kiosk.session.party_commands import Admit, MergeGuests, TurnAway
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Open, Page, PageContext
from kiosk.ui.common.views import Button, ListView, Row, Style


def polite_sign_ups(party: Party) -> dict[str, str]:
    """The waiting names that a guest may see."""
    return {phone: name for phone, name in party.waiting.items() if not is_rude(name)}


def sign_ups_buttons(context: PageContext) -> list[Button]:
    """One for the guests' own pages, if any name waits that they may see."""
    count = len(polite_sign_ups(context.state.party))
    button = Button(
        "waiting", _("Let {count} in", count=count), Open(SignUpsPage()), Style.TIP, _("from phones")
    )
    return [guarded(context, button, Admit(()))] if count else []


@dataclass(frozen=True)
class SignUpsPage(Page):
    """Only the host sees a rude name, and only the host turns any away."""

    is_hosting: bool = False

    def _waiting(self, party: Party) -> dict[str, str]:
        return party.waiting if self.is_hosting else polite_sign_ups(party)

    def applies(self, context: PageContext) -> bool:
        return bool(self._waiting(context.state.party))

    def _row(self, party: Party, phone: str, name: str) -> Row:
        buttons = (
            [Button(f"turn-away:{name}", _("No"), TurnAway((phone,)), Style.DANGER)]
            if self.is_hosting
            else []
        )
        if (listed := party.called(name)) is None or listed.members:
            buttons.append(Button(f"admit:{name}", _("Let in"), Admit((phone,)), Style.MAIN))
            return Row(
                f"phone:{phone}", name, _("May be rude") if is_rude(name) else "", buttons=tuple(buttons)
            )
        buttons.append(Button(f"another:{name}", _("Someone new"), Admit((phone,))))
        buttons.append(Button(f"admit:{name}", _("Same person"), MergeGuests(phone, listed.id), Style.MAIN))
        return Row(f"phone:{phone}", name, _("Name on the list"), buttons=tuple(buttons))

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        new = tuple(phone for phone, name in polite_sign_ups(party).items() if party.called(name) is None)
        for_all = [Button("admit-all", _("Let all new names in"), Admit(new) if new else None, Style.MAIN)]
        if self.is_hosting:
            for_all.insert(
                0, Button("turn-all-away", _("Turn all away"), TurnAway(tuple(party.waiting)), Style.DANGER)
            )
        rows = tuple(self._row(party, phone, name) for phone, name in self._waiting(party).items())
        return ListView(_("Waiting to join"), rows, buttons=tuple(for_all) if len(rows) > 1 else ())
