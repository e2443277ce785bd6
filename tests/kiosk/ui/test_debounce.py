import pytest

from kiosk.ui.debounce import Tap, is_accident

LAST = Tap(10.0, (100, 100), "turn", "die:1")
KEY = Tap(10.0, (100, 100), "keys", "key:n", repeats=True)


@pytest.mark.parametrize(
    ("last", "tap", "is_one"),
    [
        (LAST, Tap(10.3, (104, 98), "turn", "die:1"), True),
        (LAST, Tap(10.5, (104, 98), "turn", "die:1"), False),
        (LAST, Tap(10.5, (104, 98), "turn", "box:ones"), True),  # it has taken the die's place
        (LAST, Tap(10.1, (200, 100), "turn", "die:2"), False),
        (KEY, Tap(10.02, (100, 100), "keys", "key:n", repeats=True), True),  # one touch, delivered twice
        (KEY, Tap(10.15, (100, 100), "keys", "key:n", repeats=True), False),
        (KEY, Tap(10.3, (100, 100), "turn", "box:ones"), True),
        (KEY, Tap(11.0, (100, 100), "turn", "box:ones"), False),
    ],
)
def test_a_second_tap_counts_only_when_it_can_be_meant(last, tap, is_one):
    assert is_accident(tap, last) is is_one
