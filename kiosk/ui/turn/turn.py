"""The screen of a turn: whose it is, the dice, the one thing to do, the boxes and the totals."""

from dataclasses import dataclass, replace

from kiosk.admin.status import KioskStatus
from kiosk.camera.messages import Preview
from kiosk.game import moves
from kiosk.game.actions import Scored, Slots
from kiosk.game.dice import show
from kiosk.game.guide import Figure
from kiosk.game.kinds import guide_to
from kiosk.game.percent import shares
from kiosk.game.state import Game
from kiosk.language.catalogue import _, ngettext, pgettext
from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.phrases import round_in_words
from kiosk.presentation.turn_prompts import Choice, Prompt, prompt_for
from kiosk.presentation.up_next import next_game
from kiosk.session import commands
from kiosk.session.party_commands import Admit
from kiosk.session.permissions import is_the_hosts
from kiosk.session.snapshot_cache import SnapshotCache
from kiosk.session.state import Hints, SessionState
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Style
from kiosk.ui.party.sign_ups import polite_sign_ups
from kiosk.ui.results.scorecard import ScorecardPage
from kiosk.ui.turn.boxes import BonusView, BoxView
from kiosk.ui.turn.enter_roll import enter_roll, turn_id
from kiosk.ui.turn.fix_dice import FixPage, fix_the_last_turn
from kiosk.ui.turn.hints import Coaching, is_made_up
from kiosk.ui.turn.menu import GameMenuPage
from kiosk.ui.turn.need import Need
from kiosk.ui.turn.roll_pictures import RollPicturesPage
from kiosk.ui.turn.scoring import Scoring, scoring_of
from vision.events import Status
from vision.reading import Die

_ANSWER_ICONS = {
    "accept": "check-circle",
    "end-turn": "check-circle",
    "answer:new_roll": "check-circle",
    "answer:no_roll": "x-circle",
    "no-roll": "x-circle",
}


@dataclass(frozen=True)
class DieView:
    value: int = 0  # 0 while it has not landed or is not known
    is_held: bool = False
    is_unsure: bool = False
    action: TapAction | None = None
    is_aside: bool = False  # kept at an earlier roll, for good


@dataclass(frozen=True)
class SeatView:
    player: int
    name: str
    badge: Badge
    total: int
    is_up: bool
    leads: bool
    chance: str = ""
    icon: str = ""  # for a total that is not of points

    @property
    def note(self) -> str:
        return _("{chance} to win", chance=self.chance) if self.chance else ""


@dataclass(frozen=True, repr=False)  # Kivy would spell it out for its log at every binding
class TurnView:
    open_pictures = Open(RollPicturesPage())

    layout: str
    name: str
    badge: Badge
    turn: tuple[int | None, int]
    round: str  # and who is next
    rolls: int
    roll_words: str
    need: Need
    question: str
    dice: tuple[DieView, ...]  # none before the first die lands
    thrown: tuple[int, ...]  # the slots of the last roll
    call: str  # in place of the dice
    words: str
    aside: str
    is_urgent: bool
    buttons: tuple[Button, ...]
    answers: tuple[Button, ...]  # in place of the boxes
    asked_die: Die | None  # where the die that is asked about lies in `asked_picture`
    asked_picture: Preview | None
    boxes: tuple[BoxView, ...]
    bonus: BonusView
    figures: tuple[Figure, ...]  # in place of the boxes, in a game that has none
    end: Button | None
    seats: tuple[SeatView, ...]
    card: Button  # what a tap on the seats does
    tools: tuple[Button, ...]

    @property
    def heading(self) -> str:
        return _("{name}'s turn", name=self.name)

    @property
    def arrangement(self) -> object:
        """A value that changes whenever the answers or the boxes are in other places."""
        boxes = [(box.is_large, not box.points) for box in self.boxes]
        return [answer.key for answer in self.answers], boxes, self.end and self.end.label


def _button(choice: Choice) -> Button:
    return Button(choice.key, choice.label, choice.command, dice=choice.dice)


def _answers(prompt: Prompt) -> tuple[Button, ...]:
    """No answer stands out as the one to tap, as only the player knows which is true."""
    buttons = map(_button, prompt.choices if prompt.is_question else ())
    return tuple(replace(button, icon=_ANSWER_ICONS.get(button.key, "")) for button in buttons)


