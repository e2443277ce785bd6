"""An event's logo, which is kept small and without the notes of the camera that took it."""

import io
import warnings
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.system.errors import KioskError
from vision.errors import InputError

_SIDE = 512  # pixels; the TV shows it smaller


def _opened(source: Path) -> Image.Image:
    """A logo keeps its transparency. Anything else is read as the dice's pictures are."""
    from vision.pictures import MAX_MEGAPIXELS, load_picture  # the screen has no other use for OpenCV

    with (
        warnings.catch_warnings(action="ignore"),
        suppress(OSError, SyntaxError, ValueError, Image.DecompressionBombError),
        Image.open(source, formats=("PNG", "WEBP")) as image,
    ):
        if image.has_transparency_data and image.width * image.height <= MAX_MEGAPIXELS * 1e6:
            return (ImageOps.exif_transpose(image) or image).convert("RGBA")
    try:
        return Image.fromarray(load_picture(source)[:, :, ::-1])
    except InputError as error:
        readable = source.name.encode(errors="replace").decode()
        words = later(
            "{file}: is not a picture that can be used. Try a JPEG or PNG of at most {limit} megapixels"
        )
        raise KioskError(Sentence(words, file=readable, limit=MAX_MEGAPIXELS)) from error


def as_event_image(source: Path) -> bytes:
    """A small PNG. Raises KioskError if `source` is no picture."""
    image, png = _opened(source), io.BytesIO()
    image.thumbnail((_SIDE, _SIDE))
    image.info.clear()
    image.save(png, "PNG")
    return png.getvalue()
