"""A tournament that is on: what comes next, how the heats stand, and the one tap that starts a game."""

from dataclasses import dataclass, replace

from kiosk.game.actions import Stage
from kiosk.game.boxes import Rules
from kiosk.party.actions import Guest, Left, Queued
from kiosk.party.draw import Draw
from kiosk.party.planning import minutes_of, turns_of
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted, duration, ordinal
from kiosk.presentation.up_next import next_game, upcoming_games
from kiosk.session import commands, party_commands
from kiosk.session.party_commands import GoHome, Queue
from kiosk.session.state import SessionState
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.guest_picker import guest_row
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, ListView, Row, Style


def undo_button(party: Party) -> Button:
    return Button("undo", "Undo", party_commands.UndoParty() if party.steps else None)


def _is_time_for_the_final(state: SessionState) -> bool:
    """Whether a drop-in has only the time left that its final needs."""
    draw, timetable = state.live_draw, state.timetable
    if not (draw and timetable and draw.is_open and len(draw.table) > 1):
        return False
    return timetable.time_left <= minutes_of(turns_of(draw.plan, 0))


def way_on(context: PageContext) -> Button | None:
    """What the tournament needs next, while the basket is free."""
    if context.state.is_playing:
        return None
    if game := next_game(context.state):
        start = commands.StartNext(Rules(context.status.settings.rules))
        return Button("start-next", f"Start {game.fixture.title.lower()}", (start, Go.HOME), Style.MAIN)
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
            words += ", and places within each heat would decide who goes on"
        words += ". "
    words += f"The final would be {plan.finalists} players and {counted(plan.final_turns, 'turn')}."
    return confirm("Shorten it", words, party_commands.Shorten(), Style.MAIN)


def late_rows(context: PageContext, *, is_hosting: bool = False) -> tuple[Row, ...]:
    """One row if it is running late and can be shortened. With a PIN, only the host may do that."""
    if (offer := _offer_to_shorten(context.state)) is None:
        return ()
    if context.status.settings.pin and not is_hosting:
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
    going_on, rows = draw.going_on, []
    for result in draw.table:
        notes = [f"{ordinal(result.place or 0)} in their heat"] if draw.is_by_places else []
        if result.guest in going_on and not draw.final:
            notes.append("In a place for the final")
        rank = 1 + sum(draw.merit(other) > draw.merit(result) for other in draw.table)
        row = Row(f"heat-result:{result.name}", result.name, ". ".join(notes), str(rank))
        rows.append(replace(row, cells=(str(result.total),), is_lit=result.guest in going_on))
    return tuple(rows)


def champion_row(champion: Guest, action: TapAction | None = None) -> Row:
    return Row("champion", champion.shown, "The champion", "\u2605", action=action, is_lit=True)


def _words(state: SessionState, draw: Draw) -> str:
    if draw.champion or (timetable := state.timetable) is None:
        return ""
    if draw.is_open:
        return f"Anyone may have a go of {counted(draw.plan.heat_turns, 'turn')}. Their best go counts."
    return f"It ends in about {duration(timetable.ends_in)}."


def _hosts_buttons(state: SessionState, draw: Draw) -> list[Button]:
    words = "Its games stay in the results."
    if not draw.champion:
        words += " Nobody has won it yet."
    end = confirm("End the tournament", words, (party_commands.EndTournament(), Go.HOME))
    buttons = [Button("end-tournament", "End it", end, Style.DANGER), undo_button(state.party)]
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
            action = Open(UpNextPage(number)) if game.fixture.players else None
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

    def applies(self, context: PageContext) -> bool:
        return next_game(context.state) is not None

    def view(self, context: PageContext) -> ListView:
        party, coming = context.state.party, upcoming_games(context.state)
        game = coming[min(self.position, len(coming) - 1)]
        heat = game.fixture.number  # 0 for a final or a play-off

        def row(guest: Guest) -> Row:
            buttons = []
            if heat and any(other.fixture.number > heat for other in coming):
                buttons.append(Button(f"later:{guest.shown}", "Later", Queue(guest.id)))
            elif heat and self.position:
                buttons.append(Button(f"sooner:{guest.shown}", "Next", Queue(guest.id, is_first=True)))
            buttons.append(Button(f"gone:{guest.shown}", "Gone", GoHome(guest.id), Style.DANGER))
            return replace(guest_row(party, guest, None), buttons=tuple(buttons))

        # A guest may take back only what is done here.
        may_undo = bool(party.steps) and isinstance(party.steps[-1], Left | Queued)
        buttons = [Button("undo", "Undo", party_commands.UndoParty() if may_undo else None)]
        if not self.position and (start := way_on(context)):
            buttons.append(start)
        turns = counted(game.fixture.turns, "turn")
        return ListView(
            f"{game.fixture.title}, {game.when}",
            tuple(map(row, game.fixture.players)),
            words=f"{turns} each. If someone is not here, the next in line steps up.",
            buttons=tuple(buttons),
        )
