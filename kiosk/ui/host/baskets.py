"""More baskets: leading a party of several kiosks, and each basket's name, colour and game."""

from dataclasses import dataclass

from kiosk.cluster import commands
from kiosk.cluster.status import COLOURS, MAX_BASKETS, Applicant, LeadStatus
from kiosk.language.catalogue import _, later
from kiosk.party.actions import PartyBasket
from kiosk.presentation import baskets as words
from kiosk.presentation.badges import COLOUR_NAMES
from kiosk.refusals import Refusal
from kiosk.session.party_commands import TakeBack
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, Say, TapAction
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style
from kiosk.ui.host.joining import JoinPage, member_view


def baskets_button(context: PageContext) -> Button:
    cluster, note = context.status.cluster, _("for a big party")
    if cluster.lead or cluster.member:
        note = _("this kiosk leads") if cluster.lead else _("another kiosk leads")
    return Button("baskets", _("More baskets"), Open(BasketsPage()), note=note, icon="basket")


def _lone_view(context: PageContext) -> ListView:
    lead: TapAction = commands.SwitchMoreBaskets(True)
    if not context.status.settings.scoreboard:
        lead = Say(_(Refusal.PHONES_MUST_BE_ON.value))
    rows = (
        Row("lead", _("Lead the party"), _("This kiosk has the guest list"), action=lead, icon="crown"),
        Row(
            "join",
            _("Join a party"),
            _("Another kiosk leads"),
            action=Open(JoinPage()),
            icon="plugs-connected",
        ),
    )
    about = _(
        "Up to {limit} kiosks on one network can share the guests, the tournament and the TV.",
        limit=MAX_BASKETS,
    )
    return ListView(_("More baskets"), rows, words=about)


def _applicant_row(applicant: Applicant) -> Row:
    buttons = [Button(f"turn-away:{applicant.code}", _("No"), commands.RemoveBasket(applicant.basket))]
    if applicant.fits:
        admit = commands.AdmitBasket(applicant.basket), Open(BasketPage(applicant.basket))
        buttons.append(Button(f"admit:{applicant.code}", _("Let in"), admit, Style.MAIN))
    title, note = words.applicant_words(applicant)
    return Row(f"applicant:{applicant.code}", title, note, buttons=tuple(buttons), is_lit=True)


def _lead_view(context: PageContext, lead: LeadStatus) -> ListView:
    state, rows = context.state, list(map(_applicant_row, lead.applicants))
    for basket in lead.baskets:
        note = _("This kiosk") if basket.id == state.baskets.own else words.doing_at(state, basket, lead)
        badge, open_it = words.badge_of_basket(basket), Open(BasketPage(basket.id))
        rows.append(Row(f"basket:{basket.name}", basket.name, note, badge=badge, action=open_it))
    if not_erased := words.not_erased_words(baskets := context.status.cluster.not_erased_at):
        forget = (Button("forget", _("OK"), commands.ForgetErasures()),)
        are_all_there = not any(basket.is_gone for basket in baskets)
        rows.append(
            Row(
                "not-erased",
                _("Not erased yet"),
                not_erased,
                buttons=() if are_all_there else forget,
                icon="trash",
            )
        )
    address = (context.status.address or "").removeprefix("http://").strip("/")
    how = _("Other kiosks join this one at {address}.", address=address)
    question = _("The other baskets play alone, and their unfinished heats come back here.")
    stop = confirm(_("Switch it off"), question, commands.SwitchMoreBaskets(False))
    buttons = (Button("stop-leading", _("Switch it off"), stop, Style.DANGER, icon="stop-circle"),)
    return ListView(
        _("More baskets"), tuple(rows), words=how if address else "", buttons=buttons, has_long_notes=True
    )


class BasketsPage(Page):
    idle_s = PATIENT_S  # the host walks from one kiosk to the next

    def view(self, context: PageContext) -> ListView:
        cluster = context.status.cluster
        if cluster.lead:
            return _lead_view(context, cluster.lead)
        return member_view(context, cluster.member) if cluster.member else _lone_view(context)


@dataclass(frozen=True)
class OneBasketPage(Page):
    """A page about one of the lead's baskets."""

    basket: str

    def _found(self, context: PageContext) -> PartyBasket | None:
        lead = context.status.cluster.lead
        return next((each for each in lead.baskets if each.id == self.basket), None) if lead else None

    def applies(self, context: PageContext) -> bool:
        return self._found(context) is not None


class BasketPage(OneBasketPage):
    def view(self, context: PageContext) -> MenuView:
        state, basket = context.state, self._found(context)
        assert basket
        rename, recolour = Open(BasketNamePage(basket=basket.id)), Open(BasketColourPage(basket.id))
        buttons = [
            Button("rename", _("Rename it"), rename, note=basket.name, icon="pencil-simple"),
            Button("colour", _("Colour"), recolour, note=_(COLOUR_NAMES[basket.colour]), icon="palette"),
        ]
        for token, title in words.games_to_take_back(state, basket).items():
            label, warning = (
                _("Give it to another"),
                _("It is played afresh. A result from {basket} will not count.", basket=basket.name),
            )
            take_back = confirm(label, warning, TakeBack(token))
            buttons.append(
                Button(f"take-back:{title}", label, take_back, note=title, icon="arrows-left-right")
            )
        if basket.id != state.baskets.own:
            warning = _("Its finished games stay. A heat that it has not finished goes to another basket.")
            remove = confirm(_("Remove the basket"), warning, commands.RemoveBasket(basket.id))
            buttons.append(Button("remove", _("Remove the basket"), remove, Style.DANGER, icon="link-break"))
        return MenuView(
            basket.name, tuple(buttons), words.doing_at(state, basket, context.status.cluster.lead)
        )


class BasketColourPage(OneBasketPage):
    def view(self, context: PageContext) -> ListView:
        basket = self._found(context)
        assert basket
        rows = tuple(
            Row(
                f"colour:{colour}",
                _(COLOUR_NAMES[colour]),
                badge=words.badge_of_basket(PartyBasket("", "", colour)),
                action=(commands.ColourBasket(basket.id, colour), Go.BACK),
                is_lit=colour == basket.colour,
            )
            for colour in COLOURS
        )
        return ListView(
            _("Colour"), rows, words=_("Its screen takes that colour, so that guests can find it.")
        )


@dataclass(frozen=True, kw_only=True)
class BasketNamePage(KeyboardPage):
    title = later("Basket's name")

    basket: str

    def done(self, context: PageContext) -> TapAction:
        return commands.RenameBasket(self.basket, self.text), Go.BACK
