"""The players of the game in play: their order, their hints, and who joins or leaves."""

from dataclasses import dataclass

from kiosk.game.actions import Player, Stage
from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.state import Game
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
    Hints.ALL: "Simple hints",
    Hints.EXPERT: "Expert hints",
    Hints.BOXES: "Boxes only",
    Hints.NONE: "No hints",
}


def _leave_button(game: Game, player: int) -> Button:
    if player in game.dropped:
        return Button(f"return:{player}", "Come back", commands.BringBack(player))
    ends = not any(game.cards[other].turns_left for other in game.active if other != player)
    words = f"{game.names[player]}'s card will not be ranked. "
    words += "Nobody else has a turn left, so the game will end." if ends else "They can come back later."
    action = confirm("Leave", words, commands.Drop(player)) if len(game.active) > 1 else None
    return Button(f"drop:{player}", "Leave", action, Style.DANGER)


def _player_row(context: PageContext, player: Player) -> Row:
    state, game = context.state, context.state.game
    next_hints = None if player.level else commands.NextHints(player.id)
    hints = Button(f"hints:{player.id}", HINTS[state.hints_for(player.id)], next_hints)
    return Row(
        f"player:{player.id}",
        game.names[player.id],
        "has left" if player.id in game.dropped else f"{game.cards[player.id].turns_left} to go",
        badge=badge_of(player),
        buttons=(hints, guarded(context, _leave_button(game, player.id), commands.Drop(player.id))),
    )


class PlayersPage(InGamePage):
    def view(self, context: PageContext) -> ListView:
        game = context.state.game
        may_join = len(game.players) < MAX_PLAYERS and game.stage in (None, Stage.HEAT)
        order = Button("order", "Change the order", Open(PlayOrderPage()) if len(game.players) > 2 else None)
        join = Button(
            "join", "+ A late player joins", Open(LatecomerPage()) if may_join else None, Style.MAIN
        )
        buttons = guarded(context, order, commands.Reseat(0, 0)), guarded(context, join, commands.Join(""))
        rows = tuple(_player_row(context, player) for player in game.players)
        return ListView("Players", rows, buttons=buttons)


class PlayOrderPage(InGamePage):
    def view(self, context: PageContext) -> ListView:
        game = context.state.game

        def row(seat: int, player: int) -> Row:
            up = commands.Reseat(player, seat - 1) if seat else None
            down = commands.Reseat(player, seat + 1) if seat < len(game.players) - 1 else None
            buttons = Button(f"earlier:{player}", "Earlier", up), Button(f"later:{player}", "Later", down)
            note = "is playing now" if player == game.current else ""
            return Row(
                f"player:{player}",
                game.names[player],
                note,
                badge=badge_of(game.player(player)),
                buttons=buttons,
            )

        rows = tuple(row(seat, player.id) for seat, player in enumerate(game.players))
        return ListView("The order of play", rows, words="Everyone still gets as many turns.")


def _ask_for_a_seat(latecomer: Player) -> TapAction:
    return Go.BACK, Open(LatecomerSeatPage(latecomer))


class LatecomerPage(GuestPickerPage, InGamePage):
    def view(self, context: PageContext) -> ListView:
        game, party, draw = context.state.game, context.state.party, context.state.live_draw
        seated = {party.id_of(player.guest) for player in game.players}
        guests = [guest for guest in party.listed if guest.id not in seated]
        if game.stage is Stage.HEAT and draw and not draw.plan.is_drop_in:
            guests = [g for g in guests if g.id not in party.team_of and not has_had_a_heat(party, g.id)]
        add = Button("add", "+ A new name", (Go.BACK, Open(LatecomerNamePage())), Style.MAIN)
        return self.with_guests(
            ListView("Who joins?", (), buttons=(add,)),
            guests,
            lambda guest: guest_row(party, guest, _ask_for_a_seat(party.as_player(guest))),
        )


class LatecomerNamePage(KeyboardPage, InGamePage):
    title = "Late player's name"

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
        return MenuView(f"{self.latecomer.name} throws after…", buttons)
