"""The pages that are no more than a view and a layout. Their layouts are in kv/pages.kv."""

from kivy.properties import ObjectProperty, StringProperty
from kivy.uix.screenmanager import Screen

from kiosk.ui.common.views import Go
from kiosk.ui.help.phones import Code
from kiosk.ui.widgets.buttons import ButtonGrid
from kiosk.ui.widgets.panels import Panel
from kiosk.ui.widgets.text import Text


class Page(Screen):
    """Shows `view`. `said` is the answer to the last tap, which goes where it covers no button."""

    view = ObjectProperty(None, rebind=True)
    said = StringProperty("")
    cheer = ObjectProperty(None, allownone=True, rebind=True)
    live = ObjectProperty(None, allownone=True)  # the page's LiveView, if it has one

    def enter(self) -> None:
        """The page has come into sight."""


class TitleBar(Panel):
    back = ObjectProperty(Go.BACK)  # its button's deed
    title = StringProperty("")
    said = StringProperty("")


class CodeCard(Panel):
    code = ObjectProperty(Code("", "", ""), rebind=True)


class Codes(Panel):
    codes = ObjectProperty(())

    def on_codes(self, *_: object) -> None:
        self.clear_widgets()
        for code in self.codes:
            self.add_widget(CodeCard(code=code))


class KeyRows(Panel):
    """The rows of a keyboard. An empty one shows the hint."""

    view = ObjectProperty(None, rebind=True)

    def on_view(self, *_: object) -> None:
        kinds = [ButtonGrid if row else Text for row in self.view.rows]
        if kinds != [type(child) for child in reversed(self.children)]:
            reusable = [child for child in reversed(self.children) if isinstance(child, ButtonGrid)]
            self.clear_widgets()
            for kind in reversed(kinds):
                is_reused = kind is ButtonGrid and reusable
                self.add_widget(reusable.pop() if is_reused else kind(), len(self.children))
        for child, row in zip(reversed(self.children), self.view.rows, strict=True):
            if row:
                child.font, child.columns, child.tiles = 28, self.view.columns, row
            else:
                child.text, child.font, child.bold = self.view.hint, 17, False


class MenuPage(Page):
    pass


class ListPage(Page):
    pass


class NoticePage(Page):
    pass


class DicePage(Page):
    pass


class KeysPage(Page):
    pass


class LineupPage(Page):
    pass


class RollOffPage(Page):
    pass


class PhonesPage(Page):
    pass


class PicturesPage(Page):
    pass


class SetupPage(Page):
    pass


class TouchTestPage(Page):
    pass


class HomePage(Page):
    pass
