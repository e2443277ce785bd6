"""The kiosk's side of joining a Wi-Fi network: it leaves requests for the helper, and reads replies."""

from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import ValidationError

from kiosk.system.atomic_write import write_safely
from kiosk.system.privileged.wifi_networks import (
    REPLY,
    REQUEST,
    JoinNetwork,
    Network,
    Request,
    SavedNetwork,
    WifiOutcome,
    WifiReply,
)

_TIMEOUT_S = 250.0  # a little longer than systemd gives the helper


@dataclass(frozen=True)
class NetworksStatus:
    """What the helper last said. It holds no password."""

    is_busy: bool = False
    outcome: WifiOutcome | None = None
    joining: str = ""  # the network's name, if the last request was to join one
    saved: tuple[SavedNetwork, ...] = ()
    in_reach: tuple[Network, ...] = ()


class WifiJoiner:
    def __init__(self, runtime_folder: Path) -> None:
        self._request, self._reply = runtime_folder / REQUEST, runtime_folder / REPLY
        self._asked_s = 0.0
        self.status = NetworksStatus()

    def ask(self, request: Request, now_s: float) -> None:
        """The helper does one thing at a time, so nothing is asked while it is busy."""
        if self.status.is_busy:
            return
        self._reply.unlink(missing_ok=True)
        write_safely(self._request, request.model_dump_json().encode())
        joining = request.network.name if isinstance(request, JoinNetwork) else ""
        self._asked_s, self.status = now_s, replace(self.status, is_busy=True, outcome=None, joining=joining)

    def poll(self, now_s: float) -> None:
        if not self.status.is_busy or (self._request.exists() and now_s - self._asked_s < _TIMEOUT_S):
            return
        self._request.unlink(missing_ok=True)  # it may hold a password
        try:
            reply = WifiReply.model_validate_json(self._reply.read_bytes())
        except (OSError, ValidationError):
            reply = WifiReply(outcome=WifiOutcome.UNANSWERED, saved=self.status.saved)
        in_reach = self.status.in_reach if reply.in_reach is None else reply.in_reach
        self.status = NetworksStatus(False, reply.outcome, self.status.joining, reply.saved, in_reach)
