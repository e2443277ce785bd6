"""Who starts: each player rolls one die and the camera reads it, or someone taps a name."""

from dataclasses import dataclass, field, replace

from kiosk.game.roll_off import RollOff
from kiosk.language.catalogue import _, pgettext
from kiosk.presentation.badges import Badge
from kiosk.session import commands, events
from kiosk.ui.common.page import PATIENT_S, Page, PageContext, Say, TapAction, Update
from kiosk.ui.common.views import Button, Style, chosen_if
from vision.events import Rest, Status


@dataclass(frozen=True)
class WhoStartsView:
    layout = "WhoStartsScreen"

    words: str
    seats: tuple[Button, ...]
    throw: tuple[Button, ...]
    title: str = field(default_factory=lambda: _("Who starts?"))


@dataclass(frozen=True)
class WhoStartsPage(Page):
    idle_s = PATIENT_S

    names: tuple[str, ...]
    badges: tuple[Badge, ...]
    starts: tuple[TapAction, ...]  # for each seat, what starts the game with that player first
    roll_off: RollOff
    thrown: dict[int, int] = field(default_factory=dict)  # by seat

    def on_event(self, event: events.Event, context: PageContext) -> TapAction | None:
        match event:
            case events.Heard(Rest() as rest) if not context.state.is_paused:
                return self._on_rest(rest)
        return None

    def _on_rest(self, rest: Rest) -> TapAction | None:
        landed = [rest.basket[key] for key in rest.landed | rest.maybe_thrown]
        if rest.after_gap or not landed or self.roll_off.winner is not None:
            return None
        if len(landed) > 1:
            return Say(_("Just one die, please. Roll again."))
        if landed[0].doubt:
            return Say(_("The camera cannot read that die. Roll it again."))
        this_round = self.thrown if self.roll_off.throws else {}
        roll_off = self.roll_off.then(landed[0].value)
        update = Update(
            replace(self, roll_off=roll_off, thrown=this_round | {self.roll_off.up: landed[0].value})
        )
        if (winner := roll_off.winner) is None:
            return update
        return (
            update,
            self.starts[winner],
            Say(_("First to play, with a {face}: {name}", name=self.names[winner], face=roll_off.tied_on)),
        )

    def view(self, context: PageContext) -> WhoStartsView:
        roll_off, camera = self.roll_off, context.state.camera
        up = None if camera.status is Status.NO_CAMERA or roll_off.winner is not None else roll_off.up
        words = _("Everyone rolls one die, and the highest starts. Tap who that is.")
        if up is not None:
            words = _("{name}, roll one die. Or just tap who starts.", name=self.names[up])
            if roll_off.tied_on:
                words = _("A tie on {face}!", face=roll_off.tied_on) + " " + words
        seats = tuple(
            Button(
                f"starter:{seat}",
                name,
                self.starts[seat],
                chosen_if(seat == up),
                dice=() if up is None else (self.thrown.get(seat, 0),),
                badge=self.badges[seat],
            )
            for seat, name in enumerate(self.names)
        )
        if not context.status.is_demo:
            return WhoStartsView(words, seats, ())
        throw = None if camera.is_performing or up is None else commands.DemoThrow(1)
        return WhoStartsView(
            words, seats, (Button("throw", pgettext("on a button", "Roll"), throw, Style.MAIN),)
        )
