"""Messages as bytes, the topics that carry them, and the checks that each must pass as it arrives."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, get_args

from pydantic import ConfigDict, TypeAdapter

from kiosk.cluster import messages
from kiosk.cluster.joining import TOKEN
from kiosk.game.actions import REMOVED
from kiosk.game.kinds import GUIDES
from kiosk.game.moves import MAX_PLAYERS
from kiosk.party.state import Party
from kiosk.session.baskets import LiveGame
from kiosk.storage.records import StoredEvent, StoredGame
from vision.kit import KIT_SIZES

MAX_TO_LEAD_BYTES = 256_000  # many times the longest game
MAX_FROM_LEAD_BYTES = 4_000_000  # a hundred long games, or the index of 50,000
MAX_STREAM_BYTES = 2_000_000  # inflated; a full game of twelve has about a tenth of that
_MAX_NAME = 200  # code points
_RATE, _BURST = 50, 200  # messages a second from one basket, and at once
_BYTES_A_MESSAGE = 20_000  # a longer one counts as several
_COSTLY = {
    messages.IndexWanted: 25,
    messages.LogoWanted: 100,
    messages.GamesWanted: 4,
    messages.LeadRequest: 5,
}


class BadMessageError(ValueError):
    """Its reason has nothing from the message in it, as the log holds no names."""


def topic_from(basket: str) -> str:
    return f"yardzee/from/{basket}"


def topic_to(basket: str) -> str:
    return f"yardzee/to/{basket}"


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    # A dataclass takes its configuration only from a type round it.
    config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64", allow_inf_nan=False)
    return TypeAdapter(tuple[kind], config=config)  # type: ignore[valid-type]


def encode_message(message: messages.Message) -> bytes:
    """Its name, a space, and its fields as JSON."""
    kind: type = type(message)
    return kind.__name__.encode() + b" " + _adapter(kind).dump_json((message,))[1:-1]


def decode_message(payload: bytes, *, is_for_the_lead: bool) -> messages.Message:
    """Raises BadMessageError unless it is safe to save and to show."""
    if len(payload) > (MAX_TO_LEAD_BYTES if is_for_the_lead else MAX_FROM_LEAD_BYTES):
        raise BadMessageError("too large")
    name, _, body = payload.partition(b" ")
    kinds = get_args(messages.ToLead if is_for_the_lead else messages.FromLead)
    if (kind := next((kind for kind in kinds if kind.__name__.encode() == name), None)) is None:
        raise BadMessageError("of no known kind")
    try:
        message: messages.Message = _adapter(kind).validate_json(b"[%s]" % body)[0]
        is_sound = all(_checks(message))
    except (ValueError, LookupError, TypeError, ArithmeticError, zlib.error) as error:
        raise BadMessageError(f"an unreadable {kind.__name__}") from error
    if not is_sound:
        raise BadMessageError(f"an unsound {kind.__name__}")
    return message


def _checks(message: messages.Message) -> Iterator[bool]:
    match message:
        case messages.Presence(game):
            yield _is_showable(game)
        case messages.IndexWanted(_, stand_ins):
            yield from (_is_a_removal(*pair) for pairs in stand_ins.values() for pair in pairs)
        case messages.RollCall(games=games):
            yield from map(_is_showable, games.values())
        case messages.GameOffered(offered):
            yield _is_storable(offered) and _adds_up(offered)
        case messages.Changes(_, event, games):
            yield event is None or _folds(event)
            yield from map(_is_storable, games)
        case messages.GamesSent(_, games):
            yield from map(_is_storable, games)
        case messages.Index(_, event, _, earlier):
            yield from map(_folds, (event, *earlier))


def _is_a_removal(mark: str, stand_in: str) -> bool:
    is_stand_in = stand_in.startswith(REMOVED) and TOKEN.fullmatch(stand_in.removeprefix(REMOVED))
    return bool(is_stand_in and TOKEN.fullmatch(mark))


def _inflates(stream: bytes) -> bool:
    inflater = zlib.decompressobj()
    inflater.decompress(stream, MAX_STREAM_BYTES)
    return inflater.eof or not stream


def _is_storable(game: StoredGame) -> bool:
    is_named = TOKEN.fullmatch(game.id) and all(len(seat.name) <= _MAX_NAME for seat in game.seats)
    return bool(is_named) and game.kind in GUIDES and 0 <= game.version < 1 << 32 and _inflates(game.stream)


def _adds_up(game: StoredGame) -> bool:
    """Leaderboards trust a game's summary, so the lead plays the game through to check it."""
    again = game.summarising(replace(game, token="").history(Party()).game, lambda person: None)
    if game.token and game.stage is None:  # its basket has heard that it was taken back
        again = replace(again, stage=None, tournament="", heat=0)
    return again == game


def _folds(event: StoredEvent) -> bool:
    return bool(TOKEN.fullmatch(event.id) and event.name) and _inflates(event.stream) and bool(event.party)


def _is_showable(game: LiveGame | None) -> bool:
    if game is None:
        return True
    ids, hands = {player.id for player in game.players}, (game.dice, *(each.dice for each in game.highlights))
    return (
        game.kind in GUIDES
        and 0 < len(ids) == len(game.players) == len(game.totals) <= MAX_PLAYERS
        and all(len(player.name) <= _MAX_NAME for player in game.players)
        and all(player.name.strip() or player.is_passer_by for player in game.players)
        and 0 <= game.turns_left < 10_000
        and game.up in (*ids, None)
        and all(each.player in ids for each in game.highlights)
        and all(len(dice) <= max(KIT_SIZES) and set(dice) <= set(range(1, 7)) for dice in hands)
    )


class Allowance:
    """A token bucket for one basket. What costs the lead more to answer takes more from it."""

    def __init__(self) -> None:
        self._left, self._at_s = float(_BURST), 0.0

    def allows(self, payload: bytes, now_s: float) -> bool:
        self._left, self._at_s = min(_BURST, self._left + (now_s - self._at_s) * _RATE), now_s
        costs = (cost for kind, cost in _COSTLY.items() if payload.startswith(kind.__name__.encode()))
        cost = next(costs, 1) + min(len(payload), MAX_TO_LEAD_BYTES) // _BYTES_A_MESSAGE
        if cost > self._left:
            return False
        self._left -= cost
        return True
