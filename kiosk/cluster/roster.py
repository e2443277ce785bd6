"""The lead's list of baskets: who is asking, who was let in, and who may still have an erased event."""

import hmac
from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import Any, assert_never

from kiosk.cluster import commands
from kiosk.cluster.joining import TOKEN, Admission, JoinRequest, code_of, own_version
from kiosk.cluster.status import COLOURS, MAX_BASKETS, Applicant
from kiosk.game.moves import clean_name
from kiosk.language.catalogue import _
from kiosk.party.actions import PartyBasket
from kiosk.refusals import Refusal, RuleError
from kiosk.storage.records import Account, Erasure, new_id
from kiosk.storage.store import Store

MAX_APPLICANTS = 8
_ASKS_WITHIN_S = 10.0  # a kiosk that has stopped asking leaves the list


def new_password() -> str:
    return new_id() + new_id()


def new_basket(basket: str, others: Collection[PartyBasket]) -> PartyBasket:
    """With a name and a colour that none of the others has."""
    names = (_("Basket {number}", number=number) for number in count(len(others) + 1))
    name = next(name for name in names if name not in (other.name for other in others))
    return PartyBasket(basket, name, next(c for c in COLOURS if c not in (other.colour for other in others)))


class Roster:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._asking: dict[str, tuple[JoinRequest, float]] = {}  # by password, with when it last asked
        self._turned_away: set[str] = set()  # passwords

    @property
    def baskets(self) -> tuple[PartyBasket, ...]:
        return tuple(account.basket for account in self._store.kiosk.accounts)

    @property
    def passwords(self) -> dict[str, str]:
        return {each.basket.id: each.password for each in self._store.kiosk.accounts if each.password}

    def applicants(self, now_s: float) -> tuple[Applicant, ...]:
        self._asking = {key: each for key, each in self._asking.items() if now_s < each[1] + _ASKS_WITHIN_S}
        names = {basket.id: basket.name for basket in self.baskets}
        return tuple(
            Applicant(
                each.basket, code_of(each.password), each.version == own_version(), names.get(each.basket, "")
            )
            for each, _asked_s in self._asking.values()
        )

    def answer(self, request: JoinRequest, now_s: float) -> Admission:
        own = self._store.kiosk.basket
        if (
            not (TOKEN.fullmatch(request.basket) and TOKEN.fullmatch(request.password))
            or request.basket == own
        ):
            return Admission.REFUSED
        fits = request.version == own_version()
        if hmac.compare_digest(self.passwords.get(request.basket, ""), request.password):
            return Admission.ADMITTED if fits else Admission.MISFIT
        if request.lead or request.password in self._turned_away:  # only a new tap there makes it ask again
            return Admission.REFUSED
        # The first to ask under an id keeps it, so that the host lets in the one whose code is shown.
        is_new = all(other.basket != request.basket for other in self.applicants(now_s))
        if request.password in self._asking or (is_new and len(self._asking) < MAX_APPLICANTS):
            self._asking[request.password] = request, now_s
        return Admission.WAITING if fits else Admission.MISFIT

    def handle(self, command: commands.LeadCommand) -> None:
        match command:
            case commands.AdmitBasket(basket):
                self._admit(basket)
            case commands.RemoveBasket(basket):
                self._remove(basket)
            case commands.RenameBasket(basket, name):
                name = clean_name(name)
                if any(
                    other.id != basket and other.name.casefold() == name.casefold() for other in self.baskets
                ):
                    raise RuleError(Refusal.BASKET_NAME_TAKEN)
                self._change({basket: replace(self._basket(basket), name=name)})
            case commands.ColourBasket(basket, colour):
                self._colour(self._basket(basket), colour)
            case commands.ForgetErasures():
                for gone in (each for each in self.not_erased_at if each.is_gone):
                    self.note_erased(gone.id, self.erased_events)
            case _:
                assert_never(command)

    def _basket(self, basket: str) -> PartyBasket:
        if (found := next((each for each in self.baskets if each.id == basket), None)) is None:
            raise RuleError(Refusal.NO_SUCH_BASKET)
        return found

    def _request_of(self, basket: str) -> JoinRequest | None:
        return next(
            (request for request, _asked_s in self._asking.values() if request.basket == basket), None
        )

    def _admit(self, basket: str) -> None:
        """One that was in the party before keeps its name, its colour and its heat."""
        request, accounts = (
            self._request_of(basket),
            {each.basket.id: each for each in self._store.kiosk.accounts},
        )
        if request is None or request.version != own_version():
            raise RuleError(Refusal.NO_SUCH_BASKET)
        if basket not in accounts and len(accounts) >= MAX_BASKETS:
            raise RuleError(Refusal.TOO_MANY_BASKETS, limit=MAX_BASKETS)
        known = accounts[basket].basket if basket in accounts else new_basket(basket, self.baskets)
        self._save(accounts=tuple((accounts | {basket: Account(known, request.password)}).values()))
        del self._asking[request.password]

    def _remove(self, basket: str) -> None:
        if request := self._request_of(basket):
            self._turned_away.add(request.password)
            del self._asking[request.password]
        elif self._basket(basket) is self.baskets[0]:
            raise RuleError(Refusal.STOP_LEADING_FIRST)
        else:
            self.revoke(basket)

    def revoke(self, basket: str) -> None:
        self._save(accounts=tuple(each for each in self._store.kiosk.accounts if each.basket.id != basket))

    def _colour(self, basket: PartyBasket, colour: str) -> None:
        """A basket that has that colour takes this one's in exchange."""
        if colour not in COLOURS:
            raise RuleError(Refusal.NOT_FROM_A_PHONE)
        swapped = {
            each.id: replace(each, colour=basket.colour) for each in self.baskets if each.colour == colour
        }
        self._change(swapped | {basket.id: replace(basket, colour=colour)})

    def _change(self, baskets: dict[str, PartyBasket]) -> None:
        accounts = self._store.kiosk.accounts
        self._save(
            accounts=tuple(
                replace(each, basket=baskets.get(each.basket.id, each.basket)) for each in accounts
            )
        )

    def _save(self, **changes: Any) -> None:
        self._store.put(replace(self._store.kiosk, **changes))

    # Erased events

    @property
    def erased_events(self) -> tuple[str, ...]:
        return tuple(erasure.event for erasure in self._store.kiosk.erasures)

    @property
    def not_erased_at(self) -> tuple[PartyBasket, ...]:
        here = {basket.id: basket for basket in self.baskets}
        left = {basket.id: basket for erasure in self._store.kiosk.erasures for basket in erasure.baskets}
        return tuple(here.get(key) or replace(basket, is_gone=True) for key, basket in left.items())

    def note_erased(self, basket: str, events: Collection[str]) -> None:
        erasures = (
            Erasure(each.event, tuple(b for b in each.baskets if b.id != basket or each.event not in events))
            for each in self._store.kiosk.erasures
        )
        self._save(erasures=tuple(erasure for erasure in erasures if erasure.baskets))
