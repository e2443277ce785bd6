"""Who plays the next game, in what order, and at what."""

from dataclasses import dataclass, field, replace

from kiosk.game.actions import COMPUTER_NAMES, YARDZEE, Format, Level, Player
from kiosk.game.kinds import GUIDES
from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.names import shown_in
from kiosk.game.roll_off import RollOff
from kiosk.game.yardzee.boxes import FULL_GAME, Rules
from kiosk.language.catalogue import _, current_language, later, ngettext
from kiosk.party.actions import Guest
from kiosk.party.draw import GOES
from kiosk.party.state import Party
from kiosk.presentation.badges import badge_of
from kiosk.session import commands
from kiosk.session.party_handlers import computer, counts_in_drop_in
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import GuestPickerPage, guest_row
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, TapAction, Update
from kiosk.ui.common.typed_name import with_typed_name
from kiosk.ui.common.views import Button, ListView, Style, chosen_if
from kiosk.ui.help.rules import RulesPage
from kiosk.ui.lobby.pick_game import GameOffer, PickGamePage, is_long, time_for
from kiosk.ui.lobby.who_starts import WhoStartsPage

_RECENT_SHOWN = 5
_LEVELS = {
    Level.EASY: later("Makes mistakes"),
    Level.MEDIUM: later("A fair match"),
    Level.PERFECT: later("Never makes a mistake"),
}
_RULES = {Rules.BACKYARD: later("Backyard"), Rules.CLASSIC: later("Classic")}


@dataclass(frozen=True)
class NewGameView:
    layout = "NewGameScreen"

    seats: tuple[Button, ...]
    words: str
    is_warning: bool
    seat_tools: tuple[Button, ...]  # in place of the words, while a name is chosen
    recent: tuple[Button, ...]
    lengths: tuple[Button, ...]
    rules: tuple[Button, ...]  # the game, and how it is played
    start: Button
    title: str = field(default_factory=lambda: _("Who is playing?"))


