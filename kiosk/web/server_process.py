"""The kiosk's end of the web process."""

import fcntl
import json
import socket
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING, Any

from kiosk.admin.results_for_phones import StoredResults
from kiosk.language.catalogue import Language, later, speaking, translations
from kiosk.language.sentence import Sentence
from kiosk.refusals import RuleError
from kiosk.system.errors import KioskError
from kiosk.system.supervisor import Launched, Lost, Supervisor, Timeouts
from kiosk.web.messages import (
    Access,
    Call,
    CallAnswer,
    CameraFrame,
    CannotServe,
    FromWeb,
    LanguageWanted,
    PhoneRequest,
    PublishBoard,
    PublishFrame,
    Serving,
    ToWeb,
)

if TYPE_CHECKING:  # the web process imports this file, and has no use for OpenCV
    from kiosk.camera.messages import Preview

TIMEOUTS = Timeouts(
    starting_s=30,  # a Pi 4 loads aiohttp in a few seconds, even while all else starts
    silence_s=10,  # five heartbeats
    retry_s=(1, 2, 5, 15),
)
_ADDRESS_EVERY_S = 15.0  # a hotspot may come up after the kiosk does
_SIOCGIFADDR = 0x8915


def _work(port: int, records: StoredResults, pipe: "Connection[FromWeb, ToWeb]") -> None:
    from kiosk.web.server import serve  # only the child loads aiohttp

    serve(pipe, port, records)


def _picture(preview: "Preview | None", is_moving: bool) -> CameraFrame | None:
    """With no area there is no telling what is private, so there is no picture."""
    if preview is None or len(preview.outline) < 3:
        return None
    (left, top, right, bottom), (width, height) = preview.box, preview.size
    outline = tuple(
        (float(x - left) * width / (right - left), float(y - top) * height / (bottom - top))
        for x, y in preview.outline
    )
    return CameraFrame(preview.bgr, preview.size, outline, is_moving)


def _as_worded(value: object) -> Any:
    """With plain text for each `Sentence`, which the web process would word again in English."""
    return value if isinstance(value, bytes) else json.loads(json.dumps(value))


def own_address() -> str:
    """This machine's address, on Wi-Fi for choice. It asks the kernel, and sends nothing."""
    names = sorted(
        (name for _index, name in socket.if_nameindex() if name != "lo"),
        key=lambda name: name[0] not in "we" or -ord(name[0]),
    )
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        for name in names:
            with suppress(OSError):
                return socket.inet_ntoa(
                    fcntl.ioctl(asker, _SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24]
                )
    return "localhost"


class ServerProcess:
    """The scoreboard for phones. It is served once it is switched on and has a board to show."""

    def __init__(self, port: int, records: StoredResults, answer: Callable[[PhoneRequest], object]) -> None:
        """`answer` carries out what a phone asks, or raises."""
        self._answer = answer
        self._answers: list[CallAnswer] = []
        self.supervisor: Supervisor[ToWeb, FromWeb] = Supervisor(
            later("The scoreboard for phones"), TIMEOUTS, partial(_work, port, records)
        )
        self.address: str | None = None  # for the QR code, while it is served
        self.languages: frozenset[Language] = frozenset()  # that phones have asked for
        self._port = port
        self._is_on = False
        self._served_port: int | None = None
        self._address_due_s = 0.0
        self._board: PublishBoard | None = None
        self._sent: PublishBoard | None = None
        self._preview_sent: Preview | None = None
        self._shown: object = (None, None, self.languages)

    @property
    def fault(self) -> str | None:
        """Why phones cannot follow the game, as a sentence for the host."""
        return self.supervisor.fault

    @property
    def served_port(self) -> int | None:
        return self._served_port

    def switch(self, on: bool) -> None:
        """Start or stop serving."""
        if not on:
            self.supervisor.stop()
            self.address = self._served_port = None
        elif not self._is_on:
            self.supervisor.start()
        self._is_on = on

    def publish(self, board: dict[str, Any], access: Access) -> None:
        """Show this board. A process that lags, or starts later, gets only the newest."""
        if (newest := PublishBoard(board, access)) != self._board:
            self._board = newest
        self._send_board()

    def show(self, preview: "Preview | None", *, is_moving: bool) -> None:
        """Pass the camera's newest picture on, if the board allows pictures. Call it every frame."""
        if not (self._sent and self._sent.board["pictures"]):
            self._preview_sent = None
        elif preview is not self._preview_sent and self.supervisor.is_listening:
            self._preview_sent = preview
            self.supervisor.send(PublishFrame(_picture(preview, is_moving)))

    def poll(self, now_s: float) -> bool:
        """Call it every frame. True if the address, the fault or the languages have changed."""
        if self._board is None:
            return False
        # A frame late, so that a phone's answer follows the board that shows what it did.
        while self._answers:
            self.supervisor.send(self._answers.pop(0))
        for news in self.supervisor.poll(now_s):
            match news:
                case Launched():
                    self._answers.clear()
                    self._sent = self._preview_sent = None
                case Serving(port):
                    self._served_port, self._address_due_s = port, now_s
                case CannotServe(reason):
                    words = Sentence(
                        later("Phones cannot follow the game: port {port}: {reason}."),
                        port=self._port,
                        reason=reason,
                    )
                    self.supervisor.fail(now_s, words)
                case LanguageWanted(language):
                    threading.Thread(target=self._learn, args=[language], daemon=True).start()
                case Call():
                    self._answers.append(self._answer_to(news))
                case Lost():
                    self.address = self._served_port = None
        self._send_board()
        if self._served_port and now_s >= self._address_due_s:
            self.address = f"http://{own_address()}:{self._served_port}/"
            self._address_due_s = now_s + _ADDRESS_EVERY_S
        before, self._shown = self._shown, (self.address, self.fault, self.languages)
        return self._shown != before

    def _learn(self, language: Language) -> None:
        """Reading a catalogue takes many frames, so it is done beside the screen's thread."""
        translations(language)
        self.languages |= {language}

    def _answer_to(self, call: Call) -> CallAnswer:
        with speaking(call.language):
            try:
                return CallAnswer(call.number, _as_worded(self._answer(call.request)))
            except (RuleError, KioskError) as error:
                return CallAnswer(call.number, refusal=_as_worded(str(error)))

    def _send_board(self) -> None:
        if self._board is not None and self._board is not self._sent and self.supervisor.is_listening:
            self._sent = self._board
            self.supervisor.send(self._board)
