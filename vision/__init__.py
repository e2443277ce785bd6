"""Pictures in, throws out. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from vision.errors import InputError
from vision.reading import Die, Reading

if TYPE_CHECKING:
    from vision.pictures import load_picture
    from vision.reader.pipeline import read_dice

__all__ = ["Die", "InputError", "Reading", "load_picture", "read_dice"]

# Loaded on first use, so that the screen's process never pays for OpenCV.
_HOMES = {"load_picture": "vision.pictures", "read_dice": "vision.reader.pipeline"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'vision' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
