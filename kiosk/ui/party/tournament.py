"""A tournament that is on: what comes next, how the heats stand, and the one tap that starts a game."""

from dataclasses import dataclass, replace

from kiosk.game.actions import Stage
from kiosk.game.boxes import Rules
from kiosk.party.actions import Guest
from kiosk.party.draw import GOES, Draw
from kiosk.party.planning import minutes_of
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted, duration
from kiosk.presentation.up_next import next_game, upcoming_games
from kiosk.session import commands, party_commands
from kiosk.session.party_commands import GoHome, MoveToHeat, PauseTournament, PlayHeatNext
from kiosk.session.state import SessionState
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.guest_picker import guest_row
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, ListView, Row, Style


def undo_buttons(party: Party) -> list[Button]:
    undo = Button("undo", "Undo", party_commands.UndoParty() if party.steps else None)
    return [undo, Button("redo", "Redo", party_commands.RedoParty())] if party.undone else [undo]


def _is_time_for_the_final(state: SessionState) -> bool:
    """Whether a drop-in has only the time left that its final needs."""
    draw, timetable = state.live_draw, state.timetable
    if not (draw and timetable and draw.is_open and len(draw.table) > 1):
        return False
    return timetable.time_left <= minutes_of(draw.plan, 0, state.timing.pace)


def way_on(context: PageContext) -> Button | None:
    """What the tournament needs next, while the basket is free."""
    draw = context.state.live_draw
    if context.state.is_playing or draw is None or draw.is_paused:
        return None
    if game := next_game(context.state):
        start = commands.StartNext(Rules(context.status.settings.rules))
        return Button("start-next", f"Start {game.fixture.title.lower()}", (start, Go.HOME), Style.MAIN)
    if draw.put_by:
        take_up = commands.TakeUp(draw.put_by[0].number), Go.HOME
        return Button("take-up", f"Finish the {draw.put_by[0].stage}", take_up, Style.MAIN)
    if _is_time_for_the_final(context.state):
        close = party_commands.CloseDropIn(), commands.PutAway()
        return Button("close", "On to the final", close, Style.MAIN)
    return None


def _offer_to_shorten(state: SessionState) -> TapAction | None:
    draw, timetable = state.live_draw, state.timetable
    if not (draw and timetable and (plan := timetable.shorter)):
        return None
    words = f"It is about {duration(timetable.late_by)} late, and this saves {duration(timetable.saves)}. "
    if plan.heat_turns < draw.plan.heat_turns:
        words += f"The heats to come would have {counted(plan.heat_turns, 'turn')}"
        if draw.heats or state.is_playing:
            words += ", and the rarest scores would go on"
        words += ". "
    words += f"The final would have {counted(plan.final_turns, 'turn')}."
    return confirm("Shorten it", words, party_commands.Shorten(), Style.MAIN)


def late_rows(context: PageContext, *, is_hosting: bool = False) -> tuple[Row, ...]:
    """One row if it is running late and can be shortened. Only the host may do that."""
    if (offer := _offer_to_shorten(context.state)) is None:
        return ()
    if not is_hosting:
        return (Row("late", "Running late", "The host can shorten it", is_lit=True),)
    return (Row("shorten", "Running late", "Tap to shorten it", action=offer, is_lit=True),)


def news_rows(context: PageContext) -> tuple[Row, ...]:
    """What comes next, for the podium."""
    draw = context.state.live_draw
    if game := next_game(context.state):
        is_play_off = game.fixture.stage is Stage.PLAY_OFF
        title = "A tie! Play-off" if is_play_off else f"Up next: {game.fixture.title}"
        return Row("up-next", title, game.briefly, action=Open(UpNextPage()), is_lit=True), *late_rows(
            context
        )
    if draw and draw.is_open:
        return (
            Row("up-next", "Who is going on?", "Tap to see the best so far", action=Open(TournamentPage())),
        )
    return ()


def table_rows(draw: Draw) -> tuple[Row, ...]:
    """The heats' results. Those who would go on are lit, and told so."""
    going_on, has_mixed_lengths, rows = draw.going_on, draw.has_mixed_lengths, []
    for part, turns, _ in draw.table:
        notes = [f"In {counted(turns, 'turn')}"] if has_mixed_lengths else []
        if part.guest in going_on and not draw.final:
            notes.append("In a place for the final")
        row = Row(f"heat-result:{part.name}", part.name, ". ".join(notes), str(draw.ranks[part.guest]))
        rows.append(replace(row, cells=(str(part.total),), is_lit=part.guest in going_on))
    return tuple(rows)


