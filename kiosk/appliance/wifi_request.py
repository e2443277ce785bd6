"""Answers what the host's menu asks about Wi-Fi networks. It runs as root."""

import logging

from pydantic import ValidationError

from kiosk.appliance import networks, radio
from kiosk.appliance.apply_settings import bring_into_step
from kiosk.appliance.places import Places
from kiosk.appliance.privilege import alone, as_owner_of, read_request
from kiosk.system.atomic_write import write_safely
from kiosk.system.privileged import hotspot
from kiosk.system.privileged.wifi_networks import (
    REPLY,
    REQUEST,
    REQUESTS,
    ForgetNetwork,
    JoinNetwork,
    LookForNetworks,
    Request,
    WifiOutcome,
    WifiReply,
)

_REQUEST_BYTES = 1000
_log = logging.getLogger(__name__)


def _radio_fault(places: Places) -> WifiOutcome | None:
    if radio.needs_country() and not hotspot.read_state(places.state).country:
        return WifiOutcome.NO_COUNTRY
    return WifiOutcome(fault.value) if (fault := radio.switch_on()) else None


def _carry_out(request: Request, places: Places) -> WifiReply:
    in_reach = None
    match request:
        case ForgetNetwork():
            outcome = networks.forget(request.uuid)
        case _ if fault := _radio_fault(places):
            outcome = fault
        case LookForNetworks():
            outcome, in_reach = WifiOutcome.LOOKED, networks.in_reach()
        case JoinNetwork():
            outcome = networks.join(request, places.trial_profiles)
    return WifiReply(outcome=outcome, saved=networks.saved(), in_reach=in_reach)


def answer(places: Places) -> None:
    """The kiosk's user owns the request, so one that is not wholly right is not acted on."""
    try:
        request = REQUESTS.validate_json(read_request(places.run / REQUEST, _REQUEST_BYTES), strict=True)
    except ValidationError:
        _log.warning("The request about Wi-Fi cannot be understood")  # the error might quote a password
        return
    if isinstance(request, LookForNetworks) and request.country:
        bring_into_step(places, {"country": hotspot.country_code(request.country)}, may_start=True)
    with alone(places.etc):
        reply = _carry_out(request, places)
    if reply.outcome is WifiOutcome.JOINED:
        bring_into_step(places, {"hotspot": False}, may_start=False)
    elif hotspot.read_state(places.state).is_up:
        bring_into_step(places, {}, may_start=True)  # which tells the host if it has not come back
    if places.run.is_dir():  # it goes when the kiosk stops
        with as_owner_of(places.run):
            write_safely(places.run / REPLY, reply.model_dump_json().encode())
