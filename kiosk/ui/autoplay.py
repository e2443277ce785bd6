"""Plays the demo as a guest would, with taps on whatever the screen shows."""

import time
from collections.abc import Iterator

from kiosk.cluster.commands import AdmitBasket, SwitchMoreBaskets
from kiosk.cluster.joining import Admission
from kiosk.cluster.messages import BEAT_S
from kiosk.cluster.status import ClusterStatus
from kiosk.game.actions import YARDZEE, Format, Slots
from kiosk.game.dice import DICE
from kiosk.game.kinds import guide_to
from kiosk.game.slots import slots_for
from kiosk.game.yardzee.advice.hints import rough_boxes
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.sentence import in_english
from kiosk.presentation.baskets import member_words
from kiosk.presentation.turn_prompts import Prompt, prompt_for
from kiosk.session.state import SessionState
from kiosk.ui import automation
from kiosk.ui.common.dialogs import NoticePage
from kiosk.ui.common.page import Open, PageContext
from kiosk.ui.common.typed_name import NamesakePage
from kiosk.ui.host.menu import HostMenuPage
from kiosk.ui.lobby.home import HomePage
from kiosk.ui.navigator import Navigator
from kiosk.ui.party.planning import DurationPage, PlanPage
from kiosk.ui.party.tournament import way_on
from vision.events import Status

NAMES = ("Ana", "Ben")
_FRAMES_FOR_HINTS = 10  # a guest gives the hints a moment, but does not wait for the table
_WAIT_S = 0.05
_LINGER_S = 60.0  # long enough for a basket to be started again


