"""The way through the host's pages: the first start, the settings, an event, its guests and a plan."""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from kiosk.session.party_commands import SignUp
from kiosk.storage.errors import NoticeCode, StoreNotice
from kiosk.system import usb_sticks
from kiosk.ui import automation
from kiosk.ui.common.page import Open
from kiosk.ui.host.menu import HostMenuPage
from kiosk.ui.host.wifi_and_speaker import CountryPage
from kiosk.ui.lobby.welcome import WelcomePage
from tools.tour.checks import LONG_NAMES
from tools.tour.lawn_check import LawnCheckRoute
from tools.tour.machine import MachineRoute
from tools.tour.steps import Script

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


class HostingRoute(LawnCheckRoute, MachineRoute):
    def _welcome(self) -> Script:
        yield from self._look("home")
        self._ui.do(Open(WelcomePage()))
        yield from self._look("welcome-name")
        yield from self._visit("event-name", "name")
        self._ui.typed("Midsummer Cup")
        yield from self._visit("welcome-camera", "done", "next")
        yield from self._visit("welcome-sound", "next")
        self._tap("next")

    def _hosting(self) -> Script:
        yield from self._visit("rules", "rules", back=1)
        self._config.alerts.append(str(StoreNotice(NoticeCode.GUEST_LISTS_LOST)))
        yield from self._look("alert")
        self._tap("way:0")
        self._hold_down("host")
        yield from self._look("host")
        yield from self._visit("machine", "machine", "quieter")
        self._ui.do(Open(CountryPage()))
        yield from self._visit("country", back=2)
        yield from self._installed_machine()
        yield from self._visit("touch-test", "touch-test", "corner:1", back=1)
        yield from self._visit("settings", "settings")
        yield from self._visit("phone-settings", "phone-settings", back=1)
        yield from self._visit("language", "setting:language", back=1)
        yield from self._visit("new-pin", "setting:pin", "key:1", "key:2", "key:3", "key:4")
        yield from self._visit("repeat-pin", "key:OK", "key:1", "key:2", "key:3", "key:4")
        self._tap("key:OK", "back")
        yield from self._visit("host-phone", "phone", back=2)
        self._hold_down("host")
        yield from self._visit("pin", "key:1", "key:2", "key:3", "key:4")
        yield from self._visit("confirm", "key:OK", "shut-down")
        self._tap("way:0", "set-up")
        yield from self._until(lambda: self._controller.preview and self._controller.preview.size[0] == 640)
        yield from self._look("setup-aim")
        self._tap("find")
        yield from self._until(lambda: "next" in automation.targets(self._ui))
        yield from self._look("setup-outline")
        self._tap("next")
        yield from self._throw()
        yield from self._until(lambda: "die:4" in automation.targets(self._ui))
        yield from self._look("setup-throw")
        self._tap("save")
        yield from self._until(lambda: isinstance(self._ui.front.page, HostMenuPage))
        yield from self._lawn_check()
        self._tap("back")
        yield from self._throw()
        yield from self._look("home-throw")

    def _next_event(self) -> Script:
        self._host("event")
        yield from self._visit("next-event", "next-event")
        self._tap("way:1", "setting:event")
        self._ui.typed("!")
        yield from self._visit("picture-files", "done", "colours", "picture")
        yield from self._visit("event-look", "file:logo.png", "colour:purple")
        yield from self._visit("event", "colour:green", "back")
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

    def _preparing(self) -> Script:
        with tempfile.TemporaryDirectory() as media:
            _fill_stick(Path(media) / "STICK")
            usb_sticks.ROOTS = (Path(media),)
            self._config.change("pin", "")
            for part in (self._next_event, self._guest_list, self._planning):
                yield from part()
