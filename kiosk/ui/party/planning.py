"""The host says how long there is, sees the tournament that fits, and may change it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.yardzee.boxes import LENGTHS
from kiosk.language.catalogue import _, ngettext
from kiosk.party import planning
from kiosk.party.actions import Plan
from kiosk.party.heats import sizes
from kiosk.party.state import Party
from kiosk.presentation.phrases import duration, turns_in_words
from kiosk.presentation.plans import verdict_on
from kiosk.refusals import RuleError
from kiosk.session import party_commands
from kiosk.session.state import SessionState
from kiosk.ui.common.dialogs import Notice, NoticePage
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, Say, TapAction, Update
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style
from kiosk.ui.party.tournament import TournamentPage

_OFFERED = (15, 30, 45, 60, 90, 120, 150, 180, 240)  # minutes
_MINUTES = (*range(planning.MIN_MINUTES, 120, 5), *range(120, planning.MAX_MINUTES + 1, 15))
_ICONS = {
    "minutes": "timer",
    "heats": "users-three",
    "heat_turns": "dice-five",
    "finalists": "ranking",
    "final_turns": "trophy",
}


def plan_or_manage(party: Party) -> Open:
    """The host's way to the tournament."""
    return Open(TournamentPage(is_hosting=True) if party.is_in_a_tournament else DurationPage())


def _not_enough_time(state: SessionState, minutes: int, error: RuleError) -> Notice:
    party = state.party
    teams = sum(bool(guest.members) for guest in party.entrants)
    size = planning.team_size_for(
        len(party.entrants) - teams, teams, minutes, state.timing.pace, party.basket_count
    )
    # Translators: a tournament with no heats, in which guests walk up and try for the final.
    drop_in = Button("drop-in", _("Drop-in"), (Go.BACK, Open(PlanPage(minutes, is_drop_in=True))))
    buttons, words = [Button("way:0", _("More time"), Go.BACK), drop_in], f"{error}."
    if size:
        team_up = party_commands.TeamUp(size), Go.BACK, Open(PlanPage(minutes))
        buttons.append(Button("teams", _("Teams of {size}", size=size), team_up, Style.MAIN))
        words += " " + _("In teams of {size}, who share their turns, it fits.", size=size)
    words += " " + _("In a drop-in, guests play whenever they like.")
    return Notice(_("Not enough time"), words, tuple(buttons))


def _page_for(state: SessionState, minutes: int) -> Page:
    if len(state.party.entrants) < 2:
        return PlanPage(minutes, is_drop_in=True)
    try:
        planning.plan_for(
            len(state.party.entrants), minutes, state.timing.pace, baskets=state.party.basket_count
        )
    except planning.NoRoomError as error:
        return NoticePage(_not_enough_time(state, minutes, error))
    return PlanPage(minutes)


class DurationPage(Page):
    def applies(self, context: PageContext) -> bool:
        return context.state.live_draw is None

    def view(self, context: PageContext) -> MenuView:
        state, count = context.state, len(context.state.party.entrants)
        buttons = tuple(
            Button(f"minutes:{n}", duration(n), Open(_page_for(state, n)), icon="timer") for n in _OFFERED
        )
        words = (
            _("For the {count} who are here", count=count)
            if count > 1
            else _("With no guest list, it will be a drop-in")
        )
        return MenuView(_("How long have you got?"), buttons, words)


@dataclass(frozen=True)
class PlanPage(Page):
    """Another time or kind gives a fresh plan. Any other change makes it the host's own."""

    idle_s = PATIENT_S

    minutes: int
    is_drop_in: bool = False
    own_plan: Plan | None = None

    def applies(self, context: PageContext) -> bool:
        try:  # the host's phone may have changed who is here
            return context.state.live_draw is None and bool(self._plan(context.state))
        except RuleError:
            return False

    def _plan(self, state: SessionState) -> Plan:
        entrants, pace = len(state.party.entrants), state.timing.pace
        return self.own_plan or planning.plan_for(
            entrants, self.minutes, pace, is_drop_in=self.is_drop_in, baskets=state.party.basket_count
        )

    def _if_it_fits(self, state: SessionState) -> TapAction:
        try:
            self._plan(state)
        except RuleError as error:
            return Say(str(error))
        return Update(self)

    def view(self, context: PageContext) -> ListView:
        state, entrants = context.state, len(context.state.party.entrants)
        plan = self._plan(state)

        def change(name: str, value: int | None) -> TapAction | None:
            if value is None:
                return None
            if name == "minutes" and self.own_plan is None:
                return replace(self, minutes=value)._if_it_fits(state)
            return Update(replace(self, own_plan=replace(plan, **{name: value})))

        def stepper(name: str, now: int, values: Sequence[int], title: str, note: str) -> Row:
            less = change(name, max((value for value in values if value < now), default=None))
            more = change(name, min((value for value in values if value > now), default=None))
            buttons = (
                Button(f"less:{name}", "", less, icon="minus-circle", repeats=True),
                Button(f"more:{name}", "", more, icon="plus-circle", repeats=True),
            )
            return Row(f"plan:{name}", title, note, buttons=buttons, icon=_ICONS[name])

        rows = [stepper("minutes", plan.minutes, _MINUTES, duration(plan.minutes), _("in all"))]
        if not plan.is_drop_in:
            fewest, most = min(sizes(entrants, plan.heats)), max(sizes(entrants, plan.heats))
            note = ngettext(
                "{count} player in each, drawn by lot", "{count} players in each, drawn by lot", most
            )
            if fewest < most:
                note = _("{fewest} or {most} players in each, drawn by lot", fewest=fewest, most=most)
            title = ngettext("{count} heat", "{count} heats", plan.heats)
            rows.append(stepper("heats", plan.heats, planning.heat_counts(entrants), title, note))
        each = _("in each try") if plan.is_drop_in else _("for each player, in a heat")
        finalists = planning.finalist_counts(MAX_PLAYERS if plan.is_drop_in else entrants)
        best, in_the_final = _("The best {count}", count=plan.finalists), _("for each player, in the final")
        rows += [
            stepper("heat_turns", plan.heat_turns, LENGTHS, turns_in_words(plan.heat_turns), each),
            stepper("finalists", plan.finalists, finalists, best, _("go through to the final")),
            stepper("final_turns", plan.final_turns, LENGTHS, turns_in_words(plan.final_turns), in_the_final),
        ]
        words, fits = verdict_on(plan, state)
        other_kind = PlanPage(plan.minutes, not plan.is_drop_in)._if_it_fits(state)
        buttons = (
            Button("kind", _("Heats instead") if plan.is_drop_in else _("Drop-in instead"), other_kind),
            Button(
                "begin",
                _("Begin"),
                (party_commands.BeginTournament(plan), Go.HOME) if fits else None,
                Style.MAIN,
                icon="flag-checkered",
            ),
        )
        return ListView(
            _("A drop-in") if plan.is_drop_in else _("The plan"),
            tuple(rows),
            words=words,
            buttons=buttons,
            has_long_notes=True,
        )
