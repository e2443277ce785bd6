"""The real broker, mDNS and network process, all on loopback."""

import json
import os
import shutil
import signal
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import asdict, replace

import pytest

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.cluster.commands import AdmitBasket, JoinParty, LookForLeads, RemoveBasket, SwitchMoreBaskets
from kiosk.cluster.joining import Admission, JoinRequest
from kiosk.cluster.network.broker import Broker
from kiosk.cluster.network.wire import topic_from, topic_to
from kiosk.cluster.network.worker import ask_to_join
from kiosk.storage.archive import read_archive
from kiosk.storage.folder import Folder
from tests.support.baskets.processes import broker_of, free_port, status_of

pytestmark = pytest.mark.slow
LEAD, BLUE, RED = "a" * 16, "b" * 16, "c" * 16
PASSWORDS = {LEAD: "1" * 32, BLUE: "2" * 32, RED: "3" * 32}


class Listener:
    """A plain MQTT client that asks for every topic."""

    def __init__(self, port, until, user=None, password=None):
        from paho.mqtt.client import CallbackAPIVersion, Client

        self.heard, self.answers, self.is_dropped = [], [], False
        client = self.client = Client(CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        client.username_pw_set(user, password)
        client.on_connect = lambda _client, _data, _flags, reason, _more: self.answers.append(reason)
        client.on_subscribe = lambda *_: self.answers.append("subscribed")
        client.on_message = lambda _client, _data, packet: self.heard.append(packet.payload)
        client.on_disconnect = lambda *_: setattr(self, "is_dropped", True)
        until(lambda: self._connects(port))
        client.loop_start()
        until(lambda: self.answers)
        self.is_let_in = not self.answers[0].is_failure
        if self.is_let_in:
            client.subscribe("#")
            until(lambda: "subscribed" in self.answers)

    def _connects(self, port):
        try:
            return not self.client.connect("127.0.0.1", port)
        except ConnectionRefusedError:
            return False


def test_the_broker_keeps_phones_out_and_each_basket_to_its_own_topic(until):
    broker = Broker(LEAD, PASSWORDS, "127.0.0.1")
    try:
        assert not Listener(broker.port, until).is_let_in
        assert not Listener(broker.port, until, BLUE, PASSWORDS[RED]).is_let_in
        lead, blue, red = (Listener(broker.port, until, *account) for account in PASSWORDS.items())
        for topic in (topic_from(RED), topic_to("all"), topic_to(RED)):
            blue.client.publish(topic, b"forged")
        blue.client.publish(topic_from(BLUE), b"own")
        until(lambda: lead.heard)
        lead.client.publish(topic_to(BLUE), b"for blue"), lead.client.publish(topic_to("all"), b"for all")
        until(lambda: b"for all" in red.heard and b"for all" in blue.heard)
        assert (lead.heard, blue.heard, red.heard) == ([b"own"], [b"for blue", b"for all"], [b"for all"])
        broker.allow({LEAD: PASSWORDS[LEAD], RED: PASSWORDS[RED]})
        until(lambda: blue.is_dropped)
        assert not red.is_dropped and not Listener(broker.port, until, BLUE, PASSWORDS[BLUE]).is_let_in
    finally:
        broker.stop()


def test_a_broker_clears_away_the_files_of_a_killed_one_and_of_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with ExitStack() as stack:
        stack.callback(Broker(LEAD, PASSWORDS, "127.0.0.1").stop)
        (running,) = tmp_path.iterdir()
        left = shutil.copytree(running, tmp_path / "yardzee-broker-killed")
        stack.callback(Broker(LEAD, PASSWORDS, "127.0.0.1").stop)
        assert running.exists() and not left.exists()


def test_a_kiosk_finds_its_lead_joins_and_is_removed(tmp_path, table, until):
    with ExitStack() as stack:
        (tmp_path / "a").mkdir(), (tmp_path / "b").mkdir()
        lead, other = (
            stack.enter_context(closing(App(LaunchOptions(Folder(tmp_path / name), None, 0, hurry=True))))
            for name in "ab"
        )

        def when(condition):
            return until(lambda: [lead.tick(), other.tick()] and condition())

        lead.send(SwitchMoreBaskets(True)), other.send(LookForLeads(True))
        own = lead.controller.state.baskets.own
        (found,) = when(lambda: [each for each in other.status().cluster.found if each.basket == own])
        other.send(JoinParty(found.address)), other.send(LookForLeads(False))
        (applicant,) = when(lambda: lead.status().cluster.lead.applicants)
        assert applicant.code == other.status().cluster.member.code
        lead.send(AdmitBasket(applicant.basket))
        when(lambda: other.controller.state.has_more_baskets and not other.config.warnings)

        with ThreadPoolExecutor() as pool:
            misfit = JoinRequest("d" * 16, "4" * 32, "9.9-9")
            asked = pool.submit(ask_to_join, found.address, misfit)
            when(asked.done)
            assert asked.result()[1].admission is Admission.MISFIT
        for body, status in [
            (b"[]", 400),
            (json.dumps(asdict(replace(misfit, lead="x" * 600))).encode(), 413),
        ]:
            request = urllib.request.Request(
                f"http://{found.address}/api/join", body, {"Content-Type": "application/json"}
            )
            with pytest.raises(urllib.error.HTTPError, match=str(status)):
                urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)

        lead.send(RemoveBasket(applicant.basket))
        when(lambda: any("removed it" in warning for warning in other.config.warnings))
        broker = broker_of(os.getpid())
        lead.send(SwitchMoreBaskets(False))
        when(lambda: not status_of(broker))
    assert broker


