"""Whole kiosks, joined and led by taps."""

import json
import subprocess
import sys

import pytest

from kiosk.admin.commands import ChangeSetting, HostTap, RenameEvent, ReopenEvent
from kiosk.presentation.baskets import cluster_warnings
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, SignUp
from kiosk.ui.common.page import Go, Open
from kiosk.ui.host.menu import HostMenuPage
from kiosk.web.messages import HostRequest, PairRequest
from tests.support.baskets.network import FakeNetwork
from tests.support.touch_kiosk import TouchKiosk, actions_in

ADDRESS = "192.168.1.20:8080"


class TwoKiosks:
    def __init__(self, folder):
        self.network, self.now_s = FakeNetwork(), 0.0
        self.lead, self.other = (
            self._open(folder / name, address) for name, address in [("a", ADDRESS), ("b", "b")]
        )

    def _open(self, folder, address):
        folder.mkdir()
        transport = self.network.plug_in(address)
        kiosk = TouchKiosk(folder, 'sound = false\npin = ""\n', transport)
        transport.answer = kiosk.app.cluster.answer
        kiosk.do(Open(HostMenuPage()))
        return kiosk

    def run(self, seconds=3):
        for _ in range(2 * seconds):
            self.now_s += 0.5
            for kiosk in (self.lead, self.other):
                kiosk.app.cluster.poll(self.now_s)
                kiosk.do(None)

    def ask(self):
        self.lead.tap("baskets", "lead"), self.other.tap("baskets", "join"), self.run()
        self.other.tap(f"lead:{ADDRESS}"), self.run()
        return self.other.app.status().cluster.member.code


@pytest.fixture
def two(tmp_path, table):
    two = TwoKiosks(tmp_path)
    yield two
    two.lead.close(), two.other.close()


def test_joining_takes_a_tap_on_each_kiosk_and_the_basket_follows_the_leads_event(two):
    lead, other, code = two.lead, two.other, two.ask()
    assert code in other.view.words
    lead.tap(f"admit:{code}", "rename"), lead.type("Oak"), lead.tap("done", "colour", "colour:red"), two.run()
    assert other.view.words == "This is Oak, in the party."
    lead.do(RenameEvent("Fair")), two.run()
    assert other.app.config.settings.event == other.state.event == "Fair"
    other.do(HostTap.START_NEXT_EVENT)
    assert other.said == "Do that at the lead kiosk"
    lead.do((Go.HOME, AddGuests(("Ana", "Ben", "Cy", "Di")), Open(HostMenuPage())))
    lead.tap("tournament", "minutes:15", "begin"), two.run(), other.do(Go.HOME)
    assert (other.view.event, other.view.start.label, other.view.news.heading) == (
        "Oak",
        "Start heat 2",
        "Up next, here",
    )


def test_the_hosts_phone_lets_a_basket_in(two):
    two.ask()
    two.lead.do(HostTap.OFFER_PAIRING)
    answer = two.lead.app._web._answer
    secret = answer(PairRequest(two.lead.app.status().pairing_code))
    (applicant,) = answer(HostRequest(secret, "Look", b""))["baskets"]["applicants"]
    view = answer(HostRequest(secret, "AdmitBasket", json.dumps({"basket": applicant["id"]}).encode()))
    assert [(each["name"], each["colour"]) for each in view["baskets"]["baskets"]] == [
        ("Basket 1", "green"),
        ("Basket 2", "blue"),
    ]


def test_erasing_says_which_basket_it_has_not_reached(two):
    lead, other = two.lead, two.other
    lead.tap(f"admit:{two.ask()}"), two.run(), two.network.cut_off.add("b")
    other.do(commands.Start(("Ana",), length=1)), other.do(commands.Abandon())
    lead.do((Go.HOME, HostTap.START_NEXT_EVENT, Open(HostMenuPage())))
    lead.tap("event", "earlier", "event:Yardzee", "erase", "way:1"), two.run(10)
    assert lead.view.words.startswith("An erased event is still at: Basket 2.")
    assert "take-the-lead" in actions_in(other.view) and "alone" in other.view.words
    two.network.cut_off.clear(), two.run(10)
    assert lead.view.title == "It is erased" and other.app.status().earlier_events == {}


def test_a_basket_with_no_pin_is_no_way_round_the_leads(two):
    lead, other = two.lead, two.other
    lead.tap(f"admit:{two.ask()}"), lead.do((AddGuests(("Ana",)), ChangeSetting("pin", "1234"))), two.run()
    other.do(commands.RemoveName("Ana")), other.do(SignUp("a-phones-id", "Gus")), two.run()
    assert lead.state.party.called("Ana") and list(lead.state.party.waiting.values()) == ["Gus"]
    other.do(ChangeSetting("pin", "4321")), other.do(commands.RemoveName("Ana")), two.run()
    assert lead.state.party.called("Ana") is None


@pytest.mark.parametrize(
    ("name", "value", "title"),
    [("pin", "1234", "PIN"), ("rules", "classic", "Rules"), ("first_names", True, "First names only")],
)
def test_the_lead_warns_of_a_basket_that_is_set_differently(two, name, value, title):
    def warnings():
        return cluster_warnings(two.lead.state, two.lead.app.status().cluster, are_phones_on=True)

    two.lead.tap(f"admit:{two.ask()}"), two.lead.do(ChangeSetting(name, value)), two.run()
    assert warnings() == [f"{title}: this setting differs at Basket 2."]
    two.other.do(ChangeSetting(name, value)), two.run()
    assert warnings() == []


def test_the_lead_reopens_only_an_event_that_its_baskets_have_had(two):
    lead = two.lead
    lead.do((AddGuests(("Ana",)), HostTap.START_NEXT_EVENT))
    lead.tap(f"admit:{two.ask()}"), two.run(), lead.do(HostTap.START_NEXT_EVENT), two.run()
    lead.do(ReopenEvent("Yardzee"))
    assert lead.state.event == "Yardzee 3" and "Switch More baskets off" in lead.said
    lead.do(ReopenEvent("Yardzee 2")), two.run()
    assert two.other.state.event == "Yardzee 2"


def test_a_lone_kiosk_loads_and_starts_nothing_for_a_broker(tmp_path, table):
    script = f"""
import sys
from pathlib import Path
from tests.support.touch_kiosk import TouchKiosk
kiosk = TouchKiosk(Path({str(tmp_path)!r}))
kiosk.app.tick(), kiosk.app.tick()
loaded = sys.modules.keys() & {{"paho", "zeroconf", "ifaddr"}}
print(kiosk.app.cluster._transport.supervisor.pid, *loaded)
kiosk.close()
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "None\n"
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--join", "no address"], "not an address"),
        (["--auto", "--baskets", "3"], "--baskets needs --tournament"),
        (["--auto", "--baskets", "9"], "from 1 to 8"),
        (["--auto", "--join", "localhost:1", "--turns", "1"], "the lead decides"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(arguments, words, yardzee):
    assert words in yardzee.refusal("demo", *arguments)
