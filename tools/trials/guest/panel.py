"""A touch panel that reports by slot, as the official displays do.

It reads lines from /run/taps: how far across and down, from 0 to 1, and the seconds for which to press.
"""

import fcntl
import os
import struct
import time

_MOST = 4095
_SYN, _KEY, _ABS = 0, 1, 3
_TOUCH, _SLOT, _X, _Y, _FINGER = 0x14A, 0x2F, 0x35, 0x36, 0x39
_AXES = {0: _MOST, 1: _MOST, _SLOT: 4, _X: _MOST, _Y: _MOST, _FINGER: 65535}
# The ioctls of linux/uinput.h.
_SET_KIND, _SET_KEY, _SET_AXIS, _SET_PROPERTY = 0x40045564, 0x40045565, 0x40045567, 0x4004556E
_CREATE = 0x5501


def _plug_in() -> int:
    panel = os.open("/dev/uinput", os.O_WRONLY)
    abilities = {_SET_KIND: (_KEY, _ABS), _SET_KEY: (_TOUCH,), _SET_AXIS: tuple(_AXES), _SET_PROPERTY: (1,)}
    for request, codes in abilities.items():
        for code in codes:
            fcntl.ioctl(panel, request, code)
    most = [_AXES.get(axis, 0) for axis in range(64)]
    os.write(panel, struct.pack("80s4HI256i", b"Trial panel", 0x18, 1, 1, 1, 0, *most, *[0] * 192))
    fcntl.ioctl(panel, _CREATE)
    return panel


def _report(panel: int, *events: tuple[int, int, int]) -> None:
    os.write(panel, b"".join(struct.pack("llHHi", 0, 0, *event) for event in (*events, (_SYN, 0, 0))))


def main() -> None:
    panel = _plug_in()
    os.mkfifo("/run/taps")
    with open("/run/taps", "r+b", 0) as taps:
        for number, line in enumerate(taps, 1):
            across, down, seconds = map(float, line.split())
            # The kernel leaves out a value that has not changed, so a new kiosk would never learn it.
            tremor = number % 2
            place = (_ABS, _X, round(across * _MOST) + tremor), (_ABS, _Y, round(down * _MOST) + tremor)
            _report(panel, (_ABS, _SLOT, 0), (_ABS, _FINGER, number), *place, (_KEY, _TOUCH, 1))
            time.sleep(seconds)
            _report(panel, (_ABS, _FINGER, -1), (_KEY, _TOUCH, 0))


if __name__ == "__main__":
    main()
