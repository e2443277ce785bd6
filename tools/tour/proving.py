"""The tour's way through the lawn check, from the host's menu and back to it."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from kiosk.control.recorder import Recording
from kiosk.screens import probe
from kiosk.system import sticks


def lawn_check(route: Any) -> Iterator[None]:
    """`route` is the tour's `Route`, which imports this."""

    def until(key: str) -> Iterator[None]:
        yield from route._until(lambda: key in probe.targets(route._ui))

    yield from route._visit("check-corners", "lawn-check", "corner:0")
    yield from route._visit("check-sound", "corner:1", "corner:3", "dead")
    route._desk.recording = Recording.FOOTAGE
    yield from route._visit("check-throw", "silent")
    yield from route._throw()
    yield from until("right")
    yield from route._look("check-confirm")
    route._desk.recording = Recording.NOTHING
    route._tap("die:0", "right", "missed")
    yield from until("right")
    yield from route._look("check-missed")
    yield from route._visit("check-result", "again", "finish")
    with tempfile.TemporaryDirectory() as media, patch.object(sticks, "ROOTS", [Path(media)]):
        yield from route._visit("check-no-stick", "save")
        (Path(media) / "STICK").mkdir()
        route._tap("save")
        yield from route._until(lambda: any("Saved as" in words for words in probe.written(route._ui)))
    yield from route._look("check-saved")
    route._tap("done")
