"""Set-up as its page sees it, with the camera's answers handed in."""

from contextlib import closing

import pytest

from calibration.file import Calibration, Place, load_calibration
from calibration.flaws import Flaw
from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.camera import messages
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.setup.camera_setup import CameraSetup
from kiosk.setup.commands import DragHandle
from kiosk.storage.folder import Folder
from kiosk.ui.common.page import PageContext
from kiosk.ui.common.views import Style
from kiosk.ui.host.camera_setup import CameraSetupPage
from vision.events import Rest, Status
from vision.ground_view import GroundView
from vision.kit import Kit, TaughtFace
from vision.reading import Die, Doubt, Reading

BOX = ((50, 50), (550, 50), (550, 350), (50, 350))
TRIPOD = GroundView(0, -0.7, 0.9, 10)
PLAIN = tuple(Die(100 * n, 99, 40, n, 1) for n in range(1, 6))
SIX = (*PLAIN, Die(600, 99, 40, 6, 1))


class Host(HeadlessKiosk):
    def __init__(self, folder):
        self.told = []
        super().__init__()
        self.controller.preview = messages.Preview(b"", (0, 0), (0, 0, 600, 400), ())
        self.file = Folder(folder).calibration
        self.config = Configuration(LaunchOptions(Folder(folder), "pi", 0), self.store)
        self.begin()

    def begin(self):
        self.setup = CameraSetup(self.controller, self.config, lambda: None)

    def send(self, message):
        self.told.append(message)

    @property
    def view(self):
        view = CameraSetupPage().view(PageContext(self.state, camera_setup=self.setup))
        assert (
            len(view.buttons) <= 5
            and sum(button.style is Style.MAIN for button in (*view.buttons, *view.places)) <= 1
        )
        return view

    @property
    def buttons(self):
        return {button.key: button for button in (*self.view.buttons, *self.view.places)}

    def tap(self, key):
        self.setup.handle(
            {button.key: button for button in (*self.view.buttons, *self.view.dice, *self.view.places)}[
                key
            ].action
        )

    def choose(self, key):
        self.tap(key)
        place = self.told[-1].place
        rim = BOX if place is Place.BASKET else None
        self.hear(
            messages.AreaFound(Calibration(width=600, height=400, outline=BOX, rim=rim, place=place), [])
        )
        if place is Place.BASKET:
            self.tap("next")

    def throw(self, dice=PLAIN, flaws=()):
        self.hear(Rest())
        assert self.told[-1] == messages.CheckThrow()
        self.hear(messages.ThrowChecked(list(flaws), dice, TRIPOD))

    def save(self):
        self.tap("save")
        assert not CameraSetupPage().applies(PageContext(self.state, camera_setup=self.setup))
        self.setup.close()
        return load_calibration(self.file)


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    with closing(host.config):
        yield host


def test_a_lawn_needs_one_throw(host):
    host.choose("lawn")
    assert "lawn" in host.view.words and "basket" not in host.view.words
    host.throw()
    saved = host.save()
    assert (saved.place, saved.die_px, saved.view) == (Place.LAWN, 40, TRIPOD)
    assert messages.UseCalibration(saved) in host.told


def test_the_throw_shows_where_dice_can_be_read(host):
    host.choose("lawn")
    assert host.view.readable == ()
    host.throw(flaws=[Flaw.TOO_FAR])
    rows = [y for _, y in host.view.readable]
    assert 0 < min(rows) < 200 and max(rows) == 400 and "white line" in host.view.words


def test_a_lawn_can_still_be_dragged(host):
    host.choose("lawn")
    assert host.view.handles == BOX
    host.setup.handle(DragHandle(0, (120, 90)))
    host.tap("next")
    assert host.save().outline == ((120, 90), *BOX[1:])


@pytest.mark.parametrize(("flaw", "words"), [(Flaw.TIGHT, "tight"), (Flaw.HIDDEN_FLOOR, "rim hides")])
def test_a_poor_basket_is_offered_the_lawn(host, flaw, words):
    host.choose("find")
    host.throw()
    assert "lawn" not in host.buttons and not host.view.is_warning
    host.throw(flaws=[flaw])
    assert host.view.is_warning and words in host.view.words
    assert ("stacked" in host.buttons) == (flaw is Flaw.TIGHT)
    assert [key for key, button in host.buttons.items() if button.style is Style.MAIN] == ["lawn"]
    host.hear(messages.CameraUpdate(Status.EMPTY, Reading(), None, is_live=True))
    host.tap("lawn")
    assert host.buttons["lawn"].style is Style.MAIN


