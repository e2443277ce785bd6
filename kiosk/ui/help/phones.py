"""The codes that bring a phone to the scoreboard."""

from dataclasses import dataclass

from segno.helpers import make_wifi_data

from kiosk.admin.status import KioskStatus


@dataclass(frozen=True)
class Code:
    """A QR code, with what it holds in words for those who would rather type."""

    heading: str
    content: str
    words: str


@dataclass(frozen=True)
class PhonesView:
    codes: tuple[Code, ...]
    words: str
    title: str = "Phones and TV"


def codes(house: KioskStatus) -> tuple[Code, ...]:
    if house.address is None:
        return ()
    if house.wifi is None:
        heading = "Sign up on a phone" if house.settings.sign_up else "Follow on a phone"
        return (Code(heading, house.address, house.address),)
    name, password = house.wifi
    return (
        Code("1. Join the Wi-Fi", make_wifi_data(name, password, "WPA"), f"{name} / {password}"),
        Code("2. Sign up" if house.settings.sign_up else "2. Follow the game", house.address, house.address),
    )


def phones_view(house: KioskStatus) -> PhonesView:
    if house.address is None:
        return PhonesView(
            (), house.address_fault or "The scoreboard for phones is switched off in the host's menu."
        )
    # On Wi-Fi with no internet, Android goes on using mobile data, and so never reaches the page.
    stay = 'If a phone finds no internet, choose "Stay connected".'
    first = stay if house.wifi else "Use the same Wi-Fi as the kiosk."
    return PhonesView(codes(house), f"{first} On a TV, add tv to the address.")
