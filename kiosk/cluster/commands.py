"""What the host can ask about the baskets. Each is named by its id."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SwitchMoreBaskets:
    """While it is on, this kiosk leads, and others can ask to join."""

    is_on: bool


@dataclass(frozen=True)
class AdmitBasket:
    basket: str


@dataclass(frozen=True)
class RemoveBasket:
    """Turns away one that is asking, or revokes one that was let in."""

    basket: str


@dataclass(frozen=True)
class RenameBasket:
    basket: str
    name: str


@dataclass(frozen=True)
class ColourBasket:
    basket: str
    colour: str


@dataclass(frozen=True)
class ForgetErasures:
    """The host has read which baskets that have gone still have an erased event."""


@dataclass(frozen=True)
class LookForLeads:
    is_on: bool


@dataclass(frozen=True)
class JoinParty:
    address: str  # of the lead's scoreboard, as it was typed


@dataclass(frozen=True)
class LeaveParty:
    pass


@dataclass(frozen=True)
class TakeTheLead:
    """The lead is lost, and the party carries on from this kiosk's copy."""


LeadCommand = AdmitBasket | RemoveBasket | RenameBasket | ColourBasket | ForgetErasures
ClusterCommand = LeadCommand | SwitchMoreBaskets | LookForLeads | JoinParty | LeaveParty | TakeTheLead
