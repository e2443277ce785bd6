"""The screen of a turn: whose it is, the dice, the one thing to do, the boxes and the totals."""

from dataclasses import dataclass, replace
from enum import StrEnum

from kiosk.admin.commands import ChangeSetting
from kiosk.admin.status import KioskStatus
from kiosk.advice.hints import show
from kiosk.advice.percent import shares
from kiosk.camera.messages import Preview
from kiosk.game import moves
from kiosk.game.actions import Scored
from kiosk.game.boxes import BOXES, DICE, UPPER, UPPER_BONUS, Box, Dice, legal_boxes, yardzee_bonus
from kiosk.game.card import Card
from kiosk.game.state import Game
from kiosk.presentation import tap_feedback
from kiosk.presentation.badges import Badge, badge_of
from kiosk.presentation.turn_prompts import Choice, Prompt, prompt_for
from kiosk.presentation.up_next import next_game, title_of_game
from kiosk.session import commands
from kiosk.session.advice_worker import Outlook
from kiosk.session.party_commands import Admit
from kiosk.session.permissions import is_the_hosts
from kiosk.session.snapshot_cache import SnapshotCache
from kiosk.session.state import Hints, SessionState
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Style
from kiosk.ui.party.sign_ups import polite_sign_ups
from kiosk.ui.results.scorecard import ScorecardPage
from kiosk.ui.turn.enter_roll import enter_roll, turn_id
from kiosk.ui.turn.fix_dice import FixPage
from kiosk.ui.turn.hints import Coaching, coaching_for, is_made_up, needed
from kiosk.ui.turn.menu import GameMenuPage
from kiosk.ui.turn.roll_pictures import RollPicturesPage
from vision.events import Status
from vision.reading import Die

EXAMPLES: dict[Box, Dice] = {
    **{box: (face,) for face, box in enumerate(UPPER, 1)},
    Box.THREE_OF_A_KIND: (4, 4, 4),
    Box.FOUR_OF_A_KIND: (2, 2, 2, 2),
    Box.FULL_HOUSE: (3, 3, 3, 1, 1),
    Box.SMALL_STRAIGHT: (1, 2, 3, 4),
    Box.LARGE_STRAIGHT: (2, 3, 4, 5, 6),
    Box.YARDZEE: (1, 1, 1, 1, 1),
    Box.CHANCE: (1, 3, 3, 4, 6),
}


class BoxState(StrEnum):
    EMPTY = "empty"  # there are no dice that may go in it
    OPEN = "open"
    BEST = "best"
    FILLED = "filled"


@dataclass(frozen=True)
class DieView:
    value: int = 0  # 0 while it has not landed or is not known
    is_held: bool = False
    is_unsure: bool = False
    action: TapAction | None = None


@dataclass(frozen=True)
class BoxView:
    box: Box
    state: BoxState
    points: int | None = None
    note: str = ""  # in place of the example dice


@dataclass(frozen=True)
class BonusView:
    title: str
    figure: str
    note: str
    share: float


@dataclass(frozen=True)
class SeatView:
    player: int
    name: str
    badge: Badge
    total: int
    is_up: bool
    leads: bool
    chance: str = ""


@dataclass(frozen=True)
class TurnView:
    open_scorecard = Open(ScorecardPage())
    open_pictures = Open(RollPicturesPage())

    layout: str
    name: str
    badge: Badge
    round: str
    rolls: int
    dice: tuple[DieView, ...]  # none before the first die lands
    thrown: tuple[int, ...]  # the slots of the last roll
    call: str  # in place of the dice
    up_next: SeatView | None
    words: str
    aside: str
    is_urgent: bool
    buttons: tuple[Button, ...]
    answers: tuple[Button, ...]  # in place of the boxes
    asked_die: Die | None  # where the die that is asked about lies in `asked_picture`
    asked_picture: Preview | None
    boxes: tuple[BoxView, ...]
    bonus: BonusView
    seats: tuple[SeatView, ...]
    tools: tuple[Button, ...]


def _button(choice: Choice) -> Button:
    return Button(choice.key, choice.label, choice.command, dice=choice.dice)


