"""Putting dice right: fixing one, entering a roll by touch, and amending an earlier box."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kiosk.game import moves
from kiosk.game.actions import Amended
from kiosk.game.boxes import BOXES, DICE, Box
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.presentation.turn_prompts import kept_choices, pass_on_choice
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.views import Button, Go, MenuView, Open, Style, TapAction, To


@dataclass(frozen=True)
class DiceView:
    """A row of dice to pick from, a row of faces to give, and other buttons. Any part may be empty."""

    title: str
    hand_words: str
    hand: tuple[Button, ...]
    faces_words: str = ""
    faces: tuple[Button, ...] = ()
    tiles_words: str = ""
    tiles: tuple[Button, ...] = ()


def _faces(key: str, action: Callable[[int], TapAction], *, repeats: bool = False) -> tuple[Button, ...]:
    return tuple(
        Button(f"{key}:{face}", "", action(face), dice=(face,), repeats=repeats) for face in range(1, 7)
    )


def _die(key: str, value: int, action: TapAction | None, *, is_chosen: bool, note: str = "") -> Button:
    return Button(key, "", action, Style.CHOSEN if is_chosen else Style.PLAIN, note, dice=(value,))


class FixForm:
    """Starts from the die that is wrong. All else that the camera concluded is one tap from being mended."""

    def __init__(self, slot: int | None = None) -> None:
        self._slot, self._is_about_keepers = slot, False

    def _pick(self, slot: int) -> None:
        self._slot, self._is_about_keepers = None if slot == self._slot else slot, False

    def _ask_keepers(self) -> None:
        self._is_about_keepers = True

    def view(self, state: SessionState) -> DiceView:
        roll, slot, title = state.game.turn.roll, self._slot, "Put it right"
        hand = tuple(
            _die(f"wrong:{n}", value, partial(self._pick, n), is_chosen=n == slot)
            for n, value in enumerate(roll.dice if roll else ())
        )
        if roll and slot is not None:
            faces = _faces("mend", lambda face: (commands.Fix(slot, face), Go.BACK))
            return DiceView(title, "This die is wrong", hand, "Tap what it really shows", faces)
        words = "Tap the die that is wrong" if roll else "There is no roll yet"
        if self._is_about_keepers:
            kept = (Button(c.key, c.label, (c.command, Go.BACK), dice=c.dice) for c in kept_choices(state))
            return DiceView(title, words, hand, tiles_words="Tap the dice that were kept", tiles=tuple(kept))
        return DiceView(title, words, hand, tiles_words="Or something else", tiles=self._others(state))

    def _others(self, state: SessionState) -> tuple[Button, ...]:
        turn, following, has_camera = state.game.turn, state.following, state.camera.exists
        pause = "Resume camera" if state.is_paused else "Pause camera"
        offers: list[tuple[object, str, str, TapAction]] = [
            (
                turn.roll or following.throw or following.question,
                "no-roll",
                "That was no roll",
                (commands.NoRoll(), Go.BACK),
            ),
            (following.latest.basket, "new-roll", "That was a new roll", (commands.NewRoll(), Go.BACK)),
            (kept_choices(state)[1:], "keepers", "We kept other dice", self._ask_keepers),
            (turn.rolls_left, "enter", "Enter the next roll", Open(To.ENTER_ROLL)),
            (turn.roll, "re-enter", "Enter this roll again", Open(To.ENTER_ROLL, (True,))),
            (has_camera and turn.roll, "pictures", "See the pictures", Open(To.PICTURES)),
            (has_camera, "pause", pause, (commands.Pause(not state.is_paused), Go.BACK)),
            *((True, c.key, c.label, (c.command, Go.BACK)) for c in pass_on_choice(state)),
        ]
        return tuple(Button(key, label, action) for applies, key, label, action in offers if applies)


class EntryForm:
    """One tap for each die. Held dice are already there, and the last tap enters the roll."""

    def __init__(self, state: SessionState, instead: bool = False) -> None:
        turn, self._instead = state.game.turn, instead
        self._held = set(() if instead or len(turn.held) == DICE else turn.held)
        self._dice = [turn.roll.dice[slot] if turn.roll and slot in self._held else 0 for slot in range(DICE)]
        for value in ([] if instead else state.landed)[: self._dice.count(0) - 1]:
            self._dice[self._dice.index(0)] = value

    def _clear(self, slot: int) -> None:
        self._dice[slot] = 0
        self._held.discard(slot)

    def _add(self, face: int) -> TapAction | None:
        dice = list(self._dice)
        dice[dice.index(0)] = face
        if 0 not in dice:
            return commands.EnterRoll(tuple(dice), self._instead), Go.HOME
        self._dice = dice
        return None

    def typed(self, text: str) -> TapAction | None:
        return self._add(int(text)) if text in tuple("123456") else None

    def view(self, state: SessionState) -> DiceView:
        number, upcoming = max(1, len(state.game.turn.rolls) + (not self._instead)), self._dice.index(0)
        hand = tuple(
            _die(
                f"clear:{n}",
                value,
                partial(self._clear, n),
                is_chosen=n == upcoming,
                note="Kept" * (n in self._held),
            )
            for n, value in enumerate(self._dice)
        )
        faces = _faces("face", lambda face: partial(self._add, face), repeats=True)
        return DiceView(
            f"Enter roll {number}", "Tap one to take it back", hand, "Tap each die that you threw", faces
        )


def pick_box_view(history: History, player: int, number: int | None = None) -> MenuView:
    """`number` is given for a game that may have been put away, which has no other Undo."""
    game, is_amended = history.game, isinstance(history.done[-1].move, Amended)
    undo = (
        Button("undo", "Undo the last change", commands.AmendOld(number, None))
        if number and is_amended
        else None
    )
    fills = sorted(game.fills(player), key=lambda fill: BOXES.index(fill.box))
    tiles = tuple(
        Button(
            f"amend:{fill.box}",
            fill.box.label,
            Open(To.AMEND, (player, fill.box, number)),
            note=f"{fill.points} points",
        )
        for fill in fills
    )
    return MenuView(
        f"{game.names[player]}'s card",
        tiles,
        "Which box is wrong?" if fills else "No box is filled yet.",
        undo,
    )


class AmendForm:
    """Changes the dice of an earlier turn, its box, or both. Later turns stay."""

    def __init__(self, game: Game, player: int, box: Box, number: int | None = None) -> None:
        self._player, self._box, self._number = player, box, number
        self._slot: int | None = None
        self._dice = list(next(fill.dice for fill in game.fills(player) if fill.box is box))

    def _pick(self, slot: int) -> None:
        self._slot = None if slot == self._slot else slot

    def _give(self, slot: int, face: int) -> None:
        self._dice[slot], self._slot = face, None

    def _save(self, box: Box) -> commands.Command:
        amend = commands.Amend(self._player, self._box, box, tuple(self._dice))
        return commands.AmendOld(self._number, amend) if self._number else amend

    def view(self, game: Game) -> DiceView:
        title, dice, slot = f"Change {self._box.label}", tuple(self._dice), self._slot
        hand = tuple(
            _die(f"die:{n}", v, partial(self._pick, n), is_chosen=n == slot) for n, v in enumerate(dice)
        )
        if slot is not None:
            faces = _faces("face", lambda face: partial(self._give, slot, face))
            return DiceView(title, "This die is wrong", hand, "Tap what it really showed", faces)
        tiles = tuple(
            Button(
                f"to:{box}",
                box.label,
                (self._save(box), Go.BACK, Go.BACK),
                Style.CHOSEN if box is self._box else Style.PLAIN,
                f"{points} points",
            )
            for box, points in moves.amendments(game, self._player, self._box, dice).items()
        )
        return DiceView(
            title, "Tap any die that is wrong", hand, tiles_words="Then tap their box", tiles=tiles
        )
