"""What the turn screen says, and the answers that it offers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kiosk.control.controller import Controller
from kiosk.following.follower import Answer, Question
from kiosk.game import moves
from kiosk.game.boxes import DICE, Dice
from vision.events import Status

_QUESTIONS = {
    Question.MORE_DICE: "More dice have landed. What were they?",
    Question.RETHROW: "Other dice were picked up as well. Which roll was that?",
    Question.MOVED: "Were those dice thrown, or only moved?",
    Question.FOUND: "Dice are lying in the basket. Do they count?",
}
_NO_ROLL = {Question.MORE_DICE: "Keepers put back", Question.MOVED: "Only moved"}
_STATUS = {
    Status.EMPTY: "Empty",
    Status.MOVING: "Moving",
    Status.HAND: "Hand in view",
    Status.SETTLED: "Settled",
    Status.UNSURE: "Unsure",
    Status.NO_BASKET: "No basket",
    Status.NO_CAMERA: "No camera",
}


@dataclass(frozen=True)
class Choice:
    key: str
    label: str
    act: Callable[[], object]
    dice: Dice = ()


@dataclass(frozen=True)
class Prompt:
    text: str
    choices: tuple[Choice, ...] = ()
    is_question: bool = False  # the turn cannot end until it is answered
    is_news: bool = False  # matters more than a hint
    slot: int | None = None


def camera_words(controller: Controller) -> str:
    return "Paused" if controller.paused else _STATUS[controller.status]


def sentence(words: str) -> str:
    return words[0].upper() + words[1:] + "."


def keeper_choices(controller: Controller) -> tuple[Choice, ...]:
    game = controller.game
    return tuple(
        Choice(
            f"kept:{''.join(map(str, dice))}", "" if dice else "None", partial(controller.keep, slots), dice
        )
        for slots in controller.follower.keeper_choices(game)
        for dice in [tuple(game.turn.rolls[-2].values(slots))]
    )


def pass_on_choice(controller: Controller) -> tuple[Choice, ...]:
    game = controller.game
    if not moves.can_pass_on(game) or controller.follower.landed:
        return ()
    following = moves.next_player(game)
    assert following is not None
    return (Choice("pass-on", f"That was {game.names[following]}'s throw", controller.pass_on),)


def _question(controller: Controller) -> Prompt | None:
    game, follower = controller.game, controller.follower
    roll, not_a_roll = game.turn.roll, Choice("no-roll", "No roll", controller.no_roll)
    if follower.question:
        labels = {
            Answer.NEW_ROLL: "A new roll" if game.turn.rolls_left else "The next player's",
            Answer.SAME_ROLL: "The same roll",
            Answer.NO_ROLL: _NO_ROLL.get(follower.question, "No roll"),
        }
        answers = (
            Choice(f"answer:{a.name.lower()}", labels[a], partial(controller.answer, a))
            for a in follower.answers()
        )
        return Prompt(_QUESTIONS[follower.question], tuple(answers), is_question=True)
    if roll is None or game.current is None:
        return None
    if roll.offered:
        accept = Choice("accept", "Yes, it counts", controller.accept_throw)
        return Prompt(
            f"Is this {game.names[game.current]}'s first roll?", (accept, not_a_roll), is_question=True
        )
    if roll.maybe_kept:
        if game.turn.rolls[1:] and len(roll.maybe_kept) == 1:
            text = "The basket shows other keepers than the ones tapped. Were these kept?"
        else:
            text = f"{len(roll.thrown)} landed. Tap the dice that you kept, or throw the rest."
        return Prompt(text, (*keeper_choices(controller), not_a_roll), is_question=True)
    if roll.unsure and not follower.is_mid_roll:
        doubt = roll.unsure[0]
        values = (
            Choice(f"is:{v}", "", partial(controller.mend, doubt.slot, v), (v,))
            for v in dict.fromkeys((*doubt.likeliest, *range(1, 7)))
        )
        text = f"{sentence(doubt.why)} Throw it again, which costs no roll, or tap what it shows."
        return Prompt(text, tuple(values), is_question=True, slot=doubt.slot)
    return None


def _news(controller: Controller) -> Prompt | None:
    game, follower = controller.game, controller.follower
    problem = controller.reading.problem if controller.status is Status.UNSURE else None
    if game.turn.waiting:
        return Prompt("That throw is kept for the next player. Choose a box first.", is_news=True)
    if len(follower.basket) > DICE and not controller.paused:
        return Prompt(
            f"There are {len(follower.basket)} dice in the basket. Take the extra out.", is_news=True
        )
    if follower.landed and not follower.is_mid_roll:
        return Prompt("No rolls left, so those dice do not count. Choose a box.", is_news=True)
    if follower.landed:
        more = "A die bounced out: throw it again." if follower.bounced else "Waiting for the rest."
        text = f"{follower.accounted} of {DICE} dice are in. {sentence(problem) if problem else more}"
        kept = (Choice("no-more", "I kept the rest", controller.no_more_dice),) if game.turn.rolls else ()
        return Prompt(text, kept, is_news=True)
    if follower.notice:
        return Prompt(follower.notice, is_news=True)
    if controller.paused:
        return Prompt(
            "The camera is paused.", (Choice("resume", "Resume", controller.toggle_pause),), is_news=True
        )
    if controller.status is Status.NO_BASKET:
        return Prompt("The basket is out of view. Put it back, or set the camera up again.", is_news=True)
    return Prompt(sentence(problem), is_news=True) if problem else None


def prompt_for(controller: Controller) -> Prompt:
    if prompt := _question(controller) or _news(controller):
        return prompt
    turn, by_touch = controller.game.turn, controller.status is Status.NO_CAMERA
    if turn.roll is None:
        if by_touch:
            return Prompt(f"{controller.camera_fault or 'Throw the dice.'} Enter the roll by touch.")
        return Prompt("Throw all five dice into the basket.")
    text = "Keep any dice and throw again, or choose a box." if turn.rolls_left else "Choose a box."
    return Prompt(text, pass_on_choice(controller))
