"""Saves a calibration. `calibration.file` has its format, and reads it."""

from pathlib import Path

from calibration.file import Calibration
from kiosk.system.atomic_write import write_safely


def save_calibration(path: Path, calibration: Calibration) -> None:
    """Write it so that a power cut leaves the old one or the new one."""
    write_safely(path, calibration.model_dump_json().encode() + b"\n")
