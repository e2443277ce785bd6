"""What a tournament's games are called, what is at stake in them, and what their results are said to mean."""

from kiosk.party.actions import Plan
from kiosk.party.results import results
from kiosk.presentation.stakes import Occasion, result_words, stakes_of, title_of
from kiosk.presentation.up_next import next_game
from kiosk.session import commands
from kiosk.session.party_commands import EndTournament


def words(host, number=None):
    number = number or host.state.game_id
    return result_words(host.state, number, host.app.controller.stored_game(number).game)


def going_on(host):
    return sorted(host.party.guests[guest].shown for guest in host.state.draw.going_on)


def two_heats(host):
    host.add("Ana", "Ben", "Cy", "Di")
    host.begin(Plan(60, 2, 1, 2, 1))


def test_a_heat_says_what_it_takes_and_who_is_through_and_names_no_winner(host):
    two_heats(host)
    host.play_next(20, 10)
    assert (words(host).title, words(host).headline) == ("Heat 1", "Through so far: Ana and Ben!")
    assert (words(host).occasion, words(host).winners) == (Occasion.HEAT, frozenset())
    host.tap(commands.StartNext())
    assert (stakes_of(host.state).through, stakes_of(host.state).needed) == ((("Ana", 20), ("Ben", 10)), 11)
    host.score(9, 15)
    assert (words(host).title, words(host).headline) == ("Heat 2", "Through to the final: Di!")
    assert words(host, 1).headline == "Through to the final: Ana!"


def test_nobody_is_through_for_good_while_a_heat_is_saved_for_later(host):
    two_heats(host)
    host.tap(commands.StartNext(), commands.EnterRoll((1, 2, 3, 4, 4)), commands.PutBy())
    host.play_next(20, 10)
    assert words(host).headline == "Through so far: Cy and Di!"


def test_a_tie_for_a_place_is_explained_and_leaves_other_heats_alone(host):
    two_heats(host)
    host.play_next(20, 6)
    host.play_next(15, 15)
    assert (words(host).headline, words(host).through) == ("A tie!", frozenset())
    assert words(host).words == "Level for a place in the final: Cy and Di. They play one more turn each."
    assert words(host, 1).headline == "Through so far: Ana!"
    assert "a place in the final" in next_game(host.state).why


def test_whoever_loses_a_play_off_is_out_though_the_others_must_play_again(host):
    two_heats(host)
    host.play_next(20, 15)
    host.play_next(15, 15)
    host.play_next(7, 12, 12)
    assert going_on(host) == ["Ana", "Cy", "Di"]
    host.play_next(8, 9)
    assert going_on(host) == ["Ana", "Di"] and words(host).occasion is Occasion.PLAY_OFF
    draw = host.state.draw
    assert [(each.part.name, draw.ranks[each.part.guest]) for each in draw.table] == [
        ("Ana", 1), ("Di", 2), ("Ben", 3), ("Cy", 3),
    ]  # fmt: skip
    assert not any(card.is_win for card in results(host.party.games) if card.stage == "play-off")


def test_a_play_off_for_the_title_names_the_champion_and_is_never_a_won_game(host):
    two_heats(host)
    for sums in (20, 6), (15, 7), (12, 12):
        host.play_next(*sums)
    assert words(host).occasion is Occasion.TIE and "the title" in next_game(host.state).why
    host.tap(commands.StartNext())
    assert title_of(host.state, 4, host.state.game) == "Play-off for the title"
    host.score(9, 19)
    assert words(host).headline == words(host, 3).headline == "The champion: Ana!"
    assert words(host).winners == {1}
    host.tap(EndTournament())
    host.begin(Plan(60, 2, 1, 2, 1))
    assert (words(host, 4).occasion, words(host, 4).headline) == (Occasion.PLAY_OFF, "The highest score: Ana")


def test_no_verb_depends_on_a_name(host):
    host.add("The Kids", "Ben")
    host.start("The Kids", "Ben")
    host.score(20, 10)
    assert words(host).headline == "The winner: The Kids!"


def test_those_who_have_scored_in_the_heat_in_play_count_as_through_so_far(host):
    host.add(*"ABCDEF")
    host.begin(Plan(60, 2, 1, 2, 1))
    host.play_next(19, 12, 5)
    host.play_next(29, 25)
    stakes = stakes_of(host.state)
    assert (stakes.through, stakes.needed) == ((("D", 29), ("E", 25)), 26)
