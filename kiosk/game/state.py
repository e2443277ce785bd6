"""A game as it stands, and the pure function that applies a move to it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import assert_never

from kiosk.game import actions
from kiosk.game.actions import NO_IDS, Fill, Mark, Move, Player, Roll, Slots, Stage, Started, Why
from kiosk.game.dice import ROLLS
from kiosk.game.ledger import Ledger, TurnKey
from kiosk.game.names import shown_in
from kiosk.game.yardzee.boxes import FULL_GAME, Box, Rules
from kiosk.game.yardzee.card import Card
from kiosk.language.catalogue import current_language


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
    def rolls_left(self) -> int:
        return ROLLS - len(self.rolls)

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


@dataclass(frozen=True)
class Game:
    players: tuple[Player, ...]  # in the order in which they stand
    rules: Rules
    bonus_from: int
    current: int | None  # None once every card is full
    turn: Turn = Turn()
    played: tuple[Played, ...] = ()
    dropped: frozenset[int] = frozenset()
    abandoned: bool = False
    turns: int = FULL_GAME
    last_round: int | None = None  # once it has been called to an early end
    stage: Stage | None = None
    tournament: str = ""
    heat: int = 0
    is_challenge: bool = False  # Beat the best: it began with no name, though it may have one now
    skipped: dict[int, Turn] = field(default_factory=dict, hash=False)  # had a roll, and go on later
    # `History` keeps these two, which outlast any Undo.
    retaken: frozenset[TurnKey] = frozenset()
    ledger: Ledger = field(default_factory=Ledger, compare=False)

    @classmethod
    def from_start(cls, start: Started) -> "Game":
        return cls(
            start.players,
            start.rules,
            start.bonus_from,
            start.starter,
            turns=start.turns,
            stage=start.stage,
            tournament=start.tournament,
            heat=start.heat,
            is_challenge=any(player.is_passer_by for player in start.players),
        )

    @cached_property
    def cards(self) -> dict[int, Card]:
        boxes = {player.id: self.fills(player.id) for player in self.players}
        return {
            player: Card(
                self.bonus_from,
                {f.box: f.points for f in fills},
                sum(f.bonus for f in fills),
                self.turns,
                self.last_round,
            )
            for player, fills in boxes.items()
        }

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
        turn = team.earlier_turns + len(self.cards[player].boxes)
        return team.members[turn % len(team.members)] if team.members else None

    @property
    def is_computers_turn(self) -> bool:
        return self.current is not None and not self.over and self.player(self.current).level is not None

    @property
    def rounds(self) -> int:
        """How many are played in all."""
        return self.last_round or self.turns

    @property
    def turns_left(self) -> int:
        """How many turns are left, for all the players together."""
        return 0 if self.over else sum(self.cards[player].turns_left for player in self.active)

    def fills(self, player: int) -> list[Fill]:
        return [turn.fill for turn in self.played if turn.player == player]

    def marks(self, player: int) -> dict[Box, Mark]:
        marks = {}
        for number, turn in enumerate(turn for turn in self.played if turn.player == player):
            if mark := turn.mark or (Mark.RETAKEN if (player, number) in self.retaken else None):
                marks[turn.fill.box] = mark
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
    def round(self) -> int:
        return self.rounds if self.current is None else len(self.cards[self.current].boxes) + 1

    @property
    def places(self) -> dict[int, int]:
        """Each active player's place so far. Equal totals share one."""
        totals = {player: self.cards[player].total for player in self.active}
        return {p: 1 + sum(other > total for other in totals.values()) for p, total in totals.items()}

    @property
    def winners(self) -> list[int]:
        return [player for player, place in self.places.items() if place == 1 and self.finished]

    def still_to_play(self, after: int) -> list[int]:
        """Those with a turn left, clockwise from the next player round to `after`."""
        seats = [player.id for player in self.players]
        start = seats.index(after) + 1
        return [
            p for p in seats[start:] + seats[:start] if p not in self.dropped and self.cards[p].turns_left
        ]


def _with_rolls(game: Game, rolls: tuple[Roll, ...], waiting: Roll | None, *, is_typed: bool = False) -> Game:
    is_typed = bool(rolls) and (is_typed or game.turn.is_typed)
    return replace(
        game, turn=Turn(rolls, rolls[-1].kept if rolls else (), waiting=waiting, is_typed=is_typed)
    )


