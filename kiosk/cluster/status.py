"""How the baskets stand, as one frozen value for the host's pages."""

from dataclasses import dataclass

from kiosk.cluster.joining import Admission
from kiosk.cluster.transport import FoundLead
from kiosk.party.actions import PartyBasket

MAX_BASKETS = 8
COLOURS = ("green", "blue", "red", "orange", "purple", "pink", "teal", "black")  # in the order of handing out


@dataclass(frozen=True)
class Applicant:
    """A kiosk that is asking to join."""

    basket: str
    code: str
    fits: bool  # its version does
    name: str = ""  # if it has been in this party before


@dataclass(frozen=True)
class LeadStatus:
    baskets: tuple[PartyBasket, ...]  # its own first
    applicants: tuple[Applicant, ...] = ()
    yet_to_join: frozenset[str] = frozenset()  # since this kiosk took the lead
    behind: frozenset[str] = frozenset()  # those that are not known to have all that the lead has
    without_pin: frozenset[str] = frozenset()  # these three are set otherwise than the lead
    with_other_rules: frozenset[str] = frozenset()
    with_full_names: frozenset[str] = frozenset()


@dataclass(frozen=True)
class MemberStatus:
    address: str
    code: str
    admission: Admission | None  # the lead's last answer
    has_the_party: bool = False
    unsent: int = 0  # games that the lead does not have as they are now


@dataclass(frozen=True)
class ClusterStatus:
    """A lone kiosk has the default."""

    lead: LeadStatus | None = None
    member: MemberStatus | None = None
    found: tuple[FoundLead, ...] = ()
    has_led: bool = False  # so its events may be at other baskets
    not_erased_at: tuple[PartyBasket, ...] = ()
