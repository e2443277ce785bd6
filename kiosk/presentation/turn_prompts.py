"""What the turn screen says, and the answers that it offers."""

from dataclasses import dataclass, replace

from kiosk.following.answers import open_answers
from kiosk.following.keepers import keeper_choices
from kiosk.following.rolls import accounted_for
from kiosk.following.state import Answer, Joining, Knock, Question
from kiosk.game import moves
from kiosk.game.actions import Roll, Unsure, Why
from kiosk.game.dice import Dice
from kiosk.game.kinds import guide_to
from kiosk.game.state import Turn
from kiosk.language.catalogue import _, later, ngettext
from kiosk.presentation.doubts import doubt_in_words
from kiosk.session import commands
from kiosk.session.state import SessionState
from vision.events import Status
from vision.reading import Doubt

_QUESTIONS = {
    Question.MORE_DICE: later("More dice landed. Was that a roll?"),
    Question.RETHROW: later("Other dice moved too. Is this a new roll?"),
    Question.MOVED: later("Did you roll these, or only move them?"),
    Question.LEFT: later("Is this your roll?"),
    Question.FOUND: later("Is this your roll?"),
}
_YES, _NO = later("Yes, it counts"), later("No, it does not count")
_COUNTS = {Question.MOVED: later("I rolled them"), Question.FOUND: _YES, Question.LEFT: _YES}
_DOES_NOT_COUNT = {
    Question.MORE_DICE: later("Kept dice, put back"),
    Question.MOVED: later("I only moved them"),
    Question.LEFT: _NO,
    Question.FOUND: _NO,
}
_MIX_UPS = {
    Why.STRUCK: later("A kept die was hit, and this may be it."),
    Why.KEPT: later("This may not be the die that you kept."),
}


@dataclass(frozen=True)
class Choice:
    """One answer: its words or its dice, and the command that gives it."""

    key: str
    label: str
    command: commands.Command
    dice: Dice = ()


@dataclass(frozen=True)
class Prompt:
    """The one thing that the screen asks or says."""

    text: str
    choices: tuple[Choice, ...] = ()
    is_question: bool = False  # the turn cannot end until it is answered
    is_news: bool = False  # matters more than a hint
    is_lasting: bool = False  # people play on meanwhile, so it must not hide the hints
    slot: int | None = None
    detail: str = ""  # under a question: why it is asked, or what else can be done
    dice: Dice = ()  # that a question is about, if they are not the hand


def _not_a_roll() -> Choice:
    return Choice("no-roll", _("Do not count it"), commands.NoRoll())


def _problem(state: SessionState) -> str:
    """What is wrong with the picture, as a sentence."""
    problem = state.camera.problem
    return next((doubt_in_words(doubt) for doubt in Doubt if doubt.words == problem), problem or "")


def kept_choices(state: SessionState) -> tuple[Choice, ...]:
    """The answers to "which dice were kept?"."""
    game, choices = state.game, []
    for slots in keeper_choices(game):
        dice = tuple(game.turn.rolls[-2].values(slots))
        label = "" if dice else _("I kept none")
        choices.append(Choice(f"kept:{''.join(map(str, dice))}", label, commands.Kept(slots), dice))
    return tuple(choices)


def pass_on_choice(state: SessionState) -> tuple[Choice, ...]:
    game = state.game
    if not moves.can_pass_on(game) or state.landed:
        return ()
    following = game.next_player()
    assert following is not None
    return (Choice("pass-on", _("That roll was for {name}", name=game.names[following]), commands.PassOn()),)


def _dice_in_question(state: SessionState) -> Dice:
    rest = state.following.backlog[0].rest
    new = [die for key, die in rest.basket.items() if key in rest.landed | rest.maybe_thrown]
    return tuple(sorted(die.value for die in new or rest.basket.values()))[: state.game.hand_size]


def _follower_question(state: SessionState, question: Question) -> Prompt:
    new_roll = later("A new roll") if state.game.rolls_left else later("The next player's roll")
    labels = {
        Answer.NEW_ROLL: _(_COUNTS.get(question, new_roll)),
        Answer.SAME_ROLL: _("The same roll"),
        Answer.NO_ROLL: _(_DOES_NOT_COUNT.get(question, "")) or _not_a_roll().label,
    }
    answers = open_answers(state.following, state.game)
    choices = tuple(Choice(f"answer:{answer}", labels[answer], commands.Reply(answer)) for answer in answers)
    why = _("These dice landed while the camera was off.") if question is Question.FOUND else ""
    return Prompt(
        _(_QUESTIONS[question]), choices, is_question=True, detail=why, dice=_dice_in_question(state)
    )


def _which_were_kept(state: SessionState, roll: Roll) -> Prompt:
    phase, detail = state.following.phase, ""
    if any(roll.ids[slot] is None for slot in roll.kept):
        detail = ngettext(
            "{count} die landed. Tap what you kept, or roll the rest.",
            "{count} dice landed. Tap what you kept, or roll the rest.",
            len(roll.thrown),
        )
    elif isinstance(phase, Joining) and phase.throw.tapped:
        detail = _("The dice that stayed are not the ones that you tapped.")
    choices = (*kept_choices(state), _not_a_roll())
    return Prompt(_("Which dice did you keep?"), choices, is_question=True, detail=detail)


