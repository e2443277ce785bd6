"""The lawn check's page. Its layout is in kv/proving.kv."""

from kivy.properties import ObjectProperty

from kiosk.control.proving import Task
from kiosk.screens.page import Page
from kiosk.screens.panels import Panel
from kiosk.views.findings import Figure

_CARDS = {Task.CORNERS: 0, Task.LISTEN: 1, Task.CLEAR: 2, Task.THROW: 2, Task.CONFIRM: 2, Task.RESULT: 3}


class FigureCard(Panel):
    figure = ObjectProperty(Figure("", "", ""), rebind=True)


class ProvingPage(Page):
    def card_for(self, task: Task) -> int:
        return _CARDS[task]
