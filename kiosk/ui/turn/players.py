"""The players of the game in play: their order, their hints, and who joins or leaves."""

from dataclasses import dataclass, replace

from kiosk.game.actions import Player, Stage
from kiosk.game.kinds import guide_to
from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.state import Game
from kiosk.language.catalogue import _, later, ngettext
from kiosk.party.moves import has_had_a_heat
from kiosk.presentation.badges import badge_of
from kiosk.session import commands
from kiosk.session.state import Hints
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.guest_picker import GuestPickerPage, guest_row
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, InGamePage, Open, PageContext, TapAction
from kiosk.ui.common.typed_name import with_typed_name
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style

HINTS = {
    Hints.ALL: later("Simple hints"),
    Hints.EXPERT: later("Expert hints"),
    Hints.BOXES: later("Box hints only"),
    Hints.NONE: later("No hints"),
}


def _leave_button(game: Game, player: int) -> Button:
    if player in game.dropped:
        return Button(f"return:{player}", _("Come back"), commands.BringBack(player))
    ends = not any(map(replace(game, dropped=game.dropped | {player}).has_a_turn_left, game.active))
    name = game.names[player]
    words = _("{name} will not get a place, but can come back later.", name=name)
    if ends:
        words = _(
            "{name} will not get a place. Nobody else has a turn left, so the game will end.", name=name
        )
    action = confirm(_("Leave the game"), words, commands.Drop(player)) if len(game.active) > 1 else None
    return Button(f"drop:{player}", _("Leave"), action, Style.DANGER)


def _player_row(context: PageContext, player: Player) -> Row:
    state, game = context.state, context.state.game
    next_hints = None if player.level else commands.NextHints(player.id)
    hints = Button(f"hints:{player.id}", _(HINTS[state.hints_for(player.id)]), next_hints)
    turns = guide_to(game).total_words(game.total(player.id))
    if game.makes_up_turns:
        turns_left = max(0, game.rounds - len(game.fills(player.id)))
        turns = ngettext("{count} turn to go", "{count} turns to go", turns_left)
    return Row(
        f"player:{player.id}",
        game.names[player.id],
        _("Left the game") if player.id in game.dropped else turns,
        badge=badge_of(player),
        buttons=(hints, guarded(context, _leave_button(game, player.id), commands.Drop(player.id))),
    )


class PlayersPage(InGamePage):
    def view(self, context: PageContext) -> ListView:
        game = context.state.game
        may_join = len(game.players) < MAX_PLAYERS and game.stage in (None, Stage.HEAT)
        order = Button(
            "order", _("Change the order"), Open(PlayOrderPage()) if len(game.players) > 2 else None
        )
        join = Button(
            "join",
            _("Add a player"),
            Open(LatecomerPage()) if may_join else None,
            Style.MAIN,
            icon="user-plus",
        )
        buttons = guarded(context, order, commands.Reseat(0, 0)), guarded(context, join, commands.Join(""))
        rows = tuple(_player_row(context, player) for player in game.players)
        return ListView(_("Players"), rows, buttons=buttons)


class PlayOrderPage(InGamePage):
    def view(self, context: PageContext) -> ListView:
        game = context.state.game

        def row(seat: int, player: int) -> Row:
            up = commands.Reseat(player, seat - 1) if seat else None
            down = commands.Reseat(player, seat + 1) if seat < len(game.players) - 1 else None
            buttons = (
                Button(f"earlier:{player}", _("Earlier"), up),
                Button(f"later:{player}", _("Later"), down),
            )
            note = _("Playing now") if player == game.current else ""
            return Row(
                f"player:{player}",
                game.names[player],
                note,
                badge=badge_of(game.player(player)),
                buttons=buttons,
            )

        rows = tuple(row(seat, player.id) for seat, player in enumerate(game.players))
        words = _("Everyone still gets the same number of turns.") if game.makes_up_turns else ""
        return ListView(_("The order of play"), rows, words=words)


def _ask_for_a_seat(latecomer: Player) -> TapAction:
    return Go.BACK, Open(LatecomerSeatPage(latecomer))


class LatecomerPage(GuestPickerPage, InGamePage):
    def view(self, context: PageContext) -> ListView:
        game, party, draw = context.state.game, context.state.party, context.state.live_draw
        seated = {party.id_of(player.guest) for player in game.players}
        guests = [guest for guest in party.listed if guest.id not in seated]
        if game.stage is Stage.HEAT and draw and not draw.plan.is_drop_in:
            guests = [g for g in guests if g.id not in party.team_of and not has_had_a_heat(party, g.id)]
        add = Button(
            "add", _("A new name"), (Go.BACK, Open(LatecomerNamePage())), Style.MAIN, icon="user-plus"
        )
        return self.with_guests(
            ListView(_("Who joins?"), (), buttons=(add,)),
            guests,
            lambda guest: guest_row(party, guest, _ask_for_a_seat(party.as_player(guest))),
        )


class LatecomerNamePage(KeyboardPage, InGamePage):
    title = later("Who joins?")

    def done(self, context: PageContext) -> TapAction:
        return with_typed_name(context.state.party, self.text, context.state.game.players, _ask_for_a_seat)


@dataclass(frozen=True)
class LatecomerSeatPage(InGamePage):
    latecomer: Player

    def view(self, context: PageContext) -> MenuView:
        game = context.state.game
        buttons = tuple(
            Button(
                f"after:{player.id}",
                game.names[player.id],
                (commands.Join(self.latecomer, seat), Go.BACK),
                badge=badge_of(player),
            )
            for seat, player in enumerate(game.players, 1)
        )
        return MenuView(_("Who plays just before {name}?", name=self.latecomer.name), buttons)