def test_the_basket_and_the_lawn_keep_their_places(host):
    before = [button.key for button in host.view.places]
    host.choose("lawn")
    host.tap("again")
    assert [button.key for button in host.view.places] == before == ["find", "lawn"]


def test_under_a_warning_the_green_button_does_not_carry_on(host):
    host.tap("find")
    host.hear(messages.AreaFound(Calibration(width=600, height=400, outline=BOX), [Flaw.NOT_EMPTY]))
    assert (host.buttons["next"].style, host.buttons["again"].style) == (Style.PLAIN, Style.MAIN)
    host.tap("next")
    host.throw(flaws=[Flaw.DARK])
    assert (host.buttons["save"].style, host.buttons["again"].style) == (Style.PLAIN, Style.MAIN)
    host.throw()
    assert (host.buttons["save"].style, host.buttons["again"].style) == (Style.MAIN, Style.PLAIN)


def test_a_tight_basket_can_count_stacked_dice(host):
    host.choose("find")
    host.throw(flaws=[Flaw.TIGHT])
    assert host.buttons["stacked"].is_on is False
    host.tap("stacked")
    assert host.buttons["stacked"].is_on and host.told[-1].calibration.counts_stacked
    assert host.save().counts_stacked


def test_the_throw_teaches_only_what_the_host_has_told(host):
    star, paw = (Die(x, 99, 40, 3, 0.2, Doubt.UNKNOWN, look=look) for x, look in ((0, "star"), (600, "paw")))
    host.choose("find")
    host.throw((star, *PLAIN[:3], paw))
    assert [die.style is Style.CHOSEN for die in host.view.dice] == [True, False, False, False, True]
    for nth in (0, 0, 1):
        host.tap(f"die:{nth}")
    host.throw((star, *PLAIN[:3], paw))  # read again, as when a cloud passes
    assert [die.dice for die in host.view.dice[:2]] == [(2,), (2,)]
    assert host.save().kit.faces == (TaughtFace(2, "star"),)


def test_the_host_can_put_a_wrong_lesson_right(host):
    host.config.keep_kit(Kit((TaughtFace(6, "star"), TaughtFace(2, "paw"))))
    host.choose("find")
    host.throw((Die(0, 99, 40, 6, 0.9, look="star again"), *PLAIN[:4]))
    host.tap("die:0")
    assert host.save().kit.faces == (TaughtFace(2, "paw"), TaughtFace(1, "star again"))


def test_a_kit_outlasts_a_new_set_up_until_it_is_forgotten(host):
    assert "forget" not in host.buttons
    host.choose("find")
    host.save()
    host.config.keep_kit(Kit((TaughtFace(1, "star"),)))
    host.begin()
    host.choose("lawn")
    assert host.save().kit.faces == (TaughtFace(1, "star"),)
    host.begin()
    host.tap("forget")
    assert load_calibration(host.file).kit == Kit() and host.told[-1] == messages.UseKit(Kit())


@pytest.mark.parametrize(
    ("before", "dice", "label", "after"),
    [
        pytest.param(5, SIX, "Save", 6, id="six"),
        pytest.param(6, PLAIN, "Save", 5, id="five"),
        pytest.param(6, PLAIN[:4], "Save anyway", 6, id="too few"),
        pytest.param(5, (*SIX, Die(0, 0, 40, 1, 1)), "Save anyway", 5, id="too many"),
    ],
)
def test_the_throw_gives_the_size_of_the_kit(host, before, dice, label, after):
    host.config.keep_kit(Kit(size=before))
    host.begin()
    assert host.told[-1] == messages.DiceInPlay(before)
    host.choose("lawn")
    host.throw(dice, [Flaw.DARK])
    assert host.view.words.startswith(f"I see {len(dice)} dice. It is too dark.")
    host.throw(dice)
    assert host.view.words.startswith(f"I see {len(dice)} dice.") and host.buttons["save"].label == label
    assert len(host.view.dice) == min(len(dice), 6)
    assert host.save().kit.size == after


def test_forgetting_the_faces_keeps_the_size(host):
    host.config.keep_kit(Kit((TaughtFace(1, "star"),), size=6))
    host.tap("forget")
    assert host.config.kit == Kit(size=6) and "forget" not in host.buttons


def test_leaving_half_way_changes_nothing(host):
    host.choose("lawn")
    host.setup.close()
    assert not host.file.exists() and messages.UseCalibration(None) in host.told
