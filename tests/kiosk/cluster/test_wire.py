"""A bad message is refused, whatever is wrong with it."""

import zlib
from dataclasses import replace

import pytest

from kiosk.cluster.messages import GameOffered, IndexWanted, LeadRequest, LogoSent, Presence
from kiosk.cluster.network.wire import Allowance, BadMessageError, decode_message, encode_message
from kiosk.session.baskets import LiveGame
from kiosk.storage.sharing import game_to_send
from tests.support.baskets.kiosks import Lawn


@pytest.fixture(scope="module")
def kiosk():
    kiosk = Lawn().lead
    kiosk.play(Ana=20)
    return kiosk


def offered(kiosk, **changes):
    return encode_message(GameOffered(replace(game_to_send(kiosk.store.game), **changes)))


def live(kiosk, **changes):
    return encode_message(
        Presence(replace(LiveGame.of(kiosk.state.game, "", (), is_asking=False), **changes), True, None)
    )


BAD = {
    "empty": lambda kiosk: b"",
    "no text": lambda kiosk: b"Presence \xff\xfe",
    "cut short": lambda kiosk: offered(kiosk)[:-20],
    "deeply nested": lambda kiosk: b"Presence " + b"[" * 100_000,
    "too large": lambda kiosk: encode_message(IndexWanted(("a" * 600_000,))),
    "only the lead says that": lambda kiosk: encode_message(LogoSent("a.png", b"")),
    "a total that the dice do not make": lambda kiosk: offered(
        kiosk, seats=(replace(kiosk.store.game.seats[0], total=50),)
    ),
    "a casual game as a final": lambda kiosk: offered(kiosk).replace(b'"stage":null', b'"stage":"final"'),
    "a stream that is none": lambda kiosk: offered(kiosk, stream=b"nonsense"),
    "a stream with no start": lambda kiosk: offered(kiosk, stream=zlib.compress(b"Undo {}\n")),
    "a stream that inflates for ever": lambda kiosk: offered(kiosk, stream=zlib.compress(b"\n" * 3_000_000)),
    "the id of the kiosk's own record": lambda kiosk: offered(kiosk, id="kiosk"),
    "a die of seven": lambda kiosk: live(kiosk, dice=(7,)),
    "a turn of nobody's": lambda kiosk: live(kiosk, up=5),
    "an unknown game": lambda kiosk: live(kiosk, kind="chess"),
}


def test_what_a_basket_sends_arrives_as_it_was(kiosk):
    assert decode_message(offered(kiosk), is_for_the_lead=True).game == game_to_send(kiosk.store.game)
    assert decode_message(live(kiosk), is_for_the_lead=True).game.totals == (20,)


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_message_is_refused_in_words_that_hold_no_name(fault, kiosk):
    with pytest.raises(BadMessageError) as raised:
        decode_message(BAD[fault](kiosk), is_for_the_lead=True)
    assert "Ana" not in str(raised.value)


def test_a_flood_is_cut_down_and_the_basket_is_heard_again_afterwards(kiosk):
    allowance, message = Allowance(), live(kiosk)
    assert sum(allowance.allows(message, 100.0) for _ in range(1000)) == 200
    assert allowance.allows(message, 101.0)


def test_a_request_for_what_only_the_leads_own_screen_may_do_is_refused_and_logged(lawn):
    lead, second, _ = lawn.kiosks
    second.transport.send(LeadRequest("1", lead.store.kiosk.event, "OpenEvent", '{"event": "Other"}'))
    second.transport.send(LeadRequest("2", lead.store.kiosk.event, "AddGuests", '{"names": 5}'))
    lead.play(Ana=20)
    nobodys = (
        '{"game": 1, "change": {"player": 9, "box": "chance", "new_box": "ones", "dice": [1, 1, 1, 1, 9]}}'
    )
    second.transport.send(LeadRequest("3", lead.store.kiosk.event, "AmendOld", nobodys, lead.store.game.id))
    lawn.run(1)
    assert lead.state.event == "Fair" and lead.state.game.total(0) == 20 and len(lead.bad_messages) >= 2
