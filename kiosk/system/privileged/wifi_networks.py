"""What the kiosk and the privileged helper tell each other about joining a Wi-Fi network.

The kiosk leaves a request in its runtime folder. The helper, in kiosk/appliance, leaves a reply beside it,
and then the request goes. Both are only ever in memory.
"""

import re
from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, model_validator

REQUEST, REPLY = "wifi-request", "wifi-reply"
MAX_NAME_BYTES, MAX_PASSWORD_LETTERS = 32, 64


class Security(StrEnum):
    OPEN = "open"
    WPA2 = "wpa2"  # also WPA, and a network that takes either WPA2 or WPA3
    WPA3 = "wpa3"
    ENTERPRISE = "enterprise"
    OTHER = "other"  # WEP, or Enhanced Open


class WifiOutcome(StrEnum):
    LOOKED = "looked"
    JOINED = "joined"
    FORGOTTEN = "forgotten"
    WRONG_PASSWORD = "wrong_password"
    NOT_FOUND = "not_found"
    NO_ADDRESS = "no_address"
    NO_COUNTRY = "no_country"
    NO_RADIO = "no_radio"
    NO_MANAGER = "no_manager"
    REFUSED = "refused"
    UNANSWERED = "unanswered"


_PASSWORDS = {
    Security.OPEN: "",
    Security.WPA2: "[ -~]{8,63}|[0-9A-Fa-f]{64}",
    Security.WPA3: "[ -~]{1,64}",
}


def can_join(security: Security) -> bool:
    return security in _PASSWORDS


def is_password_for(security: Security, text: str) -> bool:
    return can_join(security) and re.fullmatch(_PASSWORDS[security], text) is not None


def printable(name: str) -> str:
    """Anybody in reach can choose a network's name, with line ends or marks that turn the text round."""
    return "".join(letter if letter.isprintable() else "\ufffd" for letter in name)


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)


class Network(_Message):
    ssid_hex: str = Field(pattern=f"^([0-9a-f]{{2}}){{1,{MAX_NAME_BYTES}}}$")  # a name is bytes, not text
    security: Security
    signal_percent: int = 0
    is_hidden: bool = False

    @property
    def name(self) -> str:
        return printable(bytes.fromhex(self.ssid_hex).decode(errors="replace"))


class SavedNetwork(_Message):
    """One that the machine joins whenever it is in reach."""

    uuid: str
    name: str
    is_joined: bool


class LookForNetworks(_Message):
    job: Literal["look"] = "look"
    country: str = Field(default="", pattern="^([A-Z]{2})?$")  # to be set first


class JoinNetwork(_Message):
    job: Literal["join"] = "join"
    network: Network
    password: str = Field(repr=False)

    @model_validator(mode="after")
    def _check_password(self) -> Self:
        if not is_password_for(self.network.security, self.password):
            raise ValueError("no such network has such a password")
        return self


class ForgetNetwork(_Message):
    job: Literal["forget"] = "forget"
    uuid: str


Request = LookForNetworks | JoinNetwork | ForgetNetwork
REQUESTS: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="job")])


class WifiReply(_Message):
    outcome: WifiOutcome
    saved: tuple[SavedNetwork, ...] = ()
    in_reach: tuple[Network, ...] | None = None  # the strongest first; None if it did not look
