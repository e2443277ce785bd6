"""A game as it stands. Each kind of game is a subclass of `Game`, which holds its rules."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import ClassVar, Self

from kiosk.game.actions import Fill, Format, Mark, Player, Roll, Slots, Stage, Started
from kiosk.game.dice import DICE, ROLLS
from kiosk.game.ledger import Ledger, TurnKey
from kiosk.game.names import shown_in
from kiosk.language.catalogue import current_language
from kiosk.refusals import Refusal, RuleError

NO_SCORE = Fill("", 0, 0, ())


@dataclass(frozen=True)
class Turn:
    rolls: tuple[Roll, ...] = ()
    held: Slots = ()
    held_by_touch: bool = False
    waiting: Roll | None = None  # a throw that is kept for the next player
    is_typed: bool = False  # against the camera

    @property
    def roll(self) -> Roll | None:
        return self.rolls[-1] if self.rolls else None

    @property
    def is_settled(self) -> bool:
        """Whether there is a hand, and no question about it."""
        roll = self.roll
        return roll is not None and not (roll.unsure or roll.maybe_kept or roll.offered)


@dataclass(frozen=True)
class Played:
    player: int
    fill: Fill
    rolls: tuple[Roll, ...]
    mark: Mark | None = None
    is_automatic: bool = False


@dataclass(frozen=True)
class Game:
    """All that the follower, the party and storage know of a game."""

    players: tuple[Player, ...]  # in the order in which they stand
    length: int
    current: int | None  # None once nobody has a turn left
    hand_size: int = DICE
    rules: str = ""
    bonus_from: int = 0
    turn: Turn = Turn()
    played: tuple[Played, ...] = ()
    dropped: frozenset[int] = frozenset()
    abandoned: bool = False
    last_round: int | None = None  # once it has been called to an early end
    stage: Stage | None = None
    tournament: str = ""
    heat: int = 0
    is_challenge: bool = False  # Beat the best: it began with no name, though it may have one now
    skipped: dict[int, Turn] = field(default_factory=dict, hash=False)  # had a roll, and go on later
    # `History` keeps these two, which outlast any Undo.
    retaken: frozenset[TurnKey] = frozenset()
    ledger: Ledger = field(default_factory=Ledger, compare=False)

    # What each game decides for itself

    kind: ClassVar[str]  # as it is stored, so it never changes
    lengths: ClassVar[tuple[int, ...]]
    usual_length: ClassVar[int]
    hand_sizes: ClassVar[tuple[int, ...]] = (DICE,)
    min_players: ClassVar[int] = 1
    ends_by_itself: ClassVar[bool] = True  # a turn with no roll left needs no tap
    makes_up_turns: ClassVar[bool] = False  # whoever misses a turn has it later, so nobody gains by that
    sets_a_best: ClassVar[bool] = False  # totals are ranked too, by the table in party/rarity.py
    scores_each_roll: ClassVar[bool] = False  # so it matters which dice were thrown, and not only the hand

    def fill_for(self, box: str) -> Fill:
        """What the turn comes to if it ends now. `box` is empty in a game with one way to end a turn."""
        raise NotImplementedError

    def plays_on(self, player: int) -> bool:
        """Whether the rules give this player another turn."""
        raise NotImplementedError

    @classmethod
    def expected_turns(cls, length: int, players: int, hand_size: int) -> int:
        """About how many turns a game takes, over all its players."""
        raise NotImplementedError

    def total(self, player: int) -> int:
        return sum(fill.points + fill.bonus for fill in self.fills(player))

    def merit(self, player: int) -> tuple[int, ...]:
        """Higher is better, and equal merits share a place."""
        return (self.total(player),)

    @property
    def rolls_left(self) -> int:
        return ROLLS - len(self.turn.rolls)

    @property
    def rounds(self) -> int:
        """How many are played in all, or 0 while that is not known."""
        return self.last_round or 0

    def keep_fault(self, roll: Roll, kept: Slots) -> RuleError | None:
        """Why these dice may not stay while the others are rolled again."""
        return None

    @property
    def set_aside(self) -> Slots:
        """The dice that have to stay, whatever the player picks."""
        return ()

    @property
    def keepers(self) -> Slots:
        """The dice that stay if the player rolls now."""
        return self.turn.held

    def line_of(self, number: int, fill: Fill) -> str:
        """The key of the scorecard's line for a player's turn of that number, from 0."""
        return f"round_{number + 1}"

    # What follows from that, in any game

    @classmethod
    def from_start(cls, start: Started) -> Self:
        return cls(
            start.players,
            start.turns,
            start.starter,
            start.hand_size,
            start.rules,
            start.bonus_from,
            stage=start.stage,
            tournament=start.tournament,
            heat=start.heat,
            is_challenge=any(player.is_passer_by for player in start.players),
        )

    @classmethod
    def hand_size_for(cls, kit_size: int | None) -> int:
        """As many dice as the game can use. A kit that nobody has counted is taken to have five."""
        return max(size for size in cls.hand_sizes if size <= (kit_size or DICE))

    @property
    def format(self) -> Format:
        return Format(self.length, self.kind)

    @property
    def names(self) -> dict[int, str]:
        """Names for the screen, in the language that is being spoken."""
        return shown_in(current_language(), self.players)

    @property
    def is_nameless(self) -> bool:
        return self.players[0].is_passer_by

    def player(self, player: int) -> Player:
        return next(each for each in self.players if each.id == player)

    def thrower(self, player: int) -> str | None:
        """The member of a team who takes its present or next turn."""
        team = self.player(player)
        turn = team.earlier_turns + len(self.fills(player))
        return team.members[turn % len(team.members)] if team.members else None

    @property
    def up(self) -> int:
        """Whose turn it is. Raises RuleError if the game is over."""
        if self.current is None or self.abandoned:
            raise RuleError(Refusal.GAME_OVER)
        return self.current

    @property
    def hand(self) -> Roll:
        """The turn's last roll. Raises RuleError if there is none."""
        if self.over or self.turn.roll is None:
            raise RuleError(Refusal.GAME_OVER if self.over else Refusal.NO_ROLL_YET)
        return self.turn.roll

    @cached_property
    def broken_rule(self) -> RuleError | None:
        """Why the turn's last roll cannot count, if the rules forbid what was kept for it."""
        rolls = self.turn.rolls if self.turn.is_settled else ()
        faults = (self.keep_fault(before, roll.kept) for before, roll in pairwise(rolls))
        return next(filter(None, faults), None)

    @property
    def has_sure_hand(self) -> bool:
        return self.turn.is_settled and not self.broken_rule

    @property
    def must_end(self) -> bool:
        """Whether the player has nothing left to choose in this turn."""
        return self.ends_by_itself and self.has_sure_hand and not self.rolls_left

    def allowed_keeps(self, roll: Roll) -> list[Slots]:
        """The fewest dice first. While a die is in doubt, nothing can be ruled out."""
        slots = range(self.hand_size)
        every = (kept for count in range(self.hand_size + 1) for kept in combinations(slots, count))
        return [kept for kept in every if roll.unsure or not self.keep_fault(roll, kept)]

    @property
    def is_computers_turn(self) -> bool:
        return self.current is not None and not self.over and self.player(self.current).level is not None

    @property
    def turns_left(self) -> int:
        """About how many turns are left, for all the players together."""
        expected = self.expected_turns(self.length, len(self.active), self.hand_size)
        return 0 if self.over else max(1, expected - len(self.played))

    def fills(self, player: int) -> list[Fill]:
        return [turn.fill for turn in self.played if turn.player == player]

    def marks(self, player: int) -> dict[str, Mark]:
        """By the key of each marked line of their scorecard."""
        marks = {}
        for number, turn in enumerate(turn for turn in self.played if turn.player == player):
            if mark := turn.mark or (Mark.RETAKEN if (player, number) in self.retaken else None):
                marks[self.line_of(number, turn.fill)] = mark
        return marks

    @property
    def turn_key(self) -> TurnKey:
        assert self.current is not None
        return self.current, len(self.fills(self.current))

    @property
    def active(self) -> list[int]:
        return [player.id for player in self.players if player.id not in self.dropped]

    @property
    def finished(self) -> bool:
        return self.current is None and not self.abandoned

    @property
    def over(self) -> bool:
        return self.current is None or self.abandoned

    @property
    def rounds_played(self) -> int:
        """Any that is under way counts too."""
        return len(self._rounds)

    @cached_property
    def _rounds(self) -> list[set[int]]:
        """Who has played in each. A turn that is made up belongs to the round that was missed."""
        rounds: list[set[int]] = []
        for turn in self.played:
            if (number := self._next_round_of(turn.player, rounds)) > len(rounds):
                rounds.append(set())
            rounds[number - 1].add(turn.player)
        return rounds

    def _next_round_of(self, player: int, rounds: list[set[int]]) -> int:
        if self.makes_up_turns:
            return 1 + sum(player in players for players in rounds)
        return len(rounds) + (not rounds or player in rounds[-1])

    @property
    def round(self) -> int:
        if self.current is None:
            return self.rounds or self.rounds_played
        return self._next_round_of(self.current, self._rounds)

    @property
    def places(self) -> dict[int, int]:
        """Each active player's place so far."""
        merits = {player: self.merit(player) for player in self.active}
        return {p: 1 + sum(other > merit for other in merits.values()) for p, merit in merits.items()}

    @property
    def winners(self) -> list[int]:
        return [player for player, place in self.places.items() if place == 1 and self.finished]

    def has_a_turn_left(self, player: int) -> bool:
        is_cut = self.last_round is not None and self._next_round_of(player, self._rounds) > self.last_round
        return player not in self.dropped and not is_cut and self.plays_on(player)

    def still_to_play(self, after: int) -> list[int]:
        """Those with a turn left, clockwise from the next player round to `after`."""
        seats = [player.id for player in self.players]
        start = seats.index(after) + 1
        return [player for player in seats[start:] + seats[:start] if self.has_a_turn_left(player)]

    def next_player(self, fill: Fill = NO_SCORE) -> int | None:
        """Who plays once the present turn has come to that."""
        after = replace(self, played=(*self.played, Played(self.up, fill, ())))
        return next(iter(after.still_to_play(self.up)), None)
