"""The way through every page."""

from tools.tour.baskets import BasketsRoute
from tools.tour.games import GamesRoute
from tools.tour.hosting import HostingRoute
from tools.tour.other_games import OtherGamesRoute
from tools.tour.steps import Script
from tools.tour.turns import TurnsRoute
from vision.events import Status


class Route(HostingRoute, TurnsRoute, GamesRoute, OtherGamesRoute, BasketsRoute):
    """The whole tour."""

    def _tour(self) -> Script:
        self._config.change("theme", self._theme)
        yield from self._until(
            lambda: self._controller.state.camera.status is Status.EMPTY and self._config.address
        )
        for part in (
            self._welcome,
            self._hosting,
            self._starting,
            self._playing,
            self._mending,
            self._ending,
            self._crowd,
            self._alone,
            self._preparing,
            self._heats,
            self._quiet_hour,
            self._other_games,
            self._more_baskets,
        ):
            yield from part()
        self.finished = True
        self._ui.quit()
