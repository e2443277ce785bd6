"""Names that have come from phones, and wait to be let in."""

from kiosk.party.state import Party
from kiosk.session.party_commands import Admit, MergeGuests, TurnAway
from kiosk.ui.common.page import Open, Page, PageContext
from kiosk.ui.common.views import Button, ListView, Row, Style


def sign_ups_button(party: Party) -> Button:
    return Button("waiting", f"Let {len(party.waiting)} in", Open(SignUpsPage()), Style.TIP, "from phones")


def _row(party: Party, phone: str, name: str) -> Row:
    no, listed = Button(f"turn-away:{name}", "No", TurnAway((phone,)), Style.DANGER), party.called(name)
    if listed is None or listed.members:
        let_in = Button(f"admit:{name}", "Let in", Admit((phone,)), Style.MAIN)
        return Row(f"phone:{phone}", name, buttons=(no, let_in))
    another = Button(f"another:{name}", "Another", Admit((phone,)))
    same = Button(f"admit:{name}", "Same", MergeGuests(phone, listed.id), Style.MAIN)
    return Row(f"phone:{phone}", name, "Already listed", buttons=(no, another, same))


class SignUpsPage(Page):
    def applies(self, context: PageContext) -> bool:
        return bool(context.state.party.waiting)

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        new = tuple(phone for phone, name in party.waiting.items() if party.called(name) is None)
        for_all = (
            Button("turn-all-away", "Turn all away", TurnAway(tuple(party.waiting)), Style.DANGER),
            Button("admit-all", "Let all new names in", Admit(new) if new else None, Style.MAIN),
        )
        rows = tuple(_row(party, phone, name) for phone, name in party.waiting.items())
        return ListView("Names from phones", rows, buttons=for_all if len(rows) > 1 else ())
