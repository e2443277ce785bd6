"""What the whole kiosk tells phones: chances, the leaderboard, saved cards and camera pictures."""

import base64
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from kiosk.admin.commands import ImportEventPicture, RenameEvent
from kiosk.camera import previews
from kiosk.camera.messages import CameraFault
from kiosk.party.actions import Plan
from kiosk.presentation.badges import SYMBOLS, numbered_badge
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, EndTournament
from vision.area import Area

AREA = Area(((700, 200), (1100, 420), (900, 700), (760, 480), (500, 500)))  # with a notch


def events_of(stream, kind=None):
    """Each value of one kind that comes down a stream."""
    name = None
    for line in map(bytes.decode, stream):
        if line.startswith("event: "):
            name = line[7:].strip()
        elif line.startswith("data:"):
            if name == kind:
                yield json.loads(line[5:])
            name = None


def garden(outside):
    """A camera's picture, blue in the area and `outside` everywhere else."""
    inside = AREA.mask((0, 0, 1280, 720), (720, 1280))[..., None]
    return np.where(inside, np.uint8((255, 0, 0)), np.uint8(outside))


def test_chances_are_the_hosts_choice_and_add_up(host):
    host.start("Ana", "Ben", "Cy")
    assert [seat["chance"] for seat in host.board()["seats"]] == [None] * 3
    host.change(chances=True)
    assert sorted(seat["chance"] for seat in host.board()["seats"]) == [33, 33, 34]


def test_the_leaderboard_has_every_name_with_its_rank_and_is_not_sent_with_each_roll(host):
    for game in range(9):
        names = [f"Guest {game} {seat}" for seat in range(12)]
        host.record(names, lambda player: (1, 2, 4, 4, 6 if player else 5))
    with closing(host.ask("/events")) as stream:
        (leaders,) = next(events_of(stream, "leaders"))
        assert [line["ranks"]["best"] for line in leaders["lines"]] == [1] * 99 + [100] * 9
        host.start("Ana")
        host.tap(commands.EnterRoll((1, 2, 4, 4, 6)))
        for line in stream:
            assert b"leader" not in line
            if b'"dice": [1' in line:
                break


def test_the_last_winner_stays_up_until_the_game_is_removed(host):
    host.start("Ana", "Ben")
    host.play()
    winner = host.game.names[host.game.winners[0]]
    host.start("Cy")
    assert host.board()["result"] is None
    host.tap(commands.Abandon())
    assert host.board()["result"]["headline"] == f"The winner: {winner}!"
    host.tap(commands.RemoveName(winner))
    assert winner not in json.dumps([host.board(), host.part("guests"), host.part("leaders")])
    host.tap(commands.RemoveGame(1))
    assert host.board()["result"] is None and host.ask("/cards/1.png").status == 404


def test_a_card_can_be_saved_after_the_event_is_renamed_in_mid_game(host):
    host.start("Ana")
    host.play(5)
    host.kiosk.send(RenameEvent("Fair"))
    host.play()
    card = host.ask("/cards/1.png").read()
    assert Image.open(io.BytesIO(card)).format == "PNG"
    host.tap(commands.Rematch())
    assert host.ask("/cards/1.png").read() == card


def test_the_cards_of_another_event_stay_private(host):
    host.record(["Ana"], lambda player: (1, 2, 4, 4, 6), "Last week")
    assert host.ask("/cards/1.png").status == 404


@pytest.mark.slow
def test_lengths_are_ranked_apart_and_a_game_alone_is_no_win(host):
    host.start("Ana", "Ben", turns=3)
    assert (host.board()["turn"]["when"], host.board()["bonus_from"]) == ("Round 1 of 3", None)
    host.play(2)
    host.tap(commands.LastRound())
    assert host.board()["turn"]["when"] == "Last round"
    host.play()
    host.start("Ana", turns=1)
    host.play()
    assert host.board()["result"]["headline"] == "Well played, Ana!"
    day, short = host.part("leaders")
    assert (day["title"], [(line["best"], line["wins"]) for line in day["lines"]]) == (
        "Best of the day",
        [(2, 0)],
    )
    assert (short["turns"], [line["best"] for line in short["lines"]]) == (3, [None, None])
    assert [card["alone"] for card in json.load(host.ask("/api/history?name=Ana"))] == [True, False]


