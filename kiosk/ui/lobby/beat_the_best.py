"""Beat the best, the passer-by's game: one turn, no name, and the best box found for them."""

from dataclasses import dataclass

from kiosk.game.dice import DICE, Dice
from kiosk.game.slots import slots_for
from kiosk.game.yardzee.boxes import BOXES, YARDZEE_POINTS, Box, Rules, legal_boxes
from kiosk.language.catalogue import _, ngettext, pgettext
from kiosk.presentation.true_place import to_beat
from kiosk.presentation.turn_prompts import Choice, Prompt, prompt_for
from kiosk.session import commands
from kiosk.session.party_handlers import passer_by
from kiosk.session.state import SessionState
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Style, chosen_if
from kiosk.ui.turn.enter_roll import enter_roll, turn_id
from kiosk.ui.turn.fix_dice import FixPage
from vision.events import Status


def start_challenge(context: PageContext) -> TapAction:
    """Five dice that have just been rolled for fun are its first roll."""
    start = commands.Start((passer_by(),), Rules(context.status.settings.rules), length=1)
    return (start, commands.NewRoll()) if context.state.has_free_roll else start


def best_box(dice: Dice) -> tuple[Box, int]:
    """Of boxes that score the same, the one with the grandest name."""
    points = legal_boxes({}, dice)
    box = max(points, key=lambda box: (points[box], box is not Box.CHANCE, BOXES.index(box)))
    return box, points[box]


@dataclass(frozen=True)
class ScoreToBeat:
    heading: str
    points: str  # empty while there is none
    holder: str


@dataclass(frozen=True)
class BeatTheBestView:
    layout = "BeatTheBestScreen"

    title: str
    roll: str
    to_beat: ScoreToBeat
    dice: tuple[Button, ...]
    words: str
    detail: str  # under a question
    is_urgent: bool
    answers: tuple[Button, ...]
    take: Button | None  # the best box
    tools: tuple[Button, ...]

    @property
    def arrangement(self) -> object:
        """A value that changes whenever other answers take the place of those that were there."""
        return [answer.key for answer in self.answers], self.take is None


def _score_to_beat(state: SessionState) -> ScoreToBeat:
    if board := to_beat(state.party, state.game_id, 1):
        title = _("To beat") if board[0].best < YARDZEE_POINTS else _("To match")  # one turn scores no more
        return ScoreToBeat(title, str(board[0].best), board[0].name)
    return ScoreToBeat(_("No score yet"), "", _("Be the first!"))


def _dice(state: SessionState, prompt: Prompt) -> tuple[Button, ...]:
    """A tap keeps a die while that is of any use, and otherwise offers to fix it."""
    turn, roll = state.game.turn, state.game.turn.roll
    if prompt.dice or roll is None:
        faces = prompt.dice or (*state.landed, *[0] * DICE)[:DICE]
        return tuple(Button(f"die:{slot}", "", None, dice=(face,)) for slot, face in enumerate(faces))
    dice, may_keep = [], state.game.rolls_left > 0 and not roll.maybe_kept
    for slot, face in enumerate(roll.dice):
        key, fix = f"die:{slot}", Open(FixPage(turn_id(state), slot))
        if roll.maybe_kept and slot in roll.kept:
            dice.append(Button(key, "", None, note=" ", dice=(0,)))
        elif any(doubt.slot == slot for doubt in roll.unsure):
            dice.append(Button(key, "", fix, Style.DANGER, _("This one"), dice=(face,)))
        else:
            is_kept, keep = may_keep and slot in turn.held, commands.Hold(tuple({*turn.held} ^ {slot}))
            note = _("Kept") if is_kept else " "
            dice.append(Button(key, "", keep if may_keep else fix, chosen_if(is_kept), note, dice=(face,)))
    return tuple(dice)


def _words(state: SessionState, prompt: Prompt) -> str:
    turn = state.game.turn
    if prompt.is_question or prompt.is_news or turn.roll is None:
        return prompt.text
    if not state.game.rolls_left:
        return _("That was your last roll. Take your points!")
    if 0 < len(turn.held) < DICE:
        return ngettext("Roll the other die.", "Roll the other {count} dice.", DICE - len(turn.held))
    return _("Keep some dice and roll again, or take your points.")


def _answer(choice: Choice) -> Button:
    return Button(choice.key, choice.label, choice.command, dice=choice.dice)


def _advice_to_keep(context: PageContext) -> Dice | None:
    """None if it is best to stop, or nobody knows."""
    advice = context.outlook.advice
    return advice.hold if advice and advice.hold is not None and len(advice.hold) < DICE else None


def _tip(context: PageContext) -> tuple[Button, ...]:
    turn, keep = context.state.game.turn, _advice_to_keep(context)
    if not keep or turn.roll is None or turn.roll.values(turn.held) == sorted(keep):
        return ()
    take = commands.Hold(slots_for(turn.roll, keep, (*turn.held, *range(DICE))))
    return (Button("tip", _("Tip: keep"), take, Style.TIP, dice=keep),)


def _take(context: PageContext) -> Button | None:
    """Only a tap fills the box, so that a misread die can still be fixed."""
    state, turn = context.state, context.state.game.turn
    if turn.roll is None or state.is_asking:
        return None
    box, points = best_box(turn.roll.dice)
    is_time = not state.game.rolls_left or (context.outlook.advice and _advice_to_keep(context) is None)
    label = ngettext("Take {count} point", "Take {count} points", points)
    note = _("Your best box: {box}", box=box.label)
    return Button("take", label, commands.Score(box), Style.MAIN if is_time else Style.PLAIN, note)


def _way_to_roll(context: PageContext, prompt: Prompt) -> tuple[Button, ...]:
    state, camera = context.state, context.state.camera
    may_roll = state.game.rolls_left and not prompt.is_question
    if context.status.is_demo and not state.is_paused and (may_roll or prompt.slot is not None):
        roll = None if camera.is_performing else commands.DemoThrow()
        return (Button("throw", pgettext("on a button", "Roll"), roll, Style.MAIN),)
    if may_roll and (state.is_paused or camera.status in (Status.NO_CAMERA, Status.NO_BASKET)):
        return (Button("enter", _("Enter roll"), enter_roll(state), Style.MAIN),)
    return ()


def _tools(state: SessionState) -> tuple[Button, ...]:
    assert state.history
    leave: TapAction = commands.Cancel(), Go.HOME
    if state.game.turn.roll:
        leave = confirm(_("Cancel the game"), _("It will be as if it had never begun."), leave)
    tools = [
        Button("cancel", _("Cancel"), leave),
        Button("undo", _("Undo"), commands.Undo() if state.history.can_undo else None),
        Button("fix", _("Fix"), Open(FixPage(turn_id(state)))),
    ]
    if state.history.can_redo:
        tools.insert(2, Button("redo", _("Redo"), commands.Redo()))
    return tuple(tools)


class BeatTheBestPage(Page):
    def view(self, context: PageContext) -> BeatTheBestView:
        state, turn = context.state, context.state.game.turn
        prompt = prompt_for(state, context.status.is_lawn)
        tip = () if state.is_asking else _tip(context)
        return BeatTheBestView(
            _("Beat the best"),
            _("Roll {number} of 3", number=len(turn.rolls)) if turn.rolls else _("3 rolls to go"),
            _score_to_beat(state),
            _dice(state, prompt),
            _words(state, prompt),
            prompt.detail,
            prompt.is_question or prompt.is_news,
            (*map(_answer, prompt.choices), *tip),
            _take(context),
            (*_tools(state), *_way_to_roll(context, prompt)),
        )
