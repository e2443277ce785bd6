"""A game that everyone has left: the question before it is put by, and the way back to it."""

from kiosk.presentation.phrases import counted
from kiosk.presentation.up_next import title_of_unfinished
from kiosk.session import commands
from kiosk.ui.common.dialogs import Notice
from kiosk.ui.common.page import Go, Page, PageContext
from kiosk.ui.common.views import Button, ListView, Row, Style


class StillPlayingPage(Page):
    idle_s = None

    def applies(self, context: PageContext) -> bool:
        return context.state.is_playing and context.state.seems_abandoned

    def view(self, context: PageContext) -> Notice:
        buttons = (
            Button("put-by", "Free the basket", commands.PutBy()),
            Button("still-playing", "Yes, go on", commands.StillPlaying(), Style.MAIN),
        )
        words = "If nobody is, the game is put by in a minute. It can be taken up again later."
        return Notice("Still playing?", words, buttons)


class UnfinishedGamesPage(Page):
    def applies(self, context: PageContext) -> bool:
        return bool(context.state.put_by)

    def view(self, context: PageContext) -> ListView:
        rows = tuple(
            Row(
                f"game:{game.number}",
                title_of_unfinished(game),
                f"Game {game.number}, of {counted(game.turns, 'turn')}",
                action=(commands.TakeUp(game.number), Go.HOME),
            )
            for game in context.state.put_by
        )
        return ListView("Unfinished games", rows, words="Tap yours to go on where it stopped.")
