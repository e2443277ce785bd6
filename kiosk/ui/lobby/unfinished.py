"""A game that everyone has left: the question before it is saved for later, and the way back to it."""

from kiosk.language.catalogue import _
from kiosk.presentation.phrases import format_in_words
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
        label, words = _("Save for later"), _("If nobody answers in a minute, the game is saved for later.")
        if context.state.game.is_nameless:
            label, words = _("Cancel the game"), _("If nobody answers in a minute, the game is cancelled.")
        buttons = (
            Button("put-by", label, commands.PutBy()),
            Button("still-playing", _("Yes, play on"), commands.StillPlaying(), Style.MAIN),
        )
        return Notice(_("Still playing?"), words, buttons)


class UnfinishedGamesPage(Page):
    def applies(self, context: PageContext) -> bool:
        return bool(context.state.put_by)

    def view(self, context: PageContext) -> ListView:
        rows = tuple(
            Row(
                f"game:{game.number}",
                title_of_unfinished(game),
                " \u00b7 ".join([_("Game {number}", number=game.number), format_in_words(game.format)]),
                action=(commands.TakeUp(game.number), Go.HOME),
            )
            for game in context.state.put_by
        )
        return ListView(_("Saved games"), rows, words=_("Tap yours to play on from where it stopped."))
