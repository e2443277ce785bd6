"""The lawn check's throws as the files of a labelled folder, which `evaluate` reads."""

import io
import json
from collections.abc import Sequence
from typing import Any
from zipfile import ZipFile

from kiosk.setup.lawn_check.results import CheckedThrow

FOLDER = "yardzee-check"
_EMPTY = "empty.jpg"


def _label(name: str, throw: CheckedThrow, rig: dict[str, Any]) -> dict[str, Any]:
    label = {"file": name, "values": sorted(value for value in throw.values if value)} | rig
    label |= {} if throw.lies_flat else {"readable": False, "why": "a die does not lie flat"}
    label["dice"] = [{"x": round(d.x), "y": round(d.y), "size": round(d.size)} for d in throw.seen]
    delay_s = throw.delay_s and round(throw.delay_s, 2)
    return label | {"read": throw.read, "delay_s": delay_s, "labels": "players", "version": 1}


def labelled_files(throws: Sequence[CheckedThrow], report: str) -> dict[str, bytes]:
    """Each file by its name. Only throws that have a picture are in it, and with none there are no files."""
    files: dict[str, bytes] = {}
    labels, rig = "", {}
    if first := next((throw.sample for throw in throws if throw.sample.empty), None):
        assert first.empty
        files[_EMPTY] = first.empty
        if outline := first.preview.outline:
            rig = {"empty": _EMPTY, "area": outline} | ({} if first.has_rim else {"condition": "lawn"})
    for number, throw in enumerate(throws, 1):
        if (picture := throw.sample.picture) is not None:
            files[name := f"throw-{number:02}.jpg"] = picture
            labels += json.dumps(_label(name, throw, rig)) + "\n"
            if calibration := throw.sample.calibration:
                files["calibration.json"] = calibration.model_dump_json().encode() + b"\n"
    return files | {"labels.jsonl": labels.encode(), "report.txt": report.encode()} if labels else {}


def as_zip(files: dict[str, bytes]) -> bytes:
    """The folder as one file. It is not compressed, as JPEGs gain nothing and the screen would wait."""
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(f"{FOLDER}/{name}", content)
    return packed.getvalue()
