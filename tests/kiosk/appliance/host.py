"""A host at an installed kiosk."""

from itertools import count

from kiosk.appliance.__main__ import main
from kiosk.ui.common.page import Open
from kiosk.ui.host.wifi_and_speaker import WifiAndSpeakerPage
from tests.support.touch_kiosk import TouchKiosk


class Host(TouchKiosk):
    """Stands at the kiosk's page, and does what systemd would with each request."""

    def __init__(self, places, folder):
        main(["card"], places)
        super().__init__(folder)
        self.places, self.machine, self.clock = places, self.app.config.machine, count(1, 2)
        self.folder = folder
        self.do(Open(WifiAndSpeakerPage()))

    def look(self):
        """What the screen shows a moment later."""
        self.machine.poll(next(self.clock), [])
        self.do(None)
        return self.view

    def button(self, key):
        return next(button for button in self.look().buttons if button.key == key)

    def switch(self):
        self.do(self.button("hotspot").action)
        self.tap("way:1")

    def wait(self):
        assert self.button("hotspot").note == "Switching\u2026"
        main(["request"], self.places)
        self.places.request.unlink()
        return self.shown()

    def shown(self):
        """Its note, or else how its switch stands."""
        switch = self.button("hotspot")
        return switch.note or ("On" if switch.is_on else "Off")

    def wait_for_wifi(self):
        assert "One moment" in (self.look().title, self.view.words)
        main(["wifi"], self.places)
        (self.places.run / "wifi-request").unlink()
        return self.look()
