"""Taps as `replay` reads them from a file, and the commands that they stand for."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError

from kiosk.following.keepers import keeper_choices
from kiosk.following.state import Answer
from kiosk.game.slots import slots_showing
from kiosk.game.yardzee.boxes import Box
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.system.errors import KioskError
from kiosk.system.text_file import read_text
from vision.kit import KIT_SIZES

MAX_BYTES = 5_000_000  # about 100,000 taps

_BOXES = {name.lower(): box for box in Box for name in (box.value, box.english)}
_PLAIN_TAPS: dict[str, commands.Command] = {
    "undo": commands.Undo(),
    "redo": commands.Redo(),
    "end": commands.Score(),
    "reopen": commands.Reopen(),
}
_Face = Annotated[int, Field(ge=1, le=6, strict=True)]
_Faces = Annotated[tuple[_Face, ...], Field(max_length=max(KIT_SIZES))]


class _Tap(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    at_s: float = Field(ge=0)


class BoxTap(_Tap):
    tap: Literal["box"]
    box: Annotated[Box, BeforeValidator(lambda name: _BOXES.get(str(name).lower(), name))]


class DiceTap(_Tap):
    tap: Literal["hold", "kept"]
    dice: _Faces


class FixTap(_Tap):
    tap: Literal["fix"]
    shown: _Face
    value: _Face


class AnswerTap(_Tap):
    tap: Literal["answer"]
    answer: Answer


class PlainTap(_Tap):
    tap: Literal["undo", "redo", "end", "reopen"]


class Restart(_Tap):
    tap: Literal["restart"]
    what: Literal["camera", "kiosk"]


Tap = BoxTap | DiceTap | FixTap | AnswerTap | PlainTap | Restart
_TAP: TypeAdapter[Tap] = TypeAdapter(Annotated[Tap, Field(discriminator="tap")])


def load_taps(path: Path) -> list[Tap]:
    """One JSON object a line. They are put in order of time, and those at one time keep their order."""
    taps = []
    for number, line in enumerate(read_text(path, MAX_BYTES).split("\n"), 1):
        try:
            taps += [_TAP.validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join([*map(str, fault["loc"][1:2]), fault["msg"]])
            raise KioskError(f"{path}: line {number}: {cause}") from error
    return sorted(taps, key=lambda tap: tap.at_s)


def command_for(
    tap: BoxTap | DiceTap | FixTap | AnswerTap | PlainTap, state: SessionState
) -> commands.Command:
    """Raises RuleError if the screen shows nothing of the kind to tap."""
    match tap:
        case BoxTap():
            return commands.Score(tap.box)
        case PlainTap():
            return _PLAIN_TAPS[tap.tap]
        case AnswerTap():
            return _answer(tap.answer, state)
        case DiceTap(tap="kept"):
            return _kept(sorted(tap.dice), state)
    turn = state.game.turn
    if turn.roll is None:
        raise RuleError(Refusal.NO_ROLL_YET)
    if isinstance(tap, FixTap):
        # Of dice that look alike, it is the one that is asked about, or else one that was just thrown.
        order = (*(doubt.slot for doubt in turn.roll.unsure), *turn.roll.thrown, *turn.roll.kept)
        (slot,) = slots_showing(turn.roll, [tap.shown], order)
        if slot is None:
            raise RuleError(Refusal.FACE_NOT_SHOWN, face=tap.shown)
        return commands.Fix(slot, tap.value)
    slots = slots_showing(turn.roll, tap.dice, dict.fromkeys((*turn.held, *range(state.game.hand_size))))
    if None in slots:
        raise RuleError(Refusal.DICE_NOT_SHOWN)
    return commands.Hold(tuple(slot for slot in slots if slot is not None))


def _answer(answer: Answer, state: SessionState) -> commands.Command:
    roll = state.game.turn.roll
    if state.following.question or not (roll and roll.offered) or answer is Answer.SAME_ROLL:
        return commands.Reply(answer)
    return commands.AcceptThrow() if answer is Answer.NEW_ROLL else commands.NoRoll()


def _kept(dice: list[int], state: SessionState) -> commands.Kept:
    game = state.game
    if not (game.turn.roll and game.turn.roll.maybe_kept):
        raise RuleError(Refusal.KEEPERS_NOT_ASKED)
    for slots in keeper_choices(game):
        if game.turn.rolls[-2].values(slots) == dice:
            return commands.Kept(slots)
    raise RuleError(Refusal.IMPOSSIBLE_KEEPERS)
