"""The widgets of a turn, and how they move."""

from math import pi, sin
from typing import Any

from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Rotate
from kivy.properties import NumericProperty, ObjectProperty, StringProperty
from kivy.uix.widget import Widget

from kiosk.game.boxes import BOXES, DICE, LOWER, UPPER, Box
from kiosk.presentation.badges import numbered_badge
from kiosk.ui.theme import theme, u
from kiosk.ui.turn.turn import BonusView, BoxState, BoxView, DieView, SeatView
from kiosk.ui.widgets import animation, textures
from kiosk.ui.widgets.buttons import TapPanel, Target
from kiosk.ui.widgets.panels import Deck, Panel
from kiosk.ui.widgets.screens import PageScreen
from kiosk.ui.widgets.text import Text

_TUMBLE_S, _SLIDE_S, _FLIGHT_S, _CALL_S = 0.45, 0.16, 0.7, 0.35
_SETTLED = 0.6  # of the tumble, from which a die shows its true face
_HELD_SHARE = 0.72  # of a free die's size
_ROOMY_SEATS = 150  # in units: wide enough for name and total side by side


class DieSlot(Target, Widget):
    """One die's place. The die tumbles in, and slides down into a tray when it is held."""

    view = ObjectProperty(DieView(), rebind=True)
    slot = NumericProperty(0)
    tumble = NumericProperty(1)
    held = NumericProperty(0)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.key, self._turn, self._face = f"die:{self.slot}", Rotate(), Rectangle()
        self._tag = Text(font=15, colour=theme.white)
        self.add_widget(self._tag)
        for part in (Color(), PushMatrix(), self._turn, self._face, PopMatrix()):
            self.canvas.add(part)
        for name in ("tumble", "held", "pos", "size"):
            self.fbind(name, self._draw)

    def on_view(self, *_: object) -> None:
        view = self.view
        self.action = view.action
        self.fill = theme.gold if view.is_unsure else theme.pick if view.is_held else ""
        self._tag.text = "THIS ONE?" if view.is_unsure else "KEPT" if view.is_held else ""
        self._tag.colour = theme.on_gold if view.is_unsure else theme.white
        animation.move(self, "held", int(view.is_held or view.is_unsure), _SLIDE_S)
        self._draw()

    def _draw(self, *_: object) -> None:
        full = max(8, int(min(self.width - u(8), self.height - u(14))))
        side = full + (min(full, (self.height - u(26)) * 0.98, full / _HELD_SHARE) * 0.92 - full) * self.held
        flying = 1 - self.tumble
        x = self.x + (self.width - side) / 2 + flying * u(60 + 14 * self.slot)
        y = self.y + (self.height - side) / 2 * (1 - self.held) + u(5) * self.held
        y += abs(sin(flying * 2 * pi)) * flying * u(26)
        is_rolling = self.view.value and self.tumble < _SETTLED
        face = (self.view.value + int(self.tumble * 9) + self.slot) % 6 + 1 if is_rolling else self.view.value
        self._face.texture, self._face.pos, self._face.size = (
            textures.dice((face,), full),
            (round(x), round(y)),
            (side, side),
        )
        self._turn.origin, self._turn.angle = (x + side / 2, y + side / 2), -flying * (200 + 45 * self.slot)
        self._tag.pos, self._tag.size = (self.x, self.top - u(22)), (self.width, u(20))


