"""A tournament that is on: what comes next, how the heats stand, and the one tap that starts a game."""

from kiosk.control import commands, party_commands
from kiosk.control.situation import Situation
from kiosk.game.actions import Stage
from kiosk.game.boxes import Rules
from kiosk.party.actions import Guest, Left, Queued
from kiosk.party.draw import Draw
from kiosk.party.planning import minutes_of, turns_of
from kiosk.views.calls import calls, next_call
from kiosk.views.guests import undo_tile
from kiosk.views.house import House
from kiosk.views.picking import about
from kiosk.views.tiles import (
    Deed,
    Go,
    ListView,
    Open,
    Row,
    Style,
    Tile,
    To,
    confirm,
    counted,
    duration,
    ordinal,
)


def is_time_for_the_final(situation: Situation) -> bool:
    """Of a drop-in."""
    draw, timetable = situation.live_draw, situation.timetable
    if not (draw and timetable and draw.is_open and len(draw.table) > 1):
        return False
    return timetable.time_left <= minutes_of(turns_of(draw.plan, 0))


def way_on(situation: Situation, house: House) -> Tile | None:
    """What the tournament needs next, while the basket is free."""
    if situation.is_playing:
        return None
    if call := next_call(situation):
        start = commands.StartNext(Rules(house.settings.rules))
        return Tile("start-next", f"Start {call.fixture.title.lower()}", (start, Go.HOME), Style.MAIN)
    if is_time_for_the_final(situation):
        return Tile(
            "close", "On to the final", (party_commands.CloseDropIn(), commands.PutAway()), Style.MAIN
        )
    return None


def _offer(situation: Situation) -> Deed | None:
    draw, timetable = situation.live_draw, situation.timetable
    if not (draw and timetable and (plan := timetable.shorter)):
        return None
    words = f"It is about {duration(timetable.late_by)} late, and this saves {duration(timetable.saves)}. "
    if plan.heat_turns < draw.plan.heat_turns:
        words += f"The heats to come would have {counted(plan.heat_turns, 'turn')}"
        words += (
            ", and places within each heat would decide who goes on. "
            if draw.heats or situation.is_playing
            else ". "
        )
    words += f"The final would be {plan.finalists} players and {counted(plan.final_turns, 'turn')}."
    return confirm("Shorten it", words, party_commands.Shorten(), Style.MAIN)


def late_row(situation: Situation, house: House, is_hosting: bool = False) -> tuple[Row, ...]:
    """None, unless it is running late and can be shortened. With a PIN, only the host may do that."""
    offer = _offer(situation)
    if offer and house.settings.pin and not is_hosting:
        return (Row("late", "Running late", "The host can shorten it", is_lit=True),)
    return (Row("shorten", "Running late", "Tap to shorten it", deed=offer, is_lit=True),) if offer else ()


def news_rows(situation: Situation, house: House) -> tuple[Row, ...]:
    """For the podium: what comes next."""
    call, draw = next_call(situation), situation.live_draw
    if call:
        title = (
            "A tie! Play-off" if call.fixture.stage is Stage.PLAY_OFF else f"Up next: {call.fixture.title}"
        )
        return Row("up-next", title, call.briefly, deed=Open(To.UP_NEXT), is_lit=True), *late_row(
            situation, house
        )
    if draw and draw.is_open:
        return (Row("up-next", "Who is going on?", "Tap to see the best so far", deed=Open(To.TOURNAMENT)),)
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


def _words(situation: Situation, draw: Draw) -> str:
    timetable = situation.timetable
    if draw.champion or timetable is None:
        return ""
    if draw.is_open:
        return f"Anyone may have a go of {counted(draw.plan.heat_turns, 'turn')}. Their best go counts."
    return f"It ends in about {duration(timetable.ends_in)}."


def tournament_view(situation: Situation, house: House, is_hosting: bool) -> ListView:
    draw = situation.draw
    assert draw
    rows = (
        [Row("champion", draw.champion.shown, "The champion", lead="\u2605", is_lit=True)]
        if draw.champion
        else []
    )
    rows += late_row(situation, house, is_hosting)
    for number, call in enumerate(calls(situation)):
        deed = Open(To.UP_NEXT, (number,)) if call.fixture.players else None
        title = f"{call.fixture.title}, {call.when}"
        rows.append(Row(f"fixture:{number}", title, call.who, deed=deed))
    tiles: list[Tile] = []
    if is_hosting and situation.live_draw:
        words = "Its games stay in the results." + " Nobody has won it yet." * (not draw.champion)
        end = confirm("End the tournament", words, (party_commands.EndTournament(), Go.HOME))
        tiles += Tile("end-tournament", "End it", end, Style.DANGER), undo_tile(situation.party)
        if draw.is_open and not is_time_for_the_final(situation):
            tiles.append(Tile("close", "Final now", party_commands.CloseDropIn()))
    tiles += filter(None, [way_on(situation, house)])
    return ListView(
        "Tournament",
        (*rows, *table_rows(draw)),
        words=_words(situation, draw),
        tiles=tuple(tiles),
        has_long_notes=len(draw.coming) > 1,
    )


def up_next_view(situation: Situation, house: House, number: int) -> ListView:
    """The players of one game to come, so that someone who is not there holds nobody up."""
    coming = calls(situation)
    call = coming[min(number, len(coming) - 1)]
    has_later_heat = any(other.fixture.number > call.fixture.number > 0 for other in coming)

    def row(guest: Guest) -> Row:
        name = guest.shown
        move = (
            *[Tile(f"later:{name}", "Later", party_commands.Queue(guest.id))] * has_later_heat,
            *[Tile(f"sooner:{name}", "Next", party_commands.Queue(guest.id, is_first=True))]
            * (number > 0 and call.fixture.number > 0 and not has_later_heat),
        )
        gone = Tile(f"gone:{name}", "Gone", party_commands.GoHome(guest.id), Style.DANGER)
        return Row(f"guest:{name}", name, about(situation.party, guest), tiles=(*move, gone))

    steps = situation.party.steps
    may_undo = bool(steps) and isinstance(
        steps[-1], Left | Queued
    )  # a guest may take back only what is done here
    tiles = (
        Tile("undo", "Undo", party_commands.UndoParty() if may_undo else None),
        *filter(None, [None if number else way_on(situation, house)]),
    )
    words = f"{counted(call.fixture.turns, 'turn')} each. If someone is not here, the next in line steps up."
    return ListView(
        f"{call.fixture.title}, {call.when}", tuple(map(row, call.fixture.players)), words=words, tiles=tiles
    )
