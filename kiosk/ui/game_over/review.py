"""The review of a finished game: what the dice gave each player, and what their choices cost."""

from dataclasses import dataclass, field

from kiosk.game.state import Game
from kiosk.game.yardzee.advice.game_review import Review
from kiosk.language.catalogue import _, ngettext
from kiosk.presentation.badges import Badge, badge_of
from kiosk.ui.common.page import Page, PageContext, Update
from kiosk.ui.common.views import Row


@dataclass(frozen=True)
class ReviewView:
    layout = "ReviewScreen"

    rows: tuple[Row, ...]
    lines: tuple[tuple[Badge, tuple[float, ...]], ...]  # each player's chance to win, turn by turn
    words: str
    title: str = field(default_factory=lambda: _("Luck or skill?"))
    chart_title: str = field(default_factory=lambda: _("Who looked like winning, turn by turn"))


def _luck_in_words(points: int) -> str:
    if points > 0:
        return ngettext("Lucky dice: {count} point up", "Lucky dice: {count} points up", points)
    if points < 0:
        return ngettext("Unlucky dice: {count} point down", "Unlucky dice: {count} points down", -points)
    return _("Neither lucky nor unlucky")


@dataclass(frozen=True)
class ReviewPage(Page):
    """Nobody is told of their costliest choice unless they tap their own line."""

    asked_by: int | None = None

    def applies(self, context: PageContext) -> bool:
        return context.state.history is not None

    def _row(self, game: Game, review: Review, player: int) -> Row:
        return Row(
            f"review:{player}",
            game.names[player],
            _luck_in_words(round(review.verdicts[player].luck)),
            badge=badge_of(game.player(player)),
            cells=(str(game.total(player)),),
            action=Update(ReviewPage(None if player == self.asked_by else player)),
            is_lit=player == self.asked_by,
        )

    def _words(self, review: Review) -> str:
        if self.asked_by is None:
            return _("Tap your name to see what the best choices would have added.")
        verdict = review.verdicts[self.asked_by]
        if not verdict.costliest:
            return _("Every choice was the best one.")
        return (
            _("The best choices would have added about {points}.", points=round(verdict.lost))
            + f" {verdict.costliest.removesuffix('.')}."
        )

    def view(self, context: PageContext) -> ReviewView:
        game, outlook = context.state.game, context.outlook
        if (review := outlook.review) is None:
            share = "" if outlook.table_share is None else f" {outlook.table_share:.0%}"
            return ReviewView((), (), outlook.fault or _("Working it out…") + share)
        rows = tuple(self._row(game, review, p) for p in sorted(game.places, key=game.places.__getitem__))
        lines = tuple(
            (badge_of(game.player(p)), tuple(chances[p] for chances in review.swings)) for p in game.active
        )
        return ReviewView(rows, lines if len(lines) > 1 else (), self._words(review))
