"""The way through a party: a guest list, a tournament, the computer, and the next event."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from kiosk.session.party_commands import SignUp
from kiosk.system import usb_sticks
from kiosk.ui import automation
from kiosk.ui.common.page import Open
from kiosk.ui.results.leaderboard import LeaderboardPage
from tools.tour.checks import LONG_NAMES
from tools.tour.steps import Script, Steps

GUESTS = (
    *("Abe", "Ada", "Ali", "Bea", "Carlos", "Dev", "Élodie", "Femi", "Grandma Jo", "Hana", "Ivan", "Jun"),
    *("Kofi", "Lena", "Mateo", "Nia", "Omar", "Priya", "Quinn", "Rosa", "Sam", "Sam", "Tariq", LONG_NAMES[0]),
)
_AMBIGUOUS_LIST = """Household,What should we call you on the day?,RSVP,Anything that we should know?
Ruiz,Ana,Yes,We will bring the folding chairs and a very large cake
Ito,Ben,No,So sorry to miss it
Featherstonehaugh,Maximiliana,Yes,
Okafor,Di and Ed,Yes,
Lund,Flo,Only if the trains are running again by then,
"""


def _fill_stick(stick: Path) -> None:
    stick.mkdir()
    (stick / "guests.csv").write_text(
        "Name,Table\r\n" + "".join(f"{name},1\r\n" for name in GUESTS), "utf-8-sig"
    )
    (stick / "replies.csv").write_text(_AMBIGUOUS_LIST, "utf-8")
    (stick / "old.txt").write_text("Élodie", "cp1252")
    logo = Image.new("RGBA", (300, 240))
    ImageDraw.Draw(logo).regular_polygon((150, 120, 115), 6, fill="#ffd43b")
    logo.save(stick / "logo.png")


class PartyRoute(Steps):
    def _party(self) -> Script:
        with tempfile.TemporaryDirectory() as media:
            _fill_stick(Path(media) / "STICK")
            usb_sticks.ROOTS = (Path(media),)
            self._tap("finish", "way:1")
            self._config.change("pin", "")
            for part in (self._next_event, self._guest_list, self._planning, self._heats, self._quiet_hour):
                yield from part()

    def _host(self, *keys: str) -> None:
        self._hold_down("host")
        self._tap(*keys)

    def _first(self, start: str) -> str:
        self._settle()
        return next(key for key in automation.targets(self._ui) if key.startswith(start))

    def _next_event(self) -> Script:
        self._host("event", "next-event", "setting:event")
        self._ui.typed("!")
        yield from self._visit("picture-files", "done", "picture")
        yield from self._visit("event", "file:logo.png")
        yield from self._visit("earlier-events", "earlier")
        yield from self._visit("earlier-event", "event:Midsummer Cup")
        yield from self._visit("exported", "export")
        yield from self._visit("erase", "way:0", "erase")
        self._tap("way:1", "back", "back")

    def _guest_list(self) -> Script:
        yield from self._visit("guests-none", "guests")
        yield from self._visit("guest-files", "from-stick")
        yield from self._visit("guest-file-refused", "file:old.txt")
        yield from self._visit("guest-columns", "way:0", "file:replies.csv")
        yield from self._visit("guest-columns-picked", "column:2", "column:1", "joined")
        yield from self._visit("guest-names-doubtful", "show-names", back=1)
        yield from self._visit("guest-names", "file:guests.csv", "name:2", "name:2")
        yield from self._visit("guests", "add-guests")
        yield from self._visit("new-guest", "add", "key:a", "key:b", "key:b", "key:e")
        yield from self._visit("guest", "done", "shelf:A", "guest:Abbe")
        yield from self._visit("guest-name", "rename", back=1)
        yield from self._visit("merge", "merge")
        self._tap("guest:Abe")
        yield from self._visit("new-team", "teams", "guest:Ada", "guest:Abe")
        yield from self._visit("team-name", "make-team")
        self._tap("done", "back")
        for phone, name in (
            ("phone-number-1", "李明"),
            ("phone-number-2", "Bea"),
            ("phone-number-3", "Rude"),
        ):
            self._controller.send(SignUp(phone, name))
        yield from self._visit("waiting", "waiting")
        self._tap("admit:李明", "admit:Bea", "turn-away:Rude")
        yield from self._visit("check-in", "check-in", "guest:Ali")
        self._tap("guest:Ali", "back")

    def _planning(self) -> Script:
        yield from self._visit("minutes", "tournament")
        yield from self._visit("no-room", "minutes:15")
        yield from self._visit("plan-drop-in", "drop-in", back=1)
        yield from self._visit("plan", "minutes:90", "more:heats", "less:heats")
        yield from self._visit("home-up-next", "begin")
        yield from self._visit("tournament", "tournament")
        yield from self._visit("up-next", "fixture:0")
        self._tap(self._first("later:"), "back", "back")

    def _heats(self) -> Script:
        yield from self._visit("turn-team", "start-next")
        yield from self._visit("menu-tournament", "menu", back=1)
        self._play(99)
        self._leave_alone(75 * 60)
        yield from self._look("winner-heat")
        self._tap("finish")
        self._host("tournament")
        yield from self._visit("shorten", "shorten")
        yield from self._visit("tournament-paused", "way:1", "pause")
        yield from self._visit("heat-hosting", "pause", "fixture:1")
        yield from self._visit("move-to-heat", self._first("move:"), back=4)
        while (draw := self._controller.state.draw) and not draw.champion:
            self._tap("start-next")
            self._play(200)
            self._pause(1)
        yield from self._look("champion")
        yield from self._visit("tournament-over", "tournament", back=1)
        yield from self._visit("home-champion", "finish", "way:1")

    def _quiet_hour(self) -> Script:
        yield from self._visit("challenge", "challenge")
        self._tap("add")
        self._ui.typed("Shit")
        yield from self._visit("held-back", "done")
        self._tap("way:0", "back")
        yield from self._visit("challengers-name", "add", "key:v", "key:i")
        yield from self._visit("turn-challenge", "done")
        self._play(1)
        yield from self._look("winner-challenge")
        self._tap("finish")
        self._ui.do(Open(LeaderboardPage(is_hosting=True)))
        yield from self._visit("leaderboard-short", "turns:3", "by:average")
        self._tap(self._first("person:"))
        yield from self._visit("scorecard-old", self._first("amend:"), back=3)
        yield from self._visit("pick-guest", "new-game", "everyone")
        yield from self._visit("computer", "guest:Ali", "computer")
        yield from self._visit("new-game-computer", "level:medium", "turns:3")
        self._tap("start")
        self._play(1)
        self._ui.tick()
        self._ui.kiosk._computer._pause_s = 60  # type: ignore[attr-defined]
        yield from self._look("turn-computer")
