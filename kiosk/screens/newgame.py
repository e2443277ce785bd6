"""Who plays, in what order, by which rules, and who starts."""

from functools import partial

from kiosk.control import commands, events
from kiosk.game import moves
from kiosk.game.boxes import Rules
from kiosk.game.moves import MOST_PLAYERS, TEAMS_ABOVE
from kiosk.game.rolloff import RollOff
from kiosk.game.state import Game
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.live import live_view
from kiosk.screens.navigator import Navigator, To
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen
from vision.events import Rest, Status


def _told_apart(names: list[str]) -> list[str]:
    return [name for _, name in sorted(Game.from_start(moves.start(names)).names.items())] if names else []


def _duration(minutes: int) -> str:
    return (
        f"{minutes} minutes"
        if minutes < 60
        else f"{minutes // 60} h {minutes % 60} min".removesuffix(" 0 min")
    )


class NewGame(Page):
    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        self.names: list[str] = []
        self.rules = Rules(self.desk.settings.rules)
        self._chosen: int | None = None
        self._recent = self.desk.recent_names(24)

    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, "Who is playing?")
        theme, count = pen.theme, len(self.names)
        side = body.right(268, 12) if pen.is_wide else body.bottom(300, 10)
        tools = body.bottom(FINGER + 4)
        if self._chosen is None:
            advice = "Add names in the order in which people stand, clockwise."
            if count:
                advice = f"This will take about {_duration(moves.minutes_for(count))}. "
                advice += (
                    "Teams of two would halve that: enter each team as one name."
                    if count > TEAMS_ABOVE
                    else "Tap a name to move it."
                )
            pen.box(tools, theme.ask if count > TEAMS_ABOVE else theme.band)
            pen.text(tools.inset(10, 2), advice, 17, bold=False)
        else:
            earlier, later, remove = tools.grid(3)
            pen.button(
                "earlier", earlier, "\u2039 Earlier", partial(self._move, -1) if self._chosen else None
            )
            pen.button(
                "later", later, "Later \u203a", partial(self._move, 1) if self._chosen < count - 1 else None
            )
            pen.button("remove", remove, "Remove", self._remove, "danger")
        cells = body.grid(2, 6, 5)
        seats = cells[::2] + cells[1::2] if count >= 6 else body.grid(1, 6, 5)
        for seat, name in enumerate(_told_apart(self.names)):
            pen.button(
                f"seat:{seat}",
                seats[seat],
                f"{seat + 1}.  {name}",
                partial(self._choose, seat),
                "gold" if seat == self._chosen else "plain",
                22,
            )
        if count < MOST_PLAYERS:
            pen.button(
                "add",
                seats[count],
                "+ Add a player",
                self.ui.opener(To.KEYBOARD, "Player's name", self._add),
                "go" if not count else "bar",
                22,
            )
        self._side(pen, side)

    def _side(self, pen: Pen, side: Rect) -> None:
        start = (
            self.ui.opener(To.WHO_STARTS, self.names, self.rules)
            if len(self.names) > 1
            else self._start_alone
        )
        pen.button("start", side.bottom(62), "Start", start if self.names else None, "go", 26)
        for cell, rules in zip(side.bottom(60).grid(2), Rules, strict=True):
            label = f"{rules.capitalize()}{' rules' if not pen.is_wide else ''}"
            pen.button(
                f"rules:{rules}",
                cell,
                label,
                partial(setattr, self, "rules", rules),
                "gold" if rules is self.rules else "plain",
                note=f"bonus from {rules.bonus_from}",
            )
            if rules is self.rules:
                pen.text(cell.inset(5, 3).top(20).left(16), "\u2713", 16, pen.theme.on_gold)
        recent = [name for name in self._recent if name not in self.names]
        pen.text(side.top(24, 2), "Recent players", 17, pen.theme.soft, "left")
        if not recent:
            pen.box(side, pen.theme.band)
            words = "Whoever has played will wait here, one tap from the next game."
            pen.text(side.inset(16), words, 18, pen.theme.soft, bold=False)
        cells = side.grid(2, 4, tallest=56) if pen.is_wide else side.grid(3, 2, tallest=60)
        for cell, name in zip(cells, recent, strict=False):
            pen.button(
                f"recent:{name}",
                cell,
                name,
                partial(self._add, name) if len(self.names) < MOST_PLAYERS else None,
            )

    def _start_alone(self) -> None:
        self.controller.send(commands.Start(tuple(self.names), self.rules, 0, self.desk.settings.event))
        self.ui.home()

    def _add(self, name: str) -> None:
        self.names.append(moves.clean_name(name))
        self._chosen = None

    def _choose(self, seat: int) -> None:
        self._chosen = None if seat == self._chosen else seat

    def _move(self, by: int) -> None:
        assert self._chosen is not None
        self.names.insert(self._chosen + by, self.names.pop(self._chosen))
        self._chosen += by

    def _remove(self) -> None:
        assert self._chosen is not None
        del self.names[self._chosen]
        self._chosen = None


