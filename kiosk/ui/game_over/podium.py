"""The end of a game: the podium, awards that flatter, and the review for those who ask."""

from dataclasses import dataclass, replace
from functools import partial

from kiosk.admin.status import KioskStatus
from kiosk.advice.game_review import Review
from kiosk.game.state import Game
from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.phrases import ordinal
from kiosk.presentation.scorecard import headline
from kiosk.session import commands
from kiosk.session.party_commands import EndTournament
from kiosk.session.state import SessionState
from kiosk.ui.common.views import Button, Open, Row, Style, To, confirm
from kiosk.ui.help.phones import Code
from kiosk.ui.party.tournament import news_rows, way_on
from kiosk.ui.results.leaderboard import standing_rows

_PODIUM = 3
_MAX_AWARDS = 3
_A_COMEBACK = 15  # points made up on the leader


@dataclass(frozen=True)
class Finisher:
    name: str
    badge: Badge
    place: int
    total: int


@dataclass(frozen=True)
class EndingView:
    headline: str
    podium: tuple[Finisher, ...]
    rows: tuple[Row, ...]  # the awards, then everyone who is not on the podium
    code: Code | None
    tiles: tuple[Button, ...]


@dataclass(frozen=True)
class ReviewView:
    rows: tuple[Row, ...]
    lines: tuple[tuple[Badge, tuple[float, ...]], ...]  # each player's chance to win, turn by turn
    words: str
    title: str = "Luck or skill?"


def _comebacks(game: Game) -> dict[int, float]:
    """How many points each player made up on the leader, from their worst round to the end."""

    def gaps(rounds: int) -> dict[int, int]:
        kept = [turn for p in game.active for turn in [t for t in game.played if t.player == p][:rounds]]
        cards = replace(game, played=tuple(kept)).cards
        return {p: max(cards[other].total for other in game.active) - cards[p].total for p in game.active}

    every = [gaps(rounds) for rounds in range(1, 1 + max(len(card.boxes) for card in game.cards.values()))]
    return {player: max(gap[player] for gap in every) - every[-1][player] for player in game.active}


def awards(game: Game, review: Review | None) -> tuple[Row, ...]:
    """Each goes to whoever did best at it. Those who have neither won nor had one are served first."""
    biggest = {p: max(game.fills(p), key=lambda fill: fill.points + fill.bonus) for p in game.active}
    contests: list[tuple[str, dict[int, float], float, str]] = [
        ("Best comeback", _comebacks(game), _A_COMEBACK, "made up {:.0f} points"),
        (
            "Biggest turn",
            {p: fill.points + fill.bonus for p, fill in biggest.items()},
            1,
            "{:.0f} points at once",
        ),
    ]
    if review and len(game.active) > 1:
        verdicts = review.verdicts
        contests.insert(
            0, ("Luckiest", {p: v.luck for p, v in verdicts.items()}, -1000, "the dice were kindest")
        )
        contests.append(
            ("Sharpest", {p: -v.lost for p, v in verdicts.items()}, -1000, "made the best choices")
        )
    won = [
        (title, max(marks, key=marks.__getitem__), marks, least, words)
        for title, marks, least, words in contests
    ]
    won = [award for award in won if award[2][award[1]] >= award[3]]
    rows: list[Row] = []
    honoured = set(game.winners)
    while won and len(rows) < _MAX_AWARDS:
        title, player, marks, _, words = award = min(won, key=lambda award: award[1] in honoured)
        won.remove(award)
        honoured.add(player)
        rows.append(
            Row(
                f"award:{title}",
                f"{title}: {game.names[player]}",
                words.format(marks[player]).capitalize(),
                badge=badge_of(player),
                is_lit=True,
            )
        )
    return tuple(rows)


def _headline(state: SessionState) -> str:
    champion = state.draw.champion if state.draw else None
    return headline(state.game, champion.shown if champion else None, _PODIUM)


