"""How a kiosk asks to join. This goes over the lead's web server, as it has no password for the broker yet.

It asks again before each connection, which is how it learns the broker's port, or that it has been removed.
These fields never change, so that any two versions can tell each other that they do not fit.
"""

import hashlib
import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from importlib.metadata import version

from kiosk.refusals import Refusal, RuleError

ROUTE = "/api/join"
PROTOCOL = 1  # rises with any change to a message or a record between two releases
DEFAULT_PORT = 8080
TOKEN = re.compile(r"[0-9a-f]{16,64}")  # a basket's id or password, as it is written in Mosquitto's files
_ADDRESS = re.compile(r"(?:http://)?([a-z0-9](?:[a-z0-9.-]{0,78}[a-z0-9])?)(?::(\d{1,5}))?/?")
_CODE_DIGITS = 4


class Admission(StrEnum):
    ADMITTED = "admitted"
    WAITING = "waiting"  # for the host's tap
    REFUSED = "refused"  # it was turned away, or removed
    MISFIT = "misfit"  # their versions differ
    NOT_LEADING = "not-leading"
    NO_ANSWER = "no-answer"


@dataclass(frozen=True)
class JoinRequest:
    basket: str
    password: str = field(repr=False)
    version: str
    lead: str = ""  # that has let it in before


@dataclass(frozen=True)
class JoinReply:
    admission: Admission
    version: str = ""
    lead: str = ""
    port: int = 0  # of the broker, once the kiosk is let in and the broker runs


@cache
def own_version() -> str:
    return f"{version('yardzee')}-{PROTOCOL}"


def code_of(password: str) -> str:
    """Both screens show it, so that the host lets in the kiosk that they mean to."""
    return f"{int(hashlib.sha256(password.encode()).hexdigest(), 16) % 10**_CODE_DIGITS:0{_CODE_DIGITS}}"


def parse_address(typed: str) -> str:
    """As HOST:PORT. Raises RuleError if it is none."""
    found = _ADDRESS.fullmatch(typed.strip().lower())
    if found is None or ".." in found[1] or not 0 < (port := int(found[2] or DEFAULT_PORT)) < 1 << 16:
        raise RuleError(Refusal.BAD_ADDRESS)
    return f"{found[1]}:{port}"
