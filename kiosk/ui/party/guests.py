"""The host's guest list: who is on it, who waits to be, and the teams."""

from functools import partial

from kiosk.party import moves
from kiosk.party.actions import Guest
from kiosk.party.state import Party
from kiosk.presentation.phrases import counted
from kiosk.session import commands, party_commands
from kiosk.session.party_commands import Admit, GoHome, MergeGuests, Queue, TurnAway
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import Picker, Shelves, about
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import Button, Go, ListView, MenuView, Open, Row, Style, TapAction, To, confirm


def undo_tile(party: Party) -> Button:
    return Button("undo", "Undo", party_commands.UndoParty() if party.steps else None)


def waiting_tile(party: Party) -> tuple[Button, ...]:
    """None, unless a name from a phone is waiting."""
    label = f"Let {len(party.waiting)} in"
    return (Button("waiting", label, Open(To.WAITING), Style.TIP, "from phones"),) * bool(party.waiting)


class GuestList:
    def __init__(self) -> None:
        self._shelves = Shelves()

    def view(self, party: Party) -> ListView:
        def row(guest: Guest) -> Row:
            return Row(
                f"guest:{guest.shown}", guest.shown, about(party, guest), action=Open(To.GUEST, (guest.id,))
            )

        waiting = Row(
            "waiting",
            f"{counted(len(party.waiting), 'name')} from phones",
            "Tap to let them in",
            action=Open(To.WAITING),
            is_lit=True,
        )
        count = len(party.people)
        tiles = (
            Button("add", "+ Add", Open(To.NEW_GUEST), Style.PLAIN if count else Style.MAIN),
            Button("from-stick", "From USB", Open(To.GUEST_FILES)),
            Button("teams", "Teams", Open(To.NEW_TEAM) if count > 1 else None),
            undo_tile(party),
            Button(
                "tournament",
                "Play",
                Open(To.TOURNAMENT, (True,)) if party.is_in_a_tournament else Open(To.MINUTES),
                Style.MAIN if count > 1 else Style.PLAIN,
                "tournament",
            ),
        )
        words = "Type the names, read a text or CSV file from a USB stick, or turn on sign-up by phone."
        empty = ListView(
            counted(count, "guest") if count else "Guests",
            (waiting,) * bool(party.waiting),
            words="" if count else words,
            tiles=tiles,
        )
        return self._shelves.view(empty, party.listed, row)


def name_form(guest: Guest) -> NameForm:
    return NameForm("Mend the name", partial(party_commands.RenameGuest, guest.id), guest.name)


def merge_picker(guest: Guest) -> Picker:
    return Picker(
        f"{guest.shown} is really…",
        lambda party: [other for other in party.people if other.id != guest.id],
        lambda other: (MergeGuests(guest.id, other.id), Go.BACK, Go.BACK),
    )


def _leaving(party: Party, guest: Guest) -> Button:
    if guest.members:
        return Button("split", "Split the team", (party_commands.SplitTeam(guest.id), Go.BACK), Style.DANGER)
    if not party.last_game_of(guest.id):
        return Button("remove", "Remove", (party_commands.RemoveGuest(guest.id), Go.BACK), Style.DANGER)
    words = f"{guest.shown} will leave the leaderboard, and be a numbered player in old games."
    return Button(
        "remove", "Remove", confirm("Remove the name", words, commands.RemoveName(guest.shown)), Style.DANGER
    )


def guest_view(state: SessionState, guest: Guest) -> MenuView:
    party, draw = state.party, state.live_draw
    is_away, games = (
        guest.id in party.away,
        sum(p.guest == guest.id for game in party.games for p in game.ranked),
    )
    tiles = [
        Button("rename", "Mend the name", Open(To.GUEST_NAME, (guest.id,)), note="old results follow"),
        Button(
            "merge",
            "Same person as…",
            None if guest.members else Open(To.MERGE, (guest.id,)),
            note="joins their results",
        ),
        Button(
            "games",
            "Games",
            Open(To.PLAYER_GAMES, (guest.shown, True)) if games else None,
            note=f"{games or 'none'} finished",
        ),
        Button(
            "presence",
            "Is back" if is_away else "Gone home",
            (Queue(guest.id) if is_away else GoHome(guest.id), Go.BACK),
            note="their results stay",
        ),
    ]
    if draw and any(guest in fixture.players for fixture in draw.coming if fixture.number):
        tiles += [
            Button("sooner", "Play in the next heat", (Queue(guest.id, is_first=True), Go.BACK)),
            Button("later", "Play in the last heat", (Queue(guest.id), Go.BACK)),
        ]
    return MenuView(guest.shown, (*tiles, _leaving(party, guest)), about(party, guest))


def waiting_view(party: Party) -> ListView:
    def row(phone: str, name: str) -> Row:
        away, listed = Button(f"turn-away:{name}", "No", TurnAway((phone,)), Style.DANGER), party.called(name)
        if listed is None or listed.members:
            return Row(
                f"phone:{phone}",
                name,
                tiles=(away, Button(f"admit:{name}", "Let in", Admit((phone,)), Style.MAIN)),
            )
        same = Button(f"admit:{name}", "Same", MergeGuests(phone, listed.id), Style.MAIN)
        return Row(
            f"phone:{phone}",
            name,
            "Already listed",
            tiles=(away, Button(f"another:{name}", "Another", Admit((phone,))), same),
        )

    new = tuple(phone for phone, name in party.waiting.items() if party.called(name) is None)
    tiles = (
        Button("turn-all-away", "Turn all away", TurnAway(tuple(party.waiting)), Style.DANGER),
        Button("admit-all", "Let all new names in", Admit(new) if new else None, Style.MAIN),
    )
    rows = tuple(row(phone, name) for phone, name in party.waiting.items())
    return ListView("Names from phones", rows, tiles=tiles * (len(rows) > 1))


class TeamForm:
    """Picks a team's members, in the order in which they will throw."""

    def __init__(self) -> None:
        self._members: list[str] = []
        self._shelves = Shelves()

    def _toggle(self, guest: str) -> None:
        (self._members.remove if guest in self._members else self._members.append)(guest)

    def name_form(self, party: Party) -> NameForm:
        usual = moves.team_name([party.guests[member] for member in self._members])
        return NameForm("Team's name", self._form, prompt=usual)

    def _form(self, name: str) -> TapAction:
        return party_commands.FormTeam(tuple(self._members), name.strip()), self._members.clear

    def view(self, party: Party) -> ListView:
        def row(guest: Guest) -> Row:
            place = str(self._members.index(guest.id) + 1) if guest.id in self._members else ""
            return Row(
                f"guest:{guest.shown}",
                guest.shown,
                lead=place,
                action=partial(self._toggle, guest.id),
                is_lit=bool(place),
            )

        free = [guest for guest in party.entrants if not guest.members]
        pairs = (
            (party_commands.TeamUp(2), Go.BACK) if len(free) > 1 and not party.is_in_a_tournament else None
        )
        make = Open(To.TEAM_NAME, (self,)) if len(self._members) > 1 else None
        tiles = (
            Button("pairs", "Pair everyone up", pairs),
            Button("make-team", "Make this team", make, Style.MAIN),
        )
        words = "Tap its members. They take its turns in that order." if free else "Everyone is in a team."
        return self._shelves.view(ListView("A new team", (), words=words, tiles=tiles), free, row)
