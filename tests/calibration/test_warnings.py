"""What `calibrate`, `teach` and `watch` say about a rig."""

import json
from dataclasses import replace

import pytest

from calibration.file import Place
from calibration.flaws import Flaw
from calibration.setup import calibrate
from calibration.teaching import teach
from kiosk import cli
from kiosk.storage.calibrations import save_calibration
from tools.generator.logo_rigs import Layout, Rig
from vision.errors import InputError
from vision.pictures import load_picture, save_picture
from vision.reader.preprocessing import shrink
from vision.simulation.backyard import Backyard, garden

TIGHT, SMALL = (flaw.words(Place.BASKET) for flaw in (Flaw.TIGHT, Flaw.SMALL_DICE))


@pytest.fixture
def said(capsys):
    """Runs a command in this process, which has the networks loaded already."""

    def run(*arguments):
        assert cli.run(list(map(str, arguments))) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(("die_px", "warnings"), [(20, [SMALL]), (40, []), (90, [TIGHT])])
def test_calibrate_warns_of_the_size_that_it_is_given(said, photos, tmp_path, die_px, warnings):
    words = said("calibrate", "--source", photos / "empty.png", "--out", tmp_path / "c", "--die-px", die_px)
    assert words.splitlines()[1:] == warnings


@pytest.mark.parametrize(("radius", "zoom", "warnings"), [(4, 1, []), (4, 0.55, [SMALL]), (2.4, 1, [TIGHT])])
@pytest.mark.slow
def test_teach_warns_of_the_dice_that_it_sees(said, tmp_path, radius, zoom, warnings):
    rig = garden()
    yard = Backyard(1, replace(rig, basket=replace(rig.basket, radius=radius)))
    save_calibration(tmp_path / "c", calibrate(yard.last_picture()))
    yard.throw(2, 5)
    height, width = yard.last_picture().shape[:2]
    save_picture(tmp_path / "a.png", shrink(yard.last_picture(), round(width * zoom), round(height * zoom)))
    teaching = "teach", tmp_path / "a.png", "--values", "2,5", "--calibration", tmp_path / "c"
    assert said(*teaching).splitlines()[1:] == warnings
    assert json.loads(said(*teaching, "--json"))["problems"] == warnings


def test_teach_says_when_too_few_dice_leave_the_view_unknown(said, tmp_path):
    yard = Backyard(1)
    save_calibration(tmp_path / "c", calibrate(yard.last_picture()))
    for values, is_known in (((2, 5), False), ((1, 2, 4, 5, 6), True)):
        yard.throw(*values[len(yard.dice) :])
        save_picture(tmp_path / "a.png", yard.last_picture())
        shown = ",".join(str(die.value) for die in yard.dice)
        teaching = "teach", tmp_path / "a.png", "--values", shown, "--calibration", tmp_path / "c"
        assert ("view is not known" not in said(*teaching)) == is_known
        assert (json.loads(said(*teaching, "--json"))["tilt"] is not None) == is_known


def test_teach_counts_in_good_english(photos):
    calibration, yard = calibrate(load_picture(photos / "empty.png")), Backyard(1)
    with pytest.raises(InputError, match="1 value was given, but no dice are seen"):
        teach(yard.last_picture(), [3], calibration)
    yard.throw(3)
    with pytest.raises(InputError, match="2 values were given, but 1 die is seen"):
        teach(yard.last_picture(), [3, 4], calibration)


@pytest.mark.slow
def test_watch_speaks_of_the_lawn_on_a_lawn(said, tmp_path):
    rig = Rig(20, Layout.LAWN)
    save_calibration(tmp_path / "c", rig.calibration())
    save_picture(tmp_path / "a.png", rig.throw([2, 5, 6]).picture)
    assert "(on the lawn: 2-5-6)" in said("watch", tmp_path / "a.png", "--calibration", tmp_path / "c")