def _ways_on(state: SessionState, house: KioskStatus) -> tuple[Button, ...]:
    """In a tournament, the next game is one tap away."""
    words = "It stays in the results, where only the host can change it."
    if start := way_on(state, house):
        return Button("finish", "Not yet", commands.PutAway()), start
    if state.live_draw and state.live_draw.champion:
        done = confirm("End the tournament", words, (EndTournament(), commands.PutAway()), Style.MAIN)
        return Button("tournament", "All results", Open(To.TOURNAMENT)), Button(
            "finish", "Done", done, Style.MAIN
        )
    rematch, put_away = commands.Rematch(), commands.PutAway()
    if state.game.turns == 1:  # a queue of passers-by must not wait on questions
        return Button("rematch", "Play again", rematch), Button("finish", "Done", put_away, Style.MAIN)
    again = confirm(
        "Play again", "The same players start a new game. This one stays in the results.", rematch, Style.MAIN
    )
    done = confirm("Put it away", words, put_away, Style.MAIN)
    return Button("rematch", "Play again", again), Button("finish", "Done", done, Style.MAIN)


def _best_of_the_day(state: SessionState) -> tuple[Row, ...]:
    leaders = standing_rows(state.party.leaderboards.get(1, ()))[:_PODIUM]
    board = Open(To.LEADERBOARD, (False, 1))
    return tuple(
        replace(row, note="Best of the day" * row.is_lit, cells=row.cells[:1], action=board)
        for row in leaders
    )


def ending_view(state: SessionState, review: Review | None, house: KioskStatus) -> EndingView:
    game = state.game
    ranked = sorted(game.places, key=game.places.__getitem__)
    podium = (
        Finisher(game.names[p], badge_of(p), game.places[p], game.cards[p].total) for p in ranked[:_PODIUM]
    )
    others = tuple(
        Row(
            f"place:{p}",
            game.names[p],
            lead=ordinal(game.places[p]),
            badge=badge_of(p),
            cells=(str(game.cards[p].total),),
        )
        for p in ranked[_PODIUM:]
    )
    code = house.address and Code("Take it home", f"{house.address}cards/{state.game_id}.png", "")
    tiles = (
        Button("undo", "Undo", commands.Undo()),
        Button("card", "Scorecard", Open(To.SCORECARD)),
        Button("review", "Luck or skill?", Open(To.REVIEW)),
        *_ways_on(state, house),
    )
    rows = (
        awards(game, review) + others
        if game.turns > 1
        else others + _best_of_the_day(state) * (not game.stage)
    )
    return EndingView(_headline(state), tuple(podium), news_rows(state, house) + rows, code or None, tiles)


class ReviewForm:
    """Nobody is told of their costliest choice unless they tap their own line."""

    def __init__(self) -> None:
        self._asked: int | None = None

    def _ask(self, player: int) -> None:
        self._asked = None if player == self._asked else player

    def view(self, game: Game, review: Review | None, fault: str | None, house: KioskStatus) -> ReviewView:
        if review is None:
            share = "" if house.table_share is None else f" {house.table_share:.0%}"
            return ReviewView((), (), fault or f"Working it out…{share}")
        rows = []
        for player in sorted(game.places, key=game.places.__getitem__):
            luck = round(review.verdicts[player].luck)
            note = f"The dice gave {abs(luck)} {'more' if luck >= 0 else 'fewer'} than usual"
            total = (str(game.cards[player].total),)
            rows.append(
                Row(
                    f"review:{player}",
                    game.names[player],
                    note,
                    badge=badge_of(player),
                    cells=total,
                    action=partial(self._ask, player),
                    is_lit=player == self._asked,
                )
            )
        words = "Tap your name to see what best play would have added."
        if self._asked is not None:
            verdict = review.verdicts[self._asked]
            words = (
                f"Best play would have added about {verdict.lost:.0f}. {verdict.costliest}."
                if verdict.costliest
                else "Every choice was the best one."
            )
        lines = tuple((badge_of(p), tuple(chances[p] for chances in review.swings)) for p in game.active)
        return ReviewView(tuple(rows), lines if len(lines) > 1 else (), words)
