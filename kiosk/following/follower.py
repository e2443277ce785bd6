"""Decides which of the camera's reports are rolls and holds. See docs/turns.md.

The follower only ever proposes rolls, holds and mended dice. Boxes and players are out of
its reach, so nothing that the camera sees can fill a box or skip a turn.
"""

from collections import deque
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from kiosk.following.keepers import Evidence, combine, possibilities, settle, slots_showing, thrown_dice
from kiosk.game.actions import Held, Mended, Move, PassedOn, Roll, Rolled, Slots, Unsure
from kiosk.game.boxes import DICE, ROLLS, RuleError
from kiosk.game.state import Game
from vision.events import Rest
from vision.reading import Doubt

_LONGEST_BACKLOG = 60
_STRUCK = "a held die was struck, and this may be it"


class Question(Enum):
    MORE_DICE = auto()  # dice landed when all five were accounted for
    RETHROW = auto()  # a flagged die was picked up, and others too
    MOVED = auto()  # a hand moved dice, and may have thrown them
    FOUND = auto()  # dice were lying there when the camera started


class Answer(Enum):
    NEW_ROLL = auto()
    SAME_ROLL = auto()
    NO_ROLL = auto()


@dataclass
class Landing:
    """A throw that is not yet accounted for."""

    number: int  # the roll that it will be; past ROLLS, it is the next player's
    before: Roll | None
    slots_before: dict[int, int]  # the dice of `before` that were in the basket, by id
    tapped: Slots | None
    beside: set[int]
    dice: list[int] = field(default_factory=list)
    ever: set[int] = field(default_factory=set)
    bounced: set[int] = field(default_factory=set)
    barred: Slots = ()
    redoes: bool = False  # only flagged dice of this same roll are thrown again
    recorded: bool = False
    offered: bool = False


