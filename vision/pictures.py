"""Opens photos as phones and cameras save them."""

import os
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Picture
from vision.errors import InputError, why
from vision.source_names import is_address, shown

MAX_MEGAPIXELS = 120
SMALLEST_SIDE = 16
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", ".avif"}
    | {".heic", ".heif", ".hif"}
)
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF", "PPM")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_HEAD_BYTES = 16
_JPEG_END = b"\xff\xd9"


def _formats_for(head: bytes) -> list[str]:
    """The formats to try on a file that starts so."""
    Image.init()
    if head[4:8] == b"ftyp" and head[8:12] in _HEIF_BRANDS:
        from pillow_heif import register_heif_opener  # its codecs are large, and a kiosk never needs them

        register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return [name for name in _FORMATS if name in Image.OPEN]


def looks_like_picture(path: Path) -> bool:
    """Whether the file's name or its first bytes say that it is a picture. It may still be damaged."""
    if path.suffix.lower() in SUFFIXES:
        return True
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        head = stream.read(_HEAD_BYTES)
    tests = (Image.OPEN[name][1] for name in _formats_for(head))
    return any(accepts and accepts(head) for accepts in tests)


def load_picture(path: str | os.PathLike[str]) -> Picture:
    """Return the picture upright, as 8-bit blue-green-red. Raise InputError if it is unusable."""
    if is_address(str(path)):
        raise InputError(f"{shown(str(path))}: not a picture but a camera's address")
    file = Path(path)
    try:
        if not file.is_file():
            file.stat()
            raise InputError(f"{file}: not a picture but a {'folder' if file.is_dir() else 'device'}")
        with file.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
    except OSError as error:
        raise InputError(f"{file}: {why(error)}") from error
    if not head:
        raise InputError(f"{file}: the file is empty")
    too_large = InputError(f"{file}: larger than the limit of {MAX_MEGAPIXELS} megapixels")
    formats = _formats_for(head)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            if min(image.size) < SMALLEST_SIDE:
                raise InputError(f"{file}: only {image.width}x{image.height} pixels, too small to show dice")
            if (plain := _plain_jpeg(file, image)) is not None:
                return plain
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        raise InputError(
            f"{file}: not a picture (such as JPEG, HEIC or PNG), or its start is damaged"
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise InputError(f"{file}: the picture is cut off or damaged") from error


def _plain_jpeg(file: Path, image: Image.Image) -> Picture | None:
    """A whole colour JPEG with no notes on how to turn it. OpenCV spares it three copies."""
    if image.format != "JPEG" or image.mode != "RGB" or {"exif", "xmp"} & set(image.info):
        return None
    if file.stat().st_size > 3 * image.width * image.height:  # it carries more than a picture
        return None
    data = file.read_bytes()
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data.endswith(_JPEG_END) else None


def _as_bgr(image: Image.Image) -> Picture:
    if image.mode.startswith("I"):  # Pillow would clip deep grey instead of scaling it
        return cv2.cvtColor((np.asarray(image) >> 8).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    colour = image if image.mode == "RGB" else image.convert("RGB")
    return cv2.cvtColor(np.asarray(colour), cv2.COLOR_RGB2BGR)


def save_picture(path: Path, picture: Picture) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {why(error)}") from error
