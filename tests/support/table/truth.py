"""What has really happened at the table, and guests who answer the kiosk by it."""

from collections import Counter
from dataclasses import dataclass, field

from kiosk.following.state import Answer, Question
from kiosk.game.dice import DICE
from kiosk.presentation.turn_prompts import Prompt, prompt_for
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from tests.support.table.basket import Basket

_MAX_ANSWERS = 12  # to one roll, before the kiosk counts as wedged


@dataclass
class TrueRoll:
    kept: list[int]
    hand: list[int] = field(default_factory=list)  # empty until its last die has landed
    excuse: str | None = None  # what the camera could not have seen
    asked: set[str] = field(default_factory=set)


@dataclass
class Truth:
    """The turn as it really stands."""

    player: int = 0
    rolls: list[TrueRoll] = field(default_factory=list)
    # By the time of each rest: whether its dice began a roll, went on with one, or were not thrown.
    meanings: dict[float, Answer] = field(default_factory=dict)

    @property
    def whole(self) -> list[TrueRoll]:
        return [roll for roll in self.rolls if roll.hand]

    @property
    def state(self) -> tuple[int | None, int, list[int]]:
        return self.player, len(self.whole), self.whole[-1].hand if self.whole else []


def shown(kiosk: HeadlessKiosk) -> tuple[int | None, int, list[int]]:
    """The player, roll count and hand on the screen."""
    game = kiosk.state.game
    return game.current, len(game.turn.rolls), sorted(game.turn.roll.dice) if game.turn.roll else []


def _true_answer(kiosk: HeadlessKiosk, basket: Basket, truth: Truth, prompt: Prompt) -> tuple[str, str]:
    """The kind of question, and the key of its true answer, which may not be on offer."""
    following, turn = kiosk.state.following, kiosk.state.game.turn
    if question := following.question:
        meaning = truth.meanings.get(following.backlog[0].rest.at_s, Answer.NO_ROLL)
        if question in (Question.FOUND, Question.LEFT, Question.MOVED) and meaning is Answer.SAME_ROLL:
            meaning = Answer.NEW_ROLL
        return question, f"answer:{meaning}"
    if not prompt.is_question or turn.roll is None:
        kept = truth.rolls[min(len(turn.rolls), len(truth.rolls) - 1)].kept if truth.rolls else []
        return "awaited dice", "no-more" if len(kept) + len(kiosk.state.landed) == DICE else ""
    if len(turn.rolls) > len(truth.rolls):
        return "a stray throw", "no-roll"
    asked_about = truth.rolls[len(turn.rolls) - 1]
    if turn.roll.offered:
        return "a throw before the box", "accept"
    if prompt.slot is None:
        return "keepers", f"kept:{''.join(map(str, asked_about.kept))}"
    doubt, key = turn.roll.unsure[0], turn.roll.ids[prompt.slot]
    if doubt.why.is_unreadable and key is not None:
        return "a doubtful die", f"is:{basket.counted[key]}"
    doubted = {each.slot for each in turn.roll.unsure}
    sure = Counter(value for slot, value in enumerate(turn.roll.dice) if slot not in doubted)
    missing, value = Counter(asked_about.hand) - sure, turn.roll.dice[prompt.slot]
    fits = missing.total() == len(doubted)
    return "a struck die", f"is:{(value if value in missing else min(missing)) if fits else 0}"


def answer_all(kiosk: HeadlessKiosk, basket: Basket, truth: Truth) -> set[str]:
    """Answer whatever is asked, truthfully. Returns the kinds of question."""
    asked: set[str] = set()
    for _ in range(_MAX_ANSWERS):
        if not kiosk.state.is_asking:
            return asked
        prompt = prompt_for(kiosk.state)
        kind, key = _true_answer(kiosk, basket, truth, prompt)
        choice = next((choice for choice in prompt.choices if choice.key == key), None)
        before = kiosk.state
        if choice:
            kiosk.controller.send(choice.command)
        if kiosk.state.following == before.following and kiosk.state.history == before.history:
            enter_by_touch(kiosk, truth)
            kind = "no fitting answer"
        asked.add(kind)
    raise AssertionError("the kiosk keeps asking")


def enter_by_touch(kiosk: HeadlessKiosk, truth: Truth) -> None:
    """Put the turn right with *Fix*."""
    send = kiosk.controller.send
    while kiosk.state.following.question or kiosk.state.landed or shown(kiosk)[1] > len(truth.whole):
        send(commands.NoRoll())
    for roll in truth.whole[shown(kiosk)[1] : -1]:
        send(commands.EnterRoll(tuple(roll.hand)))
    if truth.whole:
        send(commands.EnterRoll(tuple(truth.whole[-1].hand), instead=shown(kiosk)[1] == len(truth.whole)))
