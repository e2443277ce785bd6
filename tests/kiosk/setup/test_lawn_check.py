"""The lawn check as its page sees it."""

import io
import json
from contextlib import closing
from dataclasses import replace
from zipfile import ZipFile

import cv2
import numpy as np
import pytest

from calibration.drift import area_of
from calibration.file import Calibration
from calibration.flaws import Flaw
from calibration.setup import calibrate, mark
from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.admin.status import KioskStatus
from kiosk.camera import messages
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.lawn_check_sampler import Sampler
from kiosk.game.actions import Level
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.refusals import RuleError
from kiosk.session import commands, party_handlers
from kiosk.session.computer_player import ComputerPlayer
from kiosk.session.controller import Controller
from kiosk.setup.lawn_check.labelled_files import as_zip
from kiosk.setup.lawn_check.report import Readiness
from kiosk.setup.lawn_check.steps import LawnCheck, LawnCheckStep
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.system import health, usb_sticks
from kiosk.ui.common.page import Go, PageContext
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.lawn_check import LawnCheckPage
from tests.support.touch_kiosk import actions_in
from vision.events import Rest, Status
from vision.kit import Kit
from vision.pictures import load_picture
from vision.reading import Die, Doubt, Reading
from vision.simulation.backyard import Backyard
from vision.simulation.open_lawn import OpenLawn
from vision.sources.base import Frame

PLAIN = tuple(Die(100 * n, 99, 40, n, 1) for n in range(1, 6))
SAMPLE = messages.ThrowSample(b"", None, messages.Preview(b"", (0, 0), (0, 0, 600, 400), ()), True, None, 0)


class Host(HeadlessKiosk):
    def __init__(self, folder):
        self.told, self.sounds = [], []
        super().__init__()
        self.config = Configuration(LaunchOptions(Folder(folder), "a video", 0), self.store)
        self.config.try_sound = lambda: self.sounds.append(self.now_s)
        self.see(Status.EMPTY)

    def send(self, message):
        self.told.append(message)

    def see(self, status, *dice):
        self.hear(messages.CameraUpdate(status, Reading(dice), None, is_live=True))

    def begin(self, *keys):
        self.check = LawnCheck(self.controller, self.config, lambda: None, lambda: self.now_s)
        self.tap(*keys or ("corner:0", "corner:1", "corner:2", "corner:3", "heard"))

    @property
    def view(self):
        return LawnCheckPage().view(
            PageContext(self.state, KioskStatus(self.config.settings), lawn_check=self.check)
        )

    def tap(self, *keys):
        for key in keys:
            self.check.handle(actions_in(self.view)[key])

    def throw(self, dice=PLAIN, flaws=(), delay_s=0.5, picture=b"a JPEG"):
        self.now_s += 10
        first = self.state.following.latest.next_id
        basket = dict(enumerate(dice, first))
        sample = replace(SAMPLE, picture=picture, stopped_s=self.now_s - delay_s)
        rest = Rest(self.now_s, basket, landed=frozenset(basket), next_id=first + len(dice))
        self.hear(rest, messages.ThrowChecked(list(flaws), tuple(dice), None, sample))

    @property
    def advice(self):
        return [f"{row.title}. {row.note}" for row in self.view.rows]


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "SYS", tmp_path / "sys")
    monkeypatch.setattr(health, "throttled", lambda: None)
    monkeypatch.setattr(usb_sticks, "ROOTS", [tmp_path / "media"])
    host = Host(tmp_path)
    with closing(host.config):
        yield host


def heat(folder, celsius):
    (folder / "sys/class/thermal/thermal_zone0").mkdir(parents=True, exist_ok=True)
    (folder / "sys/class/thermal/thermal_zone0/temp").write_text(f"{celsius}000\n")


def doubted(doubt):
    return (replace(PLAIN[0], doubt=doubt), *PLAIN[1:])


