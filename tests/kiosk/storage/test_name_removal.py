"""A removed name leaves every list, game and team, and the bytes of every file."""

import pytest

from kiosk.game.actions import Format
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session import party_commands as asked
from tests.support.scripted_party import PartyKiosk, as_if_killed, words_left


@pytest.fixture
def kiosk(folder):
    with PartyKiosk(folder) as kiosk:
        kiosk.tap(asked.AddGuests(("Ana", "Ben", "Zebedee")))
        yield kiosk


def names(kiosk):
    return kiosk.shown()["guests"]


def seated(kiosk):
    return list(kiosk.controller.state.game.names.values())


def test_every_name_that_someone_had_goes_with_them(kiosk, folder):
    kiosk.tap(asked.SignUp("a-phone-id", "Zebby"), asked.MergeGuests("a-phone-id", kiosk.guest("Zebedee")))
    kiosk.start("Ana", "Zebedee")
    kiosk.score(11, 21)
    kiosk.tap(asked.RenameGuest(kiosk.guest("Zebedee"), "Undone Name"), asked.UndoParty())
    kiosk.tap(asked.RenameGuest(kiosk.guest("Zebedee"), "Quilla"))
    words = ["Zebedee", "Zebby", "Undone Name", "Quilla"]
    assert words_left(folder, *words) == words
    kiosk.tap(commands.RemoveName("Quilla"))
    assert words_left(folder, *words) == [] and (names(kiosk), seated(kiosk)) == (
        ["Ana", "Ben"],
        ["Ana", "Player 2"],
    )
    assert kiosk.controller.state.game.winners == [1]
    with pytest.raises(RuleError) as refusal:
        kiosk.tap(asked.UndoParty())
    assert refusal.value.code is Refusal.REMOVAL_IS_FINAL


@pytest.mark.parametrize(
    ("given", "before", "after"),
    [("", "Ana & Zebedee", "Team 1"), ("zebedee's lot", "zebedee's lot", "Team 1"), ("Owls", "Owls", "Owls")],
)
def test_a_team_loses_the_name_of_a_removed_member(kiosk, folder, given, before, after):
    kiosk.tap(asked.FormTeam((kiosk.guest("Ana"), kiosk.guest("Zebedee")), given))
    kiosk.start(before, "Ben")
    kiosk.score(21, 11)
    kiosk.tap(asked.RemoveGuest(kiosk.guest("Zebedee")))
    assert (names(kiosk), seated(kiosk)) == (["Ana", "Ben", after], [after, "Ben"])
    assert kiosk.controller.state.party.leaderboards[Format(1)][0].name == after
    assert words_left(folder, "Zebedee") == []


def test_a_team_that_has_one_word_of_the_name_loses_it(kiosk, folder):
    kiosk.tap(asked.AddGuests(("Wystan Quist",)))
    kiosk.tap(asked.FormTeam((kiosk.guest("Ana"), kiosk.guest("Wystan Quist")), "The Quists"))
    kiosk.tap(asked.RemoveGuest(kiosk.guest("Wystan Quist")))
    assert words_left(folder, "Wystan", "Quist") == []


def test_a_name_goes_from_steps_that_were_undone_or_turned_away(kiosk, folder):
    kiosk.tap(asked.AddGuests(("Wystan", "Flo")), asked.UndoParty())
    kiosk.tap(asked.SignUp("a-phone-id", "wystan"), asked.TurnAway(("a-phone-id",)))
    kiosk.tap(asked.AddGuests(("Wystan",)))
    kiosk.tap(asked.RemoveGuest(kiosk.guest("Wystan")))
    assert words_left(folder, "Wystan") == [] and names(kiosk) == ["Ana", "Ben", "Zebedee"]


def test_someone_on_no_list_goes_though_their_name_was_their_id(kiosk, folder):
    kiosk.tap(commands.Start(("Quilla",), length=1))
    kiosk.score(11)
    kiosk.tap(asked.GoHome("quilla"), asked.FormTeam(("quilla", kiosk.guest("Ben")), "Owls"))
    kiosk.tap(commands.RemoveGame(1), commands.RemoveName("Quilla"))
    assert words_left(folder, "Quilla") == []


def test_removing_a_guest_who_has_not_played_can_be_undone_though_no_file_has_them(kiosk, folder):
    kiosk.tap(asked.RemoveGuest(kiosk.guest("Zebedee")), asked.RemoveGuest(kiosk.guest("Ben")))
    assert words_left(folder, "Zebedee") == [] and names(kiosk) == ["Ana"]
    kiosk.tap(asked.SignUp("a-phone-id", "Waits"), asked.AddGuests(("Cy",)), *[asked.UndoParty()] * 3)
    assert names(kiosk) == ["Ana", "Ben", "Zebedee"] and kiosk.controller.state.party.waiting
    with PartyKiosk(as_if_killed(folder, folder.with_name("killed"))) as again:
        assert again.shown() == kiosk.shown()


@pytest.mark.parametrize("steps", ["remove undo redo", "undo remove redo"])
def test_a_removed_late_joiner_stays_removed(kiosk, folder, steps):
    taps = {"remove": commands.RemoveName("Quilla"), "undo": commands.Undo(), "redo": commands.Redo()}
    kiosk.start("Ana")
    kiosk.tap(commands.Join("Quilla"), *map(taps.get, steps.split()))
    kiosk.score(11, 12)
    assert seated(kiosk) == ["Ana", "Player 2"] and words_left(folder, "Quilla") == []
    assert [line.name for line in kiosk.controller.state.party.leaderboards[Format(1)]] == ["Ana"]


def test_removing_a_name_spares_a_namesake_and_the_next_to_take_the_seat(kiosk):
    kiosk.tap(commands.Start(("Sam",)), commands.Join("Sam"), commands.Join("Quilla"))
    kiosk.tap(commands.RemoveName("Quilla"), commands.RemoveName("Sam"), commands.Undo(), commands.Join("Cy"))
    assert seated(kiosk) == ["Player 1", "Sam", "Cy"] and names(kiosk)[3:] == ["Sam (2)", "Cy"]


def test_a_name_leaves_the_backup_of_an_upgrade_too(folder, samples):
    with PartyKiosk(as_if_killed(samples / "v3-mid-heat", folder)) as kiosk:
        (folder / "games.csv").unlink()
        assert words_left(folder, "Zebedee", "Ayşe") == ["Zebedee", "Ayşe"]
        kiosk.tap(commands.RemoveName("Ayşe"))
        assert words_left(folder, "Zebedee", "Ayşe", r"Ay\u015fe") == []
