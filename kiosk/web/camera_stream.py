"""The camera's pictures for phones and a TV, with nothing in them but the throwing area."""

import asyncio
import base64
import io
import json
from collections.abc import AsyncGenerator

from kiosk.web.board_stream import pings_until
from kiosk.web.connections import Cap, Limiter
from kiosk.web.messages import CameraFrame

MAX_PHONES = Cap(total=40, per_address=30)
MAX_TVS = Cap(total=4, per_address=3)
_PHONES_BYTES_A_S = 1_000_000  # between them all, so that a Pi's hotspot has room left for the scores
_BLANK = "#0f3d27"  # the page's green
_EDGE_PX = 2  # also blanked: shrinking the picture has mixed what lies outside into it
_QUALITY = 70


def blanked(picture: CameraFrame) -> bytes:
    """A JPEG of what lies inside the outline."""
    from PIL import Image, ImageDraw  # Pillow is loaded only if it is wanted

    inside, corners = Image.new("1", picture.size), list(picture.outline)
    pen = ImageDraw.Draw(inside)
    pen.polygon(corners, 1)
    pen.line(corners + corners[:2], 0, 2 * _EDGE_PX + 1, "curve")
    shown, saved = Image.new("RGB", picture.size, _BLANK), io.BytesIO()
    shown.paste(Image.frombytes("RGB", picture.size, picture.bgr, "raw", "BGR"), mask=inside)
    shown.save(saved, "JPEG", quality=_QUALITY)
    return saved.getvalue()


class CameraStream:
    """Sends the camera's newest picture to every viewer. A page makes its own replay from what it got."""

    def __init__(self) -> None:
        self.phones, self.tvs = Limiter(MAX_PHONES), Limiter(MAX_TVS)
        self.is_allowed = False
        self._picture: CameraFrame | None = None
        self._update: bytes | None = None  # made when the first viewer wants it
        self._changed = asyncio.Event()

    def allow(self, is_allowed: bool) -> None:
        """When the host turns pictures off, every stream ends and the last picture is forgotten."""
        if is_allowed != self.is_allowed:
            self.is_allowed = is_allowed
            self.show(None)

    def show(self, picture: CameraFrame | None) -> None:
        """Send this picture to everyone, or tell them that there is none."""
        self._picture, self._update = picture if self.is_allowed else None, None
        self._changed.set()
        self._changed = asyncio.Event()

    async def updates(self, *, is_tv: bool) -> AsyncGenerator[bytes, None]:
        """One viewer's stream. Only ever the newest picture, so a slow viewer skips some."""
        while self.is_allowed:
            changed, update = self._changed, self._newest()
            yield update
            if not is_tv:
                await asyncio.sleep(len(update) * self.phones.count / _PHONES_BYTES_A_S)
            async for ping in pings_until(changed):
                yield ping

    def _newest(self) -> bytes:
        if self._update is None:
            picture, frame = self._picture, None
            if picture:
                frame = {"jpeg": base64.b64encode(blanked(picture)).decode(), "moving": picture.is_moving}
            self._update = f"data: {json.dumps(frame)}\n\n".encode()
        return self._update