def test_a_good_rig_gets_its_own_figures(host, tmp_path):
    host.begin()
    for number in range(10):
        heat(tmp_path, 61 - abs(number - 4))
        assert f"roll {number + 1} of 10" in host.view.title
        host.throw(doubted(Doubt.LEANING) if number == 3 else PLAIN, delay_s=0.9 if number == 7 else 0.4)
        host.tap("right")
    assert host.view.verdict == "Good to go!" and host.view.is_good_to_go and len(host.sounds) == 1
    assert [(figure.value, figure.note) for figure in host.view.figures] == [
        ("9 of 10", "1 asked"),
        ("0.4 s", "slowest 0.9 s"),
        ("61 °C", "at its hottest"),
    ]


def test_corrections_count_against_it(host):
    host.begin()
    host.throw()
    host.tap("die:4", "right")
    host.throw()
    host.tap("leaning")
    host.throw(PLAIN[:4])
    with pytest.raises(RuleError, match="blank"):
        host.tap("right")
    host.tap("die:4", "right")
    host.throw((*PLAIN, Die(0, 0, 40, 6, 0.5)))
    assert host.check.throw.values == (1, 2, 3, 4, 5)
    host.tap("right")
    host.throw()
    host.tap("again", "finish")
    assert (host.view.figures[0].value, host.view.figures[0].note) == ("0 of 4", "1 missed, 3 wrong")
    assert host.advice[0].startswith("Misread: 3 of 4 rolls")


@pytest.mark.parametrize(
    ("sound", "rolls", "last_taps", "verdict"),
    [
        ("silent", 10, ("right",), Readiness.GOOD_WITH_TIPS),
        ("heard", 3, ("right", "finish"), Readiness.UNDECIDED),
        ("heard", 10, ("die:0", "right"), Readiness.NOT_READY),
    ],
)
def test_it_says_whether_the_rig_is_good_to_go(host, sound, rolls, last_taps, verdict):
    host.begin("corner:0", "corner:1", "corner:2", "corner:3", sound)
    for taps in [("right",)] * (rolls - 1) + [last_taps]:
        host.throw()
        host.tap(*taps)
    assert (host.view.verdict, host.view.is_good_to_go) == (
        verdict.value,
        verdict is Readiness.GOOD_WITH_TIPS,
    )


def test_a_kit_of_six_is_checked_with_six(host):
    host.config.keep_kit(Kit(size=6))
    host.begin()
    assert messages.DiceInPlay(6) in host.told and "all 6 dice" in host.view.words
    host.throw((*PLAIN, Die(600, 99, 40, 6, 1)))
    assert host.view.words.startswith("Are these your dice?")
    host.tap("right")
    host.throw(PLAIN)
    assert "only 5 of the 6" in host.view.words
    host.tap("die:5", "right", "finish")
    assert (host.view.figures[0].value, host.view.figures[0].note) == ("1 of 2", "1 missed")


def test_back_reopens_the_last_throw(host):
    host.begin()
    host.throw()
    host.tap("die:0", "right")
    host.check.handle(host.view.back)
    host.tap(*["die:0"] * 5, "right", "finish")
    assert host.view.figures[0].value == "1 of 1"


@pytest.mark.parametrize(
    ("throw", "words"),
    [
        ({"flaws": [Flaw.BURNT]}, "Glare: 2 of 3 rolls. The picture is burnt out. Shade the basket"),
        ({"dice": doubted(Doubt.STACKED)}, "Leaning dice: 2 of 3 rolls. Use a wider basket"),
        ({"dice": doubted(Doubt.UNKNOWN)}, "An unknown face: 2 of 3"),
        ({"delay_s": 2}, "Slow to read"),
    ],
)
def test_advice_is_about_what_was_seen_more_than_once(host, throw, words):
    host.begin()
    for each in (throw, throw, {"flaws": [Flaw.DARK]}):
        host.throw(**each)
        host.tap("right")
    host.tap("finish")
    (advice,) = host.advice
    assert advice.startswith(words)


def test_touch_sound_heat_and_power(host, tmp_path, monkeypatch):
    heat(tmp_path, 83)
    monkeypatch.setattr(health, "throttled", lambda: 0x10000)
    host.begin("corner:1", "corner:1", "dead", "corner:3", "play", "silent", "finish")
    expected = ("too weak", "too hot", "wrong place", "does not feel", "No sound")
    assert all(words in advice for words, advice in zip(expected, host.advice, strict=True))
    assert len(host.sounds) == 2


