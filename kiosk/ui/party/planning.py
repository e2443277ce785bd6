"""The host says how long there is, sees the tournament that fits, and may change it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kiosk.game.boxes import LENGTHS
from kiosk.game.moves import MAX_PLAYERS
from kiosk.party import planning
from kiosk.party.actions import Plan
from kiosk.party.heats import sizes
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted, duration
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


def plan_or_manage(party: Party) -> Open:
    """The host's way to the tournament."""
    return Open(TournamentPage(is_hosting=True) if party.is_in_a_tournament else DurationPage())


def _not_enough_time(state: SessionState, minutes: int, error: RuleError) -> Notice:
    party = state.party
    teams = sum(bool(guest.members) for guest in party.entrants)
    size = planning.team_size_for(len(party.entrants) - teams, teams, minutes, state.timing.pace)
    drop_in = Button("drop-in", "Drop-in", (Go.BACK, Open(PlanPage(minutes, is_drop_in=True))))
    buttons, words = [Button("way:0", "More time", Go.BACK), drop_in], f"{error}."
    if size:
        team_up = party_commands.TeamUp(size), Go.BACK, Open(PlanPage(minutes))
        buttons.append(Button("teams", f"Teams of {size}", team_up, Style.MAIN))
        words += f" In teams of {size}, who share their turns, it fits."
    return Notice("Not enough time", f"{words} In a drop-in, whoever wants to plays.", tuple(buttons))


def _page_for(state: SessionState, minutes: int) -> Page:
    if len(state.party.entrants) < 2:
        return PlanPage(minutes, is_drop_in=True)
    try:
        planning.plan_for(len(state.party.entrants), minutes, state.timing.pace)
    except planning.NoRoomError as error:
        return NoticePage(_not_enough_time(state, minutes, error))
    return PlanPage(minutes)


class DurationPage(Page):
    def applies(self, context: PageContext) -> bool:
        return context.state.live_draw is None

    def view(self, context: PageContext) -> MenuView:
        state, count = context.state, len(context.state.party.entrants)
        buttons = tuple(Button(f"minutes:{n}", duration(n), Open(_page_for(state, n))) for n in _OFFERED)
        words = f"For the {count} who are here" if count > 1 else "With no guest list, it will be a drop-in"
        return MenuView("How long have you got?", buttons, words)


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
        return self.own_plan or planning.plan_for(entrants, self.minutes, pace, is_drop_in=self.is_drop_in)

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
                Button(f"less:{name}", "\u2212", less, repeats=True),
                Button(f"more:{name}", "+", more, repeats=True),
            )
            return Row(f"plan:{name}", title, note, buttons=buttons)

        rows = [stepper("minutes", plan.minutes, _MINUTES, duration(plan.minutes), "in all")]
        if not plan.is_drop_in:
            players = " or ".join(map(str, sorted(set(sizes(entrants, plan.heats)))))
            heats = planning.heat_counts(entrants)
            rows.append(
                stepper(
                    "heats", plan.heats, heats, counted(plan.heats, "heat"), f"of {players}, drawn by lot"
                )
            )
        each = "in a go" if plan.is_drop_in else "each, in a heat"
        finalists = planning.finalist_counts(MAX_PLAYERS if plan.is_drop_in else entrants)
        rows += [
            stepper("heat_turns", plan.heat_turns, LENGTHS, counted(plan.heat_turns, "turn"), each),
            stepper(
                "finalists", plan.finalists, finalists, f"The best {plan.finalists}", "go on to the final"
            ),
            stepper(
                "final_turns",
                plan.final_turns,
                LENGTHS,
                counted(plan.final_turns, "turn"),
                "each, in the final",
            ),
        ]
        words, fits = verdict_on(plan, state)
        other_kind = PlanPage(plan.minutes, not plan.is_drop_in)._if_it_fits(state)
        buttons = (
            Button("kind", "Heats instead" if plan.is_drop_in else "Drop-in instead", other_kind),
            Button(
                "begin",
                "Begin",
                (party_commands.BeginTournament(plan), Go.HOME) if fits else None,
                Style.MAIN,
            ),
        )
        return ListView(
            "A drop-in" if plan.is_drop_in else "The plan", tuple(rows), words=words, buttons=buttons
        )
