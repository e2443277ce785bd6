"""Who plays the next game, in what order, for how long, and by which rules."""

from dataclasses import dataclass, replace

from kiosk.game import moves
from kiosk.game.actions import Level, Player
from kiosk.game.boxes import FULL_GAME, LENGTHS, Rules
from kiosk.game.moves import MAX_PLAYERS, TEAMS_ABOVE
from kiosk.game.roll_off import RollOff
from kiosk.game.state import Game
from kiosk.party.actions import Guest
from kiosk.party.draw import GOES
from kiosk.party.state import Party
from kiosk.presentation.badges import numbered_badge
from kiosk.presentation.phrases import counted, duration
from kiosk.session import commands
from kiosk.session.party_handlers import computer, counts_in_drop_in
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import GuestPickerPage, guest_row
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, TapAction, Update
from kiosk.ui.common.typed_name import with_typed_name
from kiosk.ui.common.views import Button, ListView, MenuView, Style, chosen_if
from kiosk.ui.lobby.who_starts import WhoStartsPage

_RECENT_SHOWN = 5
_LEVELS = {Level.EASY: "makes mistakes", Level.MEDIUM: "a fair match", Level.PERFECT: "never makes a mistake"}


@dataclass(frozen=True)
class NewGameView:
    layout = "NewGameScreen"

    seats: tuple[Button, ...]
    words: str
    is_warning: bool
    seat_tools: tuple[Button, ...]  # in place of the words, while a name is chosen
    recent: tuple[Button, ...]
    lengths: tuple[Button, ...]
    rules: tuple[Button, ...]
    start: Button
    title: str = "Who is playing?"


