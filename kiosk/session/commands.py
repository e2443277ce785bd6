"""Everything that a player or the host can ask of the controller."""

from dataclasses import dataclass

from kiosk.following.state import Answer
from kiosk.game.actions import YARDZEE, Player, Slots
from kiosk.game.dice import DICE, Dice
from kiosk.game.yardzee.boxes import FULL_GAME, Box, Rules
from kiosk.session.party_commands import PartyCommand


@dataclass(frozen=True)
class Start:
    """A bare name is someone who is on no guest list."""

    names: tuple[str | Player, ...]
    rules: Rules = Rules.BACKYARD
    starter: int = 0
    length: int = FULL_GAME
    kind: str = YARDZEE
    hand_size: int = DICE


@dataclass(frozen=True)
class StartNext:
    """The tournament's next game."""

    rules: Rules = Rules.BACKYARD


@dataclass(frozen=True)
class OpenEvent:
    """From now on, games and changes to the party belong to this event."""

    event: str


@dataclass(frozen=True)
class Rematch:
    """The same players, rules and length. Whoever came last begins."""


@dataclass(frozen=True)
class PutAway:
    """A game that is over has been seen, and leaves the screen."""


@dataclass(frozen=True)
class Cancel:
    """Ends a game in which nobody has a result to lose, and leaves no trace of it."""


@dataclass(frozen=True)
class StillPlaying:
    """The answer to "Still playing?"."""


@dataclass(frozen=True)
class PutBy:
    """The game in play leaves the screen unfinished, and frees the basket."""


@dataclass(frozen=True)
class TakeUp:
    """A game that was put by goes on."""

    game: int


@dataclass(frozen=True)
class Score:
    """Ends the turn. Only a game with boxes needs one named."""

    box: str = ""


@dataclass(frozen=True)
class Reopen:
    """The turn that has just ended by itself is in play again, so that its roll can be fixed."""


@dataclass(frozen=True)
class Hold:
    """Hold just these dice."""

    slots: Slots


@dataclass(frozen=True)
class Fix:
    """A die really shows another value."""

    slot: int
    value: int


@dataclass(frozen=True)
class EnterRoll:
    """A hand entered by touch, as the next roll or `instead` of the last."""

    dice: Dice
    instead: bool = False


@dataclass(frozen=True)
class Reply:
    """Answers the follower's open question."""

    answer: Answer


@dataclass(frozen=True)
class Kept:
    """These dice were kept before the last roll."""

    slots: Slots


@dataclass(frozen=True)
class NoMoreDice:
    """The dice that have not landed were kept."""


@dataclass(frozen=True)
class NewRoll:
    """What the camera last saw move was a roll."""


@dataclass(frozen=True)
class NoRoll:
    """The last throw does not count."""


@dataclass(frozen=True)
class AcceptThrow:
    """A throw that came before its turn began does count."""


@dataclass(frozen=True)
class PassOn:
    """The last roll was really the next player's first."""


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


@dataclass(frozen=True)
class Amend:
    """The turn that filled `box` had these dice, and goes in `new_box`."""

    player: int
    box: Box
    new_box: Box
    dice: Dice


@dataclass(frozen=True)
class AmendOld:
    """Amends a game that was put away. With no `change`, the last amendment is taken back."""

    game: int
    change: Amend | None


@dataclass(frozen=True)
class Join:
    """A latecomer stands last, unless given a seat."""

    name: str | Player
    seat: int | None = None


@dataclass(frozen=True)
class Sign:
    """A passer-by wants their finished game on the board, under this name."""

    player: Player


@dataclass(frozen=True)
class Reseat:
    player: int
    seat: int


@dataclass(frozen=True)
class LastRound:
    """The game ends with the round that has begun."""


@dataclass(frozen=True)
class ComputerPlays:
    """In the computer's turn, nobody else may roll, hold or score."""

    move: Score | Hold | EnterRoll


@dataclass(frozen=True)
class Skip:
    pass


@dataclass(frozen=True)
class Drop:
    player: int


@dataclass(frozen=True)
class BringBack:
    player: int


@dataclass(frozen=True)
class Abandon:
    pass


@dataclass(frozen=True)
class Pause:
    """While the camera is paused, nothing that it sees counts."""

    is_paused: bool


@dataclass(frozen=True)
class Borrow:
    """While the roll-off or set-up has the camera, nothing that it sees counts in a game."""

    is_borrowed: bool


@dataclass(frozen=True)
class NextHints:
    """Gives a player the next level of hints."""

    player: int


@dataclass(frozen=True)
class DemoThrow:
    """Has the demo's guest throw `count` dice, or whichever the turn calls for."""

    count: int | None = None


@dataclass(frozen=True)
class RemoveName:
    name: str


@dataclass(frozen=True)
class RemoveGame:
    game: int


@dataclass(frozen=True)
class PlayOnUnsaved:
    """The disk refuses games, and the host would rather go on."""


# These need a game, and change nothing but that game and what the follower knows.
GameCommand = (
    Score | Hold | Fix | EnterRoll | Reply | Kept | NoMoreDice | NewRoll | NoRoll | AcceptThrow | PassOn
    | Undo | Redo | Amend | Join | Reseat | LastRound | Skip | Drop | BringBack | Abandon
    | ComputerPlays | Sign | Reopen
)  # fmt: skip
Command = (
    GameCommand | PartyCommand | Start | StartNext | Rematch | PutAway | Pause | Borrow | NextHints
    | DemoThrow | OpenEvent | AmendOld | RemoveName | RemoveGame | PlayOnUnsaved
    | Cancel | StillPlaying | PutBy | TakeUp
)  # fmt: skip
