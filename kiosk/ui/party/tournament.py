"""A tournament that is on: what comes next, how the heats stand, and the one tap that starts a game."""

from dataclasses import dataclass, replace

from kiosk.game.actions import Stage
from kiosk.game.yardzee.boxes import Rules
from kiosk.language.catalogue import _, ngettext, pgettext
from kiosk.party.actions import Guest
from kiosk.party.draw import GOES, Draw, Fixture
from kiosk.party.planning import minutes_of
from kiosk.party.state import Party
from kiosk.presentation.baskets import at_basket
from kiosk.presentation.phrases import duration
from kiosk.presentation.up_next import UpcomingGame, next_game, upcoming_games
from kiosk.session import commands, party_commands
from kiosk.session.party_commands import GoHome, MoveToHeat, PauseTournament, PlayHeatNext
from kiosk.session.state import SessionState
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.guest_picker import guest_row
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, ListView, Row, Style
from kiosk.ui.party.deciders import decider_rows, those_through
from kiosk.ui.party.other_baskets import live_rows

_ICONS = {Stage.HEAT: "flag-checkered", Stage.PLAY_OFF: "scales", Stage.FINAL: "trophy"}


def undo_buttons(party: Party) -> list[Button]:
    undo = party_commands.UndoParty() if party.steps else None
    buttons = [Button("undo", _("Undo"), undo, icon="arrow-u-up-left")]
    if party.undone:
        buttons.append(Button("redo", _("Redo"), party_commands.RedoParty(), icon="arrow-u-up-right"))
    return buttons


def _start_label(fixture: Fixture) -> str:
    if fixture.stage is Stage.HEAT:
        return _("Start heat {number}", number=fixture.number)
    return _("Start the final") if fixture.stage is Stage.FINAL else _("Start the play-off")


def _finish_label(stage: Stage | None) -> str:
    if stage is Stage.HEAT:
        return _("Finish the heat")
    return _("Finish the final") if stage is Stage.FINAL else _("Finish the play-off")


def _title_and_time(game: UpcomingGame) -> str:
    # Translators: such as "Heat 2, in about 10 min".
    return _("{game}, {when}", game=game.fixture.title, when=game.when)


def title_and_place(state: SessionState, fixture: Fixture) -> str:
    basket = state.party.baskets.get(fixture.basket) if state.has_more_baskets else None
    return at_basket(fixture.title, basket) if basket else fixture.title


def see_the_players(state: SessionState, game: UpcomingGame) -> Open:
    assert state.live_draw
    return Open(UpNextPage(state.live_draw.coming.index(game.fixture)))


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
    if fixture := context.state.next_here:
        start = commands.StartNext(Rules(context.status.settings.rules))
        return Button("start-next", _start_label(fixture), (start, Go.HOME), Style.MAIN)
    if put_by := next((game for game in draw.put_by if not game.basket), None):
        return Button(
            "take-up", _finish_label(put_by.stage), (commands.TakeUp(put_by.number), Go.HOME), Style.MAIN
        )
    if _is_time_for_the_final(context.state):
        close = party_commands.CloseDropIn(), commands.PutAway()
        return Button("close", _("On to the final"), close, Style.MAIN)
    return None


def _offer_to_shorten(state: SessionState) -> TapAction | None:
    draw, timetable = state.live_draw, state.timetable
    if not (draw and timetable and (plan := timetable.shorter)):
        return None
    late, saves = duration(timetable.late_by), duration(timetable.saves)
    words = [_("It is about {late} late, and this saves {saved}.", late=late, saved=saves)]
    if plan.heat_turns < draw.plan.heat_turns:
        words.append(
            ngettext(
                "The heats to come would have {count} turn.",
                "The heats to come would have {count} turns.",
                plan.heat_turns,
            )
        )
        if draw.heats or state.is_playing:
            words.append(_("The scores that are hardest to get would go through."))
    words.append(
        ngettext(
            "The final would have {count} turn.", "The final would have {count} turns.", plan.final_turns
        )
    )
    return confirm(_("Shorten it"), " ".join(words), party_commands.Shorten(), Style.MAIN)


def late_rows(context: PageContext, *, is_hosting: bool = False) -> tuple[Row, ...]:
    """One row if it is running late and can be shortened. Only the host may do that."""
    if (offer := _offer_to_shorten(context.state)) is None:
        return ()
    if not is_hosting:
        return (Row("late", _("Running late"), _("The host can shorten it"), is_lit=True, icon="hourglass"),)
    return (
        Row(
            "shorten", _("Running late"), _("Tap to shorten it"), action=offer, is_lit=True, icon="hourglass"
        ),
    )


def news_rows(context: PageContext) -> tuple[Row, ...]:
    """What comes next, for the podium."""
    draw = context.state.live_draw
    if game := next_game(context.state):
        title, see_who = (
            _("Up next: {game}", game=title_and_place(context.state, game.fixture)),
            see_the_players(context.state, game),
        )
        row = Row(
            "up-next", title, game.briefly, action=see_who, is_lit=True, icon=_ICONS[game.fixture.stage]
        )
        return row, *late_rows(context)
    if draw and draw.is_open:
        title, note = _("Who is going through?"), _("Tap to see the best so far")
        return (Row("up-next", title, note, action=Open(TournamentPage()), icon="ranking"),)
    return ()


