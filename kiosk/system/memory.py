"""Hands freed memory back to the system, which the C library seldom does by itself."""

import ctypes

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None)  # only glibc has it


def give_back() -> None:
    if _trim:
        _trim(0)
