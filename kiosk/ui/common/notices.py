"""What the screen says when something has gone wrong."""

from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.views import Button, Go, Notice, Style

SHUTTING_DOWN = Notice("Shutting down", "Wait until the screen goes dark, then unplug.", ())


def for_the_host(words: str) -> Notice:
    return Notice("For the host", words)


def not_saved(error: Exception) -> Notice:
    ways = (
        Button("way:0", "Try again", Go.BACK, Style.MAIN),
        Button("way:1", "Play on unsaved", (Go.BACK, commands.PlayOnUnsaved()), Style.DANGER),
    )
    return Notice(
        "Not saved", f"{error}. That last step is not in the game, and everything before it is safe.", ways
    )


def screen_failed(state: SessionState) -> Notice:
    ways = [Button("way:0", "Back to the game", Go.BACK, Style.MAIN)]
    if state.history and state.history.can_undo:
        ways.append(Button("way:1", "Undo the last step", (Go.BACK, commands.Undo())))
    return Notice("Something went wrong", "A screen failed. The game is saved, and can go on.", tuple(ways))
