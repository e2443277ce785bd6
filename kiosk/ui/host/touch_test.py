"""The touch test. If touch is turned against the picture, the wrong corner gets the tick."""

from functools import partial

from kiosk.ui.common.views import Button, Go, MenuView, Style


class TouchTest:
    def __init__(self) -> None:
        self._touched: set[int] = set()

    def view(self) -> MenuView:
        corners = tuple(
            Button(
                f"corner:{n}",
                "\u2713" if done else str(n + 1),
                partial(self._touched.add, n),
                Style.MAIN if done else Style.CHOSEN,
            )
            for n in range(4)
            for done in [n in self._touched]
        )
        words = "Tap each corner. The tick should come under your finger."
        return MenuView("Touch test", corners, words, Button("back", "Done", Go.BACK))