def _dice(state: SessionState) -> tuple[DieView, ...]:
    turn, roll, landed = state.game.turn, state.game.turn.roll, state.landed
    if roll is None:
        return tuple(map(DieView, (landed + [0] * DICE)[:DICE])) if landed else ()
    unsure, dice = {doubt.slot for doubt in roll.unsure}, []
    for slot, value in enumerate(roll.dice):
        may_hold = turn.rolls_left > 0 and not roll.maybe_kept
        action: TapAction = Open(FixPage(turn_id(state), slot))
        if may_hold and slot not in unsure:
            action = commands.Hold(tuple(sorted(set(turn.held) ^ {slot})))
        is_unknown = bool(roll.maybe_kept) and slot in roll.kept
        held = may_hold and slot in turn.held
        dice.append(DieView() if is_unknown else DieView(value, held, slot in unsure, action))
    return tuple(dice)


def _boxes(game: Game, card: Card, coaching: Coaching) -> tuple[BoxView, ...]:
    roll, notes, boxes = game.turn.roll, dict(coaching.notes), []
    legal = legal_boxes(card.boxes, roll.dice) if roll else {}
    extra = yardzee_bonus(card.boxes, roll.dice) if roll else 0
    for box in BOXES:
        if box in card.boxes:
            ticks = f"+{card.yardzee_bonus} bonus" if box is Box.YARDZEE and card.ticks else "Done"
            boxes.append(BoxView(box, BoxState.FILLED, card.boxes[box], ticks))
        elif box in legal:
            box_state = BoxState.BEST if box is coaching.best else BoxState.OPEN
            boxes.append(
                BoxView(box, box_state, legal[box], f"+{extra} bonus" if extra else notes.get(box, ""))
            )
        else:
            boxes.append(BoxView(box, BoxState.EMPTY))
    return tuple(boxes)


def _bonus(card: Card, level: Hints) -> BonusView:
    if not card.has_upper_bonus:
        return BonusView(
            "Turns", str(card.turns_left), "to go", 1 - card.turns_left / (card.last_round or card.turns)
        )
    title, share = f"Bonus {UPPER_BONUS}", min(1.0, card.upper / card.bonus_from)
    if card.upper_bonus:
        return BonusView(title, "Won!", "", share)
    if level is Hints.EXPERT:
        note = f"needs {card.bonus_needs}" if card.bonus_in_reach else "out of reach"
        return BonusView(title, f"{card.upper}/{card.bonus_from}", note, share)
    if not card.bonus_in_reach:
        return BonusView(title, "", "Not this time", share)
    return BonusView(title, str(card.bonus_needs), "to go", share)


def seats_of(game: Game, chances: dict[int, float]) -> tuple[SeatView, ...]:
    """Everyone who is still in the game. Pass no chances to show none."""
    percents, places = shares(chances), game.places
    return tuple(
        SeatView(
            player,
            game.names[player],
            badge_of(game.player(player)),
            game.cards[player].total,
            player == game.current,
            places[player] == 1 and max(places.values()) > 1,
            f"{percents[player]}%" if player in percents else "",
        )
        for player in game.active
    )


def _tools(context: PageContext) -> tuple[Button, ...]:
    state, status = context.state, context.status
    history, sound = state.history, status.settings.sound
    assert history
    tools = (
        ("undo", "arrow-u-up-left", "Undo", commands.Undo() if history.can_undo else None),
        ("redo", "arrow-u-up-right", "Redo", commands.Redo() if history.can_redo else None),
        ("fix", "pencil-simple", "Fix", Open(FixPage(turn_id(state)))),
        ("card", "table", "Card", Open(ScorecardPage())),
        ("mute", "speaker-high", "Mute" if sound else "Sound", ChangeSetting("sound", not sound)),
        ("menu", "warning" if status.needs_the_host else "squares-four", "Menu", Open(GameMenuPage())),
    )
    undo, redo, *others = (
        Button(key, label, action, Style.BAR, icon=icon) for key, icon, label, action in tools
    )
    return guarded(context, undo, commands.Undo()), guarded(context, redo, commands.Redo()), *others


def _way_to_roll(state: SessionState, status: KioskStatus, prompt: Prompt) -> tuple[Button, ...]:
    if state.game.is_computers_turn:
        return ()
    camera = state.camera
    may_roll = state.game.turn.rolls_left and not prompt.is_question
    if status.is_demo and not state.is_paused and (may_roll or prompt.slot is not None):
        return (Button("throw", "Throw", None if camera.is_performing else commands.DemoThrow(), Style.MAIN),)
    if may_roll and (state.is_paused or camera.status in (Status.NO_CAMERA, Status.NO_BASKET)):
        return (Button("enter", "Enter roll", enter_roll(state), Style.MAIN),)
    return ()


def _party_news(state: SessionState) -> str:
    if not is_the_hosts(state, Admit(())) and (waiting := len(polite_sign_ups(state.party))):
        return f"Menu: let {waiting} in from phones."
    call = next_game(state)
    return f"{call.fixture.title} {call.when}: {call.briefly}" if call else ""


