"""What the turn's screen says is at stake in a tournament."""

from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.ui.turn.need import Need, need_of


def test_a_heat_says_what_it_takes_and_counts_its_own_players_in(host):
    host.add("Ana", "Ben", "Cy", "Di")
    host.begin(Plan(30, 2, 1, 2, 1))
    host.play_next(21, 11)
    host.tap(commands.StartNext())
    assert need_of(host.state) == Need(
        "So far you need 12 to go through", "Through so far: Ana 21 and Ben 11", "Heat 2"
    )
    host.score(16)
    assert need_of(host.state) == Need(
        "So far you need 17 to go through", "Through so far: Ana 21 and Cy 16", "Heat 2"
    )


def test_nobody_is_through_who_has_not_played(host):
    host.add("Ana", "Ben", "Cy", "Di", "Ed", "Flo")
    host.begin(Plan(30, 2, 1, 2, 1))
    host.tap(commands.StartNext())
    assert need_of(host.state) == Need("The best 2 of all go through to the final.", "", "Heat 1")


def test_a_play_off_is_named_and_explained(host):
    host.add("Ana", "Ben", "Cy", "Di")
    host.begin(Plan(30, 2, 1, 2, 1))
    for sums in (21, 11), (16, 9), (9, 9), (12,):
        host.play_next(*sums)
    need = need_of(host.state)
    assert (need.title, need.words) == ("Play-off for the title", "You need 13 to win") and "tie" in need.note
