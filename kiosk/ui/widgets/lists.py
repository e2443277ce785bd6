"""Lists that scroll. Only the rows in sight have widgets."""

from typing import Any

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty
from kivy.uix.recycleview import RecycleView

from kiosk.ui.common.views import Row
from kiosk.ui.theme import FINGER, theme, u
from kiosk.ui.widgets.buttons import TapPanel
from kiosk.ui.widgets.text import Text

_HEADING, _SHORTEST = 32, 38  # rows' heights, in units


class Cells(TapPanel):
    """Figures side by side, the first in the display typeface."""

    cells = ObjectProperty(())
    font = NumericProperty(22)
    colour = ObjectProperty("")

    def on_cells(self, *_: object) -> None:
        self.clear_widgets()
        for number, cell in enumerate(self.cells):
            self.add_widget(
                Text(text=cell, font=self.font, bold=False, display=not number, colour=self.colour)
            )
        self.width = u((84 if theme.is_wide else 62) * len(self.cells))


class ListRow(TapPanel):
    row = ObjectProperty(Row("", ""), rebind=True)

    def colours(self, row: Row) -> tuple[str, str]:
        """Its fill and its edge."""
        if row.is_heading:
            return "", ""
        if row.is_winning:
            return theme.won, theme.gold_lip
        return (theme.lit, theme.lit_edge) if row.is_lit else (theme.card, theme.line)


class Rows(RecycleView):
    rows = ObjectProperty(())
    row_height = NumericProperty(58)
    columns = NumericProperty(1)
    is_dense = BooleanProperty(False)  # rows are no taller than a finger or their words need
    subject = ObjectProperty(())  # what the list is of. When that changes, it goes back to its top

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        for name in ("row_height", "is_dense"):
            self.fbind(name, self.on_rows)
        self.on_rows()

    def _height_of(self, row: Row) -> float:
        if row.is_heading and not (row.note or row.action or row.buttons):
            return _HEADING
        if self.is_dense:
            return FINGER if row.action or row.buttons or row.note else _SHORTEST
        return float(self.row_height)

    def on_rows(self, *_: object) -> None:
        self.data = [{"row": row, "height": u(self._height_of(row))} for row in self.rows]

    def on_subject(self, *_: object) -> None:
        if self.effect_y:
            self.effect_y.velocity = 0
        self.scroll_y = 1
