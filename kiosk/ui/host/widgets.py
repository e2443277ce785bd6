"""The lawn check's widgets."""

from kivy.properties import ObjectProperty

from kiosk.setup.lawn_check.report import Figure
from kiosk.setup.lawn_check.steps import LawnCheckStep
from kiosk.ui.widgets.panels import Panel
from kiosk.ui.widgets.screens import PageScreen

_CARDS = {
    LawnCheckStep.CORNERS: 0,
    LawnCheckStep.LISTEN: 1,
    LawnCheckStep.CLEAR: 2,
    LawnCheckStep.THROW: 2,
    LawnCheckStep.CONFIRM: 2,
    LawnCheckStep.RESULT: 3,
}


class FigureCard(Panel):
    figure = ObjectProperty(Figure("", "", ""), rebind=True)


class LawnCheckScreen(PageScreen):
    def card_for(self, step: LawnCheckStep) -> int:
        return _CARDS[step]