def test_three_demos_reach_one_champion_though_each_and_the_broker_are_killed(
    tmp_path, table, yardzee, until
):
    guests, port = tmp_path / "guests.txt", free_port()
    guests.write_text(
        "\n".join(["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"])
    )
    leads = ["--baskets", 3, "--port", port, "--guests", guests, "--tournament", 10]
    joins = ["--join", f"127.0.0.1:{port}", "--port", 0]
    flags = {"lead": leads, "second": joins, "third": joins}

    def start(name):
        return yardzee.start(
            "demo", "--auto", "--json", "--size", "800x480", "--data", tmp_path / name, *flags[name]
        )

    def scored_at(name):
        assert "player" in json.loads(kiosks[name].stdout.readline())

    kiosks = {name: start(name) for name in flags}
    scored_at("second")
    os.kill(broker_of(kiosks["lead"].pid), signal.SIGKILL)
    for name in ("second", "third", "lead"):
        if name != "second":
            scored_at(name)
        broker = until(lambda: broker_of(kiosks["lead"].pid))
        kiosks[name].kill(), kiosks[name].wait()
        kiosks[name] = start(name)
    until(lambda: not status_of(broker))  # it ended with its lead

    last_lines = {kiosk.stdout.readlines()[-1] for kiosk in kiosks.values()}
    assert [kiosk.wait() for kiosk in kiosks.values()] == [0, 0, 0]
    assert len(last_lines) == 1 and "champion" in json.loads(last_lines.pop())
    games = yardzee.json("export", "--data", tmp_path / "lead", "--format", "json")
    played = [
        game.id
        for name in flags
        for game in read_archive(tmp_path / name / "games.sqlite")[0].games()
        if not game.is_copy
    ]
    assert sorted(game["id"] for game in games) == sorted(played) and all(game["finished"] for game in games)
    heats = [game for game in games if game["stage"] == "heat"]
    assert (
        sorted(player["name"] for heat in heats for player in heat["players"]) == guests.read_text().split()
    )
    assert (
        len({heat["basket"] for heat in heats}) == 3 and [game["stage"] for game in games].count("final") == 1
    )
