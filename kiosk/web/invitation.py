"""How a guest joins from the TV: the QR code, its six digits, and the Wi-Fi."""

from functools import lru_cache
from typing import Any

from kiosk.admin.access_codes import short_code
from kiosk.web.messages import Access


@lru_cache(maxsize=4)
def qr_code(link: str) -> str:
    import segno  # it is loaded only if a TV wants it

    return segno.make_qr(link, error="l").svg_data_uri(border=2, light="#fff", omitsize=True)


def invitation(access: Access, *, has_the_key: bool) -> dict[str, Any]:
    """Whoever sees the board only because it is open gets no secret, which would outlast its closing."""
    link = f"{access.address}?key={access.key}" if has_the_key else access.address
    return {
        "address": access.address,
        "qr_code": qr_code(link) if access.address else None,
        "code": short_code(access.key) if has_the_key and not access.is_open else None,
        "wifi": access.wifi if has_the_key else None,
    }
