"""The other baskets on the TV, a guest's phone and the host's."""

import time

import pytest

from kiosk.admin.commands import HostTap
from kiosk.cluster.commands import AdmitBasket, JoinParty, RenameBasket, SwitchMoreBaskets
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, TakeBack
from tests.support.baskets.kiosks import BareKiosk
from tests.support.baskets.network import FakeNetwork
from tests.support.browsers import look

pytestmark = pytest.mark.browser


class Others:
    """The kiosks that join the host's, on a network in memory."""

    def __init__(self, host):
        self._host, self._network, self.kiosks = host, FakeNetwork(), []
        cluster = host.kiosk.cluster
        cluster._transport = self._network.plug_in("lead:8080")
        cluster._transport.answer = cluster.answer
        host.kiosk.send(SwitchMoreBaskets(True))

    def until(self, condition):
        self._host.wait_for(lambda: [[each.poll(time.monotonic()) for each in self.kiosks]] and condition())
        self._host.settle()

    def ask(self, count):
        for address in map(str, range(count)):
            self.kiosks.append(BareKiosk(address, lambda address=address: self._network.plug_in(address)))
            self.kiosks[-1].cluster.handle(JoinParty("lead"))
        self.until(lambda: len(self._host.kiosk.status().cluster.lead.applicants) == count)

    def begin(self, count, players):
        """A tournament with a heat for each basket."""
        self.ask(count)
        for each in self.kiosks:
            self._host.kiosk.send(AdmitBasket(each.id))
        self._host.kiosk.send(RenameBasket(self.kiosks[0].id, "By the old oak tree"))
        names = tuple(f"Guest {number}" for number in range((count + 1) * players))
        self._host.tap(AddGuests(names), BeginTournament(Plan(720, count + 1, 1, 4, 3)))
        self.until(lambda: all(each.state.next_here for each in self.kiosks))


@pytest.mark.parametrize(("count", "players"), [(2, 6), (7, 12)])
def test_the_tv_shows_every_game_in_play_and_cuts_to_a_yardzee_elsewhere(host, visit, expect, count, players):
    tv, phone, others = visit(host.port, "tv"), visit(host.port, "phone"), Others(host)
    others.begin(count, players)
    look(tv, f"baskets-{count}-called")
    host.tap(commands.StartNext(), commands.EnterRoll((1, 2, 2, 4, 6)))
    for each in others.kiosks:
        each.tap(commands.StartNext()), each.score(17)
    others.until(lambda: len(host.kiosk.controller.state.baskets.in_play) == count)
    for page in (tv, phone):
        expect(page.locator("#baskets .busy")).to_have_count(count)
        look(page, f"baskets-{count}")
    oak = others.kiosks[0]
    oak.tap(commands.EnterRoll((3,) * 5))
    others.until(lambda: host.kiosk.controller.state.baskets.others[oak.id].highlights)
    expect(tv.locator(".takeover")).to_contain_text(f"{oak.state.game.names[1]}, at By the old oak tree")
    oak.tap(commands.Undo())
    others.until(lambda: not host.kiosk.controller.state.baskets.others[oak.id].highlights)
    host.tap(commands.Abandon(), commands.Start(tuple("ABCDEFGHIJKL"[:players]), length=3000, kind="farkle"))
    expect(tv.locator(".takeover")).to_have_count(0)
    look(tv, f"baskets-{count}-farkle")


def test_the_tv_shows_a_final_that_is_played_at_another_basket(host, visit, expect):
    tv, others = visit(host.port, "tv"), Others(host)
    others.begin(1, 3)
    (oak,), controller = others.kiosks, host.kiosk.controller
    host.tap(commands.StartNext()), host.play(), oak.tap(commands.StartNext()), oak.score(20, 21, 22)
    others.until(lambda: controller.state.next_here)
    host.tap(TakeBack(controller.state.next_here.token))
    others.until(lambda: oak.state.next_here)
    oak.tap(commands.StartNext()), oak.score(17), oak.tap(commands.EnterRoll((1, 2, 3, 3, 6)))
    others.until(lambda: any(game.dice for game in controller.state.baskets.in_play.values()))
    expect(tv.locator("#elsewhere h2")).to_have_text("The final · By the old oak tree")
    expect(tv.locator("#elsewhere li")).to_have_count(4)
    look(tv, "final-elsewhere")


def test_the_hosts_phone_lets_a_basket_in_and_colours_it(host, visit):
    others = Others(host)
    others.ask(1)
    host.kiosk.send(HostTap.OFFER_PAIRING)
    phone = visit(host.port, "phone", path=f"host#{host.kiosk.status().pairing_code}")
    tab = phone.get_by_role("button", name="Tournament", exact=True)
    others.until(tab.is_visible)
    tab.click(), phone.get_by_role("button", name="Let in").click()
    colour = phone.get_by_label("Colour of Basket 2")
    others.until(colour.is_visible)
    colour.select_option(label="Purple")
    others.until(lambda: [basket.colour for basket in host.party.baskets.values()] == ["green", "purple"])
    look(phone, "host-baskets")
