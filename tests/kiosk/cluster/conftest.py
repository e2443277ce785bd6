import pytest

from kiosk.party.actions import Plan
from kiosk.session.party_commands import AddGuests, BeginTournament
from tests.support.baskets.kiosks import Lawn
from tests.support.scripted_party import InOrder


@pytest.fixture
def lawn():
    """A lead and two other baskets, with six guests."""
    lawn = Lawn(lot=InOrder())
    lawn.lead.tap(AddGuests(("Ana", "Ben", "Cy", "Di", "Ed", "Flo")))
    lawn.join(), lawn.join()
    return lawn


@pytest.fixture
def heats(lawn):
    """The same, with a heat of two given to each basket."""
    lawn.lead.tap(BeginTournament(Plan(60, 3, 1, 2, 1)))
    lawn.run(3)
    return lawn
