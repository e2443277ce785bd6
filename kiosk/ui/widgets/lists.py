"""Lists that scroll. Only the rows in sight have widgets."""

from typing import Any

from kivy.properties import NumericProperty, ObjectProperty
from kivy.uix.recycleview import RecycleView

from kiosk.ui.common.views import Row
from kiosk.ui.theme import theme, u
from kiosk.ui.widgets.buttons import TapPanel
from kiosk.ui.widgets.text import Text


class Cells(TapPanel):
    """Figures side by side, the first in bold."""

    cells = ObjectProperty(())
    font = NumericProperty(22)
    colour = ObjectProperty("")

    def on_cells(self, *_: object) -> None:
        self.clear_widgets()
        for number, cell in enumerate(self.cells):
            self.add_widget(Text(text=cell, font=self.font, bold=not number, colour=self.colour))
        self.width = u((84 if theme.is_wide else 62) * len(self.cells))


class ListRow(TapPanel):
    row = ObjectProperty(Row("", ""), rebind=True)


class Rows(RecycleView):
    rows = ObjectProperty(())
    row_height = NumericProperty(58)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        self.on_rows()

    def on_rows(self, *_: object) -> None:
        self.data = [{"row": row} for row in self.rows]