def _round(state: SessionState) -> str:
    game, title = state.game, title_of_game(state)
    if game.round == game.last_round:
        return "Last round"
    return f"{title}: {game.round} of {game.rounds}" if title else f"Round {game.round} of {game.rounds}"


def _computers_words(game: Game) -> str:
    turn = game.turn
    if turn.roll and turn.held_by_touch:
        return (
            f"It keeps {show(tuple(turn.roll.values(turn.held)))}."
            if turn.held
            else "It rolls them all again."
        )
    return "The computer is thinking…" if turn.roll else "The computer rolls on the screen."


def _aside(state: SessionState, level: Hints, outlook: Outlook, status: KioskStatus) -> str:
    assert state.history
    advice = outlook.advice
    if level is Hints.EXPERT and state.game.turn.is_settled:
        if advice and (status.settings.chances or not advice.for_the_win):
            return advice.reason
        if outlook.table_share is not None:
            return f"Exact hints are on their way: {outlook.table_share:.0%}"
    game = state.game
    made_up = "This makes up a missed turn." if is_made_up(state.history) else ""
    if not game.turn.roll and (news := _party_news(state)):
        return news
    return f"{made_up} {needed(game)}".strip()


def _asked_about(game: Game, prompt: Prompt, snapshots: SnapshotCache) -> tuple[Die | None, Preview | None]:
    roll = game.turn.roll
    if roll is None or prompt.slot is None or (snapshot := snapshots.snapshot_of(roll)) is None:
        return None, None
    die = snapshot.dice.get(roll.ids[prompt.slot] or 0)
    return die, snapshot.picture if die else None


class TurnPage(Page):
    def view(self, context: PageContext) -> TurnView:
        return _view(context)


def _view(context: PageContext) -> TurnView:
    state, status, outlook = context.state, context.status, context.outlook
    game, history = state.game, state.history
    assert history and game.current is not None
    prompt, last = prompt_for(state, status.is_lawn), history.done[-1].move
    level, card = state.hints_for(game.current), game.cards[game.current]
    is_urgent = prompt.is_question or (prompt.is_news and not prompt.is_lasting)
    aside = "" if is_urgent else _aside(state, level, outlook, status)
    coaching = Coaching(prompt.text)
    buttons = () if prompt.is_question else tuple(map(_button, prompt.choices))
    if game.turn.is_settled and not state.is_asking:
        coaching = coaching_for(game, level, outlook.advice)
        if is_urgent:
            coaching = replace(coaching, words=prompt.text, tip=None)
        elif prompt.is_lasting:
            aside, buttons = aside or prompt.text, () if coaching.tip else buttons
    call = "" if is_urgent else prompt.text
    if not (game.turn.roll or is_urgent):
        coaching = Coaching("You have up to three throws.")
        if isinstance(last, Scored):
            coaching = Coaching(f"{tap_feedback.scored(last, game)}.")
            buttons = (
                guarded(context, Button("undo-box", "Undo", commands.Undo()), commands.Undo()),
                *buttons,
            )
    if game.is_computers_turn:
        coaching, aside, buttons, is_urgent = Coaching(_computers_words(game)), "", (), False
        call = "Leave the dice where they are."
    elif game.thrower(game.current) and call and not game.turn.roll:
        call = f"For {game.names[game.current]}. {call}"
    seats = seats_of(game, outlook.chances if status.settings.chances else {})
    asked_die, asked_picture = _asked_about(game, prompt, context.snapshots)
    following = moves.next_player(game)
    return TurnView(
        layout="WideTurnScreen" if context.is_wide else "TallTurnScreen",
        name=game.thrower(game.current) or game.names[game.current],
        badge=badge_of(game.player(game.current)),
        round=_round(state),
        rolls=len(game.turn.rolls),
        dice=_dice(state),
        thrown=game.turn.roll.thrown if game.turn.roll else (),
        call=call,
        up_next=next((seat for seat in seats if seat.player == following and not seat.is_up), None),
        words=coaching.words,
        aside=aside,
        is_urgent=is_urgent,
        buttons=(*buttons, *filter(None, [coaching.tip]), *_way_to_roll(state, status, prompt)),
        answers=tuple(map(_button, prompt.choices)) if prompt.is_question else (),
        asked_die=asked_die,
        asked_picture=asked_picture,
        boxes=_boxes(game, card, coaching),
        bonus=_bonus(card, level),
        seats=seats,
        tools=_tools(context),
    )