class Follower:
    def __init__(self) -> None:
        self.question: Question | None = None
        self.notice: str | None = None
        self._backlog: deque[Rest] = deque(maxlen=_LONGEST_BACKLOG)
        self._rest = Rest(0, {}, {})
        self._slots: dict[int, int] = {}  # the dice of the hand, by id
        self._known: dict[int, int] = {}  # the value that the game gives each, whatever it shows
        self._knocked_out: set[int] = set()
        self._struck: dict[int, int] = {}
        self._landing: Landing | None = None
        self._last: Landing | None = None
        self._stirred: frozenset[int] = frozenset()

    @property
    def basket(self) -> list[int]:
        return list(self._rest.basket)

    @property
    def landed(self) -> list[int]:
        """The faces of a throw that waits for more dice."""
        landing = self._landing
        if landing is None or landing.recorded or self.question:
            return []
        return [self._face(die)[0] for die in landing.dice]

    @property
    def accounted(self) -> int:
        landing = self._landing
        if landing is None:
            return 0
        if landing.before is None:
            return len(landing.dice)
        evidence = self._evidence(landing, landing.before)
        return len(landing.dice) + max(
            len(evidence.stayed) + len(evidence.beside), len(evidence.tapped or ())
        )

    @property
    def bounced(self) -> bool:
        return bool(self._landing and self._landing.bounced)

    @property
    def is_mid_roll(self) -> bool:
        return bool(self.landed) and self._landing is not None and self._landing.number <= ROLLS

    @property
    def has_backlog(self) -> bool:
        return any(rest.landed for rest in self._backlog)

    def see(self, rest: Rest) -> None:
        self._backlog.append(rest)

    def overlook(self, rest: Rest, game: Game | None) -> None:
        """Note where the dice lie, and make nothing of it."""
        self._rest = rest
        self._backlog.clear()
        if game:
            self.realign(game)

    def step(self, game: Game) -> list[Move] | None:
        """The moves for the oldest report, or None when there is none or it has to wait."""
        self._skip_blinks()
        if not self._backlog or (not game.over and self._must_wait(game, self._backlog[0])):
            return None
        earlier, self._rest = self._rest, self._backlog.popleft()
        if game.over:
            return []
        self._learn(game)
        rest = self._rest
        self._stirred = rest.landed or rest.moved or self._stirred
        self._knocked_out |= rest.knocked_out
        if rest.found_lying:
            return self._found(game)
        self._note_struck(game)
        if rest.landed and self._landing is None:
            self._begin(game)
        if landing := self._landing:
            self._gather(landing)
            return [] if self.question else self._decide(game, landing)
        if rest.maybe_thrown and (rest.moved & self._slots.keys() or len(rest.moved) == DICE):
            self.question = Question.MOVED
            return []
        return self._cleared(game, earlier) + self._holds(game, earlier)

    def realign(self, game: Game, *, turn_ended: bool = False) -> None:
        """Take the game as it now stands, after a change that did not come from the camera."""
        early = self._landing if turn_ended and self._landing and self._landing.number > ROLLS else None
        if not (turn_ended and game.turn.rolls) and self._backlog:
            self._rest = self._backlog[-1]
            self._backlog.clear()
        self.question = self.notice = self._landing = self._last = None
        self._slots, self._knocked_out, self._struck = {}, set(), {}
        if early and not game.over and set(early.dice) == set(self._rest.basket):
            self._landing = replace(early, number=1, offered=True)
        elif game.turn.roll:
            self._bind(game.turn.roll, list(self._rest.basket))

    def mended(self, slot: int, value: int) -> dict[int, int]:
        """Note a die's true value. Returns it by id, if the die is in the basket."""
        told = {die: value for die, its_slot in self._slots.items() if its_slot == slot}
        self._known |= told
        return told

    def answers(self) -> list[Answer]:
        same = self.question is Question.RETHROW or (self.question is Question.MORE_DICE and self._last)
        return [Answer.NEW_ROLL, *([Answer.SAME_ROLL] if same else []), Answer.NO_ROLL]

    def answer(self, game: Game, answer: Answer) -> list[Move]:
        if self.question is None or answer not in self.answers():
            raise RuleError("That question is closed")
        question, landing, roll = self.question, self._landing, game.turn.roll
        self.question = None
        if answer is Answer.NO_ROLL:
            self._landing = None
            if roll:
                self._bind(roll, list(self._rest.basket), any_face=question is not Question.FOUND)
            return []
        if landing is None:
            return self.new_roll(game)
        if answer is Answer.SAME_ROLL and question is Question.MORE_DICE and self._last:
            landing = replace(self._last, dice=self._last.dice + landing.dice, recorded=False, tapped=None)
        elif answer is Answer.SAME_ROLL and roll:
            landing = self._redo(game, landing, roll)
        self._landing = landing
        return self._decide(game, landing, insist=answer is Answer.SAME_ROLL and question is Question.RETHROW)

    def new_roll(self, game: Game) -> list[Move]:
        """A player says that what the camera last saw move was a roll."""
        if game.over or not self._rest.basket:
            raise RuleError("There are no dice in the basket")
        thrown = [die for die in self._rest.basket if die in self._stirred]
        if not thrown or not game.turn.rolls or not game.turn.rolls_left:
            thrown = list(self._rest.basket)
        for die in thrown:
            self._slots.pop(die, None)
            self._known.pop(die, None)
        self.question = None
        self._landing = landing = replace(self._fresh(game), dice=thrown)
        return self._decide(game, landing, insist=True)

    def no_more_dice(self, game: Game) -> list[Move]:
        """A player says that the dice which have not landed were kept."""
        if self._landing is None or self._landing.before is None or not self.landed:
            raise RuleError("No throw is waiting for more dice")
        return self._decide(game, self._landing, insist=True)

    def keeper_choices(self, game: Game) -> tuple[Slots, ...]:
        rolls = game.turn.rolls
        if game.over or not rolls or rolls[-1].maybe_kept:
            return rolls[-1].maybe_kept if rolls and not game.over else ()
        return possibilities(Evidence(rolls[-2], len(rolls[-1].thrown))) if len(rolls) > 1 else ()

    def keep(self, game: Game, kept: Slots) -> list[Move]:
        """A player says which dice were kept before the last roll."""
        if kept not in self.keeper_choices(game):
            raise RuleError("Those dice cannot have been kept")
        before, roll = game.turn.rolls[-2:]
        new = replace(combine(before, kept, thrown_dice(roll)), by_touch=roll.by_touch)
        moved = dict(zip(roll.thrown, new.thrown, strict=True)) | {s: s for s in roll.kept if s in kept}
        self._slots = {die: moved[slot] for die, slot in self._slots.items() if slot in moved}
        if self._landing and self._landing.recorded:
            self._last, self._landing = self._landing, None
        return [Rolled(len(game.turn.rolls), new)]

    def _skip_blinks(self) -> None:
        """Forget reports in which a die of the open throw was missing, if it has shown again since."""
        wanted = set(self._landing.dice) if self._landing else set()
        for skipped, rest in enumerate(self._backlog):
            if wanted <= rest.basket.keys():
                for _ in range(skipped):
                    self._backlog.popleft()
                return
            if rest.landed:
                return

    def _must_wait(self, game: Game, rest: Rest) -> bool:
        """Later throws are kept, in order, until an open question about this one is answered."""
        roll, landing = game.turn.roll, self._landing
        if self.question or game.turn.waiting or (roll and roll.offered):
            return True
        if not (roll and roll.maybe_kept):
            return False
        if landing is None:
            return not rest.found_lying and bool(rest.basket.keys() != self._rest.basket.keys())
        return any(die not in rest.basket and self._face(die)[1] is None for die in landing.dice)

    def _learn(self, game: Game) -> None:
        self._known = {
            die: value for die, value in self._known.items() if die in self._rest.basket or die in self._slots
        }
        if roll := game.turn.roll:
            flagged = {doubt.slot for doubt in roll.unsure}
            self._known |= {die: roll.dice[slot] for die, slot in self._slots.items() if slot not in flagged}

    def _face(self, die: int) -> tuple[int, Unsure | None]:
        if die in self._known or die not in self._rest.basket:
            return self._known.get(die, 1), None
        seen, whole = self._rest.basket[die], self._rest.doubt
        if die in self._struck:
            return seen.value, Unsure(0, _STRUCK, (seen.value, self._struck[die]))
        doubt = seen.doubt or (whole if whole in (Doubt.DARK, Doubt.BLURRED) else None)
        return seen.value, Unsure(0, doubt.words, seen.likeliest[:3]) if doubt else None

    def _bind(self, roll: Roll, dice: list[int], *, any_face: bool = False) -> None:
        """Give dice in the basket the slots that have their values."""
        self._slots = {die: slot for die, slot in self._slots.items() if die in self._rest.basket}
        dice = [die for die in dice if die not in self._slots]
        free = [slot for slot in roll.thrown + roll.kept if slot not in self._slots.values()]
        slots = slots_showing(roll, [self._face(die)[0] for die in dice], free)
        spare = [slot for slot in free if slot not in slots]
        for die, slot in zip(dice, slots, strict=True):
            # Which of several turned dice is which cannot be known, so only a lone one is placed.
            if slot is None and any_face and len(spare) == 1:
                slot = spare.pop()
            if slot is not None:
                self._slots[die] = slot

    def _found(self, game: Game) -> list[Move]:
        self._landing = self._last = None
        self._slots, self._stirred = {}, frozenset(self._rest.basket)
        roll, lying = game.turn.roll, sorted(die.value for die in self._rest.basket.values())
        if roll:
            self._bind(roll, list(self._rest.basket))
            known = lying in ([], sorted(roll.dice), roll.values(roll.thrown), roll.values(game.turn.held))
        else:
            known = len(lying) != DICE or (bool(game.played) and lying == list(game.played[-1].fill.dice))
        if not known:
            self.question = Question.FOUND
        return []

    def _note_struck(self, game: Game) -> None:
        rest, landing = self._rest, self._landing
        if rest.landed:
            self.notice, self._struck = None, self._struck | rest.suspects
        for die in rest.turned | rest.knocked_out:
            if landing and die in landing.dice:  # struck during its own roll: it counts as it lies
                self._known.pop(die, None)
            elif die in self._slots and die in self._known and game.turn.roll and not rest.maybe_thrown:
                value = self._known[die]
                if die in rest.knocked_out:
                    self.notice = f"A kept {value} was knocked out. It still counts as {value}."
                elif rest.basket[die].value != value:
                    self.notice = f"A kept {value} was knocked over. It still counts as {value}."

    def _fresh(self, game: Game) -> Landing:
        turn = game.turn
        return Landing(
            number=len(turn.rolls) + 1,
            before=turn.roll if turn.rolls_left else None,
            slots_before=dict(self._slots),
            tapped=turn.held if turn.held_by_touch and turn.held else None,
            beside=set(self._rest.beside) - self._rest.bounced,
            offered=not turn.rolls_left,
        )

    def _taken(self, slots: dict[int, int]) -> set[int]:
        present = self._rest.basket.keys() | self._knocked_out
        return {slot for die, slot in slots.items() if die not in present}

    def _begin(self, game: Game) -> None:
        self._landing = landing = self._fresh(game)
        roll, taken = game.turn.roll, self._taken(self._slots)
        if roll is None or len(self._rest.basket) > DICE:
            return
        flagged = {doubt.slot for doubt in roll.unsure}
        if self._slots and not taken:
            self.question = Question.MORE_DICE
        elif taken & flagged and taken <= flagged and len(self._rest.landed) <= len(taken):
            self._landing = self._redo(game, landing, roll)
        elif taken & flagged:
            self.question = Question.RETHROW

    def _redo(self, game: Game, landing: Landing, roll: Roll) -> Landing:
        taken = self._taken(landing.slots_before)
        barred = tuple(doubt.slot for doubt in roll.unsure if doubt.slot in taken)
        thrown = barred if len(landing.dice) <= len(barred) else taken
        tapped = tuple(slot for slot in range(DICE) if slot not in thrown)
        number = len(game.turn.rolls)
        return replace(
            landing,
            number=number,
            before=roll,
            tapped=tapped,
            barred=barred,
            beside=set(),
            redoes=True,
            offered=False,
        )

    def _gather(self, landing: Landing) -> None:
        rest = self._rest
        landing.ever |= {*landing.dice, *rest.landed}  # a die that was hidden may show again
        landing.dice = [die for die in rest.basket if die in landing.ever]
        if rest.landed:
            landing.bounced = {die for die in landing.bounced if die in rest.beside} | rest.bounced

    def _evidence(self, landing: Landing, before: Roll) -> Evidence:
        rest, taken = self._rest, self._taken(landing.slots_before)
        stayed = tuple(slot for slot in landing.slots_before.values() if slot not in taken)
        beside = [rest.beside[die] for die in landing.beside if die in rest.beside]
        # A keeper need not lie flat, as long as its face is plain.
        faces = tuple(
            die.value
            for die in beside
            if die.doubt in (None, Doubt.LEANING, Doubt.STACKED) and die.confidence > 0.9
        )
        leaves_keepers_in = bool(stayed) and len(landing.slots_before) == DICE and not beside
        return Evidence(
            before, len(landing.dice), stayed, landing.tapped,
            faces, len(beside) - len(faces), landing.barred,
            more_coming=leaves_keepers_in or bool(landing.bounced) or rest.doubt is Doubt.UNEXPLAINED,
        )  # fmt: skip

    def _decide(self, game: Game, landing: Landing, *, insist: bool = False) -> list[Move]:
        if not landing.dice and not landing.recorded:
            self._landing = None
        if not landing.dice or len(self._rest.basket) > DICE:
            return []
        choices: tuple[Slots, ...] = ((),) if len(landing.dice) == DICE else ()
        certain = True
        if landing.before:
            evidence = self._evidence(landing, landing.before)
            # Dice that belong to no known slot may be keepers too, so nothing is certain.
            strays = self._rest.basket.keys() - landing.slots_before.keys() - set(landing.dice)
            faces = tuple(self._face(die)[0] for die in strays if die in self._known)
            verdict = settle(replace(evidence, beside=evidence.beside + faces), insist=insist)
            choices, certain = verdict.choices, verdict.certain
            if landing.recorded and not choices:
                choices = possibilities(evidence)
        if not choices:
            return []
        dice = sorted(landing.dice, key=lambda die: self._face(die)[0])
        roll = combine(landing.before, choices[0], [self._face(die) for die in dice])
        self._slots = {
            d: s for d, s in landing.slots_before.items() if s in roll.kept and d in self._rest.basket
        }
        self._slots |= dict(zip(dice, roll.thrown, strict=True))
        self._knocked_out = set()
        if landing.redoes and landing.before:
            roll = replace(roll, kept=tuple(slot for slot in landing.before.kept if slot in roll.kept))
            if not certain:  # the likeliest keepers are shown, and each is to be confirmed
                asked = [slot for slot in choices[0] if not all(slot in other for other in choices)]
                roll = replace(
                    roll,
                    unsure=(
                        *roll.unsure,
                        *(Unsure(s, "this die may not be the one kept", (roll.dice[s],)) for s in asked),
                    ),
                )
            certain = True
        roll = replace(roll, maybe_kept=() if certain else choices, offered=landing.offered)
        joins, landing.recorded = landing.recorded, True
        if certain:
            self._last, self._landing = None if landing.redoes else landing, None
        if landing.number > ROLLS:
            return [PassedOn(roll, ROLLS)]
        return [] if joins and roll == game.turn.roll else [Rolled(landing.number, roll, joins)]

    def _cleared(self, game: Game, earlier: Rest) -> list[Move]:
        """A flagged die that has become plain to see needs no answer."""
        flagged = {d.slot for d in game.turn.roll.unsure if d.why != _STRUCK} if game.turn.roll else set()
        return [
            Mended(slot, self._rest.basket[die].value)
            for die, slot in self._slots.items()
            if slot in flagged
            and die in self._rest.basket
            and die in earlier.basket
            and (earlier.basket[die].doubt or earlier.doubt)
            and self._face(die)[1] is None
        ]

    def _holds(self, game: Game, earlier: Rest) -> list[Move]:
        turn, rest = game.turn, self._rest
        same = (rest.basket.keys(), rest.beside.keys()) == (earlier.basket.keys(), earlier.beside.keys())
        if turn.roll is None or not turn.rolls_left or turn.held_by_touch or same:
            return []
        taken = self._taken(self._slots)
        stayed = set(self._slots.values()) - taken
        elsewhere = [slot for slot in turn.roll.kept + turn.roll.thrown if slot not in stayed]
        seen = slots_showing(turn.roll, [die.value for die in rest.beside.values()], elsewhere)
        aside = {slot for slot in seen if slot is not None}
        # If all five are in sight, those that were moved out are the keepers.
        held = aside if len(aside | stayed) == DICE else aside | stayed
        slots = tuple(sorted(held)) if taken else turn.roll.kept
        return [] if slots == turn.held else [Held(slots, by_touch=False)]
