"""The camera's view, with what was read drawn on it."""

from collections.abc import Callable
from functools import partial

from kiosk.camera.messages import Preview
from kiosk.control.controller import Controller
from kiosk.screens.layout import Rect
from kiosk.screens.pen import Pen
from kiosk.screens.textures import live_texture
from kiosk.views.prompts import camera_words
from vision.arrays import Point
from vision.events import Status

_ICONS = {Status.SETTLED: "\u2713", Status.EMPTY: "\u25cb", Status.MOVING: "\u21bb", Status.HAND: "\u261b"}


def placing(rect: Rect, preview: Preview) -> tuple[Rect, Callable[[float, float], Point]]:
    """Where the preview goes in `rect`, and where a pixel of the camera's picture then is."""
    shown, (left, top, right, _) = rect.fitted(preview.size[0] / preview.size[1]), preview.box
    zoom = shown.w / (right - left)
    return shown, lambda x, y: (shown.x + (x - left) * zoom, shown.y + (y - top) * zoom)


def _picture(controller: Controller, rect: Rect, outlined: bool, pen: Pen) -> None:
    preview, theme = controller.preview, pen.theme
    if preview is None:
        for number, cell in enumerate(rect.fitted(2.2).inset(8).grid(2)):
            pen.die(cell.moved(0, 10 * number - 5), (5, 3)[number])
        return
    texture = live_texture(preview.size)
    texture.blit_buffer(preview.bgr, colorfmt="bgr")
    shown, place = placing(rect, preview)
    pen.picture(shown, texture)
    if outlined and preview.outline:
        edge = [place(*point) for point in preview.outline]
        inside = [
            (min(max(x, shown.x), shown.x + shown.w), min(max(y, shown.y), shown.y + shown.h))
            for x, y in edge
        ]
        pen.line(inside, "#ffffff", 1.5, closed=True)
    for die in (
        controller.reading.dice
        if controller.situation.camera.status in (Status.SETTLED, Status.UNSURE)
        else ()
    ):
        x, y = place(die.x + die.size * 0.45, die.y - die.size * 0.45)
        pen.dot(x, y, 9, "#ffffff")
        pen.dot(x, y, 8, theme.gold if die.doubt else theme.bar)
        pen.text(
            Rect(x - 8, y - 8, 16, 16),
            "?" if die.doubt else str(die.value),
            13,
            theme.on_gold if die.doubt else theme.on_bar,
        )


def live_view(pen: Pen, rect: Rect, controller: Controller, *, outlined: bool = True) -> Rect:
    """Returns the room that the picture has."""
    theme, rect = pen.theme, rect.inset(0)
    calm = controller.situation.camera.status in _ICONS and not controller.situation.is_paused
    pen.raised(rect, theme.bar if calm else theme.gold, 10)
    caption, ink = rect.bottom(24, 0), theme.on_bar if calm else theme.on_gold
    picture = rect.inset(4).moved(0, 1)
    pen.layer(
        partial(_picture, controller, picture, outlined), lambda: (controller.preview, controller.reading)
    )
    caption = caption.centred(
        min(caption.w - 8, 32 + 8 * len(camera_words(controller.situation))), caption.h
    ).moved(0, -1)
    pen.text(caption.left(18, 0), _ICONS[controller.situation.camera.status] if calm else "\u26a0", 15, ink)
    pen.text(caption, camera_words(controller.situation), 16, ink)
    return picture
