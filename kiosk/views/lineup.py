"""Who plays the next game, in what order, by which rules, and who starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.game import moves
from kiosk.game.boxes import RuleError, Rules
from kiosk.game.moves import MOST_PLAYERS, TEAMS_ABOVE
from kiosk.game.rolloff import RollOff
from kiosk.game.state import Game
from kiosk.views.badges import badge_of
from kiosk.views.house import House
from kiosk.views.tiles import Deed, Go, Open, Say, Style, Tile, To
from vision.events import Rest, Status

_RECENT_SHOWN = 6


@dataclass(frozen=True)
class LineupView:
    seats: tuple[Tile, ...]
    words: str
    is_warning: bool
    seat_tools: tuple[Tile, ...]  # in place of the words, while a name is chosen
    recent: tuple[Tile, ...]
    rules: tuple[Tile, ...]
    start: Tile
    title: str = "Who is playing?"


@dataclass(frozen=True)
class RollOffView:
    words: str
    seats: tuple[Tile, ...]
    throw: tuple[Tile, ...]
    title: str = "Who starts?"


def _duration(minutes: int) -> str:
    return (
        f"{minutes} minutes"
        if minutes < 60
        else f"{minutes // 60} h {minutes % 60} min".removesuffix(" 0 min")
    )


class Lineup:
    """It outlasts its page, so that going back loses no names."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._rules: Rules | None = None
        self._chosen: int | None = None

    @property
    def shown_names(self) -> list[str]:
        """Namesakes are numbered, as in the game."""
        return list(Game.from_start(moves.start(self.names)).names.values()) if self.names else []

    def add(self, name: str) -> None:
        if len(self.names) >= MOST_PLAYERS:
            raise RuleError(f"A game has at most {MOST_PLAYERS} players")
        self.names.append(moves.clean_name(name))
        self._chosen = None

    def start(self, seat: int, house: House) -> Deed:
        start = commands.Start(tuple(self.names), self._rules_in(house), seat, house.settings.event)
        return start, Go.HOME, self._clear

    def _clear(self) -> None:
        self.names, self._rules, self._chosen = [], None, None

    def _rules_in(self, house: House) -> Rules:
        return self._rules or Rules(house.settings.rules)

    def _pick_rules(self, rules: Rules) -> None:
        self._rules = rules

    def _choose(self, seat: int) -> None:
        self._chosen = None if seat == self._chosen else seat

    def _move(self, seat: int, by: int) -> None:
        self.names.insert(seat + by, self.names.pop(seat))
        self._chosen = seat + by

    def _remove(self, seat: int) -> None:
        del self.names[seat]
        self._chosen = None

    def _seat_tools(self) -> tuple[Tile, ...]:
        if (seat := self._chosen) is None:
            return ()
        return (
            Tile("earlier", "\u2039 Earlier", partial(self._move, seat, -1) if seat else None),
            Tile(
                "later", "Later \u203a", partial(self._move, seat, 1) if seat < len(self.names) - 1 else None
            ),
            Tile("remove", "Remove", partial(self._remove, seat), Style.DANGER),
        )

    def _words(self) -> str:
        if not self.names:
            return "Add names in the order in which people stand."
        hint = "Teams of two would halve that." if len(self.names) > TEAMS_ABOVE else "Tap a name to move it."
        return f"This takes about {_duration(moves.minutes_for(13 * len(self.names)))}. {hint}"

    def view(self, house: House, recent: Sequence[str]) -> LineupView:
        count, has_room = len(self.names), len(self.names) < MOST_PLAYERS
        seats = [
            Tile(
                f"seat:{n}",
                name,
                partial(self._choose, n),
                Style.CHOSEN if n == self._chosen else Style.PLAIN,
                badge=badge_of(n),
            )
            for n, name in enumerate(self.shown_names)
        ]
        seats += [
            Tile("add", "+ Add a player", Open(To.NEW_NAME), Style.TIP if count else Style.MAIN)
        ] * has_room
        waiting = [name for name in recent if name not in self.names][:_RECENT_SHOWN]
        rules = tuple(
            Tile(
                f"rules:{each}",
                each.capitalize(),
                partial(self._pick_rules, each),
                Style.CHOSEN if each is self._rules_in(house) else Style.PLAIN,
                f"bonus from {each.bonus_from}",
            )
            for each in Rules
        )
        start = Open(To.WHO_STARTS) if count > 1 else self.start(0, house)
        return LineupView(
            tuple(seats),
            self._words(),
            count > TEAMS_ABOVE,
            self._seat_tools(),
            tuple(
                Tile(f"recent:{name}", name, partial(self.add, name) if has_room else None)
                for name in waiting
            ),
            rules,
            Tile("start", "Start", start if count else None, Style.MAIN),
        )


class RollOffForm:
    """Each throws one die and the camera reads it, or someone taps who starts."""

    def __init__(self, lineup: Lineup) -> None:
        self._lineup, self._names = lineup, lineup.shown_names
        self._roll_off = RollOff(tuple(range(len(self._names))))
        self._thrown: dict[int, int] = {}

    def seen(self, rest: Rest, house: House) -> Deed | None:
        """What to do about dice that have come to rest."""
        landed = [rest.basket[key] for key in rest.landed | rest.maybe_thrown]
        if rest.after_gap or not landed or self._roll_off.winner is not None:
            return None
        if len(landed) > 1:
            return Say("One die each, please: throw again")
        if landed[0].doubt:
            return Say("That die cannot be read: throw it again")
        if not self._roll_off.throws:
            self._thrown.clear()
        self._thrown[self._roll_off.up] = landed[0].value
        self._roll_off = self._roll_off.then(landed[0].value)
        if (winner := self._roll_off.winner) is None:
            return None
        return self._lineup.start(winner, house), Say(
            f"{self._names[winner]} starts, with a {self._roll_off.tied_on}"
        )

    def view(self, situation: Situation, house: House) -> RollOffView:
        roll_off, camera = self._roll_off, situation.camera
        up = None if camera.status is Status.NO_CAMERA or roll_off.winner is not None else roll_off.up
        words = "Each throws one die, and the highest starts. Tap who that is."
        if up is not None:
            tie = f"A tie on {roll_off.tied_on}! " if roll_off.tied_on else ""
            words = f"{tie}{self._names[up]}, throw one die. Or just tap who starts."
        seats = tuple(
            Tile(
                f"starter:{seat}",
                name,
                self._lineup.start(seat, house),
                Style.CHOSEN if seat == up else Style.PLAIN,
                dice=() if up is None else (self._thrown.get(seat, 0),),
                badge=badge_of(seat),
            )
            for seat, name in enumerate(self._names)
        )
        throw = None if camera.is_performing or up is None else commands.DemoThrow(1)
        return RollOffView(words, seats, (Tile("throw", "Throw", throw, Style.MAIN),) * house.is_demo)
