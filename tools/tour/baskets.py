"""The way through the pages of several baskets, on a network in memory."""

import time
from collections.abc import Sequence

from kiosk.admin.commands import HostTap
from kiosk.cluster.commands import AdmitBasket, JoinParty, SwitchMoreBaskets
from kiosk.cluster.joining import JoinRequest
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament
from kiosk.ui import automation
from kiosk.ui.common.page import Go
from kiosk.ui.navigator import Navigator
from tests.support.baskets.kiosks import BareKiosk
from tests.support.baskets.network import FakeNetwork
from tests.support.scripted_party import InOrder
from tools.tour.steps import Script, Steps

ADDRESS = "192.168.1.20:8080"
NETWORK = FakeNetwork()  # the tour's own kiosk is plugged into it, at that address


def _kiosk_at(address: str, event: str = "Yardzee") -> BareKiosk:
    return BareKiosk(address, lambda: NETWORK.plug_in(address), event)


class BasketsRoute(Steps):
    _others: Sequence[BareKiosk] = ()

    def __call__(self, ui: Navigator) -> None:
        for other in (other for other in self._others if other.is_on):
            other.poll(time.monotonic())
        super().__call__(ui)

    def _letting_in(self, others: list[BareKiosk]) -> Script:
        self._host()
        yield from self._visit("baskets-off", "baskets")
        self._tap("lead")
        for other in others:
            other.cluster.handle(JoinParty(ADDRESS))
        yield from self._until(lambda: (lead := self._ui.kiosk.status().cluster.lead) and lead.applicants[1:])
        self._ui.kiosk.cluster.answer(JoinRequest("0" * 16, "0" * 16, "0.1-0"))  # type: ignore[attr-defined]
        yield from self._look("baskets-asking")
        yield from self._visit("basket", self._first("admit:"))
        yield from self._visit("basket-colour", "colour")
        yield from self._visit("basket-name", "colour:red", "rename", back=2)
        self._tap(self._first("admit:"), "back")
        self._tap(self._first("turn-away:"))
        yield from self._until(lambda: all(other.state.has_more_baskets for other in others))
        yield from self._visit("baskets", back=2)

    def _side_by_side(self, others: list[BareKiosk]) -> Script:
        controller = self._controller
        controller._lot = InOrder()
        controller.send(AddGuests(("Ana", "Ben", "Cy", "Di", "Ed", "Flo")))
        controller.send(BeginTournament(Plan(30, 3, 1, 4, 1)))
        yield from self._until(lambda: all(other.state.next_here for other in others))
        others[0].tap(commands.StartNext())
        yield from self._until(lambda: controller.state.baskets.in_play)
        yield from self._look("home-baskets")
        yield from self._visit("tournament-baskets", "tournament", back=1)
        others[0].score(20, 9)
        others[1].tap(commands.StartNext())
        others[1].score(14, 8)
        controller.send(commands.StartNext())
        for dice in ((6, 6, 6, 5, 4), (1, 2, 2, 3, 5)):
            controller.send(commands.EnterRoll(dice))
            controller._scored = (-1.0, None)
            controller.send(commands.Score("chance"))
        yield from self._until(lambda: controller.state.next_here)
        controller.send(commands.PutAway())
        self._host("baskets")
        self._tap(f"basket:{controller.state.party.baskets[controller.state.baskets.own].name}")
        yield from self._visit("take-back", self._first("take-back:"))
        self._tap("way:1")
        self._ui.do(Go.HOME)
        yield from self._until(lambda: any(other.state.next_here for other in others))
        (stage,) = (other for other in others if other.state.next_here)
        stage.tap(commands.StartNext())
        stage.score(17)
        yield from self._until(
            lambda: any(any(game.totals) for game in controller.state.baskets.in_play.values())
        )
        yield from self._look("home-final-elsewhere")

    def _erasing_everywhere(self) -> Script:
        event = self._controller.state.event
        self._ui.do(HostTap.START_NEXT_EVENT)
        self._host("event", "earlier", f"event:{event}", "erase")
        yield from self._visit("erased", "way:1")
        self._ui.do(Go.HOME)
        self._host("baskets", "stop-leading", "way:1")

    def _joining(self, lead: BareKiosk) -> Script:
        self._others = [lead]
        lead.cluster.handle(SwitchMoreBaskets(True))
        self._tap("join")
        yield from self._until(lambda: f"lead:{lead.address}" in automation.targets(self._ui))
        yield from self._look("join")
        yield from self._visit("lead-address", "type-address", "key:1", "key:9", "key:2", "key:.", back=1)
        self._tap(f"lead:{lead.address}")
        yield from self._until(lambda: (its := lead.cluster.status().lead) and its.applicants)
        yield from self._look("join-waiting")
        lead.cluster.handle(AdmitBasket(self._controller.state.baskets.own))
        yield from self._until(lambda: self._controller.state.event == lead.state.event)
        lead.kill()
        yield from self._until(lambda: self._controller.state.baskets.is_alone)
        yield from self._visit("basket-alone", back=2)
        yield from self._look("home-alone")

    def _more_baskets(self) -> Script:
        self._ui.do(HostTap.START_NEXT_EVENT)
        others = self._others = [_kiosk_at(f"192.168.1.{number}:8080") for number in (21, 22)]
        yield from self._letting_in(others)
        yield from self._side_by_side(others)
        yield from self._erasing_everywhere()
        yield from self._joining(_kiosk_at("192.168.1.7:8080", "Yardzee 9"))
