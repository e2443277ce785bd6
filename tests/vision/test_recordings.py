import re
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image
from pillow_heif import from_pillow

from vision import InputError
from vision.sources import open_source

VIDEOS = Path(__file__).parent / "videos"  # made by make.sh there
FRAMES = {
    "long_sound.mp4": 40,
    "long_sound.mkv": 40,
    "long_sound.avi": 40,
    "live.webm": 40,
    "piped.avi": 40,
    "fragments.mp4": 40,
    "late_start.mkv": 40,
    "turned.mov": 40,
    "trimmed.mp4": 15,
    "trimmed_twice.mov": 12,
    "uneven.mp4": 13,
    "uneven_trimmed.mp4": 5,
}


def frames_of(path):
    with open_source(str(path)) as source:
        return list(source.frames())


@pytest.mark.parametrize("name", FRAMES)
def test_a_good_video_plays_to_its_end(name):
    assert len(frames_of(VIDEOS / name)) == FRAMES[name]


@pytest.mark.parametrize("name", ["trimmed.mp4", "long_sound.mkv", "long_sound.avi"])
@pytest.mark.parametrize("trailer", [bytes(100), b"a phone's own notes"], ids=["padding", "notes"])
def test_what_follows_a_whole_video_is_no_damage(tmp_path, name, trailer):
    (tmp_path / name).write_bytes((VIDEOS / name).read_bytes() + trailer)
    assert len(frames_of(tmp_path / name)) == FRAMES[name]


@pytest.mark.parametrize("share", [0.5, 0.8, 0.86, 0.95])
@pytest.mark.parametrize("name", FRAMES)
def test_a_video_that_has_lost_pictures_to_a_cut_is_called_so(tmp_path, name, share):
    whole = (VIDEOS / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: int(len(whole) * share)])
    try:
        assert len(frames_of(tmp_path / name)) == FRAMES[name]  # only sound was lost
    except InputError as error:
        assert "cut off" in str(error)


@pytest.mark.parametrize(
    ("name", "share"),
    [
        ("long_sound.mp4", 0.88),
        ("trimmed.mp4", 0.9),
        ("fragments.mp4", 0.4),
        ("long_sound.mkv", 0.8),
        ("long_sound.avi", 0.5),
    ],
)
def test_a_copy_that_stopped_and_left_zeros_is_called_damaged(tmp_path, name, share):
    whole = (VIDEOS / name).read_bytes()
    (tmp_path / name).write_bytes(whole[: int(len(whole) * share)].ljust(len(whole), b"\0"))
    with pytest.raises(InputError, match="damaged after"):
        frames_of(tmp_path / name)


def test_a_frame_that_stops_the_decoder_is_not_taken_for_the_end(tmp_path):
    path = tmp_path / "v.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for shade in range(20):
        writer.write(np.full((48, 64, 3), shade, np.uint8))
    writer.release()
    content = bytearray(path.read_bytes())
    start = [found.start() for found in re.finditer(b"\xff\xd8", content)][10]
    end = content.index(b"\xff\xd9", start)
    content[start:end] = bytes(end - start)
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"damaged after 0\.9 s"):
        frames_of(path)


def test_a_name_that_is_not_text_or_that_looks_like_an_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("caf\udce9.mp4", "tcp:throws.mp4"):
        shutil.copy(VIDEOS / "trimmed.mp4", name)
        assert len(frames_of(name)) == FRAMES["trimmed.mp4"]


def test_a_phone_s_video_is_turned_upright():
    turned, plain = (frames_of(VIDEOS / name)[0].picture for name in ("turned.mov", "long_sound.mp4"))
    assert np.array_equal(turned, np.rot90(plain))


def test_uneven_frames_keep_their_times():
    times = [frame.at_s for frame in frames_of(VIDEOS / "uneven.mp4")]
    assert times[-4:] == pytest.approx([1.8, 2, 4, 6])


def test_a_folder_gives_every_picture_and_names_what_it_passes_over(tmp_path, caplog):
    from_pillow(Image.new("RGB", (32, 32))).save(tmp_path / "1.HEIC")
    Image.new("RGB", (33, 32)).save(tmp_path / "2", "JPEG")
    Image.new("RGB", (34, 32)).save(tmp_path / "3.jpg_large", "JPEG")
    shutil.copy(VIDEOS / "turned.mov", tmp_path / "4.MOV")
    for name in ("5.cr3", "6.jxl", "1.AAE", "Thumbs.db", ".DS_Store", "labels.jsonl"):
        (tmp_path / name).write_text("something else")
    assert [frame.picture.shape[1] for frame in frames_of(tmp_path) if frame.cut] == [32, 33, 34]
    assert caplog.messages == ["passed over, as not photos that can be read: '4.MOV', '5.cr3', '6.jxl'"]


def test_a_folder_names_each_picture_that_it_cannot_read(tmp_path):
    (tmp_path / "0.cr3").write_text("raw")
    with pytest.raises(InputError, match=r"no photos.*0\.cr3"):
        frames_of(tmp_path)
    for name in ("1.heic", "2.jpg"):
        (tmp_path / name).touch()
    with pytest.raises(InputError, match=r"1\.heic: the file is empty.*2\.jpg: the file is empty"):
        frames_of(tmp_path)
