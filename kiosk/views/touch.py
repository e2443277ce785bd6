"""The touch test. If touch is turned against the picture, the wrong corner gets the tick."""

from functools import partial

from kiosk.views.tiles import Go, MenuView, Style, Tile


class TouchTest:
    def __init__(self) -> None:
        self._touched: set[int] = set()

    def view(self) -> MenuView:
        corners = tuple(
            Tile(
                f"corner:{n}",
                "\u2713" if done else str(n + 1),
                partial(self._touched.add, n),
                Style.MAIN if done else Style.CHOSEN,
            )
            for n in range(4)
            for done in [n in self._touched]
        )
        words = "Tap each corner. The tick should come under your finger."
        return MenuView("Touch test", corners, words, Tile("back", "Done", Go.BACK))
