"""The cameras, against fakes that behave as strictly as the real libraries."""

import sys
from dataclasses import replace
from itertools import count, islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.area import Area
from vision.errors import CameraError
from vision.reading import Die
from vision.sources import open_source, usb
from vision.sources.pi import PiOptions

ALWAYS = {
    "AeEnable",
    "AeExposureMode",
    "ExposureTime",
    "AnalogueGain",
    "ExposureValue",
    "FrameDurationLimits",
    "NoiseReductionMode",
    "AeFlickerMode",
    "AeFlickerPeriod",
}
MODES = {  # each mode's size, and how much of the sensor it sees
    "imx219": {
        (640, 480): (1280, 960),
        (1640, 1232): (3280, 2464),
        (1920, 1080): (1920, 1080),
        (3280, 2464): (3280, 2464),
    },
    "imx708": {(1536, 864): (3072, 1728), (2304, 1296): (4608, 2592), (4608, 2592): (4608, 2592)},
    "imx477": {
        (1332, 990): (2664, 1980),
        (2028, 1080): (4056, 2160),
        (2028, 1520): (4056, 3040),
        (4056, 3040): (4056, 3040),
    },
    "imx296": {(1456, 1088): (1456, 1088)},
}


class Hang(BaseException):
    """The real call would never return."""