def test_a_tournament_is_followed_to_its_champion(host):
    host.tap(
        AddGuests(("Ana", "Ben", "Cy", "Di")), BeginTournament(Plan(30, 2, 1, 2, 1)), commands.StartNext()
    )
    assert host.board()["turn"]["when"] == "Heat 1 · One turn"
    assert host.part("tournament")["coming"] == [
        {"title": "Heat 2", "stage": "heat", "players": ["Cy", "Di"], "when": "in about 3 min", "why": ""},
        {"title": "Final", "stage": "final", "players": [], "when": "in about 6 min", "why": ""},
    ]
    for _ in range(2):
        host.play()
        host.tap(commands.StartNext())
    assert [(card["name"], card["goes_on"]) for card in host.part("tournament")["table"]][1:3] == [
        ("Cy", True),
        ("Ben", False),
    ]
    champion = host.game.names[0]
    host.play()
    assert host.board()["result"]["headline"] == f"The champion: {champion}!"
    host.tap(EndTournament(), commands.PutAway())
    assert [host.part("tournament")[key] for key in ("is_on", "champion")] == [False, champion]


@pytest.mark.slow
def test_the_events_picture_is_on_the_page_and_the_card(host, tmp_path):
    assert host.ask("/event.png").status == 404
    Image.new("RGB", (300, 200), "#ff00ff").save(tmp_path / "photo.png")
    host.kiosk.send(ImportEventPicture(tmp_path / "photo.png"))
    host.start("Ana", turns=1)
    host.play()
    for path in ("/event.png", "/cards/1.png"):
        picture = Image.open(io.BytesIO(host.ask(path).read())).convert("RGB")
        assert {colour: count for count, colour in picture.getcolors(1 << 16)}[255, 0, 255] > 20_000


def test_a_whole_party_saves_the_card_at_once(host):
    host.start("李明", "محمد", "Ana")
    host.play()
    with ThreadPoolExecutor(24) as guests:
        answers = list(guests.map(host.ask, ["/cards/1.png"] * 24))
    assert {answer.status for answer in answers} == {200}
    (card,) = {answer.read() for answer in answers}
    colours = {"#" + bytes(colour).hex() for _, colour in Image.open(io.BytesIO(card)).getcolors(1 << 16)}
    assert [numbered_badge(player).colour in colours for player in range(4)] == [True, True, True, False]


def test_each_badge_has_its_own_picture(host):
    assert len({host.ask(f"/art/{symbol}.png").read() for symbol in SYMBOLS}) == 15


def test_no_picture_leaves_unless_the_host_allows_it(host, monkeypatch):
    sent, supervisor = [], host.kiosk._web.supervisor
    monkeypatch.setattr(
        supervisor, "send", lambda order, send=supervisor.send: sent.append(order) or send(order)
    )
    host.see(previews.live(garden(0), AREA))
    assert host.ask("/pictures").status == 404 and not any(hasattr(order, "picture") for order in sent)
    host.change(pictures=True)
    with closing(host.ask("/pictures")) as stream:
        assert next(filter(None, events_of(stream)))["jpeg"]
        host.change(pictures=False)
        assert not any(events_of(stream))  # and the stream has ended
    assert host.ask("/pictures").status == 404


def test_nothing_outside_the_area_shows_in_any_kind_of_picture(host):
    host.change(pictures=True)
    with closing(host.ask("/pictures?tv")) as stream:
        frames = events_of(stream)
        assert next(frames) is None
        for cut in (previews.live, previews.whole, previews.snapshot):
            jpegs = []
            for outside in (0, 255):
                host.see(cut(garden(outside), AREA))
                jpegs.append(base64.b64decode(next(frames)["jpeg"]))
            assert jpegs[0] == jpegs[1]
            blue = np.asarray(Image.open(io.BytesIO(jpegs[0])))[..., 2] > 200
            whole = np.frombuffer(cut(garden(0), AREA).bgr, np.uint8)[::3] > 200
            assert 0.85 < blue.sum() / whole.sum() < 1


def test_there_is_no_picture_with_no_area_or_no_camera(host):
    host.change(pictures=True)
    picture = previews.live(garden(0), AREA)
    with closing(host.ask("/pictures?tv")) as stream:
        frames = events_of(stream)
        assert next(frames) is None
        for lose in (
            lambda: host.see(replace(picture, outline=())),
            lambda: host.hear(CameraFault("Unplugged")),
        ):
            host.see(replace(picture))
            assert next(frames)
            lose()
            assert next(frames) is None
