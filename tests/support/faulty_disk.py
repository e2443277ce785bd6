"""A disk that counts every read and write, and can refuse any of them.

SQLite's own file layer is wrapped, so that it meets each fault where a real one would strike: in the middle
of a commit, a checkpoint or a query. Python's file calls are wrapped beside it.
"""

import _sqlite3
import builtins
import ctypes
import errno
import io
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int64, c_void_p
from enum import Enum
from pathlib import Path
from typing import Any
from unittest.mock import patch


class DiskFault(Enum):
    """The system's error, SQLite's, and the kinds of call that fail."""

    FULL = errno.ENOSPC, sqlite3.SQLITE_FULL, ("write", "sync")
    READ_ONLY = errno.EROFS, sqlite3.SQLITE_READONLY, ("write", "sync", "change")
    IO_ERROR = errno.EIO, sqlite3.SQLITE_IOERR, ("write", "sync", "change", "read")


class FaultyDisk:
    """Only calls by this thread count, and of Python's only those in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.calls: list[str] = []  # the kind of each so far
        self.before_change: Callable[[], None] = lambda: None  # where a kill could strike
        self._folder, self._thread = folder, threading.get_ident()
        self._fault: DiskFault | None = None
        self._failing = range(0)
        self._is_paused = False

    def fail(self, fault: DiskFault, after: int = 0, calls: int = 10**9) -> None:
        """Let `after` more calls through, and then have this fault for so many calls."""
        first = len(self.calls) + after
        self._fault, self._failing = fault, range(first, first + calls)

    def mend(self) -> None:
        self._fault = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For a test's own look at the files."""
        was_paused, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was_paused

    def meet(self, kind: str) -> DiskFault | None:
        """Count a call, and say how it fails."""
        if self._is_paused or threading.get_ident() != self._thread:
            return None
        if kind in ("write", "change"):
            with self.paused():
                self.before_change()
        self.calls.append(kind)
        is_failing = self._fault and len(self.calls) - 1 in self._failing and kind in self._fault.value[2]
        return self._fault if is_failing else None

    def _wrapped(self, call: Callable[..., Any], kind: str | None) -> Callable[..., Any]:
        def wrapper(target: Any, *rest: Any, **named: Any) -> Any:
            is_ours = isinstance(target, int) or "dir_fd" in named or str(self._folder) in str(target)
            mode = rest[0] if rest else named.get("mode", "r")
            if is_ours and (fault := self.meet(kind or ("read" if "r" in mode else "write"))):
                raise OSError(fault.value[0], os.strerror(fault.value[0]))
            return call(target, *rest, **named)

        return wrapper

    @contextmanager
    def installed(self) -> Iterator["FaultyDisk"]:
        """Databases must be opened inside this block."""
        kinds = dict.fromkeys(("replace", "rename", "unlink", "rmdir"), "change") | {"fsync": "sync"}
        with ExitStack() as stack:
            for name, kind in kinds.items():
                stack.enter_context(patch.object(os, name, self._wrapped(getattr(os, name), kind)))
            for module in (io, builtins):
                stack.enter_context(patch.object(module, "open", self._wrapped(module.open, None)))
            _disks.append(self)
            _vfs.open = ctypes.cast(_open, c_void_p)
            try:
                yield self
            finally:
                _vfs.open = ctypes.cast(_real_open, c_void_p)
                _disks.remove(self)


class _Vfs(ctypes.Structure):
    """The start of `sqlite3_vfs`."""

    _fields_ = (
        *((name, c_int) for name in ("version", "file_size", "longest_path")),
        *((name, c_void_p) for name in ("next", "name", "data", "open")),
    )


_Methods = c_void_p * 19  # `sqlite3_io_methods`: a version, and 18 functions
_Transfer = CFUNCTYPE(c_int, c_void_p, c_void_p, c_int, c_int64)
_Open = CFUNCTYPE(c_int, c_void_p, c_void_p, POINTER(c_void_p), c_int, c_void_p)
_WRAPPED_METHODS = {
    2: ("read", _Transfer),
    3: ("write", _Transfer),
    4: ("change", CFUNCTYPE(c_int, c_void_p, c_int64)),  # truncate
    5: ("sync", CFUNCTYPE(c_int, c_void_p, c_int)),
}

_find_vfs = ctypes.CDLL(getattr(_sqlite3, "__file__", None)).sqlite3_vfs_find
_find_vfs.argtypes, _find_vfs.restype = (c_char_p,), POINTER(_Vfs)
_vfs = _find_vfs(None).contents
_real_open = _Open(_vfs.open)
_disks: list[FaultyDisk] = []
_tables: dict[int, tuple[Any, list[Any]]] = {}  # never freed, as a connection may outlive its test


def _faulty(kind: str, real: Callable[..., int]) -> Callable[..., int]:
    def method(*arguments: Any) -> int:
        fault = _disks[-1].meet(kind) if _disks else None
        if fault and kind == "read":
            return (
                sqlite3.SQLITE_IOERR | 33 << 8
            )  # SQLITE_IOERR_CORRUPTFS, which is what EIO on a read becomes
        if fault:
            return int(fault.value[1])
        return sqlite3.SQLITE_OK if kind == "sync" else real(*arguments)  # no power is cut, so no test waits

    return method


def _faulty_methods(real: int) -> int:
    if real not in _tables:
        methods, callbacks = _Methods(*_Methods.from_address(real)), []
        for index, (kind, signature) in _WRAPPED_METHODS.items():
            callbacks.append(signature(_faulty(kind, signature(methods[index] or 0))))
            methods[index] = ctypes.cast(callbacks[-1], c_void_p)
        _tables[real] = methods, callbacks
    return ctypes.addressof(_tables[real][0])


@_Open
def _open(vfs: int, name: int, file: Any, flags: int, flags_out: int) -> int:
    result: int = _real_open(vfs, name, file, flags, flags_out)
    if result == sqlite3.SQLITE_OK:
        file[0] = _faulty_methods(file[0])
    return result
