"""A photo, or a folder of photos, as a source of frames."""

import logging
import re
from collections.abc import Iterator, Sized
from pathlib import Path

from vision.errors import InputError
from vision.pictures import load_picture, looks_like_picture
from vision.sources.base import Frame, Source

_FRAMES_A_PHOTO, _PHOTO_FPS = 20, 10
_MAX_NAMED = 10  # files in one message
# What cameras, phones and file browsers leave beside photos.
_NOT_PICTURES = frozenset({".aae", ".xmp", ".json", ".jsonl", ".txt", ".md", ".csv", ".toml", ".ini", ".db"})

_log = logging.getLogger(__name__)


def _in_counting_order(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.casefold())]


def _photos_in(folder: Path) -> list[Path]:
    """Any other file that could hold a view, such as a raw photo or a video, is named as passed over."""
    photos: list[Path] = []
    others: list[Path] = []
    for file in sorted(folder.iterdir(), key=_in_counting_order):
        if file.name.startswith(".") or file.suffix.lower() in _NOT_PICTURES or file.is_dir():
            continue
        try:
            (photos if looks_like_picture(file) else others).append(file)
        except OSError:
            photos.append(file)  # loading it will say why
    names = ", ".join(repr(file.name) for file in others[:_MAX_NAMED]) + _and_more(others[_MAX_NAMED:])
    if not photos:
        only = f" that can be read, only {names}" if others else ""
        raise InputError(f"{folder}: there are no photos in this folder{only}")
    if others:
        _log.warning("passed over, as not photos that can be read: %s", names)
    return photos


def _and_more(rest: Sized) -> str:
    return f" (and {len(rest)} more)" if rest else ""


class PhotoFolder(Source):
    """Shows each photo for two seconds, as a camera would see dice at rest."""

    is_live = False

    def __init__(self, path: Path) -> None:
        self._files = _photos_in(path) if path.is_dir() else [path]

    def frames(self) -> Iterator[Frame]:
        bad: list[InputError] = []
        for number, file in enumerate(self._files):
            try:
                picture = load_picture(file)
            except InputError as error:
                bad.append(error)
                continue
            for repeat in range(_FRAMES_A_PHOTO):
                yield Frame(picture, (number * _FRAMES_A_PHOTO + repeat) / _PHOTO_FPS, cut=repeat == 0)
        if bad:
            raise InputError("; ".join(map(str, bad[:_MAX_NAMED])) + _and_more(bad[_MAX_NAMED:]))
