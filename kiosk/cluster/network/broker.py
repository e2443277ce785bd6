"""Runs Mosquitto. It keeps no message, on the disk or in memory, so there is nothing in it to erase."""

import fcntl
import getpass
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from kiosk.cluster.network.wire import MAX_FROM_LEAD_BYTES, topic_from, topic_to
from kiosk.cluster.transport import EVERYONE
from kiosk.system.mosquitto import program

_PREFIX = "yardzee-broker-"
_CONFIG = """listener {port} {interface}
user {user}
allow_anonymous false
password_file {folder}/passwords
acl_file {folder}/acl
use_username_as_clientid true
persistence false
retain_available false
max_qos 0
max_connections 64
max_packet_size {max_bytes}
max_queued_bytes {max_bytes}
memory_limit 24000000
set_tcp_nodelay true
sys_interval 0
log_dest none
"""


def _access_list(lead: str, baskets: Mapping[str, str]) -> str:
    """A basket writes only its own topic, and reads only what the lead sends."""
    lines = [f"user {lead}", f"topic read {topic_from('+')}", f"topic write {topic_to('+')}"]
    for basket in (basket for basket in baskets if basket != lead):
        lines += [f"user {basket}", f"topic write {topic_from(basket)}"]
        lines += [f"topic read {topic_to(basket)}", f"topic read {topic_to(EVERYONE)}"]
    return "\n".join([*lines, ""])


def _free_port(interface: str) -> int:
    with socket.create_server((interface, 0)) as probe:
        return int(probe.getsockname()[1])


def _locked(folder: Path) -> BinaryIO:
    """A lock that says the folder is in use, until it is closed or its process ends."""
    lock = (draft := folder / "draft").open("wb")
    fcntl.flock(lock, fcntl.LOCK_EX)
    draft.replace(folder / "lock")
    return lock


def _clear_leftovers() -> None:
    """A lead that is killed leaves its folder behind."""
    for path in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError):
            if path.lstat().st_uid == os.getuid():
                with (path / "lock").open("rb") as lock:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    shutil.rmtree(path)


class Broker:
    """Start it from the main thread: the kernel ends it when the thread that started it ends."""

    def __init__(self, lead: str, passwords: Mapping[str, str], interface: str) -> None:
        """Raises KioskError or OSError if it cannot be started."""
        self._lead, self.port = lead, _free_port(interface)
        _clear_leftovers()
        self._folder = tempfile.TemporaryDirectory(prefix=_PREFIX)
        self._lock = _locked(Path(self._folder.name))
        self._write_files(passwords)
        config = Path(self._folder.name, "mosquitto.conf")
        # As root, Mosquitto would change to a user of its own, and so outlive the kiosk.
        config.write_text(
            _CONFIG.format(
                port=self.port,
                interface=interface,
                user=getpass.getuser() if os.getuid() else "root",
                folder=self._folder.name,
                max_bytes=MAX_FROM_LEAD_BYTES + 1000,
            )
        )
        tied = ["setpriv", "--pdeathsig", "KILL"] if shutil.which("setpriv") else []
        quiet = subprocess.DEVNULL
        command = [*tied, program("mosquitto"), "-c", str(config)]
        self._process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def allow(self, passwords: Mapping[str, str]) -> None:
        """Mosquitto reads its files again, and drops whoever is no longer in them."""
        self._write_files(passwords)
        self._process.send_signal(signal.SIGHUP)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        self._folder.cleanup()
        self._lock.close()

    def _write_files(self, passwords: Mapping[str, str]) -> None:
        draft = Path(self._folder.name, "draft")
        draft.touch(0o600)
        draft.write_text("".join(f"{basket}:{password}\n" for basket, password in passwords.items()))
        subprocess.run([program("mosquitto_passwd"), "-U", draft], check=True, capture_output=True)
        draft.replace(draft.with_name("passwords"))
        draft.touch(0o600)
        draft.write_text(_access_list(self._lead, passwords))
        draft.replace(draft.with_name("acl"))
