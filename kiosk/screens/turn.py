"""The screen of a turn: the dice, what to do next, the boxes and the totals."""

from kiosk.control import commands
from kiosk.control.adviser import Outlook
from kiosk.control.situation import Hints
from kiosk.following.keepers import slots_showing
from kiosk.game.boxes import BOXES, DICE, ROLLS
from kiosk.screens.boxes import draw_boxes
from kiosk.screens.corrections import draw_choices
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.live import live_view
from kiosk.screens.navigator import Act, To
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen
from kiosk.screens.totals import draw_totals
from kiosk.views.prompts import Prompt, prompt_for
from vision.events import Status


class TurnPage(Page):
    def draw(self, pen: Pen) -> None:
        game, outlook, prompt = self.situation.game, self.outlook, prompt_for(self.situation)
        assert game.current is not None
        level = self.situation.hints_for(game.current)
        bar, body = self.bar(pen)
        if pen.is_wide:
            tools = bar.right(346, 10)
            totals = body.bottom(FINGER + 2)
            boxes = body.bottom(164, 8)
            view = body.right(body.h - 6, 8)
            talk, dice = body.bottom(FINGER + 2), body
        else:
            tools = body.bottom(FINGER + 2, 8)
            totals = body.bottom(FINGER + 2 if len(game.active) <= 4 else 2 * FINGER - 8)
            dice = body.top(110)
            talk = body.top(body.h - 8 - min(420, body.h - 126), 8)
            view, boxes = talk.right(min(talk.h + 4, 150), 8), body
        self._heading(pen, bar)
        self._tools(pen, tools)
        self._dice(pen, dice, prompt, outlook if level is Hints.ALL else Outlook())
        live_view(pen, view, self.controller)
        self._talk(pen, talk, prompt, outlook, level)
        if prompt.is_question:
            pen.box(boxes, pen.theme.ask, 12)
            draw_choices(pen, boxes.inset(10), prompt.choices, self.sender)
        else:
            draw_boxes(pen, boxes, self.controller, outlook.advice, level)
        draw_totals(pen, totals, game, outlook.chances)
        pen.target("totals", totals, self.ui.opener(To.SCORECARD))

    def _heading(self, pen: Pen, bar: Rect) -> None:
        game, theme = self.situation.game, pen.theme
        assert game.current is not None
        rolls = len(game.turn.rolls)
        counters = bar.right(150, 4)
        pen.text(
            counters.top(24, 0), f"Round {game.round} of {len(BOXES)}", 18, theme.on_bar, "right", bold=False
        )
        pen.text(
            counters.right(92, 2),
            f"Roll {rolls} of {ROLLS}" if rolls else "No roll yet",
            18,
            theme.on_bar,
            "right",
        )
        for number, cell in enumerate(counters.grid(ROLLS, gap=0)):
            pen.dot(*cell.centre, 7, theme.gold)
            if number >= rolls:
                pen.dot(*cell.centre, 5, theme.bar)
        pen.text(
            bar.inset(4, 0).centred(bar.w - 8, 40),
            f"{game.names[game.current]}'s turn",
            32,
            theme.on_bar,
            "left",
        )

    def _tools(self, pen: Pen, rect: Rect) -> None:
        history, ui = self.situation.history, self.ui
        assert history
        tools = [
            ("undo", "\u21b6", "Undo", self.sender(commands.Undo()) if history.can_undo else None),
            ("redo", "\u21b7", "Redo", self.sender(commands.Redo()) if history.can_redo else None),
            ("fix", "\u270e", "Fix", ui.opener(To.PUT_RIGHT)),
            ("card", "\u25a6", "Card", ui.opener(To.SCORECARD)),
            ("mute", "\u266a", "Mute" if self.desk.settings.sound else "Unmute", self._mute),
            (
                "menu",
                "\u26a0" if self.desk.faults or not self.desk.is_saving else "\u2630",
                "Menu",
                ui.opener(To.MENU),
            ),
        ]
        for cell, (key, icon, label, act) in zip(rect.grid(len(tools), gap=5), tools, strict=True):
            pen.button(key, cell, label, act, "bar" if pen.is_wide else "plain", icon=icon)

    def _mute(self) -> None:
        self.desk.change("sound", not self.desk.settings.sound)

    def _dice(self, pen: Pen, rect: Rect, prompt: Prompt, outlook: Outlook) -> None:
        turn, theme = self.situation.game.turn, pen.theme
        roll, landed = turn.roll, self.situation.landed
        hold = outlook.advice.hold if outlook.advice and turn.is_settled else None
        best = slots_showing(roll, hold or (), dict.fromkeys((*turn.held, *range(DICE)))) if roll else []
        for slot, cell in enumerate(rect.grid(DICE, gap=8)):
            whole, tag = cell.inset(0), cell.bottom(21, 7)
            tag = tag.centred(min(tag.w, 90), tag.h)
            if roll is None:
                pen.die(cell, landed[slot] if slot < len(landed) else None)
                continue
            unsure = any(doubt.slot == slot for doubt in roll.unsure)
            if roll.maybe_kept and slot in roll.kept:
                pen.die(cell, None)
                pen.text(cell, "?", 44, theme.soft)
                continue
            held = slot in turn.held and turn.rolls_left > 0 and not roll.maybe_kept
            pen.die(cell, roll.dice[slot], ring=theme.alarm if unsure else theme.go if held else None)
            if unsure:
                pen.box(tag, theme.alarm, 10)
                pen.text(tag, "THIS ONE?" if slot == prompt.slot else "UNSURE", 14, theme.card)
            elif held or slot in best:
                pen.box(tag, theme.go if held else theme.gold, 10)
                pen.text(tag, "HELD" if held else "KEEP", 15, theme.on_go if held else theme.on_gold)
            if slot in best:
                face = cell.fitted()
                pen.dot(face.x + face.w - 5, face.y + 6, 12, theme.on_gold)
                pen.dot(face.x + face.w - 5, face.y + 6, 10.5, theme.gold)
                pen.text(Rect(face.x + face.w - 17, face.y - 6, 24, 24), "\u2605", 16, theme.on_gold)
            holdable = turn.rolls_left and not unsure
            pen.target(
                f"die:{slot}",
                whole,
                self.sender(commands.Hold(tuple(set(turn.held) ^ {slot})))
                if holdable
                else self.ui.opener(To.PUT_RIGHT),
            )

    def _talk(self, pen: Pen, rect: Rect, prompt: Prompt, outlook: Outlook, level: Hints) -> None:
        theme, turn = pen.theme, self.situation.game.turn
        buttons: list[tuple[str, str, Act]] = (
            []
            if prompt.is_question
            else [(choice.key, choice.label, self.sender(choice.command)) for choice in prompt.choices]
        )
        may_roll = turn.rolls_left and not prompt.is_question
        if (
            self.desk.options.is_demo
            and not self.situation.is_paused
            and (may_roll or prompt.slot is not None)
        ):
            buttons.append(("throw", "Throw", self.sender(commands.DemoThrow())))
        elif may_roll and (
            self.situation.is_paused or self.situation.camera.status in (Status.NO_CAMERA, Status.NO_BASKET)
        ):
            buttons.append(("enter", "Enter roll", self.ui.opener(To.ENTER_ROLL)))
        row = rect if pen.is_wide or not buttons else rect.bottom(FINGER + 2)
        for key, label, act in reversed(buttons):
            main = key in ("throw", "enter")
            cell = row.right(124 if pen.is_wide else row.w if key == buttons[0][0] else row.w / 2)
            pen.button(
                key,
                cell,
                label,
                None if key == "throw" and self.situation.camera.is_performing else act,
                "go" if main else "plain",
                22 if main else 16,
            )

        text, urgent = prompt.text, prompt.is_question or prompt.is_news
        if not urgent and turn.roll and level is not Hints.NONE:
            if outlook.advice and (level is Hints.ALL or not turn.rolls_left):
                text = outlook.advice.reason
            elif (progress := self.ui.kiosk.adviser.progress) is not None:
                text += f" Exact hints are on their way: {progress:.0%}."
        fanfare = not urgent and turn.roll is not None and len(set(turn.roll.dice)) == 1
        pen.box(rect, theme.gold if fanfare else theme.ask if urgent else theme.band, 10)
        pen.text(
            rect.inset(10, 2),
            f"YARDZEE! {text}" if fanfare else text,
            20,
            theme.on_gold if fanfare else None,
            "left",
            bold=urgent or fanfare,
        )
