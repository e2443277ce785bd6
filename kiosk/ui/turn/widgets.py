"""The widgets of a turn, and how they move."""

from math import pi, sin
from typing import Any

from kivy.graphics import Color, PopMatrix, PushMatrix, Rectangle, Rotate
from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.widget import Widget

from kiosk.game.dice import DICE
from kiosk.game.guide import Figure
from kiosk.game.yardzee.boxes import BOXES, LOWER, UPPER, Box
from kiosk.language.catalogue import _
from kiosk.presentation.badges import numbered_badge
from kiosk.ui.common.views import Button
from kiosk.ui.theme import LONG_SIDE, SHORT_SIDE, theme, u
from kiosk.ui.turn.boxes import BonusView, BoxState, BoxView
from kiosk.ui.turn.need import Need
from kiosk.ui.turn.turn import DieView, SeatView
from kiosk.ui.widgets import animation, textures
from kiosk.ui.widgets.buttons import ButtonWidget, TapPanel, Target
from kiosk.ui.widgets.panels import Panel
from kiosk.ui.widgets.screens import PageScreen
from kiosk.ui.widgets.text import Text
from vision.kit import KIT_SIZES

_TUMBLE_S, _SLIDE_S, _FLIGHT_S, _CALL_S = 0.45, 0.16, 0.7, 0.35
_SETTLED = 0.6  # of the tumble, from which a die shows its true face
_FREE_SHARE = 0.9  # of a kept die's size
_ASIDE_SHARE = 0.55  # how much shows of a die that is out of play
_ROOMY_SEATS = 150  # in units: wide enough for name and total side by side
_NAMED_SEATS = 86
# A box's least width in units, and its share of the width that is left.
_LARGE, _BONUS = (120, 5.0), (88, 0.5)
_WIDTHS = {
    BoxState.EMPTY: (80, 1.0),
    BoxState.OPEN: (80, 1.0),
    BoxState.NOTHING: (74, 0.4),
    BoxState.FILLED: (74, 0.4),
}


class DieSlot(Target, Widget):
    """One die's place. The die tumbles in, and steps up into the light when it is kept."""

    view = ObjectProperty(DieView(), rebind=True)
    slot = NumericProperty(0)
    tumble = NumericProperty(1)
    held = NumericProperty(0)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.key, self._turn, self._face = f"die:{self.slot}", Rotate(), Rectangle()
        self._shade = Color()
        self._tag, self._tag_words = Panel(corner=9), Text(font=16, display=True, colour=theme.white)
        self._tag.add_widget(self._tag_words)
        for part in (self._shade, PushMatrix(), self._turn, self._face, PopMatrix()):
            self.canvas.add(part)
        self.add_widget(self._tag)
        for name in ("tumble", "held", "pos", "size"):
            self.fbind(name, self._draw)

    def on_view(self, *__: object) -> None:
        view = self.view
        self.action = view.action
        if view.is_unsure:
            # Translators: this and the next two are small tags on a die.
            look = theme.warn, theme.on_warn, _("This one")
        elif view.is_aside:
            look = theme.glass, theme.deep, _("Set aside")
        else:
            look = (theme.sky, theme.pick, _("Kept")) if view.is_held else ("", "", "")
        self.fill, self._tag.fill, self._tag_words.text = look
        self._shade.a = _ASIDE_SHARE if view.is_aside and not view.is_unsure else 1
        animation.move(self, "held", int(view.is_held or view.is_unsure), _SLIDE_S)
        self._draw()

    def _draw(self, *__: object) -> None:
        full = max(8, int(min(self.width - u(10), self.height - u(20))))
        free = max(8, int(min(self.width - u(10), (self.height - u(14)) * _FREE_SHARE, full)))
        side = free + (full - free) * self.held
        flying = 1 - self.tumble
        x = self.x + (self.width - side) / 2 + flying * u(60 + 14 * self.slot)
        y = self.y + (self.height - side) / 2 + u(6) * self.held
        y += abs(sin(flying * 2 * pi)) * flying * u(26)
        is_rolling = self.view.value and self.tumble < _SETTLED
        face = (self.view.value + int(self.tumble * 9) + self.slot) % 6 + 1 if is_rolling else self.view.value
        self._face.texture, self._face.pos, self._face.size = (
            textures.dice((face,), full if self.held else free),
            (round(x), round(y)),
            (side, side),
        )
        self._turn.origin, self._turn.angle = (x + side / 2, y + side / 2), -flying * (200 + 45 * self.slot)
        self._tag.pos, self._tag.size = (self.x + u(6), self.y + u(2)), (self.width - u(12), u(20))