def _held_after_a_tap(game: Game, slot: int) -> Slots:
    """Dice that may be kept only together go together. If none would do, the game refuses with its reason."""
    held = {*game.turn.held, *game.set_aside}
    allowed = [kept for kept in game.allowed_keeps(game.hand) if set(kept) >= set(game.set_aside)]
    if slot in held:
        return max((kept for kept in allowed if set(kept) <= held - {slot}), key=len, default=())
    with_it = [kept for kept in allowed if slot in kept]
    best = [kept for kept in with_it if set(kept) >= held] or with_it
    return best[0] if best else tuple(sorted({*game.set_aside, slot}))


def _dice(state: SessionState, prompt: Prompt) -> tuple[DieView, ...]:
    if prompt.dice:
        return tuple(map(DieView, prompt.dice))
    game, roll, landed = state.game, state.game.turn.roll, state.landed
    if roll is None:
        return tuple(map(DieView, (landed + [0] * game.hand_size)[: game.hand_size])) if landed else ()
    unsure, dice = {doubt.slot for doubt in roll.unsure}, []
    may_hold = game.rolls_left > 0 and not roll.maybe_kept
    for slot, value in enumerate(roll.dice):
        action: TapAction = Open(FixPage(turn_id(state), slot))
        is_aside = slot in game.set_aside
        if may_hold and slot not in unsure and not is_aside:
            action = commands.Hold(_held_after_a_tap(game, slot))
        is_unknown = bool(roll.maybe_kept) and slot in roll.kept
        held = may_hold and slot in (*game.turn.held, *game.keepers) and not is_aside
        dice.append(DieView() if is_unknown else DieView(value, held, slot in unsure, action, is_aside))
    return tuple(dice)


def seats_of(game: Game, chances: dict[int, float]) -> tuple[SeatView, ...]:
    """Everyone who is still in the game. Pass no chances to show none."""
    percents, places = shares(chances), game.places
    return tuple(
        SeatView(
            player,
            game.names[player],
            badge_of(game.player(player)),
            game.total(player),
            player == game.current,
            places[player] == 1 and max(places.values()) > 1,
            f"{percents[player]}%" if player in percents else "",
            guide_to(game).total_icon,
        )
        for player in game.active
    )


def _tools(context: PageContext) -> tuple[Button, ...]:
    """Redo is there only while it can be used. It comes first, so that the others stay where they were."""
    state, history = context.state, context.state.history
    assert history
    undo = Button(
        "undo", _("Undo"), commands.Undo() if history.can_undo else None, Style.BAR, icon="arrow-arc-left"
    )
    redo = Button("redo", _("Redo"), commands.Redo(), Style.BAR, icon="arrow-arc-right")
    menu_icon = "warning" if context.status.needs_the_host else "squares-four"
    return (
        *([guarded(context, redo, commands.Redo())] if history.can_redo else []),
        guarded(context, undo, commands.Undo()),
        # Translators: a small button, for correcting a die or a roll.
        Button("fix", _("Fix"), Open(FixPage(turn_id(state))), Style.BAR, icon="pencil-simple"),
        Button("menu", _("Menu"), Open(GameMenuPage()), Style.BAR, icon=menu_icon),
    )


def _way_to_roll(state: SessionState, status: KioskStatus, prompt: Prompt) -> tuple[Button, ...]:
    if state.game.is_computers_turn:
        return ()
    camera = state.camera
    may_roll = state.game.rolls_left and not prompt.is_question
    if status.is_demo and not state.is_paused and (may_roll or prompt.slot is not None):
        return (
            Button(
                "throw",
                pgettext("on a button", "Roll"),
                None if camera.is_performing else commands.DemoThrow(),
                Style.MAIN,
            ),
        )
    if may_roll and (state.is_paused or camera.status in (Status.NO_CAMERA, Status.NO_BASKET)):
        return (Button("enter", _("Enter roll"), enter_roll(state), Style.MAIN),)
    return ()


def _party_news(state: SessionState) -> str:
    if not is_the_hosts(state, Admit(())) and (waiting := len(polite_sign_ups(state.party))):
        return ngettext(
            "{count} name is waiting. Let it in from the menu.",
            "{count} names are waiting. Let them in from the menu.",
            waiting,
        )
    call = next_game(state)
    return _("Up next: {names}", names=call.briefly) if call else ""


def _round(game: Game) -> str:
    parts = [round_in_words(game)]
    if game.round == game.rounds:
        parts = [_("Last round") if game.rounds > 1 or game.last_round else _("One turn each")]
    if (following := game.next_player()) is not None and following != game.current:
        parts.append(_("Next: {name}", name=game.names[following]))
    return " \u00b7 ".join(parts)


