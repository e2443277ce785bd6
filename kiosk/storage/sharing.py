"""How one kiosk's records become another's. Each function that saves is one transaction.

Every record has one writer, so nothing is merged: a basket writes its own games, and the lead writes the
event. The lead also gives each game its place in the order. Numbers, notes and revisions stay at home.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from kiosk.game.actions import Stage
from kiosk.party.actions import PartyBasket, TakenBack
from kiosk.party.state import Party
from kiosk.storage.archive import Archive
from kiosk.storage.codec import unpack
from kiosk.storage.errors import NoticeCode, StoreNotice
from kiosk.storage.name_removal import without_removed_names
from kiosk.storage.records import KioskState, Record, StoredEvent, StoredGame, Tombstone
from kiosk.storage.store import Store

NEVER_GIVEN = "never-given"  # a token that is always void
_MAX_NAME_STEM = 34  # leaves room for a number in an event's name


def game_to_send(game: StoredGame) -> StoredGame:
    return replace(game, order=game.position, number=0, revision=0, notes="")


def event_to_send(event: StoredEvent) -> StoredEvent:
    return replace(event, revision=0, host_phones=())


def shows_differently(before: StoredGame | None, after: StoredGame | None) -> bool:
    """Whether a copy's change is one for the results, and not just a further roll of a game in play."""
    if before is None or after is None:
        return before is not after
    return (before.outcome, before.is_removed, before.is_copy) != (
        after.outcome,
        after.is_removed,
        after.is_copy,
    ) or (not after.is_in_play and before.stream != after.stream)


def _as_held(game: StoredGame, held: StoredGame | None, numbers: Iterator[int]) -> StoredGame:
    """As a copy, under this kiosk's own number."""
    number, revision = (held.number, held.revision) if held else (next(numbers), 0)
    return replace(game, number=number, revision=revision, notes="", is_copy=True, is_confirmed=True)


# At the lead


def event_led_for(store: Store, basket: str, event_id: str) -> StoredEvent | None:
    """The event, if this kiosk writes it and has shared it with that basket. A mere copy may be stale."""
    event = store.archive.event_by_id(event_id)
    return event if event and event.writer == store.kiosk.basket and event.is_shared_with(basket) else None


def may_reopen(store: Store, name: str) -> bool:
    """A lead's baskets are sent whichever event it opens, so that must be one which they had from it."""
    kiosk, event = store.kiosk, store.archive.event(name)
    if not (kiosk.is_lead and event):
        return True
    return all(event_led_for(store, account.basket.id, event.id) for account in kiosk.accounts)


def take_removals(store: Store, event: StoredEvent, stand_ins: Sequence[tuple[str, str]]) -> bool:
    """Those that a basket had from an earlier lead, each in a transaction. True if any was new."""
    known = {stand_in for _mark, stand_in in event.stand_ins}
    new = dict.fromkeys(stand_in for _mark, stand_in in stand_ins if stand_in not in known)
    for stand_in in new:
        store.repeat_removal(event.name, stand_in, [mark for mark, own in stand_ins if own == stand_in])
    return bool(new)


def may_write(sender: str, game: StoredGame, store: Store) -> bool:
    """A basket sends only its own games, and those that a lost lead can no longer send."""
    archive, event = store.archive, event_led_for(store, sender, game.event)
    held = archive.game_by_id(game.id)
    if event is None:
        return False
    is_itself = (held.basket, held.event) == (game.basket, game.event) if held else not archive.has(game.id)
    return is_itself and game.basket in (sender, *event.lost_leads)


def _token_of_new(game: StoredGame, party: Party) -> str:
    """A drop-in's goes need none. Any other game of the tournament counts only where it was given."""
    tournament = party.tournament
    if tournament is None or game.tournament != tournament.id:
        return game.token
    if game.stage is Stage.HEAT and tournament.plan.is_drop_in:
        return ""
    given = party.given.get(game.token)
    is_as_given = given and given.basket == game.basket and given.stage in (None, game.stage)
    return game.token if is_as_given else NEVER_GIVEN


def take_offered(store: Store, games: Sequence[StoredGame]) -> None:
    """Save those that are newer than the lead's own copies, so that sending one twice does no harm."""
    archive, taken = store.archive, dict[str, StoredGame]()
    numbers = count(archive.last_number + 1)
    orders = {event: count(archive.last_position(event) + 1) for event in {game.event for game in games}}
    for game in games:
        event, held = archive.event_of(game), taken.get(game.id) or archive.game_by_id(game.id)
        if held is None:
            game = replace(game, order=next(orders[event.id]), token=_token_of_new(game, event.party))
        elif held.is_copy and not held.is_sealed and game.version > held.version:
            game = replace(game, order=held.order, token=held.token)
        else:
            continue
        taken[game.id] = without_removed_names(_as_held(game, held, numbers), event)
    store.put(*taken.values(), is_milestone=any(not game.is_in_play for game in taken.values()))


