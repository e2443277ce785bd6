"""Saves the lawn check's files in a new folder on a USB stick."""

import shutil
from itertools import count
from pathlib import Path

from kiosk.setup.lawn_check.labelled_files import FOLDER
from kiosk.system import usb_sticks
from kiosk.system.errors import cannot_write


def save_throws(stick: Path, files: dict[str, bytes]) -> Path:
    """Returns the new folder once the stick may be pulled. If it fails, it leaves nothing half written."""
    folders = (stick / f"{FOLDER}-{number}" for number in count(1))
    made = None
    try:
        folder = next(folder for folder in folders if not folder.exists())
        folder.mkdir()
        made = folder
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        if made:
            shutil.rmtree(made, ignore_errors=True)
        raise cannot_write(stick.name, error) from error
    usb_sticks.flush(folder)
    return folder
