"""What the screen says when something has gone wrong."""

from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.views.tiles import Go, Notice, Style, Tile

SHUTTING_DOWN = Notice("Shutting down", "Wait until the screen goes dark, then unplug.", ())


def for_the_host(words: str) -> Notice:
    return Notice("For the host", words)


def not_saved(error: Exception) -> Notice:
    ways = (
        Tile("way:0", "Try again", Go.BACK, Style.MAIN),
        Tile("way:1", "Play on unsaved", (Go.BACK, commands.PlayOnUnsaved()), Style.DANGER),
    )
    return Notice(
        "Not saved", f"{error}. That last step is not in the game, and everything before it is safe.", ways
    )


def screen_failed(situation: Situation) -> Notice:
    ways = [Tile("way:0", "Back to the game", Go.BACK, Style.MAIN)]
    if situation.history and situation.history.can_undo:
        ways.append(Tile("way:1", "Undo the last step", (Go.BACK, commands.Undo())))
    return Notice("Something went wrong", "A screen failed. The game is saved, and can go on.", tuple(ways))
