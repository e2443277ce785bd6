"""Opens the window. Kivy must be set up before it is imported; docs/host/pi.md says why."""

import gc
import logging
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from kiosk.system import displays, health, memory, touch_panels
from kiosk.system.errors import KioskError

if TYPE_CHECKING:
    from kiosk.ui.navigator import Navigator
    from kiosk.ui.page_stack import Kiosk

Size = tuple[int, int]
_PANEL_WAIT_S = 8
_PING_S = 2
_NEW_OBJECTS_BETWEEN_SWEEPS = 5000  # at Python's 700, one game in ten at a large party ends on a full sweep
_DOZE_S = 0.04  # a still screen looks for a finger 25 times a second; once one lands, 60
_ANYWHERE_ON_SCREEN = 0x1FFF0000  # to SDL, a window at this place plus N is on screen N


def on_console() -> bool:
    return os.environ.get("SDL_VIDEODRIVER", "").lower() == "kmsdrm"


def kivy_settings(rotation: int, size: Size, *, fullscreen: bool) -> dict[str, dict[str, object]]:
    fullscreen = fullscreen or on_console()
    # Exactly one provider: with two, every tap arrives twice.
    touch = (
        {"%(name)s": "probesysfs,provider=mtdev"} if on_console() else {"mouse": "mouse,disable_multitouch"}
    )
    graphics = {
        "width": size[0], "height": size[1], "rotation": rotation, "vsync": 1, "multisamples": 0,
        "fullscreen": "auto" if fullscreen else 0,
        "show_cursor": int(not on_console()), "allow_screensaver": 0,
    }  # fmt: skip
    if on_console() and (panel := displays.panel()):  # a Pi 4 has the TV first, on the panel's own card
        place = _ANYWHERE_ON_SCREEN + panel.place
        graphics |= {"position": "custom", "left": place, "top": place}
    return {"input": dict(touch), "graphics": dict(graphics), "kivy": {"exit_on_escape": 0}}


def open_window(rotation: int, size: Size, *, fullscreen: bool = False, may_hide: bool = False) -> Any:
    """`may_hide` draws off screen when there is no display, rather than refusing."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("SDL_VIDEODRIVER"):
        # Left to itself, SDL would run unseen and look healthy.
        os.environ["SDL_VIDEODRIVER"] = "offscreen" if may_hide else "kmsdrm"
    if on_console() and (panel := displays.panel()):  # on a Pi 5 the panel has a card of its own
        os.environ.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(panel.card))
    os.environ.update(
        KIVY_NO_ARGS="1",
        KIVY_NO_CONFIG="1",
        KIVY_NO_FILELOG="1",
        KIVY_LOG_MODE="PYTHON",
        KIVY_WINDOW="sdl2",
        KIVY_IMAGE="sdl2",
    )
    os.environ["SDL_MOUSE_FOCUS_CLICKTHROUGH"] = "1"  # or the tap that focuses the window is lost
    logging.getLogger("kivy").disabled = not os.environ.get("YARDZEE_DEBUG")
    from kivy.config import Config

    for key in Config.options("input"):
        Config.remove_option("input", key)
    for section, values in kivy_settings(rotation, size, fullscreen=fullscreen).items():
        for key, value in values.items():
            Config.set(section, key, value)
    try:
        from kivy.core.window import Window
    except ImportError as error:
        raise KioskError(f"no window can be opened: {error}. Run `yardzee doctor`") from error
    if Window is None:
        driver = os.environ.get("SDL_VIDEODRIVER") or f"display {os.environ.get('DISPLAY')}"
        raise KioskError(
            f"no window can be opened: there is no usable screen ({driver}). Run `yardzee doctor`"
        )
    Window.set_title("Yardzee")
    return Window


def _wait_for_panel() -> str | None:
    """Kivy opens touch panels only once, and at boot they may come late. Gives any fault that is left."""
    deadline = time.monotonic() + _PANEL_WAIT_S
    while (fault := touch_panels.fault()) and time.monotonic() < deadline:
        time.sleep(0.2)
    return fault


def run(
    window: Any,
    kiosk: "Kiosk",
    each_frame: "Callable[[Navigator], None] | None" = None,
    clock: Callable[[], float] = time.monotonic,
) -> None:
    """Show the kiosk until it is told to stop."""
    from kivy.base import EventLoop, runTouchApp, stopTouchApp
    from kivy.clock import Clock

    from kiosk.ui.navigator import Navigator

    def stop(*_: object) -> None:
        EventLoop.quit = True

    ui = Navigator(kiosk, stop, clock)
    ui.size = window.size
    is_off_panel = on_console() and "SDL_KMSDRM_DEVICE_INDEX" not in os.environ  # a TV may wake before it
    touch_fault = _wait_for_panel() if on_console() else None
    if touch_fault:
        kiosk.config.alerts.append(touch_fault)

    def frame() -> None:
        if not ui.is_lively and not (each_frame and kiosk.config.options.hurry):
            time.sleep(_DOZE_S)
        if window.rotation != kiosk.config.settings.rotation:
            window.rotation = kiosk.config.settings.rotation
        window.mainloop()
        ui.tick()
        if each_frame:
            each_frame(ui)  # not from Kivy's clock, which cannot be asked to lay out from inside itself
        EventLoop.idle()

    def ping(_: float) -> None:
        health.notify_systemd("READY=1\nWATCHDOG=1")
        if on_console():
            window.canvas.ask_update()  # it loses a first frame, and a still page would stay black
        memory.give_back()
        if (touch_fault and touch_panels.usable()) or (is_off_panel and displays.panel()):
            stop()  # systemd starts the kiosk again, and this time Kivy finds the panel

    def key_down(_: object, key: int, *__: object) -> None:
        if key in (8, 13):
            ui.typed(chr(key))

    window.bind(on_textinput=lambda _, text: ui.typed(text), on_key_down=key_down)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    Clock.schedule_once(ping, 0.1)
    Clock.schedule_interval(ping, _PING_S)
    gc.freeze()  # what is loaded by now stays, and sweeping it would hold up a tap
    gc.set_threshold(_NEW_OBJECTS_BETWEEN_SWEEPS)
    runTouchApp(ui, embedded=True)
    while not EventLoop.quit:
        frame()
    stopTouchApp()
