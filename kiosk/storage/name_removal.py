"""Writes a person out of an event's party and games, so that nothing stored has their name."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from kiosk.game.actions import REMOVED, Player
from kiosk.language.catalogue import _
from kiosk.party import actions
from kiosk.party.actions import Guest
from kiosk.party.state import Party
from kiosk.storage.codec import player_actions, replace_player_actions
from kiosk.storage.records import Seat, StoredEvent, StoredGame, new_id, with_players

_NAME_IN_TEAM = 8  # letters; a word in a team's name may have been cut short


def _guests_ever(event: StoredEvent) -> Iterator[Guest]:
    """Everyone, under every name that they have had, in steps that were undone too."""
    for action in event.actions():
        if isinstance(action, actions.Named):
            yield from action.guests
        elif isinstance(action, actions.Merged):
            yield action.into


def with_lapsed_ids(event: StoredEvent, party: Party, ids: Collection[str]) -> set[str]:
    """These ids, and those under which the same name was once added and undone, or turned away."""
    names = [(guest.id, guest.name.casefold()) for guest in _guests_ever(event) if not guest.members]
    names += [
        (each.guest, each.name.casefold()) for each in event.actions() if isinstance(each, actions.SignedUp)
    ]
    theirs, in_use = (
        {name for key, name in names if key in ids},
        {*party.guests, *party.merged, *party.waiting},
    )
    return {*ids, *(key for key, name in names if name in theirs and key not in in_use)}


def _mark_of(event: StoredEvent, guest: str) -> str:
    return hashlib.sha256(f"{event.id} {guest}".encode(errors="replace")).hexdigest()[:16]


def ids_marked(event: StoredEvent, games: Iterable[StoredGame], marks: Collection[str]) -> set[str]:
    """Those in the event and its games that have one of these hashes."""
    ids = {guest.id for guest in _guests_ever(event)}
    ids |= {each.guest for each in event.actions() if isinstance(each, actions.SignedUp)}
    ids |= {game.person_of(player) for game in games for player in game.players()}
    return {guest for guest in ids if _mark_of(event, guest) in marks}


def _numbered_player(player: Player, stand_in: str) -> Player:
    return Player(player.id, f"Player {player.id + 1}", stand_in, level=player.level, badge=player.badge)


def _numbered_seat(seat: Seat, stand_in: str) -> Seat:
    return replace(seat, name=f"Player {seat.player + 1}", person=stand_in)


def without_removed_names(game: StoredGame, event: StoredEvent) -> StoredGame:
    """For a game that began at another basket before that had heard of a name's removal."""
    stand_ins = {mark: new for mark, new in reversed(event.stand_ins) if new not in game.known_stand_ins}
    if not stand_ins:
        return game
    party = event.party
    teams = {team.id: team for team in party.guests.values() if set(team.members) & {*stand_ins.values()}}

    def player_now(player: Player) -> Player:
        person = game.person_of(player)
        if stand_in := stand_ins.get(_mark_of(event, person)):
            return _numbered_player(player, stand_in)
        if team := teams.get(person):
            left = {member.shown for member in party.members_of(team)}
            return replace(player, name=team.name, members=tuple(m for m in player.members if m in left))
        return player

    def seat_now(seat: Seat) -> Seat:
        if stand_in := stand_ins.get(_mark_of(event, seat.person)):
            return _numbered_seat(seat, stand_in)
        return replace(seat, name=teams[seat.person].shown) if seat.person in teams else seat

    before = player_actions(game.stream)
    if (after := with_players(before, player_now)) == before:
        return game
    seats = tuple(map(seat_now, game.seats))
    return replace(game, stream=replace_player_actions(game.stream, after), seats=seats)


class NameRemover:
    """The person's results stay, under a numbered stand-in. A team that was named after them gets a number.

    `ids` are all that the person has gone by. They are replaced too, as the id of someone who played without
    being on a list is their name.
    """

    def __init__(self, event: StoredEvent, ids: Collection[str], stand_in: str = "") -> None:
        self.new_id = stand_in or f"{REMOVED}{new_id()}"
        self._ids = ids
        guests = list(_guests_ever(event))
        self._aliases = [guest for guest in guests if guest.id in ids]
        teams = dict.fromkeys(guest.id for guest in guests if guest.members)
        own = {guest.id for guest in guests if any(member in ids for member in guest.members)}
        self.teams = {team: number for number, team in enumerate(teams, 1) if team in own}

    def event(self, event: StoredEvent) -> StoredEvent:
        if event.baskets:
            marks = ((_mark_of(event, guest), self.new_id) for guest in sorted(self._ids))
            event = replace(event, stand_ins=(*event.stand_ins, *marks))
        return event.with_actions(map(self._party_action, event.actions()))

    def game(self, game: StoredGame) -> StoredGame | None:
        """None if the game has no trace of them."""
        try:
            before = player_actions(game.stream)
        except ValueError:  # it was damaged in format 1, and cannot be played through
            seats = tuple(map(self._seat, game.seats))
            return None if seats == game.seats else replace(game, stream=b"", seats=seats)
        after = with_players(before, lambda player: self._player(player, game.person_of(player)))
        if after == before:
            return None
        seats = tuple(map(self._seat, game.seats))
        return replace(game, stream=replace_player_actions(game.stream, after), seats=seats)

    def _id(self, guest: str) -> str:
        return self.new_id if guest in self._ids else guest

    def _team_name(self, team: str, name: str) -> str:
        """A team may be named after any word of a member's name, or after the start of one."""
        words = (word[:_NAME_IN_TEAM] for alias in self._aliases for word in alias.name.casefold().split())
        if team in self.teams and any(re.search(f"(?<![a-z]){re.escape(w)}", name.casefold()) for w in words):
            return _("Team {number}", number=self.teams[team])
        return name

    def _guest(self, guest: Guest) -> Guest:
        if guest.id in self._ids:
            return Guest(self.new_id, "")
        members = tuple(map(self._id, guest.members))
        return replace(guest, name=self._team_name(guest.id, guest.name), members=members)

    def _party_action(self, action: actions.Action) -> actions.Action:
        match action:
            case actions.Named(guests):
                return actions.Named(tuple(map(self._guest, guests)))
            case actions.Merged(guest, into):
                return actions.Merged(self._id(guest), self._guest(into))
            case actions.SignedUp(guest) if guest in self._ids:
                return actions.SignedUp(self.new_id, "")
            case (
                actions.Removed(guest)
                | actions.Left(guest)
                | actions.Arrived(guest)
                | actions.MovedToHeat(guest)
            ):
                return replace(action, guest=self._id(guest))
            case actions.TurnedAway(guests) | actions.Awaited(guests):
                return replace(action, guests=tuple(map(self._id, guests)))
            case actions.Given(players=players):
                return replace(action, players=tuple(map(self._id, players)))
            case actions.Ended(champion):
                return actions.Ended(self._id(champion))
            case actions.Planned(heats=heats) if heats:
                return replace(action, heats=tuple(tuple(map(self._id, heat)) for heat in heats))
        return action

    def _player(self, player: Player, person: str) -> Player:
        if person in self._ids:
            return _numbered_player(player, self.new_id)
        if person not in self.teams:
            return player
        shown = {alias.shown for alias in self._aliases}
        members = tuple(member for member in player.members if member not in shown)
        return replace(player, name=self._team_name(person, player.name), members=members)

    def _seat(self, seat: Seat) -> Seat:
        if seat.person in self._ids:
            return _numbered_seat(seat, self.new_id)
        return replace(seat, name=self._team_name(seat.person, seat.name))
