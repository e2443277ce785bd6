"""Saves the lawn check's throws as a labelled folder, which `evaluate` reads."""

import json
import shutil
from itertools import count
from pathlib import Path
from typing import Any

from kiosk.setup.lawn_check.results import CheckedThrow
from kiosk.system import usb_sticks
from kiosk.system.errors import cannot_write

_EMPTY = "empty.jpg"


def _label(name: str, throw: CheckedThrow, rig: dict[str, Any]) -> dict[str, Any]:
    label = {"file": name, "values": sorted(value for value in throw.values if value)} | rig
    label |= {} if throw.lies_flat else {"readable": False, "why": "a die does not lie flat"}
    label["dice"] = [{"x": round(d.x), "y": round(d.y), "size": round(d.size)} for d in throw.seen]
    delay_s = throw.delay_s and round(throw.delay_s, 2)
    return label | {"read": throw.read, "delay_s": delay_s, "labels": "players", "version": 1}


def _files(throws: list[CheckedThrow], report: str) -> dict[str, bytes]:
    files, rig = {"report.txt": report.encode()}, {}
    if first := next((throw.sample for throw in throws if throw.sample.empty), None):
        assert first.empty
        files[_EMPTY] = first.empty
        if outline := first.preview.outline:
            rig = {"empty": _EMPTY, "area": outline} | ({} if first.has_rim else {"condition": "lawn"})
    named = {f"throw-{number:02}.jpg": throw for number, throw in enumerate(throws, 1)}
    files |= {name: throw.sample.picture for name, throw in named.items()}
    labels = (json.dumps(_label(name, throw, rig)) for name, throw in named.items())
    return files | {"labels.jsonl": "".join(f"{label}\n" for label in labels).encode()}


def save_throws(stick: Path, throws: list[CheckedThrow], report: str) -> Path:
    """Returns the new folder once the stick may be pulled. If it fails, it leaves nothing half written."""
    folders = (stick / f"yardzee-check-{number}" for number in count(1))
    made = None
    try:
        folder = next(folder for folder in folders if not folder.exists())
        folder.mkdir()
        made = folder
        for name, content in _files(throws, report).items():
            (folder / name).write_bytes(content)
    except OSError as error:
        if made:
            shutil.rmtree(made, ignore_errors=True)
        raise cannot_write(stick.name, error) from error
    usb_sticks.flush(folder)
    return folder
