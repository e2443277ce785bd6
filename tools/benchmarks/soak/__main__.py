"""python -m tools.benchmarks.soak [GAMES] [VIEWERS]: memory, start-up and taps on a kiosk with 5,000 games.

Games are played by taps on the real screens, while a recording of throws keeps the camera
process reading. Viewers, a tenth of them stalled, follow over loopback.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from calibration.file import load_calibration
from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.storage.advice_cache import cached_table
from kiosk.storage.folder import Folder
from kiosk.system.child_process import ChildProcess
from kiosk.ui import window
from tools.benchmarks.soak.history import fill
from tools.benchmarks.soak.recording import record

STORED_GAMES = 5000
_GAME_S, _CROWDED_GAME_S, _WATCHED_S = 4, 20, 120  # enough footage to outlast the games


def _aside(work: Callable[..., None], *arguments: object) -> None:
    """Setting up is done in a helper, whose memory is not the kiosk's."""
    helper = ChildProcess(work, *arguments)
    while not helper.has_ended:
        time.sleep(0.2)
    helper.stop()


def _first_screen_s(folder: Folder) -> float:
    """From starting the command until it tells systemd that it is on screen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder.path / "notify"))
        command = [sys.executable, "-m", "kiosk", "play", "--port", "0", "--data", str(folder.path)]
        started = time.monotonic()
        with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": systemd.getsockname()}) as kiosk:
            systemd.recv(99)
            took = time.monotonic() - started
            kiosk.terminate()
    return took


def main() -> None:
    games, viewers = (*map(int, sys.argv[1:]), *(200, 0)[len(sys.argv) - 1 :])
    if cached_table() is None:
        raise SystemExit("Run `yardzee bench` first, to build the advice table.")
    os.environ.update(SDL_VIDEODRIVER="offscreen", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory() as data:
        folder = Folder(Path(data))
        _aside(fill, folder, STORED_GAMES)
        folder.settings.write_text('sound = false\npin = ""\n')
        print(f"First screen with {STORED_GAMES} games: {_first_screen_s(folder):.2f} s")
        footage = folder.path / "throws.mp4"
        _aside(
            record,
            footage,
            folder.calibration,
            _WATCHED_S + games * (_CROWDED_GAME_S if viewers else _GAME_S),
        )
        screen = window.open_window(0, (800, 480))
        from tools.benchmarks.soak.playing import Soak  # Kivy may be loaded only once the window is set up

        options = LaunchOptions(folder, str(footage), 0, calibration=load_calibration(folder.calibration))
        with closing(App(options)) as kiosk:
            window.run(screen, kiosk, Soak(screen, games, viewers))


if __name__ == "__main__":
    main()
