"""The review of a finished game: what the dice gave each player, and what their choices cost."""

from dataclasses import dataclass

from kiosk.advice.game_review import Review
from kiosk.game.state import Game
from kiosk.presentation.badges import Badge, badge_of
from kiosk.ui.common.page import Page, PageContext, Update
from kiosk.ui.common.views import Row


@dataclass(frozen=True)
class ReviewView:
    layout = "ReviewScreen"

    rows: tuple[Row, ...]
    lines: tuple[tuple[Badge, tuple[float, ...]], ...]  # each player's chance to win, turn by turn
    words: str
    title: str = "Luck or skill?"


@dataclass(frozen=True)
class ReviewPage(Page):
    """Nobody is told of their costliest choice unless they tap their own line."""

    asked_by: int | None = None

    def applies(self, context: PageContext) -> bool:
        return context.state.history is not None

    def _row(self, game: Game, review: Review, player: int) -> Row:
        luck = round(review.verdicts[player].luck)
        return Row(
            f"review:{player}",
            game.names[player],
            f"The dice gave {abs(luck)} {'more' if luck >= 0 else 'fewer'} than usual",
            badge=badge_of(game.player(player)),
            cells=(str(game.cards[player].total),),
            action=Update(ReviewPage(None if player == self.asked_by else player)),
            is_lit=player == self.asked_by,
        )

    def _words(self, review: Review) -> str:
        if self.asked_by is None:
            return "Tap your name to see what best play would have added."
        verdict = review.verdicts[self.asked_by]
        if not verdict.costliest:
            return "Every choice was the best one."
        return f"Best play would have added about {verdict.lost:.0f}. {verdict.costliest}."

    def view(self, context: PageContext) -> ReviewView:
        game, outlook = context.state.game, context.outlook
        if (review := outlook.review) is None:
            share = "" if outlook.table_share is None else f" {outlook.table_share:.0%}"
            return ReviewView((), (), outlook.fault or f"Working it out…{share}")
        rows = tuple(self._row(game, review, p) for p in sorted(game.places, key=game.places.__getitem__))
        lines = tuple(
            (badge_of(game.player(p)), tuple(chances[p] for chances in review.swings)) for p in game.active
        )
        return ReviewView(rows, lines if len(lines) > 1 else (), self._words(review))
