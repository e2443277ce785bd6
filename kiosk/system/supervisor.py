"""Keeps a helper process running: starts it, notices when it dies or freezes, and starts it again."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence, in_english, reworded
from kiosk.system.child_process import ChildProcess

Order = TypeVar("Order")  # what the kiosk says to the helper
Report = TypeVar("Report")  # what the helper says to the kiosk

HEARTBEAT_S = 2.0  # between the heartbeats of an idle helper: well inside any timeout, and too rare to cost
STEADY_S = 20.0  # a helper that lasts this long has recovered, so its next restart is quick again
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Timeouts:
    """How long a helper may take. Any report is a sign of life, so an idle helper must still report."""

    starting_s: float  # until its first report
    silence_s: float  # between reports
    retry_s: tuple[float, ...]  # before each new start, while it keeps failing; the last one repeats


@dataclass(frozen=True)
class Heartbeat:
    """The report of a helper with nothing to say. Send it from the loop that works, never a spare thread."""


@dataclass(frozen=True)
class Launched:
    """A new process has begun, and knows nothing that the last one was told."""


@dataclass(frozen=True)
class Lost:
    """The process died or froze, and has been ended."""

    fault: str


class Supervisor(Generic[Order, Report]):
    """Runs `work(pipe)` in a process of its own. Nothing here waits for that process.

    `name` is marked with `later`, as it starts a sentence for the host.
    """

    def __init__(
        self, name: str, timeouts: Timeouts, work: "Callable[[Connection[Report, Order]], None]"
    ) -> None:
        self.work = work  # read at each start; it must pickle
        self._fault: str | None = None
        self._name, self._timeouts = name, timeouts
        self._child: ChildProcess | None = None
        self._due_s = math.inf  # of the next start or, while a process runs, of its next report
        self._launched_s = 0.0
        self._failures = 0

    @property
    def fault(self) -> str | None:
        """A sentence for the host, until a new process reports."""
        return self._fault and reworded(self._fault)

    @property
    def pid(self) -> int | None:
        """The running process, if there is one."""
        return self._child.pid if self._child else None

    @property
    def is_listening(self) -> bool:
        """Whether a process runs, and no order is queued for it."""
        return self._child is not None and not self._child.unsent

    def start(self) -> None:
        """Begin at the next poll, in place of any process that is running."""
        self.stop()
        self._due_s = -math.inf

    def stop(self) -> None:
        """End the process, and start no other."""
        if self._child:
            self._child.stop()
        self._child, self._due_s, self._fault = None, math.inf, None

    def fail(self, now_s: float, fault: str) -> None:
        """End a process that cannot do its work, and try again after a while."""
        if fault != self.fault:
            _log.info("%s", in_english(fault))
        self.stop()
        waits = self._timeouts.retry_s
        self._due_s, self._fault = now_s + waits[min(self._failures, len(waits) - 1)], fault
        self._failures += 1

    def send(self, order: Order) -> None:
        """An order given while no process runs is dropped. Give it again on `Launched` if it still holds."""
        if self._child:
            self._child.send(order)

    def poll(self, now_s: float) -> list[Report | Launched | Lost]:
        """What has happened since the last poll, in order. Call it every frame."""
        if self._child is None:
            return [self._launch(now_s)] if now_s >= self._due_s else []
        if reports := list(self._child.messages()):
            self._due_s, self._fault = now_s + self._timeouts.silence_s, None
            if now_s - self._launched_s > STEADY_S:
                self._failures = 0
            return reports  # its last words may say why it ends, so its end waits for the next poll
        if self._child.has_ended:
            # Translators: {helper} is such as "The camera". Choose a verb that needs no agreement.
            return [self._lose(now_s, later("{helper} has stopped."))]
        return [self._lose(now_s, later("{helper} has frozen."))] if now_s > self._due_s else []

    def _launch(self, now_s: float) -> Launched | Lost:
        try:
            self._child = ChildProcess(self.work)
        except OSError as error:  # such as too little memory
            return self._lose(now_s, later("{helper} cannot start: {cause}."), cause=error.strerror)
        self._launched_s, self._due_s = now_s, now_s + self._timeouts.starting_s
        return Launched()

    def _lose(self, now_s: float, how: str, **details: object) -> Lost:
        lost = Lost(Sentence(how, helper=Sentence(self._name), **details))
        self.fail(now_s, lost.fault)
        return lost
