"""What the turn screen says, and the answers that it offers."""

from dataclasses import dataclass

from kiosk.following.answers import open_answers
from kiosk.following.keepers import keeper_choices
from kiosk.following.rolls import accounted_for
from kiosk.following.state import Answer, Joining, Knock, Question
from kiosk.game import moves
from kiosk.game.actions import Roll, Why
from kiosk.game.boxes import DICE, Dice
from kiosk.game.state import Turn
from kiosk.session import commands
from kiosk.session.state import SessionState
from vision.events import Status
from vision.reading import Doubt

_QUESTIONS = {
    Question.MORE_DICE: "More dice have landed. What were they?",
    Question.RETHROW: "Other dice were picked up as well. Which roll was that?",
    Question.MOVED: "Were those dice thrown, or only moved?",
    Question.LEFT: "These dice were thrown, but are not in the game. Do they count?",
    Question.FOUND: "Dice landed while the camera was off. Do they count?",
}
_COUNTS = {Question.MOVED: "Thrown", Question.FOUND: "Yes, they count", Question.LEFT: "Yes, they count"}
_NO_ROLL = {Question.MORE_DICE: "Keepers put back", Question.MOVED: "Only moved"}
_MIX_UPS = {
    Why.STRUCK: "a held die was struck, and this may be it",
    Why.KEPT: "this die may not be the one kept",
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


_NOT_A_ROLL = Choice("no-roll", "No roll", commands.NoRoll())


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:] + "."


def kept_choices(state: SessionState) -> tuple[Choice, ...]:
    """The answers to "which dice were kept?"."""
    game, choices = state.game, []
    for slots in keeper_choices(game):
        dice = tuple(game.turn.rolls[-2].values(slots))
        choices.append(
            Choice(f"kept:{''.join(map(str, dice))}", "" if dice else "None", commands.Kept(slots), dice)
        )
    return tuple(choices)


def pass_on_choice(state: SessionState) -> tuple[Choice, ...]:
    game = state.game
    if not moves.can_pass_on(game) or state.landed:
        return ()
    following = moves.next_player(game)
    assert following is not None
    return (Choice("pass-on", f"That was {game.names[following]}'s throw", commands.PassOn()),)


def _follower_question(state: SessionState, question: Question) -> Prompt:
    new_roll = "A new roll" if state.game.turn.rolls_left else "The next player's"
    labels = {
        Answer.NEW_ROLL: _COUNTS.get(question, new_roll),
        Answer.SAME_ROLL: "The same roll",
        Answer.NO_ROLL: _NO_ROLL.get(question, "No roll"),
    }
    answers = open_answers(state.following, state.game)
    choices = tuple(Choice(f"answer:{answer}", labels[answer], commands.Reply(answer)) for answer in answers)
    return Prompt(_QUESTIONS[question], choices, is_question=True)


def _question(state: SessionState) -> Prompt | None:
    game, roll = state.game, state.game.turn.roll
    if question := state.following.question:
        return _follower_question(state, question)
    if roll is None or game.current is None:
        return None
    if roll.offered:
        accept = Choice("accept", "Yes, it counts", commands.AcceptThrow())
        text = f"Is this {game.names[game.current]}'s first roll?"
        return Prompt(text, (accept, _NOT_A_ROLL), is_question=True)
    if roll.maybe_kept:
        text = f"{len(roll.thrown)} landed. Tap the dice that you kept, or throw the rest."
        if all(roll.ids[slot] is not None for slot in roll.kept):
            phase, text = state.following.phase, "Which dice were kept?"
            if isinstance(phase, Joining) and phase.throw.tapped:
                text = "Other dice were left than the ones tapped. Were these kept?"
        return Prompt(text, (*kept_choices(state), _NOT_A_ROLL), is_question=True)
    if roll.unsure and not state.is_mid_roll:
        doubt = roll.unsure[0]
        faces = dict.fromkeys((*doubt.likeliest, *range(1, 7)))
        choices = tuple(Choice(f"is:{face}", "", commands.Fix(doubt.slot, face), (face,)) for face in faces)
        if doubt.why is Why.UNKNOWN:
            text = "That face is new to me. Tap what it counts as, and I will remember."
        elif doubt.why.is_unreadable:
            why = _sentence(Doubt(doubt.why).words)
            text = f"{why} Throw it again, which costs no roll, or tap what it shows."
        else:
            text = f"{_sentence(_MIX_UPS[doubt.why])} Tap what it should be."
        return Prompt(text, choices, is_question=True, slot=doubt.slot)
    return None


def _waiting_for_dice(state: SessionState) -> Prompt | None:
    game, following, throw = state.game, state.following, state.following.throw
    if throw is None:
        return None
    if not state.is_mid_roll:
        return Prompt("No rolls left, so those dice do not count. Choose a box.", is_news=True)
    more = "A die bounced out: throw it again." if throw.bounced else "Waiting for the rest."
    problem, count = state.camera.problem, accounted_for(following, game.turn, throw)
    text = f"{count} of {DICE} dice are in. {_sentence(problem) if problem else more}"
    choices = (Choice("no-more", "I kept the rest", commands.NoMoreDice()),) if game.turn.rolls else ()
    if not throw.dice.keys() & following.rest.basket.keys():
        return Prompt(
            "Dice landed, and were picked up. Was that a roll?", (*choices, _NOT_A_ROLL), is_news=True
        )
    return Prompt(text, choices, is_news=True)


def _knock_words(knock: Knock, turn: Turn, roll: Roll) -> str:
    value = roll.dice[knock.slot]
    if knock.slot in (*roll.kept, *turn.held):
        what = f"A kept {value} was knocked {'out' if knock.is_out else 'over'}"
    else:
        what = f"A {value} was {'knocked out' if knock.is_out else 'turned over'}"
    return f"{what}. It still counts as {value}."


def _news(state: SessionState, is_lawn: bool) -> Prompt | None:
    turn, following, camera = state.game.turn, state.following, state.camera
    lying = len(following.rest.basket)
    if turn.waiting:
        return Prompt("That throw is kept for the next player. Choose a box first.", is_news=True)
    if lying > DICE and not state.is_paused:
        return Prompt(f"There are {lying} dice. Take the extra one away.", is_news=True)
    if waiting := _waiting_for_dice(state):
        return waiting
    if following.knock and turn.roll:
        return Prompt(_knock_words(following.knock, turn, turn.roll), is_news=True)
    if state.is_paused:
        resume = Choice("resume", "Resume", commands.Pause(False))
        return Prompt("The camera is paused.", (resume,), is_news=True, is_lasting=True)
    if camera.status is Status.NO_BASKET:
        lost = "The camera has moved." if is_lawn else "The basket is out of view."
        return Prompt(f"{lost} Put it back, or set the camera up again.", is_news=True, is_lasting=True)
    return Prompt(_sentence(camera.problem), is_news=True, is_lasting=True) if camera.problem else None


def prompt_for(state: SessionState, is_lawn: bool = False) -> Prompt:
    """What the screen says during a turn."""
    if prompt := _question(state) or _news(state, is_lawn):
        return prompt
    turn, camera = state.game.turn, state.camera
    if turn.roll is None:
        if camera.status is Status.NO_CAMERA:
            return Prompt(f"{camera.fault or 'Throw all five dice.'} Then tap Enter roll.")
        return Prompt(f"Throw all five dice {'onto the lawn' if is_lawn else 'into the basket'}.")
    text = "Keep any dice and throw again, or choose a box." if turn.rolls_left else "Choose a box."
    return Prompt(text, pass_on_choice(state))
