"""What stands for a secret: a short code for the event's key, and a hash for a paired phone's."""

import hashlib

_CODE_DIGITS = 6  # a TV's remote has only digits


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def short_code(key: str) -> str:
    return f"{int(fingerprint(key), 16) % 10**_CODE_DIGITS:0{_CODE_DIGITS}}"