class Felt(Panel):
    """The five dice of the hand."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.slots = [DieSlot(slot=slot) for slot in range(DICE)]
        for slot in self.slots:
            self.add_widget(slot)


class TurnBanner(Panel):
    """Whose turn it is, large enough to be seen across the lawn."""

    view = ObjectProperty(None, rebind=True)
    arrived = NumericProperty(1)


class Ribbon(Panel):
    """A lesser moment, in place of a title."""

    cheer = ObjectProperty(None, allownone=True, rebind=True)


class Heading(Deck):
    view = ObjectProperty(None, rebind=True)
    cheer = ObjectProperty(None, allownone=True)


class BoxTile(TapPanel):
    view = ObjectProperty(BoxView(Box.ONES, BoxState.EMPTY), rebind=True)


class BonusTile(Panel):
    view = ObjectProperty(BonusView("", "", "", 0), rebind=True)


class Boxes(Widget):
    """The thirteen boxes and the bonus: two rows on a wide screen, and two columns on a tall one."""

    boxes = ObjectProperty(())
    bonus = ObjectProperty(None)

    def __init__(self, **properties: Any) -> None:
        self.tiles = {box: BoxTile() for box in BOXES}
        self._bonus = BonusTile()
        super().__init__(**properties)
        for tile in (*self.tiles.values(), self._bonus):
            self.add_widget(tile)
        self.fbind("pos", self._arrange)
        self.fbind("size", self._arrange)

    def on_boxes(self, *_: object) -> None:
        for view in self.boxes:
            self.tiles[view.box].view = view

    def on_bonus(self, *_: object) -> None:
        self._bonus.view = self.bonus

    def _arrange(self, *_: object) -> None:
        upper: list[Any] = [self.tiles[box] for box in UPPER]
        halves: list[list[Any]] = [[*upper, self._bonus], [self.tiles[box] for box in LOWER]]
        (columns, rows), gap = (7, 2) if theme.is_wide else (2, 7), u(5 if theme.is_wide else 4)
        width, height = (self.width + gap) / columns - gap, (self.height + gap) / rows - gap
        for half, tiles in enumerate(halves):
            for number, tile in enumerate(tiles):
                column, row = (number, half) if theme.is_wide else (half, number)
                tile.size = width, height
                tile.pos = self.x + column * (width + gap), self.top - row * (height + gap) - height


class PlayerTotal(Panel):
    """A player's total, which counts up."""

    view = ObjectProperty(SeatView(-1, "", numbered_badge(0), 0, is_up=False, leads=False), rebind=True)
    total = NumericProperty(0)
    _player = -1

    def on_view(self, *_: object) -> None:
        is_gain = self._player == self.view.player and self.view.total > self.total
        self._player = self.view.player
        animation.move(
            self,
            "total",
            self.view.total,
            _FLIGHT_S * 1.3,
            "in_expo",
            start=None if is_gain else self.view.total,
        )


class RoomyTotal(PlayerTotal):
    pass


class TightTotal(PlayerTotal):
    pass


class Totals(TapPanel):
    seats = ObjectProperty(())

    def on_seats(self, *_: object) -> None:
        room = 800 if theme.is_wide else 480
        kind = RoomyTotal if room / max(1, len(self.seats)) >= _ROOMY_SEATS else TightTotal
        if [type(child) for child in self.children] != [kind] * len(self.seats):
            self.clear_widgets()
            for _ in self.seats:
                self.add_widget(kind())
        for seat, view in zip(reversed(self.children), self.seats, strict=True):
            seat.view = view


class FlyingPoints(Panel):
    """Points on their way from a box to a total."""

    words = StringProperty("")
    flown = NumericProperty(0)
    start = end = (0.0, 0.0)

    def on_flown(self, *_: object) -> None:
        (x0, y0), (x1, y1), flown = self.start, self.end, self.flown
        self.center = x0 + (x1 - x0) * flown**2, y0 + (y1 - y0) * flown**2 + sin(flown * pi) * u(60)
        if flown == 1 and self.parent:
            self.parent.remove_widget(self)


class TurnScreen(PageScreen):
    """Works out what has happened from one view to the next, and shows it moving."""

    def on_kv_post(self, *_: object) -> None:
        self._points = FlyingPoints()
        self._shown = self.view
        self._show_dice()
        self.fbind("view", self._changed)

    def _show_dice(self) -> None:
        for slot, view in zip(self.ids.felt.slots, self.view.dice or (DieView(),) * DICE, strict=True):
            slot.view = view

    def _changed(self, *_: object) -> None:
        before, view, self._shown = self._shown, self.view, self.view
        self._show_dice()
        is_same_turn = (view.name, view.round) == (before.name, before.round)
        if not is_same_turn:
            animation.move(self.ids.call, "arrived", 1, _CALL_S, "out_back", start=0)
        if is_same_turn and view.rolls > before.rolls:
            for slot in view.thrown:
                animation.move(self.ids.felt.slots[slot], "tumble", 1, _TUMBLE_S + 0.04 * slot, start=0)

    def fly(self, box: Box, points: int, player: int) -> None:
        """Send a box's points to its player's total."""
        seats = [seat for seat in self.ids.seats.children if seat.view.player == player]
        if not (seats and points):
            return
        flying = self._points
        flying.words, flying.start, flying.end = (
            f"+{points}",
            tuple(self.ids.boxes.tiles[box].center),
            tuple(seats[0].center),
        )
        if flying.parent is None:
            self.add_widget(flying)
        animation.move(flying, "flown", 1, _FLIGHT_S, "linear", start=0.001)