def champion_row(champion: Guest, action: TapAction | None = None) -> Row:
    return Row("champion", champion.shown, "The champion", "\u2605", action=action, is_lit=True)


def _words(state: SessionState, draw: Draw) -> str:
    if draw.champion or (timetable := state.timetable) is None:
        return ""
    if draw.is_paused:
        return "It is paused, and its clock stands still."
    if draw.is_open:
        return f"Anyone may have a go of {counted(draw.plan.heat_turns, 'turn')}. The best of {GOES} counts."
    return f"It ends in about {duration(timetable.ends_in)}."


def _hosts_buttons(state: SessionState, draw: Draw) -> list[Button]:
    words = "Its games stay in the results."
    if not draw.champion:
        words += " Nobody has won it yet."
    end = confirm("End the tournament", words, (party_commands.EndTournament(), Go.HOME))
    buttons = [Button("end-tournament", "End it", end, Style.DANGER), *undo_buttons(state.party)]
    if not draw.champion:
        buttons.append(
            Button("pause", "Go on" if draw.is_paused else "Pause", PauseTournament(not draw.is_paused))
        )
    if draw.is_open and not _is_time_for_the_final(state):
        buttons.append(Button("close", "Final now", party_commands.CloseDropIn()))
    return buttons


@dataclass(frozen=True)
class TournamentPage(Page):
    closes_on_a_throw = True

    is_hosting: bool = False

    def applies(self, context: PageContext) -> bool:
        return context.state.draw is not None

    def view(self, context: PageContext) -> ListView:
        state, draw = context.state, context.state.draw
        assert draw
        rows = [champion_row(draw.champion)] if draw.champion else []
        rows += late_rows(context, is_hosting=self.is_hosting)
        for number, game in enumerate(upcoming_games(state)):
            action = Open(UpNextPage(number, self.is_hosting)) if game.fixture.players else None
            rows.append(
                Row(f"fixture:{number}", f"{game.fixture.title}, {game.when}", game.who, action=action)
            )
        buttons = _hosts_buttons(state, draw) if self.is_hosting and state.live_draw else []
        if start := way_on(context):
            buttons.append(start)
        return ListView(
            "Tournament",
            (*rows, *table_rows(draw)),
            words=_words(state, draw),
            buttons=tuple(buttons),
            has_long_notes=len(draw.coming) > 1,
        )


@dataclass(frozen=True)
class UpNextPage(Page):
    """The players of one game to come, so that someone who is not there holds nobody up."""

    position: int = 0  # among the games to come
    is_hosting: bool = False

    def applies(self, context: PageContext) -> bool:
        return next_game(context.state) is not None

    def view(self, context: PageContext) -> ListView:
        party, coming = context.state.party, upcoming_games(context.state)
        game = coming[min(self.position, len(coming) - 1)]
        fixture = game.fixture

        def row(guest: Guest) -> Row:
            buttons, gone = [], Button(f"gone:{guest.shown}", "Gone", GoHome(guest.id), Style.DANGER)
            if fixture.number and self.is_hosting:
                buttons.append(Button(f"move:{guest.shown}", "Move", Open(MoveToHeatPage(guest))))
            elif fixture.key and len(fixture.players) > 1 and not self.position:
                buttons.append(Button(f"later:{guest.shown}", "Later", MoveToHeat(guest.id, None)))
            buttons.append(gone if self.is_hosting else guarded(context, gone, GoHome(guest.id)))
            return replace(guest_row(party, guest, None), buttons=tuple(buttons))

        buttons = undo_buttons(party) if self.is_hosting else []
        if self.position and self.is_hosting and fixture.key:
            buttons.append(Button("next", "Play it next", (PlayHeatNext(fixture.key), Go.BACK), Style.MAIN))
        if not self.position and (start := way_on(context)):
            buttons.append(start)
        words = f"{counted(fixture.turns, 'turn')} each."
        if fixture.key and not self.position:
            words += " Someone who is not here can play later."
        return ListView(
            f"{fixture.title}, {game.when}",
            tuple(map(row, fixture.players)),
            words=words,
            buttons=tuple(buttons),
        )


@dataclass(frozen=True)
class MoveToHeatPage(Page):
    guest: Guest

    def view(self, context: PageContext) -> ListView:
        rows = tuple(
            Row(
                f"heat:{game.fixture.number}",
                f"{game.fixture.title}, {game.when}",
                game.who,
                action=(MoveToHeat(self.guest.id, game.fixture.key), Go.BACK),
                is_lit=self.guest in game.fixture.players,
            )
            for game in upcoming_games(context.state)
            if game.fixture.key
        )
        return ListView(f"{self.guest.shown} plays in…", rows, has_long_notes=True)
