"""Printing for scripts and for people."""

import json
import sys
from collections.abc import Iterable
from typing import Any


def tell(as_json: bool, fields: dict[str, Any], words: str) -> None:
    print(json.dumps(fields) if as_json else words)


def complain(message: str) -> None:
    """One line, whatever is in a file's name."""
    print("yardzee: " + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message), file=sys.stderr)


def faces(values: Iterable[int]) -> str:
    return "-".join(map(str, values)) or "no dice"