def _which_face(doubt: Unsure) -> Prompt:
    faces = dict.fromkeys((*doubt.likeliest, *range(1, 7)))
    choices = tuple(Choice(f"is:{face}", "", commands.Fix(doubt.slot, face), (face,)) for face in faces)
    if doubt.why is Why.UNKNOWN:
        text, detail = _("What does this face count as?"), _("It is new to me. Tap it, and I will remember.")
    elif doubt.why.is_unreadable:
        text = _("What does this die show?")
        detail = " ".join([doubt_in_words(Doubt(doubt.why)), _("Tap its number, or roll it again for free.")])
    else:
        text, detail = _("What should this die be?"), _(_MIX_UPS[doubt.why])
    return Prompt(text, choices, is_question=True, slot=doubt.slot, detail=detail)


def _refused(state: SessionState) -> Prompt:
    """The rules forbid what was kept. The dice may have been misread, or be the next player's."""
    choices = replace(_not_a_roll(), label=_("Take it back")), *pass_on_choice(state)
    return Prompt(_("That roll cannot count"), choices, is_question=True, detail=f"{state.game.broken_rule}.")


def _is_it_yours(state: SessionState, choices: tuple[Choice, ...]) -> Prompt:
    name = state.game.names[state.game.up]
    return Prompt(_("{name}, is this your roll?", name=name), choices, is_question=True)


def _question(state: SessionState) -> Prompt | None:
    game, roll = state.game, state.game.turn.roll
    if question := state.following.question:
        return _follower_question(state, question)
    if roll is None or game.current is None:
        return None
    if roll.offered:
        choices = Choice("accept", _(_YES), commands.AcceptThrow()), replace(_not_a_roll(), label=_(_NO))
        return _is_it_yours(state, choices)
    if roll.maybe_kept:
        return _which_were_kept(state, roll)
    if game.broken_rule:
        return _refused(state)
    if moves.may_be_ended_by_the_next_player(game):
        return _is_it_yours(state, (Choice("end-turn", _(_YES), commands.Score()), *pass_on_choice(state)))
    may_be_thrown_again = state.is_mid_roll and not state.following.backlog
    return _which_face(roll.unsure[0]) if roll.unsure and not may_be_thrown_again else None


def _waiting_for_dice(state: SessionState) -> Prompt | None:
    game, following, throw = state.game, state.following, state.following.throw
    if throw is None:
        return None
    if not state.is_mid_roll:
        return Prompt(_("No rolls left, so those dice do not count. Finish your turn."), is_news=True)
    choices = (Choice("no-more", _("I kept the rest"), commands.NoMoreDice()),) if game.turn.rolls else ()
    if not throw.dice.keys() & following.rest.basket.keys():
        text = _("Dice landed, and were picked up. Was that a roll?")
        return Prompt(text, (*choices, _not_a_roll()), is_news=True)
    count = accounted_for(following, game, throw)
    so_far = ngettext(
        "{count} of {all} dice is in.", "{count} of {all} dice are in.", count, all=game.hand_size
    )
    more = _("A die bounced out: roll it again.") if throw.bounced else _("Waiting for the rest.")
    return Prompt(f"{so_far} {_problem(state) or more}", choices, is_news=True)


def _knock_words(knock: Knock, turn: Turn, roll: Roll) -> str:
    face = roll.dice[knock.slot]
    if knock.slot in (*roll.kept, *turn.held):
        if knock.is_out:
            return _("A kept {face} was knocked out. It still counts as {face}.", face=face)
        return _("A kept {face} was knocked over. It still counts as {face}.", face=face)
    if knock.is_out:
        return _("A {face} was knocked out. It still counts as {face}.", face=face)
    return _("A {face} was turned over. It still counts as {face}.", face=face)


def _news(state: SessionState, is_lawn: bool) -> Prompt | None:
    turn, following, camera = state.game.turn, state.following, state.camera
    lying = len(following.rest.basket)
    if turn.waiting:
        return Prompt(_("That roll is saved for the next player. Finish your turn first."), is_news=True)
    if lying > state.game.hand_size and not state.is_paused:
        return Prompt(_("There are {count} dice. Take the extra away.", count=lying), is_news=True)
    if waiting := _waiting_for_dice(state):
        return waiting
    if following.knock and turn.roll:
        return Prompt(_knock_words(following.knock, turn, turn.roll), is_news=True)
    if state.is_paused:
        # Translators: a button that ends the camera's pause.
        resume = Choice("resume", _("Resume"), commands.Pause(False))
        return Prompt(_("The camera is paused."), (resume,), is_news=True, is_lasting=True)
    if camera.status is Status.NO_BASKET:
        moved = _("The camera has moved. Put it back, or set it up again.")
        gone = _("The basket is out of view. Put it back, or set the camera up again.")
        return Prompt(moved if is_lawn else gone, is_news=True, is_lasting=True)
    return Prompt(_problem(state), is_news=True, is_lasting=True) if camera.problem else None


def prompt_for(state: SessionState, is_lawn: bool = False) -> Prompt:
    """What the screen says during a turn."""
    if prompt := _question(state) or _news(state, is_lawn):
        return prompt
    turn, camera, count = state.game.turn, state.camera, state.game.hand_size
    if turn.roll is None:
        if camera.status is Status.NO_CAMERA:
            by_touch = _("Roll all {count} dice, then tap Enter roll.", count=count)
            return Prompt(
                " ".join([camera.fault, _("Roll, then tap Enter roll.")]) if camera.fault else by_touch
            )
        if is_lawn:
            return Prompt(_("Roll all {count} dice onto the lawn.", count=count))
        return Prompt(_("Roll all {count} dice into the basket.", count=count))
    return Prompt(guide_to(state.game).what_to_do(), pass_on_choice(state))