@dataclass(frozen=True)
class NewGamePage(Page):
    idle_s = PATIENT_S

    event: str = ""
    players: tuple[Player, ...] = ()
    kind: str = YARDZEE
    rules: Rules | None = None  # None is the usual, for these three
    length: int | None = None
    hand_size: int | None = None
    chosen_seat: int | None = None

    def remembered(self) -> "NewGamePage":
        """Going back loses no names. With none, the next guest is offered the usual game."""
        return self if self.players else NewGamePage(self.event)

    def seat(self, player: Player) -> Update:
        return Update(replace(self, players=(*self.players, player), chosen_seat=None))

    def unseated(self, party: Party) -> list[Guest]:
        seated = {player.guest for player in self.players}
        return [guest for guest in party.recent if guest.id not in seated]

    def view(self, context: PageContext) -> NewGameView:
        page = self._caught_up(context.state)
        start = page._start_command(context)
        return NewGameView(
            page._seats(),
            page._words(start, context),
            is_long(start),
            page._seat_tools(),
            page._offered(context.state.party),
            page._length_buttons(start),
            page._game_buttons(start, context),
            Button("start", _("Start the game"), page._start(start), Style.MAIN, icon="play"),
        )

    def _start_command(self, context: PageContext) -> commands.Start:
        """With the usual in place of whatever has not been chosen."""
        game, draw = GUIDES[self.kind].rules, context.state.live_draw
        usual = draw.plan.heat_turns if draw and draw.is_open and self.kind == YARDZEE else game.usual_length
        return commands.Start(
            self.players,
            self.rules or Rules(context.status.settings.rules),
            length=self.length or usual,
            kind=self.kind,
            hand_size=self.hand_size or game.hand_size_for(context.status.kit_size),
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

    @property
    def _seated(self) -> tuple[Player, ...]:
        return tuple(replace(player, id=seat) for seat, player in enumerate(self.players))

    def _names(self) -> tuple[str, ...]:
        """Namesakes are numbered, as in the game."""
        return tuple(shown_in(current_language(), self._seated).values())

    def _seats(self) -> tuple[Button, ...]:
        seats = []
        for seat, (player, name) in enumerate(zip(self._seated, self._names(), strict=True)):
            is_chosen = seat == self.chosen_seat
            choose = Update(replace(self, chosen_seat=None if is_chosen else seat))
            seats.append(Button(f"seat:{seat}", name, choose, chosen_if(is_chosen), badge=badge_of(player)))
        if len(self.players) < MAX_PLAYERS:
            style = Style.TIP if self.players else Style.MAIN
            seats.append(
                Button("add", _("Add a player"), Open(PlayerNamePage(self)), style, icon="user-plus")
            )
        return tuple(seats)

    def _seat_tools(self) -> tuple[Button, ...]:
        if (seat := self.chosen_seat) is None:
            return ()
        chosen, others = self.players[seat], self.players[:seat] + self.players[seat + 1 :]

        def move_to(to: int) -> Update | None:
            players = (*others[:to], chosen, *others[to:])
            return Update(replace(self, players=players, chosen_seat=to)) if 0 <= to < len(players) else None

        return (
            # Translators: this and "Later" move a player in the order of play.
            Button("earlier", _("Earlier"), move_to(seat - 1)),
            Button("later", _("Later"), move_to(seat + 1)),
            Button(
                "remove", _("Remove"), Update(replace(self, players=others, chosen_seat=None)), Style.DANGER
            ),
        )

    def _words(self, start: commands.Start, context: PageContext) -> str:
        state = context.state
        if state.live_draw and state.live_draw.is_open:
            if counts_in_drop_in(state, self.players, Format(start.length, start.kind)):
                return _("This game counts towards the final.")
            return _(
                "This will not count. Each guest has {count} tries, of the tournament's length.",
                count=GOES,
            )
        if not self.players:
            return _("Add the players in the order they stand.")
        if len(self.players) < (least := GUIDES[self.kind].rules.min_players):
            return _("This game needs {count} players. A robot will do.", count=least)
        hint = _("Tap a name to move it.")
        if is_long(start):
            hint = _("A shorter game, or teams, is quicker.")
        elif start.hand_size < (context.status.kit_size or 0):
            hint = _("Put the spare die out of sight.")
        return _("This takes about {time}.", time=time_for(start)) + " " + hint

    def _offered(self, party: Party) -> tuple[Button, ...]:
        unseated = self.unseated(party)
        has_more = len(unseated) > _RECENT_SHOWN
        buttons = [
            Button(f"recent:{guest.shown}", guest.shown, self.seat(party.as_player(guest)))
            for guest in (unseated[: _RECENT_SHOWN - 1] if has_more else unseated)
        ]
        if has_more:
            buttons.append(Button("everyone", _("More…"), Open(PickPlayerPage(self)), Style.TIP))
        buttons.append(
            Button("computer", _("A robot"), Open(PickComputerPage(self)), Style.TIP, icon="robot")
        )
        if len(self.players) >= MAX_PLAYERS:
            return tuple(replace(button, action=None) for button in buttons)
        return tuple(buttons)

    def _length_buttons(self, start: commands.Start) -> tuple[Button, ...]:
        guide = GUIDES[self.kind]
        return tuple(
            Button(
                f"turns:{length}",
                guide.length_words(length),
                Update(replace(self, length=length)),
                chosen_if(length == start.length),
                time_for(replace(start, length=length)),
            )
            for length in guide.rules.lengths
        )

    def _rules_buttons(self, start: commands.Start) -> list[Button]:
        has_bonus = start.length == FULL_GAME
        return [
            Button(
                f"rules:{rules}",
                _(_RULES[rules]),
                Update(replace(self, rules=rules)) if has_bonus else None,
                chosen_if(rules is start.rules),
                _("Bonus from {points}", points=rules.bonus_from) if has_bonus else _("No bonus"),
            )
            for rules in Rules
        ]

    def _dice_buttons(self, start: commands.Start, kit_size: int | None) -> list[Button]:
        """A kit that nobody has counted may have any number."""
        sizes = [size for size in GUIDES[self.kind].rules.hand_sizes if size <= (kit_size or size)]
        return [
            Button(
                f"dice:{size}",
                ngettext("{count} die", "{count} dice", size),
                Update(replace(self, hand_size=size)),
                chosen_if(size == start.hand_size),
            )
            for size in (sizes if len(sizes) > 1 else ())
        ]

    def _offer(self, kind: str, context: PageContext) -> GameOffer:
        page = self if kind == self.kind else replace(self, kind=kind, length=None, hand_size=None)
        return GameOffer(page._start_command(context), Update(page))

    def _game_buttons(self, start: commands.Start, context: PageContext) -> tuple[Button, ...]:
        games = PickGamePage(tuple(self._offer(kind, context) for kind in GUIDES), self.kind)
        # Translators: under a game's name, on a small button that leads to the list of games.
        pick = Button("game", _(GUIDES[self.kind].title), Open(games), Style.TIP, _("Other games"))
        if self.kind == YARDZEE:
            return pick, *self._rules_buttons(start)
        rules = Button("rules", _("Rules"), Open(RulesPage(self.kind)))
        return pick, *(self._dice_buttons(start, context.status.kit_size) or [rules])

    def _start(self, start: commands.Start) -> TapAction | None:
        people = tuple(seat for seat, player in enumerate(self.players) if not player.level)
        if not people or len(self.players) < GUIDES[self.kind].rules.min_players:
            return None
        starts = tuple(
            (replace(start, starter=seat), Update(NewGamePage()), Go.HOME)
            for seat in range(len(self.players))
        )
        if len(people) > 1 and Format(start.length, start.kind) != Format(1):
            return Open(
                WhoStartsPage(self._names(), tuple(map(badge_of, self._seated)), starts, RollOff(people))
            )
        return starts[people[0]]


@dataclass(frozen=True)
class PlayerNamePage(KeyboardPage):
    title = later("Player's name")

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
            ListView(_("Who is playing?"), ()),
            self.lineup.unseated(party),
            lambda guest: guest_row(party, guest, (self.lineup.seat(party.as_player(guest)), Go.BACK)),
        )


@dataclass(frozen=True)
class RobotsView:
    layout = "RobotsScreen"

    title: str
    words: str
    robots: tuple[Button, ...]


@dataclass(frozen=True)
class PickComputerPage(Page):
    lineup: NewGamePage

    def _button(self, level: Level) -> Button:
        robot = replace(computer(level), id=len(self.lineup.players))
        name, seat = _(COMPUTER_NAMES[level]), (self.lineup.seat(robot), Go.BACK)
        return Button(f"level:{level}", name, seat, note=_(_LEVELS[level]), badge=badge_of(robot))

    def view(self, context: PageContext) -> RobotsView:
        words = _("A robot rolls its own dice, fairly, on the screen.")
        return RobotsView(_("Play against a robot"), words, tuple(map(self._button, Level)))