def share_with(
    store: Store, baskets: Sequence[PartyBasket], kiosk: KioskState | None = None, lost_lead: str = ""
) -> None:
    """Make this kiosk the open event's writer, with these baskets. Any other's unfinished games are void."""
    event = store.open_event
    assert event
    here, games = {basket.id for basket in baskets}, store.archive.games_in_order(event.id)
    gone = [replace(basket, is_gone=True) for basket in event.baskets if basket.id not in here]
    settled = {game.token for game in games if game.is_over or game.is_removed}
    void = [
        each for each in event.party.given.values() if each.basket not in here and each.token not in settled
    ]
    lost_leads = tuple(lead for lead in (*event.lost_leads, lost_lead) if lead)
    event = replace(event, baskets=(*baskets, *gone), lost_leads=lost_leads)
    # The games that the last lead had not confirmed may have no place of their own in the order.
    orders = count(store.archive.last_position(event.id) + 1)
    own = [replace(game, order=next(orders), is_confirmed=True) for game in games if not game.is_confirmed]
    store.put(event.plus(TakenBack(each.token) for each in void), *own, kiosk or store.kiosk)


# At another basket


def supersedes(sent: StoredEvent, held: StoredEvent | None) -> bool:
    """Whether an earlier event comes from the writer of this kiosk's copy, or one who carried on from it."""
    return held is not None and held.writer in (sent.writer, *sent.lost_leads[len(held.lost_leads) :])


def _loses_changes(held: StoredGame | None, game: StoredGame) -> bool:
    """Whether the lead has sealed a game without the last of what was done in it here."""
    if held is None or held.is_copy or held.is_confirmed or not game.is_sealed:
        return False
    own = unpack(held.stream)
    return unpack(game.stream)[: len(own)] != own


def _with_a_name(event: StoredEvent, archive: Archive) -> tuple[StoredEvent, list[Record]]:
    """The kiosk's own events keep their names. One that was never used gives way."""
    names = (event.name if n == 1 else f"{event.name[:_MAX_NAME_STEM]} ({n})" for n in count(1))
    while True:
        namesake = archive.event(name := next(names))
        if namesake is None or namesake.id == event.id:
            return replace(event, name=name), []
        if not (namesake.stream or namesake.baskets or archive.games(name, with_removed=True)):
            return replace(event, name=name), [Tombstone(id=namesake.id)]


def _merged(game: StoredGame, held: StoredGame | None, numbers: Iterator[int]) -> StoredGame:
    """Of a game that this kiosk has as new or newer, only what the lead decides is taken."""
    if held and held.version >= game.version and not game.is_sealed:
        is_confirmed = held.is_copy or held.version == game.version
        return replace(held, order=game.order, token=game.token, is_confirmed=is_confirmed)
    return _as_held(game, held, numbers)


def take_from_lead(store: Store, events: Sequence[StoredEvent], games: Sequence[StoredGame]) -> None:
    """Save what the lead has sent. A game of this kiosk's own is set back only by a seal, with a notice."""
    archive, kiosk = store.archive, store.kiosk
    numbers, records = count(archive.last_number + 1), list[Record]()
    in_order = sorted(games, key=lambda game: game.order)
    taken = {game.id: _merged(game, archive.game_by_id(game.id), numbers) for game in in_order}
    lost = tuple(taken[game.id].number for game in games if _loses_changes(archive.game_by_id(game.id), game))
    for event in events:
        held = archive.event_by_id(event.id)
        event, unused = _with_a_name(event, archive)
        if held:
            event = replace(event, revision=held.revision, host_phones=held.host_phones)
        records += [*unused, event]
        if held and not set(held.stand_ins).issuperset(event.stand_ins):
            kiosk = replace(kiosk, is_purge_due=True)
            for game in archive.games_in_order(event.id):
                taken[game.id] = without_removed_names(taken.get(game.id, game), event)
    store.put(*records, *taken.values(), kiosk, is_milestone=bool(events))
    if lost:
        store.add_notice(StoreNotice(NoticeCode.CHANGES_REPLACED, games=lost))
