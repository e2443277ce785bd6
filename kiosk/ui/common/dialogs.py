"""Messages that must be read: a question before a grave step, or word that something has gone wrong."""

from dataclasses import dataclass

from kiosk.game.boxes import Dice
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Style


@dataclass(frozen=True)
class Notice:
    layout = "NoticeScreen"

    title: str
    words: str
    buttons: tuple[Button, ...] = (Button("way:0", "OK", Go.BACK, Style.MAIN),)
    dice: Dice = ()


@dataclass(frozen=True)
class NoticePage(Page):
    notice: Notice

    def view(self, context: PageContext) -> Notice:
        return self.notice


class AlertPage(NoticePage):
    """A notice that waits until somebody has read it."""

    idle_s = None


def confirm(title: str, words: str, action: TapAction, style: Style = Style.DANGER) -> Open:
    """Asks first. This is for the few things that Undo cannot take back, or that end someone's game."""
    buttons = Button("way:0", "Cancel", Go.BACK), Button("way:1", title, (Go.BACK, action), style)
    return Open(NoticePage(Notice(f"{title}?", words, buttons)))


def for_the_host(words: str) -> Notice:
    return Notice("For the host", words)


def not_saved(error: Exception) -> Notice:
    buttons = (
        Button("way:0", "Try again", Go.BACK, Style.MAIN),
        Button("way:1", "Play on unsaved", (Go.BACK, commands.PlayOnUnsaved()), Style.DANGER),
    )
    words = f"{error}. That last step is not in the game, and everything before it is safe."
    return Notice("Not saved", words, buttons)


def screen_failed(state: SessionState) -> Notice:
    buttons = [Button("way:0", "Back to the game", Go.BACK, Style.MAIN)]
    if state.history and state.history.can_undo:
        buttons.append(Button("way:1", "Undo the last step", (Go.BACK, commands.Undo())))
    words = "A screen failed. The game is saved, and can go on."
    return Notice("Something went wrong", words, tuple(buttons))
