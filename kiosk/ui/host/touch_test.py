"""The touch test. If touch is turned against the picture, the wrong corner gets the tick."""

from dataclasses import dataclass

from kiosk.language.catalogue import _
from kiosk.ui.common.page import Go, Page, PageContext, Update
from kiosk.ui.common.views import Button, MenuView, Style


class TouchTestView(MenuView):
    layout = "TouchTestScreen"


@dataclass(frozen=True)
class TouchTestPage(Page):
    touched: frozenset[int] = frozenset()

    def _corner(self, corner: int) -> Button:
        touch = Update(TouchTestPage(self.touched | {corner}))
        if corner in self.touched:
            return Button(f"corner:{corner}", "", touch, Style.MAIN, icon="check-fat")
        return Button(f"corner:{corner}", str(corner + 1), touch, Style.CHOSEN)

    def view(self, context: PageContext) -> TouchTestView:
        words = _("Tap each corner. The tick should come under your finger.")
        corners = tuple(map(self._corner, range(4)))
        return TouchTestView(_("Touch test"), corners, words, Button("back", _("Done"), Go.BACK))