class Felt(Panel):
    """The dice of the hand."""

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.slots = [DieSlot(slot=slot) for slot in range(max(KIT_SIZES))]

    def show(self, dice: tuple[DieView, ...]) -> None:
        """A question may be about fewer than all."""
        if len(self.children) != len(dice):
            self.clear_widgets()
            for slot in self.slots[: len(dice)]:
                self.add_widget(slot)
        for slot, view in zip(self.slots, dice, strict=False):
            slot.view = view


class TurnBanner(Panel):
    """Whose turn it is, large enough to be seen across the lawn."""

    view = ObjectProperty(None, rebind=True)
    arrived = NumericProperty(1)


class Ribbon(Panel):
    """A lesser moment, in place of a title."""

    cheer = ObjectProperty(None, allownone=True, rebind=True)


class NeedBand(Panel):
    need = ObjectProperty(Need(), rebind=True)


class Heading(BoxLayout):
    view = ObjectProperty(None, rebind=True)
    cheer = ObjectProperty(None, allownone=True)


class BoxTile(TapPanel):
    view = ObjectProperty(BoxView(Box.ONES, BoxState.EMPTY), rebind=True)
    ink = StringProperty("")
    recedes = BooleanProperty(False)

    def on_view(self, *__: object) -> None:
        view = self.view
        scoring = (
            (theme.lit, theme.lit_edge, theme.ink) if view.is_large else (theme.card, theme.line, theme.ink)
        )
        self.fill, self.edge, self.ink = {
            BoxState.EMPTY: (theme.card, theme.line, theme.ink),
            BoxState.NOTHING: scoring if view.is_large else (theme.paper, theme.line, theme.soft),
            BoxState.OPEN: scoring,
            BoxState.BEST: (theme.pick, theme.pick_lip, theme.white),
            BoxState.FILLED: (theme.band, "", theme.soft),
        }[view.state]
        self.recedes = view.state in (BoxState.NOTHING, BoxState.FILLED) and not view.is_large
        self.rim = 2 if view.is_large else 1 if self.edge else 0
        self.lip = 3 if view.state in (BoxState.OPEN, BoxState.BEST) else 0

    def on_kv_post(self, *__: object) -> None:
        self.on_view()

    @property
    def wanted(self) -> tuple[float, float]:
        """Being the best changes nothing here, as that may be known only after a finger has set out."""
        view = self.view
        if view.is_large:
            return _LARGE
        if view.state in (BoxState.OPEN, BoxState.BEST, BoxState.NOTHING):
            return _WIDTHS[BoxState.OPEN if view.points else BoxState.NOTHING]
        return _WIDTHS[view.state]


class BonusTile(Panel):
    view = ObjectProperty(BonusView("", "", 0), rebind=True)
    wanted = _BONUS


class Boxes(Widget):
    """The thirteen boxes and the bonus: two rows on a wide screen, and four on a tall one."""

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

    def on_boxes(self, *__: object) -> None:
        for view in self.boxes:
            self.tiles[view.box].view = view
        self._arrange()

    def on_bonus(self, *__: object) -> None:
        self._bonus.view = self.bonus

    def _arrange(self, *__: object) -> None:
        upper: list[Any] = [*(self.tiles[box] for box in UPPER), self._bonus]
        lower: list[Any] = [self.tiles[box] for box in LOWER]
        rows, gap = [upper, lower] if theme.is_wide else [upper[:3], upper[3:], lower[:3], lower[3:]], u(5)
        height = (self.height + gap) / len(rows) - gap
        for number, tiles in enumerate(rows):
            spare = self.width + gap - sum(u(tile.wanted[0]) + gap for tile in tiles)
            x, shares = self.x, sum(tile.wanted[1] for tile in tiles)
            for tile in tiles:
                tile.size = round(u(tile.wanted[0]) + spare * tile.wanted[1] / shares), height
                tile.pos = x, self.top - number * (height + gap) - height
                x += tile.width + gap


