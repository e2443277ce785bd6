"""The event's leaderboard, one player's games, and the scorecard."""

from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.control import commands
from kiosk.game.state import Game
from kiosk.storage.archive import Result, Standing
from kiosk.views import sheet
from kiosk.views.badges import Badge, badge_of
from kiosk.views.tiles import Deed, Go, ListView, Open, Row, Style, Tile, To, confirm, ordinal


@dataclass(frozen=True)
class Column:
    key: str
    name: str
    badge: Badge
    cells: tuple[str, ...]
    deed: Deed


@dataclass(frozen=True)
class ScorecardView:
    labels: tuple[str, ...]
    sums: tuple[int, ...]  # the lines that are worked out, not filled in
    columns: tuple[Column, ...]
    title: str = "Scorecard"
    words: str = "Tap a column to change one of its boxes."


def standing_rows(standings: Sequence[Standing], *, is_hosting: bool = False) -> tuple[Row, ...]:
    rows = []
    for standing in standings:
        place = 1 + sum(other.best > standing.best for other in standings)
        figures = standing.best, standing.wins, round(standing.mean), standing.yardzees
        games = Open(To.PLAYER_GAMES, (standing.name, is_hosting))
        rows.append(
            Row(
                f"person:{standing.name}",
                standing.name,
                lead=str(place),
                cells=tuple(map(str, figures)),
                deed=games,
                is_lit=place == 1,
            )
        )
    return tuple(rows)


def leaderboard_view(standings: Sequence[Standing], unranked: Sequence[str] | None = None) -> ListView:
    """The host passes recent names as `unranked`, as a name must be removable before its game ends."""
    rows, ranked = (
        standing_rows(standings, is_hosting=unranked is not None),
        {s.name.casefold() for s in standings},
    )
    rows += tuple(
        Row(f"person:{name}", name, deed=Open(To.PLAYER_GAMES, (name, True)))
        for name in unranked or ()
        if name.casefold() not in ranked
    )
    purpose = "to see their games" if unranked is None else "to remove it or one of their games"
    words = f"Tap a name {purpose}." if rows else "No game has finished yet."
    return ListView("Leaderboard", rows, ("Best", "Wins", "Average", "Yardzees") * bool(standings), words)


def games_view(name: str, results: Sequence[Result], is_hosting: bool) -> ListView:
    def removal(game: int) -> tuple[Tile, ...]:
        words = f"Game {game} will leave the results of everyone who played in it."
        deed = confirm("Remove the game", words, commands.RemoveGame(game))
        return (Tile(f"remove:{game}", "Remove", deed, Style.DANGER),) * is_hosting

    rows = tuple(
        Row(
            f"game:{result.game}",
            f"{result.total} points",
            f"Game {result.game}"
            + f", {result.yardzees} Yardzee{'s' * (result.yardzees > 1)}" * bool(result.yardzees),
            lead=ordinal(result.place),
            tiles=removal(result.game),
            is_lit=result.place == 1,
        )
        for result in results
    )
    words = f"{name} will leave the leaderboard, and be a numbered player in old games."
    remove = confirm("Remove the name", words, (commands.RemoveName(name), Go.BACK))
    tiles = (Tile("remove-name", "Remove this name", remove, Style.DANGER),) * is_hosting
    return ListView(name, rows, words="" if rows else "No finished game yet.", tiles=tiles)


def scorecard_view(game: Game) -> ScorecardView:
    rows = [
        *sheet.upper_rows(game.bonus_from),
        *sheet.lower_rows(),
        sheet.Row("Total", lambda card: str(card.total)),
    ]
    columns = tuple(
        Column(
            f"column:{player}",
            game.names[player] + " (left)" * (player in game.dropped),
            badge_of(player),
            tuple(row.cell(game.cards[player]) for row in rows),
            Open(To.PICK_BOX, (player,)),
        )
        for player in (*game.active, *sorted(game.dropped))
    )
    sums = tuple(number for number, row in enumerate(rows) if row.box is None)
    return ScorecardView(tuple(row.label for row in rows), sums, columns)
