"""Putting the dice right, and entering them by touch."""

from collections.abc import Callable, Sequence
from functools import partial

from kiosk.control import commands
from kiosk.game.boxes import DICE
from kiosk.screens.layout import FINGER, GAP, Rect
from kiosk.screens.navigator import Act, Navigator, To
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen
from kiosk.views.prompts import Choice, kept_choices, pass_on_choice


def draw_choices(
    pen: Pen, rect: Rect, choices: Sequence[Choice], sender: Callable[[commands.Command], Act]
) -> None:
    """Lay answers out as large as they will go. The first is the likeliest."""

    def cell_size(columns: int) -> float:
        cell = rect.grid(columns, -(-len(choices) // columns))[0]
        widest = max((len(choice.dice) or 2.2) for choice in choices)
        return min(cell.h, cell.w / widest) if min(cell.w, cell.h) >= FINGER else 0

    if not choices:
        return
    columns = max(range(1, len(choices) + 1), key=cell_size)
    rows = -(-len(choices) // columns)
    room = rect.centred(rect.w, min(rect.h, rows * 110))
    for cell, choice in zip(room.grid(columns, rows), choices, strict=False):
        pen.button(choice.key, cell, choice.label, sender(choice.command), size=22)
        pen.dice(cell.inset(6, 8), choice.dice, 76)


def draw_faces(
    pen: Pen, rect: Rect, key: str, pick: Callable[[int], object], chosen: int | None = None, columns: int = 6
) -> None:
    for value, cell in enumerate(rect.grid(columns, 6 // columns), 1):
        if value == chosen:
            pen.box(cell.fitted().inset(-2), pen.theme.go, 12)
        pen.die(cell.inset(3 if chosen is None or value == chosen else 8), value)
        pen.target(f"{key}:{value}", cell, partial(pick, value))


class PutRight(Page):
    """Whatever the camera concluded is one more tap from being mended."""

    def draw(self, pen: Pen) -> None:
        _, body = self.frame(pen, "Put it right")
        situation, theme = self.situation, pen.theme
        roll, following = situation.game.turn.roll, situation.following
        faces = body.left(420, 14) if pen.is_wide else body.top(372, 10)
        pen.text(
            faces.top(28, 2),
            "Tap what a misread die really shows" if roll else "There is no roll yet",
            18,
            align="left",
        )
        for slot, row in enumerate(faces.grid(1, DICE) if roll else ()):
            assert roll
            pen.box(row, theme.card)
            pen.text(row.left(44, 0), f"Die {slot + 1}", 14, theme.soft)
            draw_faces(pen, row.inset(3), f"mend:{slot}", partial(self._mend, slot), roll.dice[slot])

        live = situation.camera.exists
        moves: list[tuple[str, str, Act | None]] = [
            (
                "no-roll",
                "That was no roll",
                self._last(commands.NoRoll()) if roll or following.throw or following.question else None,
            ),
            (
                "new-roll",
                "That was a new roll",
                self._last(commands.NewRoll()) if following.latest.basket else None,
            ),
            (
                "enter",
                "Enter the next roll",
                self._entry(instead=False) if self.situation.game.turn.rolls_left else None,
            ),
            ("re-enter", "Enter this roll again", self._entry(instead=True) if roll else None),
            (
                "pause",
                "Resume camera" if self.situation.is_paused else "Pause camera",
                self._last(commands.Pause(not situation.is_paused)) if live else None,
            ),
            *((choice.key, choice.label, self._last(choice.command)) for choice in pass_on_choice(situation)),
        ]
        for cell, (key, label, act) in zip(
            body.top(3 * (FINGER + 4) + 2 * GAP).grid(2, 3), moves, strict=False
        ):
            pen.button(key, cell, label, act, size=17)
        if len(kept := kept_choices(situation)) > 1:
            pen.text(body.top(28, 2), "These were the kept dice", 18, align="left")
            draw_choices(pen, body, kept, self._last)

    def _last(self, command: commands.Command) -> Act:
        return self.then_back(self.sender(command))

    def _mend(self, slot: int, value: int) -> None:
        self._last(commands.Fix(slot, value))()

    def _entry(self, *, instead: bool) -> Act:
        return self.ui.opener(To.ENTER_ROLL, instead)


class EnterRoll(Page):
    """One tap for each die. Held dice are already there, and the last tap enters the roll."""

    def __init__(self, ui: Navigator, instead: bool = False) -> None:
        super().__init__(ui)
        turn, self._instead = self.situation.game.turn, instead
        held = () if instead or len(turn.held) == DICE else turn.held
        self._dice = [turn.roll.dice[slot] if turn.roll and slot in held else None for slot in range(DICE)]
        self._held = set(held)
        landed = [] if instead else self.situation.landed
        for value in landed[: self._dice.count(None) - 1]:
            self._dice[self._dice.index(None)] = value

    def draw(self, pen: Pen) -> None:
        number = len(self.situation.game.turn.rolls) + (not self._instead)
        _, body = self.frame(pen, f"Enter roll {number}")
        body = body.centred(min(body.w, 760), min(body.h, 620))
        for slot, cell in enumerate(body.top(140).centred(min(body.w, 600), 124).grid(DICE, gap=10)):
            whole, tag = cell.inset(0), cell.bottom(20, 6)
            is_next = slot == self._dice.index(None)
            pen.die(cell, self._dice[slot], ring=pen.theme.go if is_next or slot in self._held else None)
            pen.text(tag, "HELD" if slot in self._held else "NEXT" if is_next else "", 15, pen.theme.good)
            pen.target(f"clear:{slot}", whole, partial(self._clear, slot))
        pen.box(body, pen.theme.band, 14)
        body = body.inset(12)
        pen.text(
            body.top(54),
            "Tap the face of each die that you threw. Tap a die above to take it back.",
            20,
            bold=False,
        )
        draw_faces(pen, body, "face", self._add, columns=6 if pen.is_wide else 3)

    def _clear(self, slot: int) -> None:
        self._dice[slot] = None
        self._held.discard(slot)

    def _add(self, value: int) -> None:
        dice = list(self._dice)
        dice[dice.index(None)] = value
        if None in dice:
            self._dice = dice
        else:
            self.controller.send(commands.EnterRoll(tuple(die for die in dice if die), self._instead))
            self.ui.home()

    def typed(self, text: str) -> None:
        if len(text) == 1 and text in "123456":
            self._add(int(text))