class WhoStarts(Page):
    def __init__(self, ui: Navigator, names: list[str], rules: Rules) -> None:
        super().__init__(ui)
        self._names, self._rules = names, rules
        self._roll_off = RollOff(tuple(range(len(names))))
        self._shown: dict[int, int] = {}
        self._unsubscribe = self.controller.subscribe(self._hear)

    def leave(self) -> None:
        self._unsubscribe()

    def _hear(self, event: events.Event) -> None:
        message = event.message if isinstance(event, events.Heard) else None
        if (
            not isinstance(message, Rest)
            or message.after_gap
            or self._roll_off.winner is not None
            or self.situation.is_paused
        ):
            return
        landed = [message.basket[die] for die in message.maybe_thrown | message.landed]
        self.ui.redraw()
        if len(landed) > 1:
            self.ui.toast("One die each, please: throw again")
        elif landed and landed[0].doubt:
            self.ui.toast("That die cannot be read: throw it again")
        elif landed:
            if not self._roll_off.throws:
                self._shown.clear()
            self._shown[self._roll_off.up] = landed[0].value
            self._roll_off = self._roll_off.then(landed[0].value)
            if (winner := self._roll_off.winner) is not None:
                self._start(winner)
                self.ui.toast(f"{_told_apart(self._names)[winner]} starts, with a {self._roll_off.tied_on}")

    def _start(self, seat: int) -> None:
        self.controller.send(commands.Start(tuple(self._names), self._rules, seat, self.desk.settings.event))
        self.ui.home()

    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, "Who starts?")
        names, roll_off, controller = _told_apart(self._names), self._roll_off, self.controller
        watching = self.situation.camera.status is not Status.NO_CAMERA and roll_off.winner is None
        words = "Each throws one die, and the highest starts. Tap who that is."
        if watching:
            tie = f"A tie on {roll_off.tied_on}! " if roll_off.tied_on else ""
            words = f"{tie}{names[roll_off.up]}, throw one die. Or just tap who starts."
        talk = body.top(62)
        pen.box(talk, pen.theme.band)
        pen.text(talk.inset(10, 2), words, 22)
        side = body.right(250, 10) if pen.is_wide else body.bottom(280, 10)
        if self.desk.options.is_demo:
            pen.button(
                "throw",
                side.bottom(60),
                "Throw",
                None
                if self.situation.camera.is_performing or not watching
                else self.sender(commands.DemoThrow(1)),
                "go",
                24,
            )
        live_view(pen, side, controller)
        columns = 1 if len(names) <= 4 else 2
        for seat, cell in enumerate(body.grid(columns, -(-len(names) // columns), 5, 92)[: len(names)]):
            is_up = watching and seat == roll_off.up
            pen.button(f"starter:{seat}", cell, "", partial(self._start, seat), "gold" if is_up else "plain")
            inside = cell.inset(12, 6)
            if watching:
                pen.die(inside.right(min(inside.h, 64)), self._shown.get(seat))
            pen.text(inside, names[seat], 26, pen.theme.on_gold if is_up else None, "left")
