"""What kind of source a `--source` names. It needs no OpenCV, so the screen's process may use it too."""

import re

AUTO, PI = "auto", "pi"

_ADDRESS = re.compile(r"\s*([a-z][a-z0-9+]*://)(?:[^/?#]*@)?([^/?#]*)(.*)", re.IGNORECASE | re.DOTALL)
_BARE_ADDRESS = re.compile(r"\d+(\.\d+){3}|\.local\b|:\d+\s*([/?]|$)|:.*@")


def is_address(name: str) -> bool:
    """Whether it is written as a network address, such as rtsp://192.168.1.20/stream."""
    return _ADDRESS.match(name) is not None


def lacks_a_scheme(name: str) -> bool:
    """Whether it looks like an address but for its beginning, such as 192.168.1.20:8080/video."""
    return _BARE_ADDRESS.search(name) is not None


def is_camera(name: str) -> bool:
    return name in (AUTO, PI) or name.isdigit() or is_address(name)


def shown(name: str) -> str:
    """The name for messages and logs. Of an address it gives only the host: the rest may hold a password."""
    address = _ADDRESS.match(name)
    if address is None:
        return name
    scheme, host, rest = address.groups()
    if "@" in rest:  # then what looks like the host may be the start of a password
        return f"{scheme}…"
    return scheme + host