def champion_row(champion: Guest, action: TapAction | None = None) -> Row:
    return Row("champion", champion.shown, _("The champion"), action=action, is_winning=True, icon="trophy")


def table_rows(draw: Draw) -> tuple[Row, ...]:
    """The heats' results. Those who are through are gold, and are told so."""
    through, rows = those_through(draw), []
    for result in draw.table:
        part, notes = result.part, []
        is_level = draw.finalists is None and part.guest in draw.level
        if draw.has_mixed_lengths:
            notes.append(ngettext("In {count} turn", "In {count} turns", result.turns))
        if part.guest in through:
            notes.append(_("Through so far") if draw.finalists is None else _("Through to the final"))
        elif is_level:
            notes.append(_("Level for a place in the final"))
        rows.append(
            Row(
                f"heat-result:{part.name}",
                part.name,
                ". ".join(notes),
                str(draw.ranks[part.guest]),
                cells=(str(part.total),),
                is_lit=is_level,
                is_winning=part.guest in through,
            )
        )
    return tuple(rows)


def _words(state: SessionState, draw: Draw) -> str:
    if draw.champion or (timetable := state.timetable) is None:
        return ""
    if draw.is_paused:
        return _("It is paused, and its clock stands still.")
    if draw.is_open:
        return ngettext(
            "Anyone may try, with {count} turn. The best of {tries} tries counts.",
            "Anyone may try, with {count} turns. The best of {tries} tries counts.",
            draw.plan.heat_turns,
            tries=GOES,
        )
    return _("It ends in about {time}.", time=duration(timetable.ends_in))


def _hosts_buttons(state: SessionState, draw: Draw) -> list[Button]:
    words = _("Its games stay in the results.")
    if not draw.champion:
        words += " " + _("Nobody has won it yet.")
    end = confirm(_("End the tournament"), words, (party_commands.EndTournament(), Go.HOME))
    buttons = [
        Button("end-tournament", _("End it"), end, Style.DANGER, icon="stop-circle"),
        *undo_buttons(state.party),
    ]
    if not draw.champion:
        label, icon = (_("Carry on"), "play") if draw.is_paused else (_("Pause"), "pause")
        buttons.append(Button("pause", label, PauseTournament(not draw.is_paused), icon=icon))
    if draw.is_open and not _is_time_for_the_final(state):
        buttons.append(Button("close", _("Final now"), party_commands.CloseDropIn()))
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
                Row(
                    f"fixture:{number}",
                    _title_and_time(game),
                    game.who,
                    action=action,
                    icon=_ICONS[game.fixture.stage],
                )
            )
        rows += live_rows(state)
        rows += decider_rows(state.party, draw)
        if draw.table:
            heading = _("The best tries") if draw.plan.is_drop_in else _("The heats")
            rows += [Row("heats", heading, is_heading=True, icon="ranking"), *table_rows(draw)]
        buttons = _hosts_buttons(state, draw) if self.is_hosting and state.live_draw else []
        if start := way_on(context):
            buttons.append(start)
        return ListView(
            _("Tournament"),
            tuple(rows),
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
        fixture, is_next = game.fixture, not self.position or bool(game.fixture.token)

        def row(guest: Guest) -> Row:
            buttons, gone = (
                [],
                Button(
                    f"gone:{guest.shown}",
                    pgettext("a guest has gone home", "Gone"),
                    GoHome(guest.id),
                    Style.DANGER,
                ),
            )
            if fixture.number and self.is_hosting:
                buttons.append(Button(f"move:{guest.shown}", _("Move"), Open(MoveToHeatPage(guest))))
            elif fixture.key and len(fixture.players) > 1 and is_next:
                buttons.append(Button(f"later:{guest.shown}", _("Later"), MoveToHeat(guest.id, None)))
            buttons.append(gone if self.is_hosting else guarded(context, gone, GoHome(guest.id)))
            return replace(guest_row(party, guest, None), buttons=tuple(buttons))

        buttons = undo_buttons(party) if self.is_hosting else []
        if not is_next and self.is_hosting and fixture.key:
            buttons.append(
                Button("next", _("Play it next"), (PlayHeatNext(fixture.key), Go.BACK), Style.MAIN)
            )
        if fixture == context.state.next_here and (start := way_on(context)):
            buttons.append(start)
        words = game.why or ngettext("{count} turn each.", "{count} turns each.", fixture.turns)
        if fixture.key and is_next:
            words += " " + _("Someone who is not here can play later.")
        return ListView(
            _title_and_time(game),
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
                _title_and_time(game),
                game.who,
                action=(MoveToHeat(self.guest.id, game.fixture.key), Go.BACK),
                is_lit=self.guest in game.fixture.players,
            )
            for game in upcoming_games(context.state)
            if game.fixture.key
        )
        return ListView(_("Which heat for {name}?", name=self.guest.shown), rows, has_long_notes=True)
