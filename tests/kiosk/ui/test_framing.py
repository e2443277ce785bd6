from math import dist

import pytest

from kiosk.ui.widgets.framing import DIE_REACH, close_round, place_of_mark
from vision.reading import Die

HUDDLE = [Die(x, y, 40, 3, 1) for x, y in ((500, 400), (545, 365), (550, 420), (480, 460), (600, 470))]


@pytest.mark.parametrize("whole", [(0, 0, 1000, 1000), (440, 320, 1000, 1000)])
def test_the_picture_closes_in_on_every_die_and_stays_within_the_frame(whole):
    left, top, right, bottom = close_round(HUDDLE, whole, 1.5)
    assert (right - left) / (bottom - top) == pytest.approx(1.5) and bottom - top < 250
    assert left >= whole[0] and top >= whole[1]
    assert all(left + 30 < die.x < right - 30 and top + 30 < die.y < bottom - 30 for die in HUDDLE)


def test_no_mark_covers_a_die_or_another_mark():
    taken = []
    for die in HUDDLE:
        place = place_of_mark(die, HUDDLE, 15, taken)
        assert all(dist(place, (each.x, each.y)) >= 40 * DIE_REACH + 15 for each in HUDDLE)
        assert all(dist(place, other) >= 30 for other in taken)
        taken.append(place)