def test_it_waits_for_an_empty_view_and_outlives_the_camera(host):
    host.see(Status.SETTLED, *PLAIN)
    host.begin()
    assert "take all the dice out" in host.view.words
    host.see(Status.EMPTY)
    assert host.check.step is LawnCheckStep.THROW
    host.hear(messages.CameraFault("The camera has frozen."))
    assert host.view.words == "The camera has frozen."
    host.tap("finish")
    assert host.advice == ["The camera failed. The camera has frozen."]


def test_with_no_camera_it_checks_the_rest(host):
    host.controller = Controller(Store(None))
    host.begin()
    assert host.advice == ["There is no camera. Rolls are entered by touch."]
    assert host.view.others[0].action is None


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_game_in_play_is_untouched(host, is_paused):
    host.throw()
    host.controller.send(commands.Pause(is_paused))
    before, latest = host.state.history, host.state.following.latest
    assert before.game.turn.roll
    host.begin()
    host.hear(replace(latest, basket=dict(list(latest.basket.items())[:2]), landed=frozenset()))
    for _ in range(3):
        host.throw()
        host.tap("right")
    host.check.close()
    assert host.state.history == before and not host.state.is_asking
    assert host.state.is_paused == is_paused
    assert host.told[-2:] == [messages.Sampling(False), messages.DiceInPlay(5)]


def test_the_computer_waits_for_it(host):
    for command in (
        commands.Abandon(),
        commands.PutAway(),
        commands.Start((party_handlers.computer(Level.EASY), "Cy")),
    ):
        host.controller.send(command)
    computer = ComputerPlayer(host.controller, lambda game: None, pause_s=0)
    host.begin()
    computer.poll(0)
    assert not host.state.game.turn.rolls
    host.check.close()
    computer.poll(1)
    assert host.state.game.turn.rolls


def test_no_stick_and_a_stick_that_refuses(host, tmp_path, monkeypatch, until):
    host.begin()
    host.throw()
    host.tap("right", "finish")
    with pytest.raises(RuleError, match="Plug in a USB stick"):
        host.tap("save")
    (tmp_path / "media/FULL").mkdir(parents=True)
    monkeypatch.setattr(type(tmp_path), "write_bytes", lambda *_: open("/dev/full", "wb", 0).write(b"x"))  # noqa: SIM115
    host.tap("save")
    until(lambda: not host.check.is_saving)
    assert "FULL: cannot be written: no space left" in host.view.words and host.view.others[0].action
    assert not list((tmp_path / "media/FULL").iterdir())


@pytest.mark.parametrize("is_recording", [False, True])
def test_a_stick_that_is_being_recorded_on_may_not_be_pulled(host, tmp_path, is_recording):
    host.config.change("record", is_recording)
    host.begin()
    host.tap("finish")
    host.check.saved = tmp_path
    assert ("You can pull the stick out" in host.view.words) != is_recording


def test_a_camera_that_is_not_set_up_is_told_of_first_and_last(host):
    host.config.options = replace(host.config.options, source="pi")
    host.begin()
    assert "no pictures are saved" in host.view.words and "set-up" in actions_in(host.view)
    host.throw(picture=None)
    host.tap("right", "finish")
    actions = actions_in(host.view)
    assert "no pictures are saved" in host.advice[0] and not host.check.files
    assert actions.keys() == {"set-up", "done"}
    assert actions["set-up"][0] is Go.BACK and isinstance(actions["set-up"][1].page, CameraSetupPage)


