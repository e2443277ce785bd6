"""What the screens, the caller and the computer need of a game. Each game has a subclass of `Guide`."""

from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from kiosk.game.actions import Slots
from kiosk.game.dice import Dice
from kiosk.game.feats import Feat
from kiosk.game.state import Game, Played
from kiosk.language.catalogue import _, later, ngettext

AnyGame = TypeVar("AnyGame", bound=Game, covariant=True)

# Translators: the faces of the dice, as the caller reads a roll out.
_NUMBERS = (later("one"), later("two"), later("three"), later("four"), later("five"), later("six"))


class Rule(NamedTuple):
    title: str
    words: str
    dice: Dice  # that show it; 0 is an empty place


class RuleSection(NamedTuple):
    heading: str
    icon: str  # a name from the Phosphor set, as all icons are
    rules: list[Rule]


class Line(NamedTuple):
    """A line of the scorecard."""

    key: str
    label: str
    cells: dict[int, str]  # by player
    is_sum: bool = False


@dataclass(frozen=True)
class Figure:
    """One large thing on the screen of a turn, such as what is at stake."""

    label: str
    value: str = ""
    note: str = ""
    dice: Dice = ()
    icons: tuple[str, ...] = ()  # in a row, in place of the value
    is_alarm: bool = False


class Play(NamedTuple):
    """Something that the player can do with a sure hand."""

    keep: Slots | None  # the dice to hold for another roll; None ends the turn
    reason: str = ""  # with its exact figures, for those who ask for expert hints


class Guide(Generic[AnyGame]):
    """All its words are in the language that is being spoken."""

    rules: ClassVar[type[Game]]
    title: ClassVar[str]  # these two are marked with `later`
    pitch: ClassVar[str]  # the game in one sentence
    icon: ClassVar[str] = "dice-five"
    total_icon: ClassVar[str] = ""  # beside a total that is not of points

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    # Before a game

    @classmethod
    def length_words(cls, length: int) -> str:
        raise NotImplementedError

    @classmethod
    def rule_sections(cls, hand_size: int, bonus_from: int) -> list[RuleSection]:
        raise NotImplementedError

    def prepare(self) -> None:
        """Work out any tables that its hints need. It is called on a thread, as a game begins."""

    # During a turn

    def roll_words(self) -> str:
        rolls = len(self.game.turn.rolls)
        return _("Roll {number} of 3", number=rolls) if rolls else _("3 rolls to go")

    def what_to_do(self) -> str:
        """Before the first roll too."""
        raise NotImplementedError

    def need(self) -> str:
        """What it takes to win, once that is known."""
        return ""

    def figures(self) -> tuple[Figure, ...]:
        """Three at most."""
        return ()

    def end_button(self) -> tuple[str, str]:
        """The label of the button that ends a turn with a sure hand, and a note under it."""
        return _("End the turn"), ""

    def choices(self) -> list[Play]:
        """The sensible ones, the best first. Hints give the first, and a robot takes one of them."""
        return [Play(None)]

    def hand_call(self) -> str:
        """What the caller says of a sure hand."""
        roll = self.game.hand
        return ", ".join(_(_NUMBERS[value - 1]) for value in sorted(roll.dice)) + "."

    def feats_of_roll(self) -> list[Feat]:
        """Of a sure hand that is new."""
        return []

    # After a turn, which is the game's last one played

    def told(self, turn: Played) -> str:
        """What a turn came to, as one line with no full stop."""
        raise NotImplementedError

    def turn_call(self) -> list[str]:
        """What the caller says of it."""
        return [self.told(self.game.played[-1]) + "."]

    def feats_of_turn(self) -> list[Feat]:
        return []

    # The scores

    @classmethod
    def total_words(cls, total: int) -> str:
        return ngettext("{count} point", "{count} points", total)

    def cell(self, turn: Played) -> str:
        return str(turn.fill.points)

    def best_turn(self, player: int) -> Played | None:
        """For the card that they take home."""
        own = [turn for turn in self.game.played if turn.player == player]
        return max(own, key=lambda turn: turn.fill.points + turn.fill.bonus, default=None)

    def best_turn_words(self, turn: Played) -> str:
        return _("Best turn: {result}", result=self.total_words(turn.fill.points))

    def lines(self) -> list[Line]:
        """The scorecard, with a line for each round and then the totals."""
        game, lines = self.game, dict[str, Line]()
        for player in game.players:
            for number, turn in enumerate(turn for turn in game.played if turn.player == player.id):
                key = game.line_of(number, turn.fill)
                line = lines.setdefault(key, Line(key, _("Round {number}", number=number + 1), {}))
                line.cells[player.id] = self.cell(turn)
        return [*lines.values(), self.total_line()]

    def total_line(self) -> Line:
        totals = {player.id: str(self.game.total(player.id)) for player in self.game.players}
        return Line("total", _("Total"), totals, is_sum=True)
