"""Learns a face from each answer about one that the camera did not know, and unlearns it on Undo."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Protocol

from kiosk.camera import messages
from kiosk.game.actions import Mended, Redone, Roll, Undone, Why
from kiosk.game.history import History, Step
from kiosk.session import commands, events
from kiosk.session.controller import Controller
from vision.events import Rest
from vision.kit import Kit, TaughtFace


class KitStore(Protocol):
    """Wherever the kit is kept."""

    @property
    def kit(self) -> Kit: ...
    def keep_kit(self, kit: Kit) -> None: ...


def _unknown(roll: Roll | None) -> dict[int, int]:
    """The slots of the dice whose faces are being asked about, by id."""
    slots = [doubt.slot for doubt in roll.unsure if doubt.why is Why.UNKNOWN] if roll else []
    return {key: slot for slot in slots if roll and (key := roll.ids[slot]) is not None}


def _fixed_die(step: Step) -> int | None:
    turn = step.game.turn
    return turn.roll.ids[step.move.slot] if isinstance(step.move, Mended) and turn.roll else None


def _answers(history: History | None) -> dict[int, int]:
    """The value that each die with an unknown face was last given, by id. Other fixes teach nothing."""
    answers: dict[int, int] = {}
    for before, step in pairwise(history.done if history else ()):
        if not isinstance(step.move, Mended) or (key := _fixed_die(step)) is None:
            continue
        if key in answers or key in _unknown(before.game.turn.roll):
            answers[key] = step.move.value
    return answers


class Teacher:
    """Subscribe it to the controller. It keeps the kit in step with the answers that stand in the game."""

    def __init__(self, controller: Controller, keeper: KitStore) -> None:
        self._controller, self._keeper = controller, keeper
        self._answers = _answers(controller.state.history)
        self._looks = {face.die: face.look for face in keeper.kit.faces if face.die is not None}
        self._twins: set[int] = set()  # dice that were fixed along with one that looks the same
        self._command: commands.Command | None = None
        self._note_looks(controller.state.following.latest)

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.Heard(Rest() as rest):
                self._command = None
                self._note_looks(rest)
            case events.Commanded(command):
                self._command = command
            case events.Committed(before=None):
                self._settle()
            case events.Committed(actions=(Mended() | Undone() | Redone() as action, *_)):
                self._learn()
                self._move_twins(action)

    def _note_looks(self, rest: Rest) -> None:
        """A die keeps the look that it was asked about with."""
        for key, die in (rest.vacated | rest.basket).items():
            if die.look and key not in self._answers:
                self._looks[key] = die.look

    def _change(self, change: Callable[[Kit], Kit]) -> None:
        if (kit := change(self._keeper.kit)) != self._keeper.kit:
            self._keeper.keep_kit(kit)
            self._controller.tell_camera(messages.UseKit(kit))

    def _settle(self) -> None:
        """A new game has begun, so the last one's answers can no longer be taken back."""
        self._answers, self._looks, self._twins = {}, {}, set()
        self._note_looks(self._controller.state.following.latest)
        self._change(lambda kit: replace(kit, faces=tuple(replace(face, die=None) for face in kit.faces)))

    def _learn(self) -> None:
        earlier, self._answers = self._answers, _answers(self._controller.state.history)
        kit = self._keeper.kit
        standing = tuple(face for face in kit.faces if face.die not in earlier.keys() - self._answers.keys())
        kit = replace(kit, faces=standing)
        for key, value in self._answers.items():
            is_players = self._command is not None and key not in self._twins
            if value != earlier.get(key) and key in self._looks and is_players:
                kit = kit.taught(TaughtFace(value, self._looks[key], key))
        self._change(lambda _: kit)

    def _move_twins(self, action: Mended | Undone | Redone) -> None:
        """One answer does for every die with the same face, and one Undo or Redo for that answer."""
        history, send = self._controller.state.history, self._controller.send
        assert history
        if isinstance(action, Mended):
            key = _fixed_die(history.done[-1])
            if isinstance(self._command, commands.Fix) and key in self._answers and key not in self._twins:
                for other, slot in _unknown(history.game.turn.roll).items():
                    if other in self._looks and self._looks[other] == self._looks.get(key):
                        self._twins.add(other)
                        send(commands.Fix(slot, action.value))
        elif history.undone and self._is_twins_fix(history):
            send(commands.Undo() if isinstance(action, Undone) else commands.Redo())

    def _is_twins_fix(self, history: History) -> bool:
        """Whether the step that Redo would bring back is one that the teacher made."""
        key = _fixed_die(history.undone[-1])
        return key in self._twins and key in _unknown(history.game.turn.roll)
