"""The results of a tournament's final and play-offs, as rows."""

from kiosk.game.actions import Stage
from kiosk.language.catalogue import _
from kiosk.party.draw import Draw
from kiosk.party.results import Outcome
from kiosk.party.state import Party
from kiosk.ui.common.views import Row


def those_through(draw: Draw) -> set[str]:
    """Not those who are only level for a place."""
    return set(draw.through if draw.finalists is None else draw.finalists)


def _game_rows(game: Outcome, heading: str, icon: str, winners: set[str], praise: str) -> list[Row]:
    rows = [Row(f"game:{game.number}", heading, is_heading=True, icon=icon)]
    placed = [part for part in (*game.parts, *game.nameless) if part.place]
    for part in sorted(placed, key=lambda part: (part.place, part.guest not in winners)):
        name, has_won = _("A mystery guest") if part in game.nameless else part.name, part.guest in winners
        key, note = f"game:{game.number}:{len(rows)}", praise if has_won else ""
        rows.append(Row(key, name, note, str(part.place), cells=(str(part.total),), is_winning=has_won))
    return rows


def decider_rows(party: Party, draw: Draw) -> list[Row]:
    """Each game under its heading, the latest first."""
    tournament = party.tournament.id if party.tournament else ""
    games = [game for game in party.games if game.tournament == tournament and game.ranked]
    champion, rows = {draw.champion.id} if draw.champion else set(), []
    for game in reversed(games):
        if game.stage is Stage.FINAL:
            rows += _game_rows(game, _("The final"), "trophy", champion, "")
        elif game.stage is Stage.PLAY_OFF and draw.final and game.number > draw.final.number:
            rows += _game_rows(game, _("Play-off for the title"), "scales", champion, "")
        elif game.stage is Stage.PLAY_OFF:
            heading = _("Play-off for a place in the final")
            rows += _game_rows(game, heading, "scales", those_through(draw), _("Through to the final"))
    return rows
