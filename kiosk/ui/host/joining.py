"""Joining another kiosk's party, leaving it, and carrying it on if its lead is lost."""

from dataclasses import dataclass, replace

from kiosk.cluster import commands
from kiosk.cluster.status import MemberStatus
from kiosk.language.catalogue import _
from kiosk.presentation.baskets import member_words, own_basket
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.keyboard import ENTER, ERASE, KeyboardView
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, TapAction, Type, Update
from kiosk.ui.common.views import Button, ListView, Row, Style

_MAX_ADDRESS_LENGTH = 40


def member_view(context: PageContext, member: MemberStatus) -> ListView:
    state, rows = context.state, []
    if state.baskets.is_alone and own_basket(state):
        question = _(
            "Do this only if the lead kiosk is lost for good. Then join this kiosk from each of the others."
        )
        take = confirm(_("Carry on from here"), question, commands.TakeTheLead())
        rows.append(
            Row(
                "take-the-lead",
                _("Carry on from here"),
                _("If the lead kiosk is lost"),
                action=take,
                icon="crown",
            )
        )
    if state.baskets.is_alone:
        rows.append(
            Row(
                "join",
                _("Join a party"),
                _("Ask again, or ask another kiosk"),
                action=Open(JoinPage()),
                icon="plugs-connected",
            )
        )
    leave: TapAction = commands.LeaveParty()
    if member.has_the_party:
        question = _("This kiosk goes back to its own event, and keeps the party under Earlier events.")
        if state.baskets.is_alone:
            question += " " + _("The lead kiosk will lack what was played here meanwhile.")
        leave = confirm(_("Leave the party"), question, leave)
    label = _("Leave the party") if member.has_the_party else _("Cancel")
    heading = _("Code {code}", code=member.code) if not member.has_the_party else state.event
    return ListView(
        _("More baskets"),
        (Row("party", heading, is_heading=True, icon="basket"), *rows),
        words=member_words(state, member),
        buttons=(Button("leave", label, leave, Style.DANGER, icon="sign-out"),),
    )


class JoinPage(Page):
    idle_s = PATIENT_S

    def on_open(self) -> commands.LookForLeads:
        return commands.LookForLeads(True)

    def on_close(self) -> commands.LookForLeads:
        return commands.LookForLeads(False)

    def view(self, context: PageContext) -> ListView:
        rows = tuple(
            Row(
                f"lead:{lead.address}",
                lead.address,
                lead.machine,
                action=(commands.JoinParty(lead.address), Go.BACK),
                icon="crown",
            )
            for lead in context.status.cluster.found
        )
        words = (
            _("Tap the address that the lead kiosk shows.")
            if rows
            else _("Looking for a kiosk that leads a party\u2026")
        )
        typed = Button("type-address", _("Type its address"), Open(LeadAddressPage()), icon="keyboard")
        return ListView(_("Join a party"), rows, words=words, buttons=(typed,))


@dataclass(frozen=True)
class LeadAddressPage(Page):
    """Its keys are those of an IP address. A real keyboard can type a name too."""

    text: str = ""

    def on_text(self, text: str, context: PageContext) -> TapAction:
        if text == ENTER:
            return commands.JoinParty(self.text), Go.BACK, Go.BACK
        typed = self.text[:-1] if text == ERASE else self.text + text
        return Update(replace(self, text=typed[:_MAX_ADDRESS_LENGTH]))

    def view(self, context: PageContext) -> KeyboardView:
        lines = ("123456", "7890.:") if context.is_wide else ("123", "456", "789", ".0:")
        rows = tuple(
            tuple(Button(f"key:{key}", key, Type(key), repeats=True) for key in line) for line in lines
        )
        done = Button("done", _("Done"), Type(ENTER), Style.MAIN)
        return KeyboardView(_("Its address"), self.text, "192.168.1.20:8080", len(lines[0]), rows, (done,))
