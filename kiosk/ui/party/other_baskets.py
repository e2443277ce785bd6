"""The games at the other baskets, as rows."""

from kiosk.language.catalogue import _
from kiosk.party.actions import PartyBasket
from kiosk.presentation import baskets as words
from kiosk.presentation.badges import badge_of
from kiosk.session.baskets import LiveGame
from kiosk.session.state import SessionState
from kiosk.ui.common.page import TapAction
from kiosk.ui.common.views import Row


def score_rows(state: SessionState, game: LiveGame, action: TapAction | None = None) -> tuple[Row, ...]:
    """Whoever is rolling is lit."""
    return tuple(
        Row(
            f"live:{game.token}:{score.name}",
            score.name,
            _("Rolling now") if score.player.id == game.up else "",
            badge=badge_of(score.player),
            cells=(str(score.total),),
            action=action,
            is_lit=score.player.id == game.up,
        )
        for score in words.scores_of(state, game)
    )


def heading_of(state: SessionState, basket: PartyBasket, game: LiveGame) -> str:
    return words.at_basket(words.title_of_live(state, game), basket)


def live_rows(state: SessionState) -> list[Row]:
    """Each of the tournament's games that is in play elsewhere, under its heading."""
    rows = []
    for basket, game in words.games_elsewhere(state):
        if game.stage:
            rows.append(
                Row(f"live:{basket.name}", heading_of(state, basket, game), is_heading=True, icon="basket")
            )
            rows += score_rows(state, game)
    return rows
