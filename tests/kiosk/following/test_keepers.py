import pytest

from kiosk.following.keepers import Evidence, settle
from kiosk.game.actions import Roll


@pytest.mark.parametrize(
    ("beside", "unread", "kept"),
    [((3, 5, 5), 1, [3, 4, 5, 5]), ((3, 5, 5), 0, None), ((4, 5, 5), 1, None), ((6, 5, 5), 1, None)],
    ids=["the last can only be a 4", "one is missing", "a 3 or a 4", "one turned over"],
)
def test_a_keeper_that_is_cut_by_the_pictures_edge(beside, unread, kept):
    hand = Roll((3, 4, 4, 5, 5))
    keepers = settle(Evidence(hand, 1, beside=beside, unread=unread))
    assert (hand.values(keepers.choices[0]) if keepers.certain else None) == kept
