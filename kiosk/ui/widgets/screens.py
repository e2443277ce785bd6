"""The widget that draws a page, and the parts that several pages have."""

from typing import Any

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.screenmanager import Screen

from kiosk.language.catalogue import _
from kiosk.ui.common.page import Go, TapAction
from kiosk.ui.common.views import Button, QrCard, Style
from kiosk.ui.theme import theme
from kiosk.ui.widgets.buttons import ButtonGrid
from kiosk.ui.widgets.panels import Panel
from kiosk.ui.widgets.text import Text


class PageScreen(Screen):
    """Shows `view`. `said` is the answer to the last tap, which goes where it covers no button."""

    view = ObjectProperty(None, rebind=True)
    said = StringProperty("")
    cheer = ObjectProperty(None, allownone=True, rebind=True)
    live = ObjectProperty(None, allownone=True)  # the page's LiveView, if it has one

    def enter(self) -> None:
        """The page has come into sight."""


class TitledScreen(PageScreen):
    """A page with a title bar. What its layout adds goes under that."""

    def __init__(self, **properties: Any) -> None:
        self._column = BoxLayout(orientation="vertical")
        super().__init__(**properties)
        super().add_widget(self._column)

    def add_widget(self, widget: Any, *__: object) -> None:
        self._column.add_widget(widget)


class TitleBar(BoxLayout):
    back = ObjectProperty(Go.BACK)  # its button's action
    title = StringProperty("")
    said = StringProperty("")

    def back_button(self, action: TapAction) -> Button:
        return Button("back", _("Back"), action, Style.BAR, icon="arrow-fat-left")


class CodeCard(Panel):
    code = ObjectProperty(QrCard("", "", ""), rebind=True)


class Codes(Panel):
    codes = ObjectProperty(())

    def on_codes(self, *__: object) -> None:
        self.clear_widgets()
        for code in self.codes:
            self.add_widget(CodeCard(code=code))


class KeyRows(Panel):
    """The rows of a keyboard. An empty one shows the hint."""

    view = ObjectProperty(None, rebind=True)

    def on_view(self, *__: object) -> None:
        kinds = [ButtonGrid if row else Text for row in self.view.rows]
        if kinds != [type(child) for child in reversed(self.children)]:
            reusable = [child for child in reversed(self.children) if isinstance(child, ButtonGrid)]
            self.clear_widgets()
            for kind in reversed(kinds):
                is_reused = kind is ButtonGrid and reusable
                self.add_widget(reusable.pop() if is_reused else kind(), len(self.children))
        for child, row in zip(reversed(self.children), self.view.rows, strict=True):
            if row:
                child.font, child.gap, child.columns, child.buttons = 28, 5, self.view.columns, row
            else:
                child.text, child.font, child.bold = self.view.hint, 17, False
                child.colour = theme.on_deep
