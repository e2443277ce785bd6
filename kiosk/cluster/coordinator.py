"""Whether this kiosk is alone, leads a party or has joined one, and the host's ways from one to another."""

import math
from dataclasses import replace

from kiosk.cluster import commands
from kiosk.cluster.joining import Admission, JoinReply, JoinRequest, own_version, parse_address
from kiosk.cluster.lead import Lead
from kiosk.cluster.member import Member
from kiosk.cluster.messages import RETRY_S, Farewell
from kiosk.cluster.role import KioskParts
from kiosk.cluster.roster import Roster, new_basket, new_password
from kiosk.cluster.status import ClusterStatus
from kiosk.cluster.transport import FoundLead, LeadsFound, NetworkNews, NetworkPlan, Rejected, Transport
from kiosk.refusals import Refusal, RuleError
from kiosk.session.baskets import BasketsState
from kiosk.storage import sharing
from kiosk.storage.errors import StoreError
from kiosk.storage.records import Account, KioskState, Membership, new_id


class Cluster:
    """Poll it every frame. The store says which role the kiosk has, so that a restart goes on in it."""

    def __init__(self, parts: KioskParts, transport: Transport) -> None:
        self._parts, self._transport = parts, transport
        self._store, self._controller = parts.store, parts.controller
        self._role: Lead | Member | None = None
        self._is_looking = False
        self._found: tuple[FoundLead, ...] = ()
        self._web_port: int | None = None
        self._news: list[NetworkNews] = []  # that the role has yet to hear
        self._try_again_s = -math.inf

    def start(self) -> None:
        """Call it once the event is open, and again if a file is read late."""
        self._take_up_role()

    @property
    def fault(self) -> str | None:
        return self._transport.fault

    def status(self) -> ClusterStatus:
        lead = self._role.status() if isinstance(self._role, Lead) else None
        member = self._role.status() if isinstance(self._role, Member) else None
        has_led = bool(self._store.kiosk.accounts)
        return ClusterStatus(
            lead, member, self._found, has_led, Roster(self._store).not_erased_at if has_led else ()
        )

    def answer(self, request: JoinRequest) -> JoinReply:
        if isinstance(self._role, Lead):
            return self._role.answer(request)
        return JoinReply(Admission.NOT_LEADING, own_version())

    def poll(self, now_s: float, web_port: int | None = None) -> None:
        self._web_port, news = web_port, self._transport.poll(now_s)
        for each in news:
            if isinstance(each, Rejected):
                self._parts.log(each.sender, each.reason)
            elif isinstance(each, LeadsFound) and self._is_looking:
                self._found = each.leads
        self._news += news
        if now_s >= self._try_again_s:
            try:
                self._play_the_role(now_s)
            except StoreError:  # whatever the disk has refused is sent again
                self._try_again_s = now_s + RETRY_S
        self._plan_the_network()

    def _play_the_role(self, now_s: float) -> None:
        news, self._news = self._news, []
        if self._role:
            self._role.poll(now_s, news)
        elif self._controller.state.party.baskets.keys() - {self._store.kiosk.basket}:
            self._go_on_alone()

    def close(self) -> None:
        self._transport.close()

    def handle(self, command: commands.ClusterCommand) -> None:
        """Raises RuleError or StoreError if it cannot be done."""
        match command:
            case commands.LookForLeads(is_on):
                self._is_looking, self._found = is_on, ()
            case commands.SwitchMoreBaskets(is_on):
                self._switch(is_on)
            case commands.JoinParty(address):
                self._join(parse_address(address))
            case commands.LeaveParty():
                self._leave()
            case commands.TakeTheLead():
                self._take_the_lead()
            case _ if isinstance(self._role, Lead):
                self._role.handle(command)
            case _:
                raise RuleError(Refusal.ONLY_AT_THE_LEAD)
        self._plan_the_network()

    def _plan_the_network(self) -> None:
        role = self._role.network_role(self._web_port) if self._role else None
        self._transport.follow(NetworkPlan(role, self._is_looking))

    def _become(self, kiosk: KioskState) -> None:
        if not self._store.is_saving:
            raise RuleError(Refusal.NOT_SAVING)
        self._store.put(kiosk)
        self._take_up_role()

    def _take_up_role(self) -> None:
        kiosk, is_member = self._store.kiosk, self._store.kiosk.membership is not None
        kind = Member if is_member else Lead if kiosk.is_lead else None
        role = self._role = kind(self._parts, self._transport) if kind else None
        self._store.on_saved = role.note_saved if role else lambda record: None
        self._controller.ask_the_lead = role.ask if isinstance(role, Member) else None
        self._controller.note(baskets=BasketsState(kiosk.basket, is_member, is_alone=is_member))

    def _go_on_alone(self) -> None:
        """An event that was shared waits for no other basket."""
        own = self._controller.state.party.baskets.get(self._store.kiosk.basket)
        sharing.share_with(self._store, [own] if own else [])
        self._controller.take_in()

    def _switch(self, is_on: bool) -> None:
        kiosk = self._store.kiosk
        if kiosk.membership:
            raise RuleError(Refusal.LEAVE_THE_PARTY_FIRST)
        if is_on and not kiosk.accounts:
            kiosk = replace(kiosk, accounts=(Account(new_basket(kiosk.basket, ()), new_password()),))
        if is_on != kiosk.is_lead:
            self._become(replace(kiosk, is_lead=is_on))

    def _join(self, address: str) -> None:
        """A basket that joins another lead brings its game in play, as that may be the same party."""
        kiosk, before = self._store.kiosk, self._store.kiosk.membership
        if kiosk.is_lead:
            raise RuleError(Refusal.STOP_LEADING_FIRST)
        if before is None and self._controller.state.is_playing:
            raise RuleError(Refusal.FINISH_GAME_FIRST)
        # Kiosks whose cards were copied have one id. It matters only once a shared event knows it.
        basket = kiosk.basket if any(event.baskets for event in self._store.archive.events()) else new_id()
        membership = Membership(
            address, new_password(), came_from=before.came_from if before else kiosk.event
        )
        self._become(replace(kiosk, basket=basket, membership=membership, accounts=(), erasures=()))

    def _leave(self) -> None:
        """The party's event stays among the earlier ones, as it may have games that the lead never got."""
        kiosk, has_the_party = self._store.kiosk, self._controller.state.has_more_baskets
        if kiosk.membership is None:
            return
        if has_the_party and self._controller.state.is_playing:
            raise RuleError(Refusal.FINISH_GAME_FIRST)
        self._become(replace(kiosk, membership=None))
        self._transport.send(Farewell(is_for_good=True))
        own = self._store.archive.event_by_id(kiosk.membership.came_from)
        if has_the_party and own and own.id != kiosk.event:
            self._parts.events.reopen(own.name)
        elif has_the_party:
            self._parts.events.start_next()

    def _take_the_lead(self) -> None:
        """The other baskets keep their names and their heats, for when they have joined afresh."""
        kiosk, baskets = self._store.kiosk, dict(self._controller.state.party.baskets)
        if not (isinstance(self._role, Member) and self._role.is_alone and kiosk.basket in baskets):
            raise RuleError(Refusal.LEAD_IS_THERE)
        if not self._store.is_saving:
            raise RuleError(Refusal.NOT_SAVING)
        assert self._store.open_event
        lost = baskets.pop(self._store.open_event.writer)
        own = Account(baskets.pop(kiosk.basket, lost), new_password())
        accounts = own, *(Account(basket, "") for basket in baskets.values())
        kiosk = replace(kiosk, is_lead=True, accounts=accounts, membership=None)
        sharing.share_with(self._store, [account.basket for account in accounts], kiosk, lost.id)
        self._take_up_role()
        self._controller.take_in()
