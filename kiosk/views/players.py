"""The players of the game in play: their order, their hints, and who joins or leaves."""

from kiosk.control import commands
from kiosk.control.situation import Hints, Situation
from kiosk.game.actions import Player, Stage
from kiosk.game.moves import MOST_PLAYERS
from kiosk.game.state import Game
from kiosk.party.actions import Guest
from kiosk.party.moves import has_had_a_heat
from kiosk.party.state import Party
from kiosk.views.badges import badge_of
from kiosk.views.keys import NameForm
from kiosk.views.picking import Picker, typed_player
from kiosk.views.tiles import Deed, Go, ListView, MenuView, Open, Row, Style, Tile, To, confirm

HINTS = {
    Hints.ALL: "Simple hints",
    Hints.EXPERT: "Expert hints",
    Hints.BOXES: "Boxes only",
    Hints.NONE: "No hints",
}


def _leave(game: Game, player: int) -> Tile:
    if player in game.dropped:
        return Tile(f"return:{player}", "Come back", commands.BringBack(player))
    name = game.names[player]
    ends = not any(game.cards[other].turns_left for other in game.active if other != player)
    words = f"{name}'s card will not be ranked. "
    words += "Nobody else has a turn left, so the game will end." if ends else "They can come back later."
    deed = confirm("Leave", words, commands.Drop(player)) if len(game.active) > 1 else None
    return Tile(f"drop:{player}", "Leave", deed, Style.DANGER)


def players_view(situation: Situation) -> ListView:
    game = situation.game
    rows = tuple(
        Row(
            f"player:{player.id}",
            game.names[player.id],
            "has left" if player.id in game.dropped else f"{game.cards[player.id].turns_left} to go",
            badge=badge_of(player.id),
            tiles=(
                Tile(
                    f"hints:{player.id}",
                    HINTS[situation.hints_for(player.id)],
                    None if player.level else commands.NextHints(player.id),
                ),
                _leave(game, player.id),
            ),
        )
        for player in game.players
    )
    may_join = len(game.players) < MOST_PLAYERS and game.stage in (None, Stage.HEAT)
    tiles = (
        Tile("order", "Change the order", Open(To.ORDER) if len(game.players) > 2 else None),
        Tile("join", "+ A late player joins", Open(To.JOIN) if may_join else None, Style.MAIN),
    )
    return ListView("Players", rows, tiles=tiles)


def order_view(game: Game) -> ListView:
    def row(seat: int, player: int) -> Row:
        up = commands.Reseat(player, seat - 1) if seat else None
        down = commands.Reseat(player, seat + 1) if seat < len(game.players) - 1 else None
        tiles = Tile(f"earlier:{player}", "Earlier", up), Tile(f"later:{player}", "Later", down)
        note = "is playing now" * (player == game.current)
        return Row(f"player:{player}", game.names[player], note, badge=badge_of(player), tiles=tiles)

    rows = tuple(row(seat, player.id) for seat, player in enumerate(game.players))
    return ListView("The order of play", rows, words="Everyone still gets as many turns.")


def join_picker(situation: Situation) -> Picker:
    game, draw = situation.game, situation.live_draw
    needs_a_heat = game.stage is Stage.HEAT and draw is not None and not draw.plan.is_drop_in

    def among(party: Party) -> list[Guest]:
        seated = {party.id_of(player.guest) for player in game.players}
        guests = party.listed
        if needs_a_heat:
            guests = [g for g in guests if g.id not in party.team_of and not has_had_a_heat(party, g.id)]
        return [guest for guest in guests if guest.id not in seated]

    def picked(guest: Guest) -> Deed:
        return Go.BACK, Open(To.SEAT, (situation.party.as_player(guest),))

    return Picker(
        "Who joins?",
        among,
        picked,
        (Tile("add", "+ A new name", (Go.BACK, Open(To.JOINERS_NAME)), Style.MAIN),),
    )


def joiners_form(situation: Situation) -> NameForm:
    def done(name: str) -> Deed:
        return Go.BACK, Open(To.SEAT, (typed_player(situation.party, name, situation.game.players),))

    return NameForm("Late player's name", done, goes_back=False)


def seat_view(game: Game, newcomer: Player) -> MenuView:
    tiles = tuple(
        Tile(
            f"after:{player.id}",
            game.names[player.id],
            (commands.Join(newcomer, seat), Go.BACK),
            badge=badge_of(player.id),
        )
        for seat, player in enumerate(game.players, 1)
    )
    return MenuView(f"{newcomer.name} throws after…", tiles)
