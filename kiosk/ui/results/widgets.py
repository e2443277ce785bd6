"""The full scorecard as on paper. With many players it scrolls sideways."""

from typing import Any

from kivy.uix.boxlayout import BoxLayout

from kiosk.ui.theme import theme, u
from kiosk.ui.widgets.buttons import TapPanel
from kiosk.ui.widgets.panels import BadgeMark, Panel
from kiosk.ui.widgets.screens import TitledScreen
from kiosk.ui.widgets.text import Text

_HEAD, _TALLEST_LINE = 40, 48  # in units


class ScorecardScreen(TitledScreen):
    def on_kv_post(self, *_: object) -> None:
        self.fbind("view", self._fill)
        self._fill()

    def _lines(
        self, column: Any, head: Any, cells: tuple[str, ...], align: str, *, is_leading: bool = False
    ) -> None:
        total_fill, total_ink = (theme.gold, theme.on_gold) if is_leading else (theme.felt, theme.white)
        head.size_hint_y, head.height = None, u(_HEAD)
        column.add_widget(head)
        for number, cell in enumerate(cells):
            is_sum, is_total = number in self.view.sums, number == len(cells) - 1
            text = Text(
                text=cell,
                font=17,
                bold=is_sum,
                display=is_total,
                align=align,
                colour=total_ink if is_total else "",
            )
            line = Panel(
                fill=total_fill if is_total else theme.band if is_sum else "", corner=0, padding=(u(8), 0)
            )
            line.size_hint_max_y = u(_TALLEST_LINE)
            line.add_widget(text)
            column.add_widget(line)
        column.add_widget(BoxLayout(size_hint_y=0.001))  # takes what a short card leaves

    def _fill(self, *_: object) -> None:
        labels, columns = self.ids.labels, self.ids.columns
        labels.clear_widgets()
        columns.clear_widgets()
        self._lines(labels, BoxLayout(), self.view.labels, "left")
        for shown in self.view.columns:
            column = TapPanel(
                orientation="vertical", key=shown.key, action=shown.action, fill=theme.card, corner=8
            )
            column.long_action = shown.long_action
            head = Panel(fill=shown.badge.colour, corner=8, padding=u(4), spacing=u(3))
            head.add_widget(BadgeMark(badge=shown.badge, size_hint_x=None, width=u(26)))
            head.add_widget(Text(text=shown.name, font=18, display=True, colour=theme.white))
            self._lines(column, head, shown.cells, "centre", is_leading=shown.is_leading)
            columns.add_widget(column)