class FakePicamera2:
    model, attached, busy, chosen_format, last = "imx708", True, False, None, None

    @classmethod
    def global_camera_info(cls):
        return [{"Model": "webcam", "Id": "/base/axi/usb@200000-1"}] + [
            {"Model": cls.model, "Id": "/base/i2c@88000"}
        ] * cls.attached

    def __init__(self, number=0):
        assert self.global_camera_info()[number]["Model"] == self.model
        if self.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.") from RuntimeError(
                "Device or resource busy"
            )
        self.camera_controls = dict.fromkeys(
            ALWAYS | ({"AfMode", "LensPosition"} if self.model == "imx708" else set())
        )
        self.config, self.controls = None, {}
        self.running = self.loose = self.dead_job = self.closed = False
        self.lent = self.focus_cycles = 0
        self.scene = None  # the light from each pixel, if it is not all red
        self.stops_in_flight = [0.0] * 4  # a change of exposure shows only some frames later
        self.needed_s = 0.01  # the exposure that the light calls for
        FakePicamera2.last = self

    @property
    def sensor_modes(self):
        self.config = None  # reading them reconfigures the camera
        return [
            {"size": size, "bit_depth": 10, "crop_limits": (0, 0, *seen)}
            for size, seen in MODES[self.model].items()
        ]

    def create_video_configuration(self, main, sensor=None, buffer_count=6):
        return {"main": {"format": "XBGR8888"} | main, "sensor": sensor or {}}

    def configure(self, config):
        self.controls, self.config = {"FrameDurationLimits": (33333, 33333)}, config
        wanted = config["main"]["size"][0]
        self.mode = config["sensor"].get("output_size") or min(
            size for size in MODES[self.model] if size[0] >= wanted
        )
        if self.chosen_format:  # libcamera changes things without a word
            config["main"] = {"format": self.chosen_format, "size": (1200, 720)}

    def camera_configuration(self):
        return self.config

    def set_controls(self, controls):
        if unknown := controls.keys() - self.camera_controls.keys():
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        assert abs(controls.get("ExposureValue", 0)) <= 8
        self.controls |= controls

    @property
    def exposure_s(self):
        """The Pi 4's tuning files give each mode a shortest and a longest exposure, in microseconds."""
        by_mode = {0: (100, 66_666), 1: (100, 33_333), 2: (1000, 120_000)}
        shortest, longest = by_mode[self.controls.get("AeExposureMode", 0)]
        longest = min(longest, self.controls["FrameDurationLimits"][1])
        return min(max(self.needed_s * 1e6, shortest), longest) / 1e6

    def start(self):
        assert self.config, "not configured"
        self.running = True

    def autofocus_cycle(self, wait=None):
        self._wait(wait)
        self.set_controls({"AfMode": 1})
        self.focus_cycles += 1
        return True

    def _wait(self, wait):
        assert self.running and wait != 0
        if self.loose or self.lent >= 3:
            if wait in (None, True):
                raise Hang
            self.dead_job = True
            raise TimeoutError

    def capture_request(self, wait=None):
        self._wait(wait)
        self.lent += 1
        self.stops_in_flight = [*self.stops_in_flight[1:], self.controls.get("ExposureValue", 0)]
        metadata = {
            "SensorTimestamp": 7_000_000_000,
            "LensPosition": 0.8,
            "ExposureTime": round(self.exposure_s * 1e6),
        }
        return SimpleNamespace(
            make_array=self._red if self.scene is None else self._exposed,
            get_metadata=lambda: metadata,
            release=lambda: setattr(self, "lent", self.lent - 1),
        )

    def _exposed(self, stream):
        """Automatic exposure brings the whole view's mean to a sixth of white, and knows nothing of dice."""
        light = self.scene / self.scene.mean() * 0.16 * 2 ** self.stops_in_flight[0]
        return cv2.cvtColor((255 * light.clip(0, 1) ** (1 / 2.2)).astype(np.uint8), cv2.COLOR_GRAY2BGR)

    def _red(self, stream):
        kind, (width, height) = self.config[stream]["format"], self.config[stream]["size"]
        if kind == "YUV420":  # these keep their padding
            padded = np.full((height, -(-width // 128) * 128, 3), (0, 0, 255), np.uint8)
            padded[:, width:] = 0
            return cv2.cvtColor(padded, cv2.COLOR_BGR2YUV_I420)
        pixel = {"RGB888": (0, 0, 255), "BGR888": (255, 0, 0), "XBGR8888": (255, 0, 0, 255)}[kind]
        return np.full((height, width, len(pixel)), pixel, np.uint8)

    def cancel_all_and_flush(self):
        self.dead_job = False

    def stop(self):
        if self.dead_job:
            raise Hang
        self.running = False

    def close(self):
        self.stop()
        self.closed = True


@pytest.fixture
def fake(monkeypatch):
    class Camera(FakePicamera2):
        pass

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Camera))
    return Camera


@pytest.mark.parametrize(
    ("model", "mode"),
    [("imx219", (1640, 1232)), ("imx708", (2304, 1296)), ("imx477", (2028, 1520)), ("imx296", (1456, 1088))],
)
def test_the_full_view_in_the_sensors_own_shape(fake, model, mode):
    fake.model = model
    with open_source("auto") as camera:
        frames = camera.frames()
        height, width, _ = [next(frames) for _ in range(9)][-1].picture.shape
    assert (fake.last.mode, fake.last.lent, fake.last.closed) == (mode, 0, True)
    assert width / height == pytest.approx(mode[0] / mode[1], rel=0.01)


@pytest.mark.parametrize("kind", [None, "BGR888", "XBGR8888", "YUV420"])
def test_red_is_red_with_no_padding(fake, kind):
    fake.chosen_format = kind
    frame = next(open_source("pi").frames())
    assert frame.picture.shape == (720, 1200 if kind else 1280, 3)
    assert np.abs(frame.picture.astype(int) - (0, 0, 255)).max() <= 3
    assert frame.at_s == 7  # when it was exposed, not when it was fetched


def test_focus_is_found_once_and_held(fake):
    camera = open_source("pi", PiOptions(mains_hz=60))
    controls = fake.last.controls
    assert (fake.last.focus_cycles, controls["AfMode"], controls["LensPosition"]) == (1, 0, 0.8)
    assert (controls["AeEnable"], controls["AeFlickerPeriod"], controls["NoiseReductionMode"]) == (
        True,
        8333,
        0,
    )
    assert controls["FrameDurationLimits"][1] > 100_000 and controls["ExposureValue"] < 0
    assert (camera.focus(), fake.last.focus_cycles) == (0.8, 2)
    open_source("pi", PiOptions(lens_position=1.3))
    assert (fake.last.focus_cycles, fake.last.controls["LensPosition"]) == (0, 1.3)


def _exposures(fake, *spells):
    """The exposure at the end of each spell of light, given as (seconds needed, frames)."""
    frames, exposures = open_source("pi").frames(), []
    for fake.last.needed_s, length in spells:
        for _ in range(length):
            next(frames)
        exposures.append(fake.last.exposure_s)
    return exposures


def test_the_exposure_follows_the_light_from_sun_to_night_and_back(fake):
    sun, night = (0.0001, 2), (0.5, 40)
    assert _exposures(fake, sun, night, sun) == pytest.approx([0.0001, 0.12, 0.0001])


def test_a_passing_shadow_does_not_bring_long_exposures(fake):
    shadow, sun = (0.5, 20), (0.0001, 1)
    assert _exposures(fake, shadow, sun, shadow) == pytest.approx([0.066666, 0.0001, 0.066666])


def test_long_exposures_stay_on_while_a_lamp_comes_and_goes(fake):
    assert _exposures(fake, (0.5, 40), (0.03, 40), (0.5, 1)) == pytest.approx([0.12, 0.03, 0.12])


AREA = Area(((10, 10), (150, 10), (150, 110), (10, 110)), die_px=12)
DICE = [Die(30 + 25 * n, 60, 12, 1, 0.99) for n in range(2)]


def _metered(fake, *spells):
    """The two dice's brightness after each spell, given as how much lighter than the grass they are."""
    camera, levels, clock = open_source("pi"), [], count(0, 1 / 15)
    for spell in spells:
        fake.last.scene = np.ones((120, 160))
        for die, times in zip(DICE, spell, strict=True):
            fake.last.scene[54:66, die.x - 6 : die.x + 6] = times
        for frame in islice(camera.frames(), 75):
            found = [die for die, times in zip(DICE, spell, strict=True) if 1 < times < 25]
            camera.meter(replace(frame, at_s=next(clock)), found, AREA)
        levels.append([int(frame.picture[60, die.x, 0]) for die in DICE])
    return levels, fake.last.controls["ExposureValue"]


@pytest.mark.parametrize("times", [3, 8, 20, 40], ids=["dull", "pale", "sunlit", "too white to be found"])
def test_the_exposure_is_metered_on_the_dice(fake, times):
    (first, later), _ = _metered(fake, (times, times), (times, times))
    assert 160 <= first[0] < 250 and later == first


def test_the_exposure_is_kept_for_the_next_throw(fake):
    assert _metered(fake, (20, 20), (1, 1))[1] == _metered(fake, (20, 20))[1] < -1.5


def test_a_die_in_the_shade_is_not_lost_for_one_in_the_sun(fake):
    ([_, shaded],), _ = _metered(fake, (24, 1.2))
    assert shaded >= 69


def test_a_loose_ribbon_times_out_and_lets_go(fake):
    frames = open_source("pi").frames()
    fake.last.loose = True
    with pytest.raises(CameraError, match="frozen"):
        next(frames)
    assert fake.last.closed


@pytest.mark.parametrize(
    ("fault", "words"), [({"attached": False}, "No camera was found"), ({"busy": True}, "busy")]
)
def test_absent_and_busy(fake, fault, words):
    for name, value in fault.items():
        setattr(fake, name, value)
    with pytest.raises(CameraError, match=words):
        open_source("pi")


@pytest.mark.parametrize(
    ("pictures", "words"), [([], "busy"), ([50, 51], "unplugged"), ([50] * 99, "frozen")]
)
def test_usb_faults(monkeypatch, tmp_path, pictures, words):
    left, clock = list(pictures), iter(range(999))
    capture = SimpleNamespace(
        set=lambda *_: True,
        isOpened=lambda: True,
        release=lambda: None,
        read=lambda: (True, np.full((9, 9, 3), left.pop(), np.uint8)) if left else (False, None),
    )
    (tmp_path / "video2").touch()
    (tmp_path / "v4l/by-id").mkdir(parents=True)
    (tmp_path / "v4l/by-id/usb-Cam-video-index0").symlink_to("../../video2")
    monkeypatch.setattr(usb, "DEVICES", tmp_path)
    monkeypatch.setattr(usb.cv2, "VideoCapture", lambda *_: capture)
    monkeypatch.setattr(usb, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    with pytest.raises(CameraError, match=f"USB camera 2.*{words}"):
        list(open_source("auto").frames())
    assert bool(left) == (words == "frozen")