def test_the_files_have_no_names_and_nothing_far_from_the_area(host):
    blots = np.random.default_rng(0).integers(0, 255, (20, 40, 3), np.uint8)
    view = cv2.resize(blots, (800, 400), interpolation=cv2.INTER_CUBIC)
    calibration = mark(view, ((100, 150), (200, 150), (200, 250), (100, 250)))
    host.begin()
    host.hear(Sampler(FrameProcessor(view, calibration, None), view, is_live=True).missed())
    host.tap("leaning", "finish")
    files = host.check.files
    assert files.keys() == {"empty.jpg", "throw-01.jpg", "calibration.json", "labels.jsonl", "report.txt"}
    assert not any(
        name in files[file] for file in ("labels.jsonl", "report.txt") for name in (b"Ana", b"Ben")
    )
    pictures = [cv2.imdecode(np.frombuffer(files[name], np.uint8), 1) for name in files if ".jpg" in name]
    pictures.append(area_of(Calibration.model_validate_json(files["calibration.json"])).empty.picture)
    for picture in pictures:
        far, near = np.hsplit(picture, 2)[::-1]
        assert far.std(axis=(0, 1)).max() < 1 < near.std(axis=(0, 1)).min()


def watched(processor, frames):
    """The camera's news, as if each frame were watched the moment that it was taken."""
    sampler = Sampler(processor, is_live=True)
    for frame in frames:
        rest = processor.watch(frame)
        if checked := sampler.see(frame, frame.at_s, rest):
            yield rest, checked


@pytest.mark.slow
@pytest.mark.parametrize("place", [Backyard, OpenLawn])
def test_real_throws_are_timed_and_saved_as_a_folder_that_evaluate_reads(
    host, tmp_path, yardzee, until, place
):
    yard = place(6)
    empty = yard.last_picture()
    calibration = calibrate(empty) if place is Backyard else mark(empty, yard.outline, yard.rig.view.die_px)
    yard.wait()
    yard.throw(1, 2, 4, 4, 6)
    yard.wait()
    frames = list(yard.queued_frames())
    last = cv2.blur(frames[-1].picture, (5, 5))
    stopped_s = next(f.at_s for f in frames if cv2.absdiff(cv2.blur(f.picture, (5, 5)), last).max() < 25)
    host.begin()
    for rest, checked in watched(FrameProcessor(empty, calibration, None), frames):
        host.now_s = rest.at_s + 0.3
        host.hear(rest, checked)
    assert host.check.throw.delay_s == pytest.approx(host.now_s - stopped_s, abs=0.11)
    host.tap("right", "finish")
    assert host.view.verdict == Readiness.UNDECIDED.value
    (tmp_path / "media/STICK/yardzee-check-1").mkdir(parents=True)
    host.tap("save")
    until(lambda: not host.check.is_saving)
    folder = tmp_path / "media/STICK/yardzee-check-2"
    assert folder.name in host.view.words and "1 of 1" in (folder / "report.txt").read_text()
    label = json.loads((folder / "labels.jsonl").read_text())
    assert (label["values"], label["empty"]) == ([1, 2, 4, 4, 6], "empty.jpg")
    assert yardzee.json("evaluate", folder / "labels.jsonl", "--json")[-1]["right"] == 1
    (read,) = yardzee.json(
        "read", folder / "throw-01.jpg", "--calibration", folder / "calibration.json", "--json"
    )
    assert read["values"] == label["values"]
    zipped = ZipFile(io.BytesIO(as_zip(host.check.files)))
    on_the_stick = {f"yardzee-check/{file.name}": file.read_bytes() for file in folder.iterdir()}
    assert {name: zipped.read(name) for name in zipped.namelist()} == on_the_stick


@pytest.mark.parametrize(
    ("spoil", "flaw"),
    [
        (lambda picture: picture // 5, Flaw.DARK),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3), Flaw.BLURRED),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=2.2), Flaw.BURNT),
        (
            lambda picture: cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
            Flaw.SMALL_DICE,
        ),
    ],
    ids=["dark", "blur", "glare", "small"],
)
def test_the_flaws_are_those_of_the_picture(photos, spoil, flaw):
    empty, throw = (load_picture(photos / name) for name in ("empty.png", "throw.png"))
    frames = [Frame(spoil(empty), n / 10) for n in range(4)] + [
        Frame(spoil(throw), n / 10, n == 4) for n in range(4, 12)
    ]
    *_, (_, checked) = watched(FrameProcessor(frames[0].picture, calibrate(empty), None), frames)
    assert flaw in checked.flaws
    assert cv2.imdecode(np.frombuffer(checked.sample.picture, np.uint8), 1).shape == frames[0].picture.shape
