"""What has really happened at the table, and guests who answer the kiosk by it."""

from collections import Counter
from dataclasses import dataclass, field

from kiosk.following.state import Answer, Question
from kiosk.game.actions import Roll
from kiosk.game.slots import slots_for
from kiosk.presentation.turn_prompts import Prompt, prompt_for
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from tests.support.table.basket import Basket
from tests.support.table.rules import Rules, TrueRoll, TrueTurn


@dataclass
class Truth:
    """The game as it really stands. The last turn is the one in play."""

    rules: Rules
    turns: list[TrueTurn] = field(default_factory=lambda: [TrueTurn(0)])
    waiting: TrueTurn | None = None  # goes on once the turn before it has been put right
    # By the time of each rest: whether its dice began a roll, went on with one, or were not thrown.
    meanings: dict[float, Answer] = field(default_factory=dict)
    points: list[int] | None = None  # of each turn that is over

    @property
    def rolls(self) -> list[TrueRoll]:
        return self.turns[-1].rolls

    @property
    def whole(self) -> list[TrueRoll]:
        return self.turns[-1].whole

    @property
    def is_over(self) -> bool:
        return self.turns[-1].player is None

    def end_turn(self) -> None:
        self.points, player = self.rules.points(self.turns), self.rules.next_player(self.turns)
        waiting, self.waiting = self.waiting, None
        self.turns.append(waiting if waiting and waiting.player == player else TrueTurn(player))
        self.end_if_no_choice()

    def end_if_no_choice(self) -> None:
        rolls = self.turns[-1].counted
        if rolls and rolls[-1] is self.rolls[-1] and self.rules.leaves_no_choice(rolls):
            self.end_turn()

    def reopen(self) -> TrueTurn:
        """The last turn that ended is in play again. Returns the one that had followed it."""
        return self.turns.pop()

    def on_screen(self, kiosk: HeadlessKiosk) -> TrueTurn:
        """The kiosk is at an earlier turn than the guests if they have played on over a question."""
        return self.turns[len(kiosk.state.game.played)]

    def is_ahead_of(self, kiosk: HeadlessKiosk) -> bool:
        return self.on_screen(kiosk) is not self.turns[-1]


def shown(kiosk: HeadlessKiosk) -> tuple[int | None, int, list[int]]:
    """The player, roll count and hand on the screen."""
    game = kiosk.state.game
    return game.current, len(game.turn.rolls), sorted(game.turn.roll.dice) if game.turn.roll else []


def _true_answer(kiosk: HeadlessKiosk, basket: Basket, truth: Truth, prompt: Prompt) -> tuple[str, str]:
    """The kind of question, and the key of its true answer, which may not be on offer."""
    following, game, rolls = kiosk.state.following, kiosk.state.game, truth.on_screen(kiosk).rolls
    turn = game.turn
    if question := following.question:
        meaning = truth.meanings.get(following.backlog[0].rest.at_s, Answer.NO_ROLL)
        if question in (Question.FOUND, Question.LEFT, Question.MOVED) and meaning is Answer.SAME_ROLL:
            meaning = Answer.NEW_ROLL
        if (
            question is Question.LEFT and truth.points
        ):  # the dice may have been looked at again since they landed
            meaning = Answer.NEW_ROLL if len(turn.rolls) < len(rolls) else Answer.NO_ROLL
        return question, f"answer:{meaning}"
    if not prompt.is_question or turn.roll is None:
        kept = rolls[min(len(turn.rolls), len(rolls) - 1)].kept if rolls else []
        return "awaited dice", "no-more" if len(kept) + len(kiosk.state.landed) == game.hand_size else ""
    if len(turn.rolls) > len(rolls):
        return "a stray throw", "no-roll"
    asked_about = rolls[len(turn.rolls) - 1]
    if turn.roll.offered:
        is_true = turn.roll.unsure or sorted(turn.roll.dice) == asked_about.hand
        return ("a throw before the box", "accept") if is_true else ("a stray throw", "no-roll")
    if turn.roll.maybe_kept:
        if asked_about.way_out == "no-roll":
            return "keepers", "no-roll"
        return "keepers", f"kept:{''.join(map(str, asked_about.kept))}"
    if prompt.slot is None:
        if asked_about.way_out != "no-roll" and not _is_the_same(turn.roll, asked_about):
            return "a roll that nobody made", ""
        return "a refused roll" if game.broken_rule else "whose roll", asked_about.way_out or "end-turn"
    doubt, key = turn.roll.unsure[0], turn.roll.ids[prompt.slot]
    if doubt.why.is_unreadable and key is not None:
        return "a doubtful die", f"is:{basket.counted[key]}"
    doubted = {each.slot for each in turn.roll.unsure}
    sure = Counter(value for slot, value in enumerate(turn.roll.dice) if slot not in doubted)
    missing, value = Counter(asked_about.hand) - sure, turn.roll.dice[prompt.slot]
    fits = missing.total() == len(doubted)
    return "a struck die", f"is:{(value if value in missing else min(missing)) if fits else 0}"


