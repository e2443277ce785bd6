"""The real program, in real windows."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from kiosk.game.yardzee.boxes import BOXES, Box, Rules
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.storage.archive import read_archive
from kiosk.storage.store import Store
from kiosk.ui.window import kivy_settings

pytestmark = pytest.mark.window
HERE = Path(__file__).parent


class Desktop:
    """Clicks, with xdotool, on whatever a kiosk under Xvfb is showing."""

    def __init__(self, folder, until):
        self.folder, self.until = folder, until
        self.screen = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "800x480x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.environment = os.environ | {"DISPLAY": f":{int(self.screen.stdout.readline())}"}
        self.kiosk = None
        (folder / "settings.toml").write_text("sound = false")  # so that this is not a first start

    def open(self, *arguments):
        command = [
            sys.executable,
            HERE / "watched_kiosk.py",
            self.folder / "seen",
            "play",
            "--size",
            "800x480",
            "--port",
            "0",
            "--data",
            self.folder,
        ]
        self.kiosk = subprocess.Popen([*command, *arguments], env=self.environment)

    def seen(self):
        assert self.kiosk.poll() is None
        file = self.folder / "seen"
        return json.loads(file.read_text()) if file.exists() else {"targets": {}, "written": [], "taps": 0}

    def says(self, words):
        self.until(lambda: any(words in text for text in self.seen()["written"]))

    def click(self, *keys, hold_s=0):
        for key in keys:
            x, y = self.until(lambda key=key: self.seen()["targets"].get(key))
            taps = self.seen()["taps"]
            subprocess.run(
                f"xdotool mousemove {x} {y} mousedown 1 sleep {hold_s} mouseup 1".split(),
                env=self.environment,
                check=True,
            )
            self.until(lambda taps=taps: self.seen()["taps"] == taps + 1)

    def game(self):
        archive, _ = read_archive(self.folder / "games.sqlite")
        return archive.history(archive.games()[-1]).game


@pytest.fixture
def desktop(tmp_path, until, table):
    desktop = Desktop(tmp_path, until)
    yield desktop
    for process in filter(None, (desktop.kiosk, desktop.screen)):
        process.terminate()
        process.wait()


@pytest.mark.slow
def test_a_whole_game_by_real_clicks(desktop):
    (desktop.folder / "settings.toml").unlink()
    desktop.open("--source", "none")
    desktop.says("Welcome!")
    desktop.click("name", "key:f", "done", "next", "next", "quiet")
    desktop.click("new-game", "add", "key:z", "key:o", "key:e", "key:ë", "done", "rules:classic", "start")
    hands = [
        "11123",
        "22213",
        "33312",
        "44412",
        "55512",
        "66612",
        "66655",
        "66665",
        "22333",
        "12344",
        "23456",
        "44444",
        "66554",
    ]
    for box, hand in zip(BOXES, hands, strict=True):
        desktop.click("enter", *(f"face:{face}" for face in hand))
        if hand == "44444":
            desktop.says("YARDZEE")
        desktop.click(f"box:{box}")
    desktop.says("Well played, Zoë!")
    desktop.says("326")
    desktop.click("undo")
    desktop.says("Undone: Zoë scored 26 in Chance")
    desktop.click("fix", "wrong:4", "mend:6", "box:chance")
    desktop.says("328")
    desktop.click("rematch", "way:1")
    desktop.says("Round 1 of 13")
    assert (desktop.game().names, desktop.game().rules) == ({0: "Zoë"}, Rules.CLASSIC)


@pytest.mark.slow
def test_the_host_needs_a_long_press_and_the_pin_and_touch_turns_with_the_picture(desktop):
    (desktop.folder / "settings.toml").write_text("pin = '1234'")
    desktop.open("--source", "none")
    desktop.click("host")
    desktop.says("Keep your finger")
    desktop.click("host", hold_s=2.5)
    desktop.click("key:9", "key:OK")
    desktop.says("not the PIN")
    desktop.click("key:1", "key:2", "key:3", "key:4", "key:OK", "settings")
    for degrees in (90, 180, 270, 0):
        desktop.click("setting:rotation")
        desktop.says(f"{degrees}\u00b0")
        desktop.until(lambda degrees=degrees: desktop.seen()["rotation"] == degrees)


@pytest.mark.slow
def test_24_guests_from_a_stick_are_in_their_first_heat_within_ten_clicks(desktop):
    stick = desktop.folder / "media/STICK"
    stick.mkdir(parents=True)
    (stick / "guests.txt").write_text(
        "".join(f"Guest {letter}\r\n" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"), "utf-8-sig"
    )
    desktop.environment["STICKS_ARE_IN"] = str(stick.parent)
    desktop.open("--source", "none")
    desktop.click("host", hold_s=2.5)
    desktop.click(
        "guests",
        "from-stick",
        "file:guests.txt",
        "add-guests",
        "tournament",
        "minutes:30",
        "begin",
        "start-next",
    )
    desktop.says("3 rolls to go")
    assert desktop.seen()["taps"] == 9 and len(desktop.game().players) == 6
    for face in range(1, 7):
        desktop.click("enter", *(f"face:{each}" for each in (1, 1, 2, 2, face)), "box:chance")
    desktop.says("Up next: Heat 2")
    desktop.click("start-next")
    desktop.says("3 rolls to go")
    desktop.says("Heat 2")


@pytest.mark.shared
def test_real_footage_reaches_the_screen_and_a_tap_scores_it(desktop, shared):
    desktop.open("--source", shared / "dice/real/videos/C4570_tirada_4.mp4")
    desktop.click("new-game", "add", "key:a", "done", "start")
    desktop.says("Roll 1 of 3")
    desktop.says("I see the dice")
    assert desktop.game().turn.roll.dice == (2, 2, 2, 3, 5)
    desktop.click("box:three_of_a_kind")
    assert desktop.game().cards[0].boxes == {Box.THREE_OF_A_KIND: 14}


def test_a_touch_that_nobody_meant_does_nothing(tmp_path, table):
    done = subprocess.run([sys.executable, HERE / "fingers.py", tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert {case: tuple(left.values()) for case, left in json.loads(done.stdout).items()} == {
        "a plain tap": (1, 0, "TurnPage"),
        "a tap as the fanfare ends": (0, 1, "TurnPage"),
        "new dice under a finger": (0, 2, "TurnPage"),
        "a drop of water": (0, 1, "TurnPage"),
        "a tap beside the drop": (1, 0, "TurnPage"),
        "two fingers on the last die": (0, 1, "TurnPage"),
        "the host's menu under a notice": (0, 0, "TurnPage"),
    }


def tour(*arguments):
    done = subprocess.run([sys.executable, "-m", "tools.tour", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "theme"),
    [
        ("800x480", "light"),
        ("480x800", "dark"),
        ("1280x720", "dark"),
        ("720x1280", "light"),
        ("1920x1080", "light"),
    ],
)
def test_every_screen_fits(size, theme, table):
    assert "Pages not visited: none" in tour(size, "--theme", theme)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["800x480", "480x800"])  # which have the least room
@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_every_screen_fits_in_every_language(size, language, table):
    assert "Pages not visited: none" in tour(size, "--language", language)


@pytest.mark.slow
def test_no_line_bypasses_the_catalogue(table):
    assert "Pages not visited: none" in tour("800x480", "--language", "pseudo")


@pytest.mark.slow
def test_no_double_tap_does_a_thing_twice_or_lands_on_what_came_next(table):
    assert int(tour("800x480", "--double-taps").split()[0]) > 1000


@pytest.mark.slow
def test_the_demo_finishes_its_game_after_kills(yardzee, tmp_path, table):
    rng, told = random.Random(1), []
    demo = ("demo", "--auto", "--json", "--seed", 5, "--data", tmp_path, "--port", 0, "--size", "800x480")
    demo += ("--turns", 3)
    for boxes in (1, 2):
        process = yardzee.start(*demo)
        told += [json.loads(process.stdout.readline()) for _ in range(boxes)]
        time.sleep(rng.uniform(0.2, 2))
        process.kill()
        told += [json.loads(line) for line in process.stdout]  # it ends only when the children have gone too
    told += yardzee.json(*demo)
    (game,) = yardzee.json("export", "--data", tmp_path, "--format", "json")
    cards = {player["name"]: player["card"] for player in game["players"]}
    assert game["finished"] and 4 <= len({(line["player"], line["box"]) for line in told}) == len(told)
    assert all(cards[line["player"]][line["box"]] == line["points"] for line in told)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "kit", "start"), [("farkle", 6, 0), ("knockout", 5, 2)])
def test_the_demo_finishes_each_other_game_after_a_kill(yardzee, tmp_path, table, kind, kit, start):
    demo = ("demo", "--auto", "--json", "--seed", 5, "--data", tmp_path, "--port", 0, "--size", "800x480")
    demo += ("--game", kind, "--kit", kit)
    process = yardzee.start(*demo)
    told = [json.loads(process.stdout.readline()) for _ in range(2)]
    time.sleep(1)
    process.kill()
    told += [json.loads(line) for line in process.stdout] + yardzee.json(*demo)
    (game,) = yardzee.json("export", "--data", tmp_path, "--format", "json")
    assert (game["kind"], game["finished"]) == (kind, True)
    for player in game["players"]:
        assert player["total"] == start + sum(
            line["points"] for line in told if line["player"] == player["name"]
        )
        assert player["marks"] == {}, "every roll was read by the camera"


@pytest.mark.slow
def test_the_demo_takes_seven_guests_to_a_champion_through_kills(yardzee, tmp_path, table):
    rng, guests, data = random.Random(2), tmp_path / "guests.csv", tmp_path / "data"
    guests.write_text("Name\nAna\nBen\nCy\nDi\nÉlodie\nSam\nSam\n", "utf-8-sig")
    demo = ("demo", "--auto", "--json", "--seed", 7, "--data", data, "--port", 0, "--size", "800x480")
    demo += ("--guests", guests, "--tournament", 10)
    for boxes in (0, 4, 3):  # at the start, and as each heat ends
        process = yardzee.start(*demo)
        for _ in range(boxes):
            process.stdout.readline()
        time.sleep(rng.uniform(0, 0.3) if boxes else 3)
        process.kill()
        process.stdout.read()
    champion = yardzee.json(*demo)[-1]["champion"]
    games = yardzee.json("export", "--data", data, "--format", "json")
    heats = [player["name"] for game in games if game["stage"] == "heat" for player in game["players"]]
    assert sorted(heats) == ["Ana", "Ben", "Cy", "Di", "Sam", "Sam", "Élodie"]
    assert all(game["finished"] for game in games) and [game["stage"] for game in games].count("final") == 1
    (winner,) = (player for player in games[-1]["players"] if player["place"] == 1)
    assert champion.split()[0] == winner["name"]


@pytest.mark.slow
def test_it_tells_systemd_that_it_lives_with_no_camera_and_stops_when_told(yardzee, tmp_path, table):
    Controller(Store(tmp_path / "games.sqlite")).send(commands.Start(("Ana",)))
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0yardzee-test-{os.getpid()}")
        systemd.settimeout(90)
        environment = {"NOTIFY_SOCKET": f"@yardzee-test-{os.getpid()}", "SDL_VIDEODRIVER": "offscreen"}
        process = yardzee.start("play", "--source", 97, "--data", tmp_path, "--port", 0, **environment)
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1\nWATCHDOG=1"] * 2
    process.terminate()
    assert process.wait(30) == 0


def test_no_usable_screen_is_a_plain_refusal(yardzee, tmp_path):
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    assert "no usable screen" in yardzee.refusal(
        "play", "--source", "none", "--data", tmp_path, env=environment
    )


@pytest.mark.parametrize(
    ("driver", "provider"), [("kmsdrm", "probesysfs,provider=mtdev"), ("x11", "mouse,disable_multitouch")]
)
def test_one_touch_provider_and_vsync(monkeypatch, driver, provider):
    monkeypatch.setenv("SDL_VIDEODRIVER", driver)
    settings = kivy_settings(90, (800, 480), fullscreen=False)
    assert list(settings["input"].values()) == [provider]
    assert (settings["graphics"]["vsync"], settings["graphics"]["rotation"]) == (1, 90)


def test_a_screen_that_fails_keeps_the_game(desktop):
    Controller(Store(desktop.folder / "games.sqlite")).send(commands.Start(("Ana",)))
    desktop.environment["BREAK_THE_SCORECARD"] = "1"
    desktop.open("--source", "none")
    desktop.click("card")
    desktop.says("The game is saved")
    desktop.click("way:0")
    desktop.says("Ana's turn")
