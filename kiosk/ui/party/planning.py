"""The host says how long there is, sees the tournament that fits, and may change it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kiosk.errors import RuleError
from kiosk.game.boxes import LENGTHS
from kiosk.game.moves import MAX_PLAYERS
from kiosk.party import planning
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted, duration
from kiosk.session import party_commands
from kiosk.ui.common.views import Button, Go, ListView, MenuView, Notice, Open, Row, Style, TapAction, To

_OFFERED = (15, 30, 45, 60, 90, 120, 150, 180, 240)  # minutes
_MINUTES = (*range(planning.MIN_MINUTES, 120, 5), *range(120, planning.MAX_MINUTES + 1, 15))


def _too_many(party: Party, minutes: int, error: RuleError) -> Notice:
    teams = sum(bool(guest.members) for guest in party.entrants)
    size = planning.team_size_for(len(party.entrants) - teams, teams, minutes)
    drop_in = Button("drop-in", "Drop-in", (Go.BACK, Open(To.PLAN, (minutes, True))))
    ways, words = [Button("way:0", "More time", Go.BACK), drop_in], f"{error}."
    if size:
        team_up = party_commands.TeamUp(size), Go.BACK, Open(To.PLAN, (minutes,))
        ways.append(Button("teams", f"Teams of {size}", team_up, Style.MAIN))
        words += f" In teams of {size}, who share their turns, it fits."
    return Notice("Not enough time", f"{words} In a drop-in, whoever wants to plays.", tuple(ways))


def _chosen(party: Party, minutes: int) -> TapAction:
    if len(party.entrants) < 2:
        return Open(To.PLAN, (minutes, True))
    try:
        planning.plan_for(len(party.entrants), minutes)
    except planning.NoRoomError as error:
        return Open(To.NOTICE, (_too_many(party, minutes, error),))
    return Open(To.PLAN, (minutes,))


def minutes_view(party: Party) -> MenuView:
    tiles = tuple(
        Button(f"minutes:{minutes}", duration(minutes), partial(_chosen, party, minutes))
        for minutes in _OFFERED
    )
    count = len(party.entrants)
    words = f"For the {count} who are here" if count > 1 else "With no guest list, it will be a drop-in"
    return MenuView("How long have you got?", tiles, words)


class PlanForm:
    """Another time or kind gives a fresh plan. Any other change is the host's own."""

    def __init__(self, party: Party, minutes: int, is_drop_in: bool = False) -> None:
        self._entrants = len(party.entrants)
        self._is_own = False
        self._plan = planning.plan_for(self._entrants, minutes, is_drop_in=is_drop_in)

    def _change(self, name: str, value: int) -> None:
        if name == "minutes" and not self._is_own:
            self._plan = planning.plan_for(self._entrants, value, is_drop_in=self._plan.is_drop_in)
        else:
            self._plan, self._is_own = replace(self._plan, **{name: value}), True

    def _switch(self) -> None:
        self._plan = planning.plan_for(
            self._entrants, self._plan.minutes, is_drop_in=not self._plan.is_drop_in
        )
        self._is_own = False

    def _row(self, name: str, title: str, note: str, values: Sequence[int]) -> Row:
        now = getattr(self._plan, name)
        less, more = (
            max((v for v in values if v < now), default=0),
            min((v for v in values if v > now), default=0),
        )
        tiles = tuple(
            Button(f"{way}:{name}", sign, partial(self._change, name, value) if value else None, repeats=True)
            for way, sign, value in (("less", "\u2212", less), ("more", "+", more))
        )
        return Row(f"plan:{name}", title, note, tiles=tiles)

    def _verdict(self) -> tuple[str, bool]:
        plan = self._plan
        try:
            planning.check(plan, self._entrants)
        except RuleError as error:
            return f"{error}.", False
        if plan.is_drop_in:
            games = (planning.turns_in(plan.minutes) - planning.turns_of(plan, 0)) // plan.heat_turns
            return f"There is time for about {games} goes. The best scores meet in the final.", True
        return (
            f"It takes about {duration(planning.minutes_of(planning.turns_of(plan, self._entrants)))}.",
            True,
        )

    def view(self, party: Party) -> ListView:
        self._entrants = entrants = len(party.entrants)
        plan, (words, fits) = self._plan, self._verdict()
        shares = " or ".join(map(str, sorted(set(planning.sizes(entrants, plan.heats)))))
        heats = self._row(
            "heats", counted(plan.heats, "heat"), f"of {shares}", planning.heat_counts(entrants)
        )
        rows = (
            self._row("minutes", duration(plan.minutes), "in all", _MINUTES),
            *[heats] * (not plan.is_drop_in),
            self._row(
                "heat_turns",
                counted(plan.heat_turns, "turn"),
                "in a go" if plan.is_drop_in else "each, in a heat",
                LENGTHS,
            ),
            self._row(
                "finalists",
                f"The best {plan.finalists}",
                "go on to the final",
                planning.finalist_counts(MAX_PLAYERS if plan.is_drop_in else entrants),
            ),
            self._row("final_turns", counted(plan.final_turns, "turn"), "each, in the final", LENGTHS),
        )
        begin = party_commands.BeginTournament(plan), Go.HOME
        tiles = (
            Button("kind", "Heats instead" if plan.is_drop_in else "Drop-in instead", self._switch),
            Button("begin", "Begin", begin if fits else None, Style.MAIN),
        )
        return ListView("A drop-in" if plan.is_drop_in else "The plan", rows, words=words, tiles=tiles)