class AutoPlayer:
    """Call it once a frame. It makes at most one tap, and quits when the game is won.

    Given `minutes`, it plans a tournament among the guests, and plays that, once there are so many
    `baskets`. At a kiosk that has joined another, it plays what it is given.
    """

    def __init__(
        self, played: Format, hand_size: int = DICE, minutes: int | None = None, baskets: int = 1
    ) -> None:
        self._played, self._hand_size, self._minutes = played, hand_size, minutes
        self._baskets = baskets
        self.finished = False
        self._script: Iterator[str | None] | None = None
        self._kept: list[int] = []

    def __call__(self, ui: Navigator) -> None:
        self._ui, self._script = ui, self._script or self._play()
        if isinstance(ui.front.page, NoticePage):
            notice = ui.front.page.notice
            raise SystemExit(f"yardzee: {notice.title}: {notice.words}")
        key = "moment" if ui.is_covered else next(self._script, None)
        if key:
            ui.end_motion()
            automation.lay_out()
            if key in automation.targets(ui):
                automation.tap(ui, key)

    @property
    def _state(self) -> SessionState:
        return self._ui.kiosk.controller.state

    def _play(self) -> Iterator[str | None]:
        if self._state.baskets.is_member:
            yield from self._as_a_member()
        else:
            yield from self._tournament(self._minutes) if self._minutes else self._game()
        yield None  # the podium is drawn
        self.finished = True
        self._ui.quit()

    def _game(self) -> Iterator[str | None]:
        if isinstance(self._ui.front.page, HomePage):
            yield "new-game"
            if self._played.kind != YARDZEE:
                yield from ("game", f"game:{self._played.kind}", f"dice:{self._hand_size}")
            yield f"turns:{self._played.length}"
            for name in NAMES:
                yield from ("add", *(f"key:{letter}" for letter in name.lower()), "done")
                if isinstance(self._ui.front.page, NamesakePage):
                    yield f"same:{name}"
            yield "start"
            while not self._state.is_playing:
                yield "throw" if self._is_calm() else None
        yield from self._to_the_end()

    def _tournament(self, minutes: int) -> Iterator[str | None]:
        """Play a tournament to its champion, from whatever point it has reached."""
        if self._baskets > 1:
            yield from self._let_baskets_in()
        yield from self._to_the_end()
        if self._state.live_draw is None:
            self._ui.do(Open(HostMenuPage()))  # the host would hold the button down, and know the PIN
            yield from (None, "tournament", f"minutes:{minutes}")
            if isinstance(self._ui.front.page, DurationPage):  # it is not a time that is on offer
                self._ui.do(Open(PlanPage(minutes)))
            yield from (None, "begin")
        if self._state.has_more_baskets:
            yield from self._as_the_lead()
        while not ((draw := self._state.live_draw) and draw.champion):
            if draw is None or draw.is_paused or not (draw.next or draw.put_by):
                raise SystemExit("yardzee: the tournament in this data has no game to play")
            yield "start-next" if draw.next else "take-up"
            yield from self._to_the_end()

    @property
    def _cluster(self) -> ClusterStatus:
        return self._ui.kiosk.status().cluster

    def _wait(self) -> Iterator[None]:
        """For another kiosk, which may need the same processor."""
        time.sleep(_WAIT_S)
        yield None

    def _let_baskets_in(self) -> Iterator[None]:
        self._ui.kiosk.send(SwitchMoreBaskets(True))
        while (lead := self._cluster.lead) and not self._state.live_draw:
            if len(self._state.baskets.others) + 1 >= self._baskets:
                return
            for applicant in [each for each in lead.applicants if each.fits][
                : self._baskets - len(lead.baskets)
            ]:
                self._ui.kiosk.send(AdmitBasket(applicant.basket))
            yield from self._wait()

    def _what_it_is_given(self) -> Iterator[str | None]:
        while not (self._state.has_more_baskets and (draw := self._state.live_draw) and draw.champion):
            member = self._cluster.member
            if member and member.admission in (Admission.REFUSED, Admission.MISFIT):
                raise SystemExit(f"yardzee: {in_english(member_words(self._state, member))}")
            if self._state.has_more_baskets and (button := way_on(PageContext(self._state))):
                yield button.key
            yield from self._to_the_end()
            yield from self._wait()

    def _as_the_lead(self) -> Iterator[str | None]:
        """It stays until the others have the champion too, unless one has gone for good."""
        yield from self._what_it_is_given()
        until_s = time.monotonic() + _LINGER_S
        while (lead := self._cluster.lead) and lead.behind and time.monotonic() < until_s:
            yield from self._wait()

    def _as_a_member(self) -> Iterator[str | None]:
        yield from self._what_it_is_given()
        until_s = time.monotonic() + 2 * BEAT_S  # its next sign of life tells the lead that it has heard
        while time.monotonic() < until_s:
            yield from self._wait()

    def _to_the_end(self) -> Iterator[str | None]:
        while self._state.is_playing:
            is_ours = self._is_calm() and not self._state.game.is_computers_turn
            yield from self._step() if is_ours else [None]

    def _is_calm(self) -> bool:
        camera = self._state.camera
        return not camera.is_performing and camera.status not in (
            Status.NO_CAMERA,
            Status.MOVING,
            Status.HAND,
        )

    def _answer(self, prompt: Prompt) -> str:
        keys = [choice.key for choice in prompt.choices]
        if prompt.slot is not None:
            return "throw" if any(die.doubt for die in self._ui.kiosk.controller.reading.dice) else keys[0]
        kept = f"kept:{''.join(map(str, self._kept))}"
        return kept if kept in keys else keys[0]

    def _step(self) -> Iterator[str | None]:
        game, prompt = self._state.game, prompt_for(self._state)
        if prompt.is_question:
            yield self._answer(prompt)
        elif self._state.landed:
            yield from ("fix", "no-roll")
        elif game.turn.roll is None:
            yield "throw"
        elif isinstance(game, Yardzee):
            yield from self._follow_the_hints(game)
        elif (keep := guide_to(game).choices()[0].keep) is None:
            yield "end"
        else:
            yield from self._roll_on(keep)

    def _follow_the_hints(self, game: Yardzee) -> Iterator[str | None]:
        adviser, roll = self._ui.kiosk.adviser, game.hand
        for _ in range(_FRAMES_FOR_HINTS):
            if adviser.outlook(game).advice is None and adviser.progress is None:
                yield None
        advice, commonest = (
            adviser.outlook(game).advice,
            max(sorted(roll.dice, reverse=True), key=roll.dice.count),
        )
        hold = advice.hold if advice else (commonest,) * roll.dice.count(commonest)
        if hold is None or len(hold) == DICE or not game.rolls_left:
            boxes = advice.boxes if advice else rough_boxes(game.cards[game.up], roll.dice)
            yield "take" if game.is_challenge else f"box:{next(iter(boxes))}"
        else:
            yield from self._roll_on(slots_for(roll, hold, range(DICE)))

    def _roll_on(self, keep: Slots) -> Iterator[str | None]:
        """One tap may take several dice with it, so the screen is looked at after each."""
        game = self._state.game
        self._kept = game.hand.values(keep) if len(keep) < game.hand_size else []
        for slot in range(game.hand_size):
            now = self._state.game
            if slot not in now.set_aside and (slot in keep) != (slot in now.turn.held):
                yield f"die:{slot}"
        yield "throw"