def _next_turn(game: Game, player: int | None) -> Game:
    if player is not None and player in game.skipped:
        others = {other: turn for other, turn in game.skipped.items() if other != player}
        return replace(game, current=player, turn=game.skipped[player], skipped=others)
    waiting = game.turn.waiting if player is not None and not game.player(player).level else None
    return replace(game, current=player, turn=Turn((waiting,) if waiting else ()))


def _set_aside(game: Game, player: int) -> Game:
    """A turn that has had a roll cannot be had afresh. Its dice will have left the basket when it goes on."""
    rolls = tuple(replace(roll, ids=NO_IDS) for roll in game.turn.rolls if not roll.offered)
    turn = replace(game.turn, rolls=rolls, held=(), held_by_touch=False, waiting=None)
    return replace(game, skipped=game.skipped | {player: turn}) if rolls else game


def _is_against_the_camera(roll: Roll, slot: int, value: int) -> bool:
    """An answer to the camera's question is not, unless it is a face that the camera thought unlikely."""
    if doubt := next((doubt for doubt in roll.unsure if doubt.slot == slot), None):
        return doubt.why.is_unreadable and doubt.why is not Why.UNKNOWN and value not in doubt.likeliest[:2]
    return not roll.by_touch and value != roll.dice[slot]


def _mended(turn: Turn, slot: int, value: int) -> Turn:
    rolls = list(turn.rolls)
    is_typed = turn.is_typed or _is_against_the_camera(rolls[-1], slot, value)
    for index in reversed(range(len(rolls))):  # back to the roll in which the die was thrown
        roll = rolls[index]
        dice = (*roll.dice[:slot], value, *roll.dice[slot + 1 :])
        rolls[index] = replace(roll, dice=dice, unsure=tuple(u for u in roll.unsure if u.slot != slot))
        if slot not in roll.kept:
            break
    return replace(turn, rolls=tuple(rolls), is_typed=is_typed)


def _amended(turn: Played, fill: Fill) -> Played:
    return turn if fill == turn.fill else replace(turn, fill=fill, mark=Mark.AMENDED)


def apply(game: Game, move: Move) -> Game:
    """Record a move without judging it. kiosk.game.moves makes only legal ones."""
    turn = game.turn
    match move:
        case actions.Rolled(number, roll):
            rolls = (*turn.rolls[: number - 1], roll)
            return _with_rolls(game, rolls, turn.waiting, is_typed=move.is_against_camera)
        case actions.Unrolled(standing):
            return _with_rolls(game, turn.rolls[:standing], None)
        case actions.PassedOn(roll, standing):
            return _with_rolls(game, turn.rolls[:standing], roll)
        case actions.Held(slots, by_touch):
            return replace(game, turn=replace(turn, held=slots, held_by_touch=by_touch))
        case actions.Placed(ids):
            rolls = (*turn.rolls[:-1], replace(turn.rolls[-1], ids=ids))
            return replace(game, turn=replace(turn, rolls=rolls))
        case actions.Mended(slot, value):
            return replace(game, turn=_mended(turn, slot, value))
        case actions.Scored(player, fill, next_player):
            played = (*game.played, Played(player, fill, turn.rolls, Mark.TYPED if turn.is_typed else None))
            return _next_turn(replace(game, played=played), next_player)
        case actions.Amended(player, fills):
            new = iter(fills)
            played = tuple(_amended(t, next(new)) if t.player == player else t for t in game.played)
            return replace(game, played=played)
        case actions.Joined(player, seat):
            return replace(game, players=(*game.players[:seat], player, *game.players[seat:]))
        case actions.Signed(player):
            return replace(game, players=(player,))
        case actions.Reseated(order):
            return replace(game, players=tuple(map(game.player, order)))
        case actions.LastRoundCalled(last_round):
            return replace(game, last_round=last_round)
        case actions.Skipped(player, next_player):
            return _next_turn(_set_aside(game, player), next_player)
        case actions.Dropped(player, next_player):
            game = replace(game, dropped=game.dropped | {player})
            return _next_turn(_set_aside(game, player), next_player) if player == game.current else game
        case actions.CameBack(player):
            return replace(game, dropped=game.dropped - {player})
        case actions.Abandoned():
            return replace(game, abandoned=True)
        case _:
            assert_never(move)
