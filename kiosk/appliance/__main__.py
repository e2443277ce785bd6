"""What the units, the package and the installer run. It is not for people, and may change."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from kiosk.appliance import apply_settings, boot_file, stick_package, wifi_request
from kiosk.appliance.places import Places
from kiosk.refusals import RuleError
from kiosk.system.errors import KioskError
from kiosk.system.privileged.hotspot import country_code


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m kiosk.appliance")
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("card", help="act on the file on the card, but start no hotspot")
    jobs.add_parser("request", help="do what the host's menu asks, and start a hotspot that is wanted")
    jobs.add_parser("no-hotspot", help="switch the hotspot off")
    jobs.add_parser("wifi", help="find, join or forget a network, as the host's menu asks")
    jobs.add_parser("stick", help="fetch the package that the host chose on a USB stick")
    wanted = jobs.add_parser("hotspot", help="have a hotspot from the next boot")
    for name in ("name", "password", "country"):
        wanted.add_argument(name)
    return parser


def _asked(arguments: Namespace, places: Places) -> dict[str, Any]:
    match arguments.job:
        case "request":
            return apply_settings.requested(places.request)
        case "no-hotspot":
            return {"hotspot": False}
        case "hotspot":
            return {
                "hotspot": True,
                "hotspot_name": boot_file.wifi_name(arguments.name),
                "hotspot_password": boot_file.wifi_password(arguments.password),
                "country": country_code(arguments.country),
            }
    return {}


def _do(arguments: Namespace, places: Places) -> None:
    match arguments.job:
        case "wifi":
            wifi_request.answer(places)
        case "stick":
            stick_package.fetch(places)
        case job:
            state = apply_settings.bring_into_step(
                places, _asked(arguments, places), may_start=job == "request"
            )
            for sentence in state.complaints:
                print(sentence)


def main(words: list[str], places: Places) -> int:
    try:
        _do(_parser().parse_args(words), places)
    except (KioskError, RuleError) as error:
        print(f"yardzee: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    logging.basicConfig(format="yardzee: %(message)s")
    sys.exit(main(sys.argv[1:], Places()))