def _is_the_same(roll: Roll, true: TrueRoll) -> bool:
    return (roll.values(roll.kept), sorted(roll.dice)) == (true.kept, true.hand)


def answer_one(kiosk: HeadlessKiosk, basket: Basket, truth: Truth) -> str | None:
    """Answer what is asked, or give the tap that the kiosk still lacks. Returns the kind of question."""
    before, prompt, turn = kiosk.state, prompt_for(kiosk.state), truth.on_screen(kiosk)
    number = len(before.game.turn.rolls)
    way_out = turn.rolls[number - 1].way_out if 0 < number <= len(turn.rolls) else None
    if before.is_asking:
        kind, key = _true_answer(kiosk, basket, truth, prompt)
    elif way_out:
        kind, key = "", way_out
    else:
        is_forced = truth.rules.leaves_no_choice(turn.counted)
        kiosk.now_s += 1
        kiosk.controller.send(commands.Score())
        return "a tap to end the turn" if is_forced else None
    if choice := next((choice for choice in prompt.choices if choice.key == key), None):
        kiosk.now_s += isinstance(choice.command, commands.Score)
        kiosk.controller.send(choice.command)
    if kiosk.state.following == before.following and kiosk.state.history == before.history:
        enter_by_touch(kiosk, truth)
        return "no fitting answer"
    if key == way_out:
        del turn.rolls[number - 1]
    return kind or None


def needs_a_tap(kiosk: HeadlessKiosk, truth: Truth) -> bool:
    return kiosk.state.is_asking or truth.is_ahead_of(kiosk) or any(roll.way_out for roll in truth.rolls)


def enter_by_touch(kiosk: HeadlessKiosk, truth: Truth) -> None:
    """Put the turn right with *Fix*, and enter any that were played after it."""
    send = kiosk.controller.send
    for number in range(len(kiosk.state.game.played), len(truth.turns)):
        turn = truth.turns[number]
        turn.rolls[:] = [roll for roll in turn.rolls if not roll.way_out]
        if turn.player is None or len(kiosk.state.game.played) > number:
            continue
        while kiosk.state.following.question or kiosk.state.landed or shown(kiosk)[1] > len(turn.whole):
            send(commands.NoRoll())
        if len(kiosk.state.game.played) == number:
            (_enter_each_roll if truth.rules.scores_each_roll else _enter_the_hand)(kiosk, turn.whole)
        if turn is not truth.turns[-1] and len(kiosk.state.game.played) == number:
            kiosk.now_s += 1
            send(commands.Score())


def _enter_the_hand(kiosk: HeadlessKiosk, rolls: list[TrueRoll]) -> None:
    send = kiosk.controller.send
    for roll in rolls[shown(kiosk)[1] : -1]:
        send(commands.EnterRoll(tuple(roll.hand)))
    if rolls:
        send(commands.EnterRoll(tuple(rolls[-1].hand), instead=shown(kiosk)[1] == len(rolls)))


def _enter_each_roll(kiosk: HeadlessKiosk, rolls: list[TrueRoll]) -> None:
    """From the first that is wrong or in question, each with its keepers."""
    send = kiosk.controller.send
    while (turn := kiosk.state.game.turn).rolls and not (
        turn.is_settled and not turn.waiting and all(map(_is_the_same, turn.rolls, rolls))
    ):
        send(commands.NoRoll())
    for true in rolls[shown(kiosk)[1] :]:
        before, kept, thrown = kiosk.state.game.turn.roll, (), iter(true.thrown)
        if before:
            kept = slots_for(before, true.kept, (*before.kept, *before.thrown))
            send(commands.Hold(kept or before.thrown))
        dice = (before.dice[slot] if slot in kept else next(thrown) for slot in range(len(true.hand)))
        send(commands.EnterRoll(tuple(dice)))
