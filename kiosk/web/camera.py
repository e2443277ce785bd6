"""The camera's pictures for phones and a TV, with nothing in them but the throwing area."""

import asyncio
import base64
import io
import json
from collections.abc import AsyncGenerator

from kiosk.web.callers import Places
from kiosk.web.messages import Picture
from kiosk.web.viewers import PING, PING_S

MOST_PHONES, MOST_TVS = 40, 4
_PHONES_BYTES_A_S = 1_000_000  # between them all, so that a Pi's hotspot has room left for the scores
_BLANK = "#0f3d27"  # the page's green
_EDGE_PX = 2  # also blanked: shrinking the picture has mixed what lies outside into it
_QUALITY = 70


def blanked(picture: Picture) -> bytes:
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


class Watchers:
    """Who is watching the camera, and its newest picture. A page makes its own replay from what it got."""

    def __init__(self) -> None:
        self.phones, self.tvs = Places(MOST_PHONES), Places(MOST_TVS)
        self.is_allowed = False
        self._picture: Picture | None = None
        self._update: bytes | None = None  # made when the first watcher wants it
        self._news = asyncio.Event()

    def allow(self, is_allowed: bool) -> None:
        """When the host turns pictures off, every stream ends and the last picture is forgotten."""
        if is_allowed != self.is_allowed:
            self.is_allowed = is_allowed
            self.show(None)

    def show(self, picture: Picture | None) -> None:
        """Send this picture to everyone, or tell them that there is none."""
        self._picture, self._update = picture if self.is_allowed else None, None
        self._news.set()
        self._news = asyncio.Event()

    async def updates(self, *, is_tv: bool) -> AsyncGenerator[bytes, None]:
        """One watcher's stream. Only ever the newest picture, so a slow watcher skips some."""
        while self.is_allowed:
            news, update = self._news, self._newest()
            yield update
            if not is_tv:
                await asyncio.sleep(len(update) * len(self.phones) / _PHONES_BYTES_A_S)
            while not news.is_set():
                try:
                    await asyncio.wait_for(news.wait(), PING_S)
                except TimeoutError:
                    yield PING

    def _newest(self) -> bytes:
        if self._update is None:
            picture, frame = self._picture, None
            if picture:
                frame = {"jpeg": base64.b64encode(blanked(picture)).decode(), "moving": picture.is_moving}
            self._update = f"data: {json.dumps(frame)}\n\n".encode()
        return self._update