class FigureTile(Panel):
    figure = ObjectProperty(Figure(""), rebind=True)


class Figures(BoxLayout):
    """What a game with no boxes shows in their place, and the button that ends its turn."""

    figures = ObjectProperty(())
    end = ObjectProperty(None, allownone=True)

    def __init__(self, **properties: Any) -> None:
        self._tiles: list[Any] = []
        self.button = ButtonWidget(font=32, size_hint=(1.35, 1) if theme.is_wide else (1, 0.8))
        super().__init__(**properties)
        self.fbind("figures", self._fill)
        self.fbind("end", self._fill)

    def _fill(self, *__: object) -> None:
        while len(self._tiles) < len(self.figures):
            self._tiles.append(FigureTile())
        for tile, figure in zip(self._tiles, self.figures, strict=False):
            tile.figure = figure
        self.button.button = self.end or Button("", "", None)
        wanted = self._tiles[: len(self.figures)] + ([self.button] if self.end else [])
        if wanted != self.children[::-1]:
            self.clear_widgets()
            for widget in wanted:
                self.add_widget(widget)


class PlayerTotal(Panel):
    """A player's total, which counts up."""

    view = ObjectProperty(SeatView(-1, "", numbered_badge(0), 0, is_up=False, leads=False), rebind=True)
    total = NumericProperty(0)
    _player = -1

    def on_view(self, *__: object) -> None:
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
    has_name = BooleanProperty(False)


class Totals(TapPanel):
    seats = ObjectProperty(())

    def on_seats(self, *__: object) -> None:
        room = (LONG_SIDE if theme.is_wide else SHORT_SIDE) / max(1, len(self.seats))
        kind = RoomyTotal if room >= _ROOMY_SEATS else TightTotal
        if [type(child) for child in self.children] != [kind] * len(self.seats):
            self.clear_widgets()
            for __ in self.seats:
                self.add_widget(
                    RoomyTotal() if kind is RoomyTotal else TightTotal(has_name=room >= _NAMED_SEATS)
                )
        for seat, view in zip(reversed(self.children), self.seats, strict=True):
            seat.view = view


class FlyingPoints(Panel):
    """Points on their way from a box to a total."""

    words = StringProperty("")
    flown = NumericProperty(0)
    start = end = (0.0, 0.0)

    def on_flown(self, *__: object) -> None:
        (x0, y0), (x1, y1), flown = self.start, self.end, self.flown
        self.center = x0 + (x1 - x0) * flown**2, y0 + (y1 - y0) * flown**2 + sin(flown * pi) * u(60)
        if flown == 1 and self.parent:
            self.parent.remove_widget(self)


class TurnScreen(PageScreen):
    """Works out what has happened from one view to the next, and shows it moving."""

    def on_kv_post(self, *__: object) -> None:
        self._points = FlyingPoints()
        self._shown = self.view
        self._show_dice()
        self.fbind("view", self._changed)

    def _show_dice(self) -> None:
        self.ids.felt.show(self.view.dice or (DieView(),) * DICE)

    def _changed(self, *__: object) -> None:
        before, view, self._shown = self._shown, self.view, self.view
        self._show_dice()
        is_same_turn = view.turn == before.turn
        if not is_same_turn:
            animation.move(self.ids.call, "arrived", 1, _CALL_S, "out_back", start=0)
        if is_same_turn and view.rolls > before.rolls:
            for slot in view.thrown:
                animation.move(self.ids.felt.slots[slot], "tumble", 1, _TUMBLE_S + 0.04 * slot, start=0)

    def fly(self, box: str, points: int, player: int) -> None:
        """Send a turn's points to its player's total, from the box or the button that was tapped."""
        seats = [seat for seat in self.ids.seats.children if seat.view.player == player]
        if not seats or points <= 0:
            return
        flying = self._points
        flying.words, flying.start, flying.end = (
            f"+{points}",
            tuple(self.ids.boxes.tiles.get(box, self.ids.figures.button).center),
            tuple(seats[0].center),
        )
        if flying.parent is None:
            self.add_widget(flying)
        animation.move(flying, "flown", 1, _FLIGHT_S, "linear", start=0.001)
