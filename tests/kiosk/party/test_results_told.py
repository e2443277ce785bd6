"""What the tournament's page, a player's history and the caller say of a tournament's results."""

import pytest

from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.ui.common.page import PageContext
from kiosk.ui.party.tournament import TournamentPage
from kiosk.ui.results.leaderboard import PlayerGamesPage
from kiosk.voice.announcer import Announcer


@pytest.fixture
def cup(host):
    """Ana is through, and Cy and Di are level for the other place."""
    host.heard = []
    host.app.controller.subscribe(Announcer(lambda call: host.heard.extend(call.lines)))
    host.add("Ana", "Ben", "Cy", "Di")
    host.begin(Plan(60, 2, 1, 2, 1))
    host.play_next(20, 6)
    host.play_next(15, 15)
    return host


def sections(host):
    """The names under each heading, with a star for those who are shown as winning."""
    found, names = {}, []
    for row in TournamentPage().view(PageContext(host.state)).rows:
        if row.is_heading:
            names = found.setdefault(row.title, [])
        else:
            names.append(row.title + "*" * row.is_winning)
    return found


def test_all_results_has_the_final_and_says_what_each_play_off_was_for(cup):
    assert sections(cup) == {"The heats": ["Ana*", "Cy", "Di", "Ben"]}
    cup.play_next(7, 12)
    cup.play_next(18, 18)
    cup.play_next(9, 21)
    champion, runner_up = cup.state.draw.champion.shown, cup.state.game.names[0]
    assert sections(cup) == {
        "Play-off for the title": [f"{champion}*", runner_up],
        "The final": [f"{champion}*", runner_up],
        "Play-off for a place in the final": ["Di*", "Cy"],
        "The heats": ["Ana*", "Di*", "Cy", "Ben"],
    }


def test_a_history_does_not_call_a_play_off_a_won_game(cup):
    cup.play_next(7, 12)
    play_off = PlayerGamesPage("Di", is_hosting=False).view(PageContext(cup.state)).rows[0]
    assert play_off.note.startswith("Play-off") and not (
        play_off.lead or play_off.is_winning or play_off.is_lit
    )


def test_the_caller_says_who_is_through_and_brings_the_final_on(cup):
    assert "Through so far: Ana and Ben!" in cup.heard and "A tie!" in cup.heard
    cup.play_next(7, 12)
    assert "Through to the final: Di!" in cup.heard and not any("winner" in line for line in cup.heard)
    cup.heard.clear()
    cup.tap(commands.StartNext())
    assert cup.heard[:2] == [
        "Gather round, everyone! It is time for the final!",
        "Let's hear a cheer for Di and Ana!",
    ]
