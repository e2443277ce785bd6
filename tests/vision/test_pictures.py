import os
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image
from pillow_heif import from_pillow

from vision import InputError, load_picture, pictures, read_dice


def turned_by_exif(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.transpose(Image.Transpose.ROTATE_90).save(path, "JPEG", exif=exif, quality=95)


def as_heic(image, path, orientation=1):
    exif = Image.Exif()
    exif[0x0112] = orientation
    from_pillow(image).save(path, exif=exif.tobytes(), quality=80, enc_params={"preset": "ultrafast"})


def deep(colour):
    def save(image, path):
        pixels = cv2.cvtColor(np.asarray(image), colour).astype(np.uint16) * 257
        path.write_bytes(cv2.imencode(".png", pixels)[1].tobytes())

    return save


SAVERS = {
    "exif rotation": turned_by_exif,
    "heic": as_heic,
    "heic held upright": lambda image, path: as_heic(image.transpose(Image.Transpose.ROTATE_90), path, 6),
    "progressive": lambda image, path: image.save(path, "JPEG", progressive=True),
    "cmyk": lambda image, path: image.convert("CMYK").save(path, "JPEG"),
    "alpha": lambda image, path: image.convert("RGBA").save(path, "PNG"),
    "palette": lambda image, path: image.quantize().save(path, "PNG"),
    "grey": lambda image, path: image.convert("L").save(path, "JPEG"),
    "webp": lambda image, path: image.save(path, "WEBP"),
    "16 bits": deep(cv2.COLOR_RGB2BGR),
    "16 bits of grey": deep(cv2.COLOR_RGB2GRAY),
    "48 megapixels": lambda image, path: image.resize((8320, 5824), Image.Resampling.BILINEAR).save(
        path, "JPEG"
    ),
}


@pytest.mark.parametrize("kind", SAVERS)
def test_photos_read_as_the_clean_one_does(photos, tmp_path, kind):
    path = tmp_path / os.fsdecode(b"-t\xc3\xa4rning \xff %d (1).jpg")
    SAVERS[kind](Image.open(photos / "throw.png"), path)
    picture = load_picture(path)
    clean, reading = read_dice(load_picture(photos / "throw.png")), read_dice(picture)
    assert (reading.values, reading.sure) == ([2, 3, 3, 5, 6], True)
    assert [die.x * 640 / picture.shape[1] for die in reading.dice] == pytest.approx(
        [die.x for die in clean.dice], abs=3
    )


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_cut_off_file_is_refused(photos, tmp_path, kind):
    Image.open(photos / "throw.png").save(tmp_path / "p", kind)
    (tmp_path / "p").write_bytes((tmp_path / "p").read_bytes()[:9000])
    with pytest.raises(InputError, match="cut off"):
        load_picture(tmp_path / "p")


def test_a_heic_that_is_cut_off_or_too_large_is_refused(photos, tmp_path, monkeypatch):
    as_heic(Image.open(photos / "throw.png"), tmp_path / "p")
    (tmp_path / "cut").write_bytes((tmp_path / "p").read_bytes()[:9000])
    with pytest.raises(InputError, match="cut off"):
        load_picture(tmp_path / "cut")
    monkeypatch.setattr(pictures, "MAX_MEGAPIXELS", 0.1)
    with pytest.raises(InputError, match="megapixels"):
        load_picture(tmp_path / "cut")  # so its size was judged before it was decoded


def test_the_heic_library_is_loaded_only_for_a_heic(photos, tmp_path):
    as_heic(Image.new("RGB", (32, 32)), tmp_path / "p")
    code = """import sys, vision
for file in sys.argv[1:]:
    vision.load_picture(file)
    print("pillow_heif" in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", code, photos / "throw.png", tmp_path / "p"])
    assert printed.split() == [b"False", b"True"]


def claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"<html>", "not a picture"),
        (b"\0\0\0\x18ftypheic", "damaged"),
        (claiming(12_000, 12_000), "120 megapixels"),
        (claiming(90_000, 90_000), "120 megapixels"),
        (claiming(1, 1), "too small"),
    ],
)
def test_refusals_name_the_cause(tmp_path, content, words):
    (tmp_path / "p.jpg").write_bytes(content)
    with pytest.raises(InputError, match=f"p.jpg.*{words}"):
        load_picture(tmp_path / "p.jpg")
