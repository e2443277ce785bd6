"""Network cameras on 127.0.0.1: JPEGs over HTTP, as a phone's app sends them, and H.264 over RTSP."""

import base64
import re
import struct
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from typing import Self

import av
import cv2

from vision.arrays import Picture

_RTP_PAYLOAD_BYTES = 1400
_SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=camera\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\n"
_SDP += "a=rtpmap:96 H264/90000\r\na=fmtp:96 packetization-mode=1\r\na=control:track\r\n"


class CameraServer(ThreadingTCPServer):
    """Streams `pictures()` at /video to each viewer, and then hangs up, or falls silent if it `stalls`."""

    daemon_threads = True

    def __init__(
        self,
        scheme: str,
        pictures: Callable[[], Iterable[Picture]],
        *,
        login: str | None = None,
        stalls: bool = False,
        fps: int = 15,
    ) -> None:
        super().__init__(("127.0.0.1", 0), _Rtsp if scheme == "rtsp" else _Http)
        self.scheme, self.pictures, self.login, self.stalls, self.fps = scheme, pictures, login, stalls, fps
        self.closing = threading.Event()

    def address(self, login: str = "", path: str = "/video") -> str:
        return f"{self.scheme}://{login and login + '@'}127.0.0.1:{self.server_address[1]}{path}"

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(StreamRequestHandler):
    server: CameraServer

    def handle(self) -> None:
        with suppress(ConnectionError):
            while request := b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n") + b"\n", b"\n")):
                if not self.answer(request.decode()):
                    return

    def answer(self, request: str) -> bool:
        """Returns whether the connection stays open."""
        raise NotImplementedError

    def refusal(self, request: str) -> str | None:
        login = self.server.login
        if login and f"Basic {base64.b64encode(login.encode()).decode()}" not in request:
            return '401 Unauthorized\r\nWWW-Authenticate: Basic realm="camera"'
        return None if "/video" in request.split()[1] else "404 Not Found"

    def stream(self, send: Callable[[int, Picture], None]) -> None:
        for number, picture in enumerate(self.server.pictures()):
            if self.server.closing.is_set():
                return
            send(number, picture)
            time.sleep(1 / self.server.fps)
        if self.server.stalls:
            self.server.closing.wait()


class _Http(_Handler):
    def answer(self, request: str) -> bool:
        path = request.split()[1]
        if path == "/":
            self._send_file("text/html", b"<html><body>The camera's own page</body></html>")
        elif path == "/shot.jpg":
            self._send_file("image/jpeg", _jpeg(next(iter(self.server.pictures()))))
        elif refusal := self.refusal(request):
            self.wfile.write(f"HTTP/1.0 {refusal}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())
        else:
            self.wfile.write(
                b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=f\r\n\r\n"
            )
            self.stream(lambda _, picture: self._send_part("--f", "image/jpeg", _jpeg(picture), b"\r\n"))
        return False

    def _send_file(self, kind: str, content: bytes) -> None:
        self._send_part("HTTP/1.0 200 OK", kind, content, b"")

    def _send_part(self, first_line: str, kind: str, content: bytes, end: bytes) -> None:
        head = f"{first_line}\r\nContent-Type: {kind}\r\nContent-Length: {len(content)}\r\n\r\n"
        self.wfile.write(head.encode() + content + end)


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture)[1].tobytes()


class _Rtsp(_Handler):
    def answer(self, request: str) -> bool:
        method, number = request.split()[0], re.findall(r"CSeq: (\d+)", request)[0]
        refusal = self.refusal(request)
        headers = {
            "DESCRIBE": f"Content-Type: application/sdp\r\nContent-Length: {len(_SDP)}\r\n\r\n{_SDP}",
            "SETUP": "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n",
        }
        rest = "\r\n" if refusal else headers.get(method, "\r\n")
        self.wfile.write(f"RTSP/1.0 {refusal or '200 OK'}\r\nCSeq: {number}\r\n{rest}".encode())
        if method != "PLAY" or refusal:
            return True
        self._encoder = av.CodecContext.create("libx264", "w")
        self._encoder.options = {"preset": "ultrafast", "tune": "zerolatency", "g": "15", "crf": "18"}
        self._sent = 0
        self.stream(self._send_picture)
        return False

    def _send_picture(self, number: int, picture: Picture) -> None:
        encoder, frame = self._encoder, av.VideoFrame.from_ndarray(picture, format="bgr24")
        if number == 0:
            encoder.width, encoder.height, encoder.pix_fmt = frame.width, frame.height, "yuv420p"
        frame.pts = number
        coded = b"".join(map(bytes, encoder.encode(frame)))
        payloads = [part for unit in re.split(b"\0?\0\0\1", coded)[1:] for part in _fragments(unit)]
        for index, payload in enumerate(payloads, 1):
            kind = 96 | (0x80 if index == len(payloads) else 0)  # the mark ends a picture
            self._sent += 1
            packet = struct.pack(">BBHII", 0x80, kind, self._sent, number * 90_000 // self.server.fps, 1)
            self.wfile.write(b"$\0" + struct.pack(">H", len(packet + payload)) + packet + payload)


def _fragments(unit: bytes) -> list[bytes]:
    """One unit of H.264 as RTP carries it: whole, or in fragments with the first and the last marked."""
    if len(unit) <= _RTP_PAYLOAD_BYTES + 1:
        return [unit]
    starts = range(1, len(unit), _RTP_PAYLOAD_BYTES)
    marks = {starts[0]: 0x80, starts[-1]: 0x40}
    return [
        bytes([unit[0] & 0xE0 | 28, marks.get(at, 0) | unit[0] & 0x1F]) + unit[at : at + _RTP_PAYLOAD_BYTES]
        for at in starts
    ]
