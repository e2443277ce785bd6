"""A tournament that is on: what comes next, how the heats stand, and the one tap that starts a game."""

from kiosk.admin.status import KioskStatus
from kiosk.game.actions import Stage
from kiosk.game.boxes import Rules
from kiosk.party.actions import Guest, Left, Queued
from kiosk.party.draw import Draw
from kiosk.party.planning import minutes_of, turns_of
from kiosk.presentation.phrases import counted, duration, ordinal
from kiosk.presentation.up_next import next_game, upcoming_games
from kiosk.session import commands, party_commands
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import about
from kiosk.ui.common.views import Button, Go, ListView, Open, Row, Style, TapAction, To, confirm
from kiosk.ui.party.guests import undo_tile


def is_time_for_the_final(state: SessionState) -> bool:
    """Of a drop-in."""
    draw, timetable = state.live_draw, state.timetable
    if not (draw and timetable and draw.is_open and len(draw.table) > 1):
        return False
    return timetable.time_left <= minutes_of(turns_of(draw.plan, 0))


def way_on(state: SessionState, house: KioskStatus) -> Button | None:
    """What the tournament needs next, while the basket is free."""
    if state.is_playing:
        return None
    if call := next_game(state):
        start = commands.StartNext(Rules(house.settings.rules))
        return Button("start-next", f"Start {call.fixture.title.lower()}", (start, Go.HOME), Style.MAIN)
    if is_time_for_the_final(state):
        return Button(
            "close", "On to the final", (party_commands.CloseDropIn(), commands.PutAway()), Style.MAIN
        )
    return None


def _offer(state: SessionState) -> TapAction | None:
    draw, timetable = state.live_draw, state.timetable
    if not (draw and timetable and (plan := timetable.shorter)):
        return None
    words = f"It is about {duration(timetable.late_by)} late, and this saves {duration(timetable.saves)}. "
    if plan.heat_turns < draw.plan.heat_turns:
        words += f"The heats to come would have {counted(plan.heat_turns, 'turn')}"
        words += (
            ", and places within each heat would decide who goes on. "
            if draw.heats or state.is_playing
            else ". "
        )
    words += f"The final would be {plan.finalists} players and {counted(plan.final_turns, 'turn')}."
    return confirm("Shorten it", words, party_commands.Shorten(), Style.MAIN)


def late_row(state: SessionState, house: KioskStatus, is_hosting: bool = False) -> tuple[Row, ...]:
    """None, unless it is running late and can be shortened. With a PIN, only the host may do that."""
    offer = _offer(state)
    if offer and house.settings.pin and not is_hosting:
        return (Row("late", "Running late", "The host can shorten it", is_lit=True),)
    return (Row("shorten", "Running late", "Tap to shorten it", action=offer, is_lit=True),) if offer else ()


def news_rows(state: SessionState, house: KioskStatus) -> tuple[Row, ...]:
    """For the podium: what comes next."""
    call, draw = next_game(state), state.live_draw
    if call:
        title = (
            "A tie! Play-off" if call.fixture.stage is Stage.PLAY_OFF else f"Up next: {call.fixture.title}"
        )
        return Row("up-next", title, call.briefly, action=Open(To.UP_NEXT), is_lit=True), *late_row(
            state, house
        )
    if draw and draw.is_open:
        return (Row("up-next", "Who is going on?", "Tap to see the best so far", action=Open(To.TOURNAMENT)),)
    return ()


def table_rows(draw: Draw) -> tuple[Row, ...]:
    """The heats' results. Those who would go on are lit, and told so."""
    going_on = draw.going_on
    return tuple(
        Row(
            f"heat-result:{part.name}",
            part.name,
            ". ".join(
                filter(
                    None,
                    (
                        f"{ordinal(part.place or 0)} in their heat" * draw.is_by_places,
                        "In a place for the final" * (part.guest in going_on and not draw.final),
                    ),
                )
            ),
            lead=str(1 + sum(draw.merit(other) > draw.merit(part) for other in draw.table)),
            cells=(str(part.total),),
            is_lit=part.guest in going_on,
        )
        for part in draw.table
    )


def _words(state: SessionState, draw: Draw) -> str:
    timetable = state.timetable
    if draw.champion or timetable is None:
        return ""
    if draw.is_open:
        return f"Anyone may have a go of {counted(draw.plan.heat_turns, 'turn')}. Their best go counts."
    return f"It ends in about {duration(timetable.ends_in)}."


def tournament_view(state: SessionState, house: KioskStatus, is_hosting: bool) -> ListView:
    draw = state.draw
    assert draw
    rows = (
        [Row("champion", draw.champion.shown, "The champion", lead="\u2605", is_lit=True)]
        if draw.champion
        else []
    )
    rows += late_row(state, house, is_hosting)
    for number, call in enumerate(upcoming_games(state)):
        action = Open(To.UP_NEXT, (number,)) if call.fixture.players else None
        title = f"{call.fixture.title}, {call.when}"
        rows.append(Row(f"fixture:{number}", title, call.who, action=action))
    tiles: list[Button] = []
    if is_hosting and state.live_draw:
        words = "Its games stay in the results." + " Nobody has won it yet." * (not draw.champion)
        end = confirm("End the tournament", words, (party_commands.EndTournament(), Go.HOME))
        tiles += Button("end-tournament", "End it", end, Style.DANGER), undo_tile(state.party)
        if draw.is_open and not is_time_for_the_final(state):
            tiles.append(Button("close", "Final now", party_commands.CloseDropIn()))
    tiles += filter(None, [way_on(state, house)])
    return ListView(
        "Tournament",
        (*rows, *table_rows(draw)),
        words=_words(state, draw),
        tiles=tuple(tiles),
        has_long_notes=len(draw.coming) > 1,
    )


def up_next_view(state: SessionState, house: KioskStatus, number: int) -> ListView:
    """The players of one game to come, so that someone who is not there holds nobody up."""
    coming = upcoming_games(state)
    call = coming[min(number, len(coming) - 1)]
    has_later_heat = any(other.fixture.number > call.fixture.number > 0 for other in coming)

    def row(guest: Guest) -> Row:
        name = guest.shown
        move = (
            *[Button(f"later:{name}", "Later", party_commands.Queue(guest.id))] * has_later_heat,
            *[Button(f"sooner:{name}", "Next", party_commands.Queue(guest.id, is_first=True))]
            * (number > 0 and call.fixture.number > 0 and not has_later_heat),
        )
        gone = Button(f"gone:{name}", "Gone", party_commands.GoHome(guest.id), Style.DANGER)
        return Row(f"guest:{name}", name, about(state.party, guest), tiles=(*move, gone))

    steps = state.party.steps
    may_undo = bool(steps) and isinstance(
        steps[-1], Left | Queued
    )  # a guest may take back only what is done here
    tiles = (
        Button("undo", "Undo", party_commands.UndoParty() if may_undo else None),
        *filter(None, [None if number else way_on(state, house)]),
    )
    words = f"{counted(call.fixture.turns, 'turn')} each. If someone is not here, the next in line steps up."
    return ListView(
        f"{call.fixture.title}, {call.when}", tuple(map(row, call.fixture.players)), words=words, tiles=tiles
    )
