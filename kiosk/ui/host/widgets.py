"""The widgets of the lawn check, and of the event's colour."""

from kivy.properties import ObjectProperty
from kivy.uix.gridlayout import GridLayout

from kiosk.setup.lawn_check.report import Measurement
from kiosk.setup.lawn_check.steps import LawnCheckStep
from kiosk.ui.host.event_look import Swatch
from kiosk.ui.widgets.buttons import TapPanel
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
    figure = ObjectProperty(Measurement("", "", ""), rebind=True)


class LawnCheckScreen(PageScreen):
    def card_for(self, step: LawnCheckStep) -> int:
        return _CARDS[step]


class SwatchTile(TapPanel):
    swatch = ObjectProperty(Swatch("", "", ("", ""), (), is_chosen=False), rebind=True)


class Swatches(GridLayout):
    swatches = ObjectProperty(())

    def on_swatches(self, *_: object) -> None:
        self.clear_widgets()
        for swatch in self.swatches:
            self.add_widget(SwatchTile(swatch=swatch))
