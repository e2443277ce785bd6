"""Opens photos as phones and cameras save them."""

import os
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from vision.arrays import Picture
from vision.errors import InputError, why

MOST_MEGAPIXELS = 120
SMALLEST_SIDE = 16
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".gif", ".avif"}
)
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "PPM")


def load_picture(path: str | os.PathLike[str]) -> Picture:
    """Return the picture upright, as 8-bit blue-green-red. Raise InputError if it is unusable."""
    file = Path(path)
    try:
        if not file.is_file():
            file.stat()
            raise InputError(f"{file}: not a picture but a {'folder' if file.is_dir() else 'device'}")
        with file.open("rb") as stream:
            head = stream.read(16)
    except OSError as error:
        raise InputError(f"{file}: {why(error)}") from error
    if not head:
        raise InputError(f"{file}: the file is empty")
    too_large = InputError(f"{file}: larger than the limit of {MOST_MEGAPIXELS} megapixels")
    Image.init()
    formats = [name for name in _FORMATS if name in Image.OPEN]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=formats) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            if min(image.size) < SMALLEST_SIDE:
                raise InputError(f"{file}: only {image.width}x{image.height} pixels, too small to show dice")
            ImageOps.exif_transpose(image, in_place=True)
            return _as_bgr(image)
    except InputError:
        raise
    except Image.DecompressionBombError as error:
        raise too_large from error
    except UnidentifiedImageError as error:
        if head[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
            raise InputError(f"{file}: HEIC pictures cannot be read; save it as JPEG") from error
        raise InputError(
            f"{file}: not a picture (JPEG, PNG, WebP, BMP or TIFF), or its start is damaged"
        ) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(f"{file}: the picture is cut off or damaged") from error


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
