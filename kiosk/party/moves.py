"""Turns what the host asks of the guest list into an action, or refuses with the reason."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from kiosk.game.actions import Stage
from kiosk.game.moves import MAX_NAME_LENGTH, clean_name
from kiosk.language.catalogue import _
from kiosk.party import actions
from kiosk.party.actions import Guest, Plan
from kiosk.party.heats import Heats
from kiosk.party.planning import MAX_TEAM_SIZE
from kiosk.party.state import Party, numbered
from kiosk.refusals import Refusal, RuleError

MAX_GUESTS = 200
MAX_WAITING = 50  # names from phones that nobody has yet looked at
MAX_SIGN_UPS = 1000  # at one event, those turned away included
_PHONES_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

NewId = Callable[[], str]


def guest_with(party: Party, guest: str) -> Guest:
    if (found := party.guests.get(party.id_of(guest))) is None:
        raise RuleError(Refusal.NO_SUCH_GUEST)
    return found


def told_apart(party: Party, guests: Sequence[Guest]) -> tuple[Guest, ...]:
    """Each with a number if their name is taken, on the list or among themselves."""
    own = {guest.id for guest in guests}
    taken = {guest.shown.casefold() for guest in party.guests.values() if guest.id not in own}
    apart = []
    for guest in guests:
        apart.append(numbered(guest, taken))
        taken.add(apart[-1].shown.casefold())
    return tuple(apart)


def check_room(party: Party, more: int) -> None:
    if more and len(party.people) + more > MAX_GUESTS:
        raise RuleError(Refusal.GUEST_LIST_FULL, limit=MAX_GUESTS, count=len(party.people))


def add(party: Party, names: Sequence[str], new_id: NewId) -> actions.Named:
    """Each name is a new person."""
    check_room(party, len(names))
    return actions.Named(told_apart(party, [Guest(new_id(), clean_name(name)) for name in names]))


def not_yet_listed(party: Party, names: Sequence[str]) -> list[str]:
    """So that a file may be read again. A name that has since been mended is not brought back."""
    named = (guest for step in party.steps if isinstance(step, actions.Named) for guest in step.guests)
    ever = {(guest.id, guest.name.casefold()) for guest in (*named, *party.people) if not guest.members}
    listed, new = Counter(name for _id, name in ever), []
    for name in names:
        listed[name.casefold()] -= 1
        if listed[name.casefold()] < 0:
            new.append(name)
    return new


def rename(party: Party, guest: str, name: str) -> actions.Named:
    return actions.Named(
        told_apart(party, [replace(guest_with(party, guest), name=clean_name(name), number=0)])
    )


def merge(party: Party, guest: str, into: str) -> actions.Merged:
    """`guest` may also be a name that waits."""
    kept = guest_with(party, into)
    if guest in party.waiting:
        return actions.Merged(guest, kept)
    gone = guest_with(party, guest)
    if gone.id == kept.id or gone.members or kept.members:
        raise RuleError(Refusal.MERGE_NEEDS_PEOPLE)
    if len({party.team_of[each.id].id for each in (gone, kept) if each.id in party.team_of}) > 1:
        raise RuleError(Refusal.MERGE_ACROSS_TEAMS)
    for game in party.games:
        if {gone.id, kept.id} <= {part.guest for part in game.parts}:
            raise RuleError(Refusal.MERGE_OF_OPPONENTS, game=game.number)
    return actions.Merged(gone.id, kept)


def remove(party: Party, guest: str) -> actions.Removed:
    found = guest_with(party, guest)
    if party.last_game_of(found.id):
        raise RuleError(Refusal.GUEST_HAS_PLAYED, name=found.shown)
    return actions.Removed(found.id)


def has_had_a_heat(party: Party, guest: str) -> bool:
    """In the tournament that is on."""
    now = party.tournament.id if party.tournament and party.is_in_a_tournament else None
    heats = (game for game in party.games if game.tournament == now and game.stage is Stage.HEAT)
    return any(part.guest == guest for game in heats for part in game.ranked)


def outsiders(party: Party) -> set[str]:
    """Those who have played a game since the heats were drawn, and whom the host has yet to enter."""
    tournament = party.tournament
    if tournament is None or not party.is_in_a_tournament or tournament.takes_anyone:
        return set()
    inside = {guest for members in tournament.heats.members.values() for guest in members}
    inside |= {part.guest for game in party.games if game.tournament == tournament.id for part in game.parts}
    return {guest.id for guest in party.entrants} - inside


def check_no_heat(party: Party, guest: Guest) -> None:
    if has_had_a_heat(party, guest.id):
        raise RuleError(Refusal.HAS_HAD_A_HEAT, name=guest.shown)


def team_name(members: Sequence[Guest]) -> str:
    """After all their first names, or else after one of them. No name is ever cut to fit."""
    firsts = [member.name.split()[0] for member in members]
    names = (" & ".join(firsts), *(_("Team {name}", name=first) for first in firsts))
    return next((name for name in names if len(name) <= MAX_NAME_LENGTH), _("Team"))


def form_team(party: Party, members: Sequence[str], name: str, new_id: NewId) -> actions.Named:
    """With no name, the team is called after its members."""
    people = [guest_with(party, member) for member in dict.fromkeys(members)]
    if not 2 <= len(people) <= MAX_TEAM_SIZE:
        raise RuleError(Refusal.BAD_TEAM_SIZE, limit=MAX_TEAM_SIZE)
    for person in people:
        if person.members or person.id in party.team_of:
            raise RuleError(Refusal.ALREADY_IN_TEAM, name=person.shown)
        check_no_heat(party, person)
    team = Guest(new_id(), clean_name(name or team_name(people)), members=tuple(p.id for p in people))
    return actions.Named((*people, *told_apart(party, [team])))


def draw_heats(party: Party, plan: Plan, new_id: NewId, lot: Random) -> actions.Planned:
    entrants = [guest.id for guest in party.entrants]
    lot.shuffle(entrants)
    return actions.Planned(new_id(), plan, tuple(Heats.shared_out(entrants, plan.heats).members.values()))


def start_check_in(party: Party) -> actions.Awaited:
    """Whoever has played is plainly here."""
    awaited = [p.id for p in party.people if p.id not in party.away and not party.last_game_of(p.id)]
    if party.is_in_a_tournament or not awaited:
        raise RuleError(Refusal.NO_CHECK_IN_NOW)
    return actions.Awaited(tuple(awaited))


def team_up(party: Party, size: int, new_id: NewId, lot: Random) -> actions.Named:
    """Everyone who is here and in no team, drawn by lot. One may be left over."""
    listed = [guest for guest in party.entrants if not guest.members]
    free = lot.sample(listed, len(listed))
    if party.is_in_a_tournament or not 2 <= size <= MAX_TEAM_SIZE or len(free) < 2:
        raise RuleError(Refusal.NO_TEAMS_NOW)
    count = math.ceil(len(free) / size)
    groups = [free[n * len(free) // count : (n + 1) * len(free) // count] for n in range(count)]
    teams = [Guest(new_id(), team_name(g), members=tuple(p.id for p in g)) for g in groups if len(g) > 1]
    return actions.Named((*listed, *told_apart(party, teams)))


def split(party: Party, team: str) -> actions.Split:
    found = guest_with(party, team)
    if not found.members:
        raise RuleError(Refusal.NOT_A_TEAM, name=found.shown)
    check_no_heat(party, found)
    return actions.Split(found.id)


def sign_up(party: Party, phone: str, name: str) -> actions.SignedUp:
    """`phone` is a random id, which becomes the guest's."""
    is_known = party.id_of(phone) in party.guests or phone in party.waiting or phone in party.turned_away
    if is_known or not _PHONES_ID.fullmatch(phone):
        raise RuleError(Refusal.ALREADY_SIGNED_UP)
    if len(party.waiting) >= MAX_WAITING or party.sign_ups >= MAX_SIGN_UPS:
        raise RuleError(Refusal.TOO_MANY_WAITING)
    return actions.SignedUp(phone, clean_name(name))


def admit(party: Party, phones: Sequence[str]) -> actions.Named:
    """Of several with one name only the first is let in. The others wait, as they may be the same person."""
    if not phones or not party.waiting.keys() >= set(phones):
        raise RuleError(Refusal.NOT_WAITING)
    phones = list({party.waiting[phone].casefold(): phone for phone in reversed(phones)}.values())[::-1]
    check_room(party, len(phones))
    return actions.Named(told_apart(party, [Guest(phone, party.waiting[phone]) for phone in phones]))


def turn_away(party: Party, phones: Sequence[str]) -> actions.TurnedAway:
    if not phones or not party.waiting.keys() >= set(phones):
        raise RuleError(Refusal.NOT_WAITING)
    return actions.TurnedAway(tuple(phones))