@dataclass(frozen=True)
class NewGamePage(Page):
    idle_s = PATIENT_S
    is_remembered = True  # so that going back loses no names

    event: str = ""
    players: tuple[Player, ...] = ()
    rules: Rules | None = None  # None is the usual, for these two
    turns: int | None = None
    chosen_seat: int | None = None

    def seat(self, player: Player) -> Update:
        return Update(replace(self, players=(*self.players, player), chosen_seat=None))

    def unseated(self, party: Party) -> list[Guest]:
        seated = {player.guest for player in self.players}
        return [guest for guest in party.recent if guest.id not in seated]

    def view(self, context: PageContext) -> NewGameView:
        page, draw = self._caught_up(context.state), context.state.live_draw
        turns = page.turns or (draw.plan.heat_turns if draw and draw.is_open else FULL_GAME)
        rules = page.rules or Rules(context.status.settings.rules)
        return NewGameView(
            page._seats(),
            page._words(turns, context.state),
            page._is_long(turns),
            page._seat_tools(),
            page._offered(context.state.party),
            page._length_buttons(turns),
            page._rules_buttons(rules, turns),
            Button("start", "Start", page._start(rules, turns), Style.MAIN),
        )

    def _caught_up(self, state: SessionState) -> "NewGamePage":
        """The event or a name may have changed since the page was last open."""
        if state.event != self.event:
            return NewGamePage(state.event)
        known = {state.party.id_of(player.guest): state.party.renamed(player) for player in self.players}
        players = tuple(replace(player, guest=guest) for guest, player in known.items())
        return replace(
            self, players=players, chosen_seat=self.chosen_seat if players == self.players else None
        )

    def _names(self) -> tuple[str, ...]:
        """Namesakes are numbered, as in the game."""
        seated = tuple(replace(player, id=seat) for seat, player in enumerate(self.players))
        return tuple(Game(seated, Rules.BACKYARD, 0, None).names.values())

    def _seats(self) -> tuple[Button, ...]:
        seats = []
        for seat, name in enumerate(self._names()):
            is_chosen = seat == self.chosen_seat
            choose = Update(replace(self, chosen_seat=None if is_chosen else seat))
            seats.append(
                Button(f"seat:{seat}", name, choose, chosen_if(is_chosen), badge=numbered_badge(seat))
            )
        if len(self.players) < MAX_PLAYERS:
            style = Style.TIP if self.players else Style.MAIN
            seats.append(Button("add", "+ Add a player", Open(PlayerNamePage(self)), style))
        return tuple(seats)

    def _seat_tools(self) -> tuple[Button, ...]:
        if (seat := self.chosen_seat) is None:
            return ()
        chosen, others = self.players[seat], self.players[:seat] + self.players[seat + 1 :]

        def move_to(to: int) -> Update | None:
            players = (*others[:to], chosen, *others[to:])
            return Update(replace(self, players=players, chosen_seat=to)) if 0 <= to < len(players) else None

        return (
            Button("earlier", "\u2039 Earlier", move_to(seat - 1)),
            Button("later", "Later \u203a", move_to(seat + 1)),
            Button("remove", "Remove", Update(replace(self, players=others, chosen_seat=None)), Style.DANGER),
        )

    def _minutes(self, turns: int) -> str:
        people = sum(not player.level for player in self.players)
        return duration(moves.minutes_for(max(1, people) * turns))

    def _is_long(self, turns: int) -> bool:
        return len(self.players) * turns > TEAMS_ABOVE * FULL_GAME

    def _words(self, turns: int, state: SessionState) -> str:
        if state.live_draw and state.live_draw.is_open:
            if counts_in_drop_in(state, self.players, turns):
                return "This game counts towards the final."
            return f"This will not count. Only each guest's first {GOES} goes of that length do."
        if not self.players:
            return "Add names in the order in which people stand."
        hint = "Fewer turns, or teams, are quicker." if self._is_long(turns) else "Tap a name to move it."
        return f"This takes about {self._minutes(turns)}. {hint}"

    def _offered(self, party: Party) -> tuple[Button, ...]:
        unseated = self.unseated(party)
        has_more = len(unseated) > _RECENT_SHOWN
        buttons = [
            Button(f"recent:{guest.shown}", guest.shown, self.seat(party.as_player(guest)))
            for guest in (unseated[: _RECENT_SHOWN - 1] if has_more else unseated)
        ]
        if has_more:
            buttons.append(Button("everyone", "More…", Open(PickPlayerPage(self)), Style.TIP))
        buttons.append(Button("computer", "Computer", Open(PickComputerPage(self)), Style.TIP))
        if len(self.players) >= MAX_PLAYERS:
            return tuple(replace(button, action=None) for button in buttons)
        return tuple(buttons)

    def _length_buttons(self, chosen: int) -> tuple[Button, ...]:
        return tuple(
            Button(
                f"turns:{turns}",
                counted(turns, "turn"),
                Update(replace(self, turns=turns)),
                chosen_if(turns == chosen),
                self._minutes(turns),
            )
            for turns in LENGTHS
        )

    def _rules_buttons(self, chosen: Rules, turns: int) -> tuple[Button, ...]:
        return tuple(
            Button(
                f"rules:{rules}",
                rules.capitalize(),
                Update(replace(self, rules=rules)) if turns == FULL_GAME else None,
                chosen_if(rules is chosen),
                f"bonus from {rules.bonus_from}" if turns == FULL_GAME else "no bonus",
            )
            for rules in Rules
        )

    def _start(self, rules: Rules, turns: int) -> TapAction | None:
        people = tuple(seat for seat, player in enumerate(self.players) if not player.level)
        starts = tuple(
            (commands.Start(self.players, rules, seat, turns), Update(NewGamePage()), Go.HOME)
            for seat in range(len(self.players))
        )
        if len(people) > 1 and turns > 1:
            return Open(WhoStartsPage(self._names(), starts, RollOff(people)))
        return starts[people[0]] if people else None


@dataclass(frozen=True)
class PlayerNamePage(KeyboardPage):
    title = "Player's name"

    lineup: NewGamePage

    def done(self, context: PageContext) -> TapAction:
        party, lineup = context.state.party, self.lineup
        return with_typed_name(party, self.text, lineup.players, lambda who: (lineup.seat(who), Go.BACK))


@dataclass(frozen=True)
class PickPlayerPage(GuestPickerPage):
    lineup: NewGamePage

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        return self.with_guests(
            ListView("Who plays?", ()),
            self.lineup.unseated(party),
            lambda guest: guest_row(party, guest, (self.lineup.seat(party.as_player(guest)), Go.BACK)),
        )


@dataclass(frozen=True)
class PickComputerPage(Page):
    lineup: NewGamePage

    def view(self, context: PageContext) -> MenuView:
        buttons = []
        for level, note in _LEVELS.items():
            robot = computer(level)
            buttons.append(
                Button(f"level:{level}", robot.name, (self.lineup.seat(robot), Go.BACK), note=note)
            )
        return MenuView("Play the computer", tuple(buttons), "It rolls its own dice, fairly, on the screen.")
