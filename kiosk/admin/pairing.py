"""Which phones are the host's. A phone holds a secret, and the event keeps only its hash."""

import secrets

from kiosk.admin.access_codes import fingerprint
from kiosk.refusals import Refusal, RuleError
from kiosk.storage.store import Store

MAX_PHONES = 4  # one more takes the place of the oldest
_CODE_DIGITS, _MAX_TRIES = 8, 10


class Pairing:
    """A code is good only while the kiosk shows it, for one phone, and for a few tries."""

    def __init__(self, store: Store) -> None:
        self._store, self._tries = store, 0
        self.code = ""

    @property
    def phones(self) -> tuple[str, ...]:
        event = self._store.open_event
        return event.host_phones if event else ()

    def offer(self) -> None:
        self.code, self._tries = f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}", 0

    def withdraw(self) -> None:
        self.code = ""

    def pair(self, code: str) -> str:
        """The new phone's secret. Raises RuleError for any code but the one on offer."""
        self._tries += 1
        if not self.code or fingerprint(code) != fingerprint(self.code):
            self.code = "" if self._tries >= _MAX_TRIES else self.code
            raise RuleError(Refusal.BAD_PAIRING_CODE)
        secret = secrets.token_urlsafe(24)
        self._store.set_host_phones((*self.phones, fingerprint(secret))[-MAX_PHONES:])
        self.code = ""
        return secret

    def check(self, secret: str) -> None:
        if fingerprint(secret) not in self.phones:
            raise RuleError(Refusal.NOT_PAIRED)

    def unpair_all(self) -> None:
        self._store.set_host_phones(())
