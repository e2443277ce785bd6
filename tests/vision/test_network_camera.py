"""Network cameras, against servers on this machine."""

import traceback
from itertools import count, islice, repeat

import numpy as np
import pytest

from calibration.setup import calibrate
from kiosk.camera.client import CameraClient
from kiosk.camera.messages import CameraConfig, CameraFault
from tests.support.camera_servers import CameraServer
from vision.errors import CameraError, InputError
from vision.events import Rest
from vision.simulation.backyard import Backyard
from vision.source_names import shown
from vision.sources import base, network, open_source

both = pytest.mark.parametrize("scheme", ["http", "rtsp"])


def reds():
    return (np.full((96, 128, 3), (0, 0, 150 + 4 * (n % 20)), np.uint8) for n in count())


def fault_of(address, kind=CameraError):
    with pytest.raises(InputError) as caught, open_source(address) as camera:
        list(camera.frames())
    assert caught.type is kind
    assert "sesame" not in "".join(traceback.format_exception(caught.value, limit=0))
    return str(caught.value)


@both
def test_frames_come_live_and_in_colour(scheme):
    server = CameraServer(scheme, reds, login="ana:open/sesame")
    with server, open_source(server.address("ana:open%2Fsesame")) as camera:
        frames = list(islice(camera.frames(), 4))
    blue, green, red = frames[-1].picture[40, 60]
    assert camera.is_live and frames[-1].picture.shape == (96, 128, 3)
    assert max(blue, green) < 10 and red > 140
    assert frames[0].at_s < frames[1].at_s < frames[3].at_s


@both
@pytest.mark.parametrize("stalls", [False, True], ids=["hangs up", "falls silent"])
@pytest.mark.slow
def test_a_stream_that_stops_is_a_fault(monkeypatch, scheme, stalls):
    monkeypatch.setattr(network, "TIMEOUT_S", 1.0)
    with CameraServer(scheme, lambda: islice(reds(), 10), stalls=stalls, fps=50) as server:
        assert "stopped sending" in fault_of(server.address())


def test_a_picture_that_never_changes_is_a_fault(monkeypatch):
    monkeypatch.setattr(base, "FROZEN_S", 0.2)
    with CameraServer("http", lambda: repeat(next(reds()))) as server:
        assert "frozen" in fault_of(server.address())


@both
@pytest.mark.parametrize(
    ("login", "path", "words"),
    [("ana:sesame", "/video", "password"), ("ana:right", "/other?pwd=sesame", "no stream at this path")],
)
def test_a_refusal_names_its_cause_and_not_the_password(scheme, login, path, words, capfd, caplog):
    with CameraServer(scheme, reds, login="ana:right") as server:
        fault = fault_of(server.address(login, path))
    assert words in fault and f"{scheme}://127.0.0.1:" in fault
    assert (capfd.readouterr().err, caplog.text) == ("", "")


@pytest.mark.parametrize("path", ["/", "/shot.jpg"])
def test_a_page_or_a_photo_is_no_camera(path):
    with CameraServer("http", reds) as server:
        assert "no live video" in fault_of(server.address(path=path))


@both
def test_a_camera_that_is_off_or_never_answers(monkeypatch, scheme):
    monkeypatch.setattr(network, "TIMEOUT_S", 0.2)
    server = CameraServer(scheme, reds)  # it listens, but is never started
    assert "does not answer" in fault_of(server.address("ana:sesame"))
    server.server_close()
    assert "refuses the connection" in fault_of(server.address("ana:sesame"))


@pytest.mark.parametrize(
    "address",
    [
        "rtps://ana:sesame@127.0.0.1/",
        "http://ana:open/sesame@127.0.0.1/",
        "http://127.0.0.1:port/",
        "rtsp://",
    ],
)
def test_an_address_that_can_never_work_is_not_retried(address):
    fault_of(address, InputError)


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://ana:se@same@camera:554/live",
        "rtsp://camera:554/user=ana&password=sesame",
        "rtsp://camera:554?token=sesame",
        "rtsp://camera:554/live?password=open@sesame",
    ],
)
def test_no_part_of_a_password_is_shown(address):
    assert "same" not in shown(address) and shown(address).startswith("rtsp://")


@pytest.mark.slow
def test_the_commands_keep_the_password_to_themselves(yardzee, tmp_path):
    with CameraServer("http", reds, login="ana:sesame", fps=30) as server:
        address = server.address("ana:sesame")
        faults = [
            yardzee.refusal("calibrate", "--source", address, "--out", tmp_path / "c.json"),
            yardzee.refusal("replay", address),
            yardzee.refusal("read", address),
        ]
    assert "no basket" in faults[0] and "is a camera" in faults[1] and "sesame" not in "".join(faults)


@pytest.mark.slow
@both
def test_the_kiosk_reads_a_throw_and_connects_again_after_a_break(scheme, until):
    yard = Backyard(1)
    yard.wait(2)
    yard.throw(2, 3, 3, 5, 6)
    yard.wait(2)
    pictures, heard = [frame.picture for frame in yard.queued_frames()], []
    yard.pick_up()
    yard.throw(1, 1, 4, 4, 6)
    yard.wait(2)
    streams = iter([pictures, pictures[-10:] + [frame.picture for frame in yard.queued_frames()]])
    with CameraServer(scheme, lambda: next(streams, []), fps=10) as server:
        link = CameraClient(CameraConfig(server.address(), calibrate(pictures[0])))

        def news():
            heard.extend(
                m for m in link.poll() if isinstance(m, CameraFault) or (isinstance(m, Rest) and m.landed)
            )
            return heard[2:]

        try:
            until(news)
        finally:
            link.stop()
    before, fault, after = heard[:3]
    throws = [sorted(die.value for die in rest.basket.values()) for rest in (before, after)]
    assert throws == [[2, 3, 3, 5, 6], [1, 1, 4, 4, 6]]
    assert "stopped sending" in fault.message and not fault.lasting


@pytest.mark.parametrize(
    "name", ["192.168.1.20:8080?pwd=secret", "http:/me:secret@phone/video", "phone.local/video", "phone:4747"]
)
def test_an_address_with_no_beginning_is_told_from_a_missing_file(name):
    with pytest.raises(
        InputError, match=r"^no such file or directory; a camera's address must begin with http://"
    ):
        open_source(name)
    with pytest.raises(InputError, match=r"^party\.2027\.mp4: no such file"):
        open_source("party.2027.mp4")
