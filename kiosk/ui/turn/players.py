"""The players of the game in play: their order, their hints, and who joins or leaves."""

from kiosk.game.actions import Player, Stage
from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.state import Game
from kiosk.party.actions import Guest
from kiosk.party.moves import has_had_a_heat
from kiosk.party.state import Party
from kiosk.presentation.badges import badge_of
from kiosk.session import commands
from kiosk.session.state import Hints, SessionState
from kiosk.ui.common.guest_picker import Picker, typed_player
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import Button, Go, ListView, MenuView, Open, Row, Style, TapAction, To, confirm

HINTS = {
    Hints.ALL: "Simple hints",
    Hints.EXPERT: "Expert hints",
    Hints.BOXES: "Boxes only",
    Hints.NONE: "No hints",
}


def _leave(game: Game, player: int) -> Button:
    if player in game.dropped:
        return Button(f"return:{player}", "Come back", commands.BringBack(player))
    name = game.names[player]
    ends = not any(game.cards[other].turns_left for other in game.active if other != player)
    words = f"{name}'s card will not be ranked. "
    words += "Nobody else has a turn left, so the game will end." if ends else "They can come back later."
    action = confirm("Leave", words, commands.Drop(player)) if len(game.active) > 1 else None
    return Button(f"drop:{player}", "Leave", action, Style.DANGER)


def players_view(state: SessionState) -> ListView:
    game = state.game
    rows = tuple(
        Row(
            f"player:{player.id}",
            game.names[player.id],
            "has left" if player.id in game.dropped else f"{game.cards[player.id].turns_left} to go",
            badge=badge_of(player.id),
            tiles=(
                Button(
                    f"hints:{player.id}",
                    HINTS[state.hints_for(player.id)],
                    None if player.level else commands.NextHints(player.id),
                ),
                _leave(game, player.id),
            ),
        )
        for player in game.players
    )
    may_join = len(game.players) < MAX_PLAYERS and game.stage in (None, Stage.HEAT)
    tiles = (
        Button("order", "Change the order", Open(To.ORDER) if len(game.players) > 2 else None),
        Button("join", "+ A late player joins", Open(To.JOIN) if may_join else None, Style.MAIN),
    )
    return ListView("Players", rows, tiles=tiles)


def order_view(game: Game) -> ListView:
    def row(seat: int, player: int) -> Row:
        up = commands.Reseat(player, seat - 1) if seat else None
        down = commands.Reseat(player, seat + 1) if seat < len(game.players) - 1 else None
        tiles = Button(f"earlier:{player}", "Earlier", up), Button(f"later:{player}", "Later", down)
        note = "is playing now" * (player == game.current)
        return Row(f"player:{player}", game.names[player], note, badge=badge_of(player), tiles=tiles)

    rows = tuple(row(seat, player.id) for seat, player in enumerate(game.players))
    return ListView("The order of play", rows, words="Everyone still gets as many turns.")


def join_picker(state: SessionState) -> Picker:
    game, draw = state.game, state.live_draw
    needs_a_heat = game.stage is Stage.HEAT and draw is not None and not draw.plan.is_drop_in

    def among(party: Party) -> list[Guest]:
        seated = {party.id_of(player.guest) for player in game.players}
        guests = party.listed
        if needs_a_heat:
            guests = [g for g in guests if g.id not in party.team_of and not has_had_a_heat(party, g.id)]
        return [guest for guest in guests if guest.id not in seated]

    def picked(guest: Guest) -> TapAction:
        return Go.BACK, Open(To.SEAT, (state.party.as_player(guest),))

    return Picker(
        "Who joins?",
        among,
        picked,
        (Button("add", "+ A new name", (Go.BACK, Open(To.JOINERS_NAME)), Style.MAIN),),
    )


def joiners_form(state: SessionState) -> NameForm:
    def done(name: str) -> TapAction:
        return Go.BACK, Open(To.SEAT, (typed_player(state.party, name, state.game.players),))

    return NameForm("Late player's name", done, goes_back=False)


def seat_view(game: Game, newcomer: Player) -> MenuView:
    tiles = tuple(
        Button(
            f"after:{player.id}",
            game.names[player.id],
            (commands.Join(newcomer, seat), Go.BACK),
            badge=badge_of(player.id),
        )
        for seat, player in enumerate(game.players, 1)
    )
    return MenuView(f"{newcomer.name} throws after…", tiles)
