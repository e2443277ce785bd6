"""Messages that must be read: a question before a grave step, or word that something has gone wrong."""

from dataclasses import dataclass, field

from kiosk.game.dice import Dice
from kiosk.language.catalogue import _
from kiosk.language.sentence import reworded
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Style


def _only_ok() -> tuple[Button, ...]:
    return (Button("way:0", _("OK"), Go.BACK, Style.MAIN),)


@dataclass(frozen=True)
class Notice:
    layout = "NoticeScreen"

    title: str
    words: str
    buttons: tuple[Button, ...] = field(default_factory=_only_ok)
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
    buttons = Button("way:0", _("Cancel"), Go.BACK), Button("way:1", title, (Go.BACK, action), style)
    # Translators: {action} is a button's label, such as "End the game". Give only the marks of a question.
    question = _("{action}?", action=title)
    return Open(NoticePage(Notice(question, words, buttons)))


def for_the_host(words: str) -> Notice:
    return Notice(_("For the host"), reworded(words))


def not_saved(error: Exception) -> Notice:
    buttons = (
        Button("way:0", _("Try again"), Go.BACK, Style.MAIN),
        Button("way:1", _("Play on unsaved"), (Go.BACK, commands.PlayOnUnsaved()), Style.DANGER),
    )
    words = _("{error}. That last step is not in the game, and everything before it is safe.", error=error)
    return Notice(_("Not saved"), words, buttons)


def screen_failed(state: SessionState) -> Notice:
    buttons = [Button("way:0", _("Back to the game"), Go.BACK, Style.MAIN)]
    if state.history and state.history.can_undo:
        buttons.append(Button("way:1", _("Undo the last step"), (Go.BACK, commands.Undo())))
    words = _("The screen had a hiccup. The game is saved, and can carry on.")
    return Notice(_("Something went wrong"), words, tuple(buttons))
