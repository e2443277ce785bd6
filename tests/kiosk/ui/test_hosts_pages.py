"""The host's and the party's pages, with no window."""

from contextlib import closing

import pytest

from kiosk.language.catalogue import current_language
from kiosk.party.results import Standing
from kiosk.session.party_commands import AddGuests
from kiosk.ui.common.page import PageContext
from kiosk.ui.party.guests import NewGuestPage
from kiosk.ui.results.leaderboard import standing_rows
from tests.support.touch_kiosk import TouchKiosk, actions_in


@pytest.fixture
def kiosk(tmp_path, table):
    with closing(TouchKiosk(tmp_path)) as kiosk:
        yield kiosk


def names(kiosk):
    return [row.title for row in kiosk.view.rows if row.key.startswith("guest:")]


def test_lukasz_is_filed_under_l(kiosk):
    kiosk.do(AddGuests(("Zoë", "Łukasz", "Øyvind", "Mia", "Lena", *(f"Abe {n}" for n in range(14)))))
    kiosk.tap("host", "guests")
    assert names(kiosk)[-5:] == ["Lena", "Łukasz", "Mia", "Øyvind", "Zoë"]
    kiosk.tap("shelf:G")
    assert names(kiosk) == ["Lena", "Łukasz"]


def test_a_real_zero_is_shown_and_games_that_were_cut_short_give_no_place():
    zero, cut = Standing("Ana", 0, 0, 1, 0.0, 0, whole_games=1), Standing("Ben", 0, 1, 1, 0.0, 0)
    rows = standing_rows([cut, zero])
    assert [(row.lead, row.title, row.cells[0]) for row in rows] == [("1", "Ana", "0"), ("", "Ben", "\u2013")]


@pytest.mark.parametrize(
    ("answer", "event", "guests"),
    [("way:0", "Yardzee", 1), ("way:1", "Yardzee 2", 0), ("next-event-with-guests", "Yardzee 2", 1)],
)
def test_starting_the_next_event_asks_first(kiosk, answer, event, guests):
    kiosk.do(AddGuests(("Ana",)))
    kiosk.tap("host", "event", "next-event")
    assert kiosk.app.config.settings.event == "Yardzee"
    kiosk.tap(answer)
    assert (kiosk.view.title, len(kiosk.state.party.people)) == (event, guests)


def test_the_host_chooses_a_colour(kiosk):
    kiosk.tap("host", "event", "colours")
    kiosk.do(next(swatch.action for swatch in kiosk.view.swatches if swatch.label == "Pink"))
    assert kiosk.state.party.colour == "pink"
    assert [swatch.label for swatch in kiosk.view.swatches if swatch.is_chosen] == ["Pink"]


def test_a_switch_shows_its_state_and_the_language_has_a_page(kiosk):
    kiosk.tap("host", "settings", "setting:chances", "setting:language", "language:fr")
    states = {button.key: button.is_on for button in kiosk.view.buttons}
    assert (states["setting:chances"], states["setting:sound"], current_language()) == (True, False, "fr")


@pytest.mark.parametrize("is_wide", [True, False], ids=["wide", "tall"])
def test_the_keyboard_has_the_letters_of_german_spanish_and_french(kiosk, is_wide):
    context, offered = PageContext(kiosk.state, is_wide=is_wide), set()
    pages = [NewGuestPage(text=letter) for letter in "aceinosuyACEINOUY"]
    for page in (*pages, NewGuestPage(shows_others=True), NewGuestPage(text="a", shows_others=True)):
        view = page.view(context)
        offered |= {key.label for row in view.rows for key in row if key.key in actions_in(view)}
    letters = "äöüáéíóúñàâçèêëîïôùûÿæœ"
    assert set(letters + letters.upper() + "ß") <= offered