def _computers_words(game: Game) -> str:
    turn = game.turn
    if turn.roll and turn.held_by_touch and game.keepers:
        return _("The robot keeps {dice}.", dice=show(turn.roll.values(game.keepers)))
    if turn.roll and turn.held_by_touch:
        return _("The robot rolls them all again.")
    return _("The robot is thinking…") if turn.roll else _("The robot rolls on the screen.")


def _aside(state: SessionState, level: Hints, scoring: Scoring) -> str:
    assert state.history
    if level is Hints.EXPERT and state.game.has_sure_hand and scoring.reason:
        return scoring.reason
    if is_made_up(state.history):
        return _("This makes up a missed turn.")
    return "" if state.game.turn.roll else _party_news(state)


def _asked_about(game: Game, prompt: Prompt, snapshots: SnapshotCache) -> tuple[Die | None, Preview | None]:
    roll = game.turn.roll
    if roll is None or prompt.slot is None or (snapshot := snapshots.snapshot_of(roll)) is None:
        return None, None
    die = snapshot.dice.get(roll.ids[prompt.slot] or 0)
    return die, snapshot.picture if die else None


def _take_back(context: PageContext) -> Button:
    """For the turn that has just ended. If nobody tapped, the likeliest fault is a misread die."""
    if moves.can_reopen(context.state.game):
        return fix_the_last_turn(context, "fix-last", _("Misread?"))
    return guarded(context, Button("undo-box", _("Undo"), commands.Undo()), commands.Undo())


class TurnPage(Page):
    def view(self, context: PageContext) -> TurnView:
        return _view(context)


def _view(context: PageContext) -> TurnView:
    state, status, outlook = context.state, context.status, context.outlook
    game, history = state.game, state.history
    assert history and game.current is not None
    prompt, last = prompt_for(state, status.is_lawn), history.done[-1].move
    level = Hints.NONE if game.is_computers_turn else state.hints_for(game.current)
    guide, scoring = guide_to(game), scoring_of(context, level)
    is_urgent = prompt.is_question or (prompt.is_news and not prompt.is_lasting)
    aside = "" if is_urgent else _aside(state, level, scoring)
    coaching = Coaching(prompt.detail if prompt.is_question else prompt.text)
    buttons = () if prompt.is_question else tuple(map(_button, prompt.choices))
    if game.has_sure_hand and not state.is_asking:
        coaching = scoring.coaching
        if is_urgent:
            coaching = replace(coaching, words=prompt.text, tip=None)
        elif prompt.is_lasting:
            aside, buttons = aside or prompt.text, () if coaching.tip else buttons
    call = "" if is_urgent else prompt.text
    if not (game.turn.roll or is_urgent):
        coaching = Coaching(guide.what_to_do())
        if isinstance(last, Scored):
            coaching, buttons = Coaching(guide.told(game.played[-1])), (_take_back(context), *buttons)
    if game.is_computers_turn:
        coaching, aside, buttons, is_urgent = Coaching(_computers_words(game)), "", (), False
        call = _("Leave the dice where they are.")
    elif game.thrower(game.current) and call and not game.turn.roll:
        call = " ".join([_("For {team}.", team=game.names[game.current]), call])
    seats = seats_of(game, outlook.chances if status.settings.chances else {})
    asked_die, asked_picture = _asked_about(game, prompt, context.snapshots)
    rolls = len(game.turn.rolls)
    return TurnView(
        layout="WideTurnScreen" if context.is_wide else "TallTurnScreen",
        name=game.thrower(game.current) or game.names[game.current],
        badge=badge_of(game.player(game.current)),
        turn=turn_id(state),
        round=_round(game),
        rolls=rolls,
        roll_words=guide.roll_words(),
        need=Need() if prompt.is_question else scoring.need,
        question=prompt.text if prompt.is_question else "",
        dice=_dice(state, prompt),
        thrown=game.turn.roll.thrown if game.turn.roll else (),
        call=call,
        words=coaching.words,
        aside=aside,
        is_urgent=is_urgent,
        buttons=(*buttons, *filter(None, [coaching.tip]), *_way_to_roll(state, status, prompt)),
        answers=_answers(prompt),
        asked_die=asked_die,
        asked_picture=asked_picture,
        boxes=scoring.boxes,
        bonus=scoring.bonus,
        figures=scoring.figures,
        end=scoring.end,
        seats=seats,
        card=Button("card", "", Open(ScorecardPage())),
        tools=_tools(context),
    )
