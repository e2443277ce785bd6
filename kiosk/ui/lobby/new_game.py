"""Who plays the next game, in what order, for how long, and by which rules."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from kiosk.admin.status import KioskStatus
from kiosk.errors import Refusal, RuleError
from kiosk.game import moves
from kiosk.game.actions import Level, Player
from kiosk.game.boxes import FULL_GAME, LENGTHS, Rules
from kiosk.game.moves import MAX_PLAYERS, TEAMS_ABOVE
from kiosk.game.state import Game
from kiosk.party.actions import Guest
from kiosk.party.state import Party
from kiosk.presentation.badges import badge_of
from kiosk.presentation.phrases import counted, duration
from kiosk.session import commands
from kiosk.session.party_handlers import computer, counts_in_drop_in
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import Picker, typed_player
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import Button, Go, MenuView, Open, Style, TapAction, To

_RECENT_SHOWN = 5
_LEVELS = {Level.EASY: "makes mistakes", Level.MEDIUM: "a fair match", Level.PERFECT: "never makes a mistake"}


@dataclass(frozen=True)
class LineupView:
    seats: tuple[Button, ...]
    words: str
    is_warning: bool
    seat_tools: tuple[Button, ...]  # in place of the words, while a name is chosen
    recent: tuple[Button, ...]
    lengths: tuple[Button, ...]
    rules: tuple[Button, ...]
    start: Button
    title: str = "Who is playing?"


def _shown_names(players: Sequence[Player]) -> list[str]:
    """Namesakes are numbered, as in the game."""
    seated = tuple(replace(player, id=seat) for seat, player in enumerate(players))
    return list(Game(seated, Rules.BACKYARD, 0, None).names.values())


class Lineup:
    """It outlasts its page, so that going back loses no names."""

    def __init__(self) -> None:
        self._event = ""
        self.players: list[Player] = []
        self._rules: Rules | None = None
        self._turns: int | None = None
        self._usual_turns = FULL_GAME
        self._chosen: int | None = None

    @property
    def shown_names(self) -> list[str]:
        return _shown_names(self.players)

    def _seat(self, player: Player) -> None:
        if len(self.players) >= MAX_PLAYERS:
            raise RuleError(Refusal.TOO_MANY_PLAYERS, limit=MAX_PLAYERS)
        self.players.append(player)
        self._chosen = None

    def name_form(self, party: Party) -> NameForm:
        return NameForm("Player's name", lambda name: self._seat(typed_player(party, name, self.players)))

    def computer_view(self) -> MenuView:
        tiles = tuple(
            Button(f"level:{level}", player.name, (partial(self._seat, player), Go.BACK), note=note)
            for level, note in _LEVELS.items()
            for player in [computer(level)]
        )
        return MenuView("Play the computer", tiles, "It rolls its own dice, fairly, on the screen.")

    def start(self, seat: int, house: KioskStatus) -> TapAction:
        start = commands.Start(
            tuple(self.players),
            self._rules_in(house),
            seat,
            self._turns or self._usual_turns,
        )
        return start, Go.HOME, self._clear

    def _clear(self) -> None:
        self.players, self._rules, self._turns, self._chosen = [], None, None, None

    def _catch_up(self, state: SessionState) -> None:
        """The event, a name or the tournament may have changed since the page was last open."""
        if state.event != self._event:
            self._event = state.event
            self._clear()
        party, draw = state.party, state.live_draw
        known = {party.id_of(player.guest): party.renamed(player) for player in self.players}
        self.players = [replace(player, guest=guest) for guest, player in known.items()]
        self._usual_turns = draw.plan.heat_turns if draw and draw.is_open else FULL_GAME

    def _unseated(self, party: Party) -> list[Guest]:
        seated = {player.guest for player in self.players}
        return [guest for guest in party.recent if guest.id not in seated]

    def _rules_in(self, house: KioskStatus) -> Rules:
        return self._rules or Rules(house.settings.rules)

    def _pick_turns(self, turns: int) -> None:
        self._turns = turns

    def _pick_rules(self, rules: Rules) -> None:
        self._rules = rules

    def _choose(self, seat: int) -> None:
        self._chosen = None if seat == self._chosen else seat

    def _move(self, seat: int, by: int) -> None:
        self.players.insert(seat + by, self.players.pop(seat))
        self._chosen = seat + by

    def _remove(self, seat: int) -> None:
        del self.players[seat]
        self._chosen = None

    def _seat_tools(self) -> tuple[Button, ...]:
        if (seat := self._chosen) is None:
            return ()
        return (
            Button("earlier", "\u2039 Earlier", partial(self._move, seat, -1) if seat else None),
            Button(
                "later",
                "Later \u203a",
                partial(self._move, seat, 1) if seat < len(self.players) - 1 else None,
            ),
            Button("remove", "Remove", partial(self._remove, seat), Style.DANGER),
        )

    def _minutes(self, turns: int) -> str:
        people = sum(not player.level for player in self.players)
        return duration(moves.minutes_for(max(1, people) * turns))

    def _words(self, turns: int, state: SessionState) -> str:
        draw = state.live_draw
        if draw and draw.is_open:
            counts = counts_in_drop_in(state, self.players, turns)
            return (
                "This game counts towards the final."
                if counts
                else "This game will not count towards the final."
            )
        if not self.players:
            return "Add names in the order in which people stand."
        hint = "Fewer turns, or teams, are quicker." if self._is_long(turns) else "Tap a name to move it."
        return f"This takes about {self._minutes(turns)}. {hint}"

    def _is_long(self, turns: int) -> bool:
        return len(self.players) * turns > TEAMS_ABOVE * FULL_GAME

    def _offered(self, party: Party) -> tuple[Button, ...]:
        def seat(guest: Guest) -> None:
            self._seat(party.as_player(guest))

        has_room, unseated = len(self.players) < MAX_PLAYERS, self._unseated(party)
        picker = Picker("Who plays?", self._unseated, lambda guest: (partial(seat, guest), Go.BACK))
        everyone = Button(
            "everyone", "More…", Open(To.PICK_GUEST, (picker,)) if has_room else None, Style.TIP
        )
        has_more = len(unseated) > _RECENT_SHOWN
        recent = (
            Button(f"recent:{guest.shown}", guest.shown, partial(seat, guest) if has_room else None)
            for guest in unseated[: _RECENT_SHOWN - has_more]
        )
        return (
            *recent,
            *[everyone] * has_more,
            Button("computer", "Computer", Open(To.COMPUTER) if has_room else None, Style.TIP),
        )

    def view(self, state: SessionState, house: KioskStatus) -> LineupView:
        self._catch_up(state)
        count, has_room = len(self.players), len(self.players) < MAX_PLAYERS
        turns = self._turns or self._usual_turns
        seats = [
            Button(
                f"seat:{n}",
                name,
                partial(self._choose, n),
                Style.CHOSEN if n == self._chosen else Style.PLAIN,
                badge=badge_of(n),
            )
            for n, name in enumerate(self.shown_names)
        ]
        seats += [
            Button("add", "+ Add a player", Open(To.NEW_NAME), Style.TIP if count else Style.MAIN)
        ] * has_room
        lengths = tuple(
            Button(
                f"turns:{each}",
                counted(each, "turn"),
                partial(self._pick_turns, each),
                Style.CHOSEN if each == turns else Style.PLAIN,
                self._minutes(each),
            )
            for each in LENGTHS
        )
        rules = tuple(
            Button(
                f"rules:{each}",
                each.capitalize(),
                partial(self._pick_rules, each) if turns == FULL_GAME else None,
                Style.CHOSEN if each is self._rules_in(house) else Style.PLAIN,
                f"bonus from {each.bonus_from}" if turns == FULL_GAME else "no bonus",
            )
            for each in Rules
        )
        people = [seat for seat, player in enumerate(self.players) if not player.level]
        start = (
            Open(To.WHO_STARTS)
            if len(people) > 1 and turns > 1
            else self.start(people[0], house)
            if people
            else None
        )
        return LineupView(
            tuple(seats),
            self._words(turns, state),
            self._is_long(turns),
            self._seat_tools(),
            self._offered(state.party),
            lengths,
            rules,
            Button("start", "Start", start, Style.MAIN),
        )
