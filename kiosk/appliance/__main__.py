"""What the units, the package and the installer run. It is not for people, and may change."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from kiosk.appliance import apply_settings, boot_file
from kiosk.refusals import RuleError
from kiosk.system.errors import KioskError
from kiosk.system.hotspot import country_code


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="python -m kiosk.appliance")
    jobs = parser.add_subparsers(dest="job", required=True)
    jobs.add_parser("card", help="act on the file on the card, but start no hotspot")
    jobs.add_parser("request", help="do what the host's menu asks, and start a hotspot that is wanted")
    jobs.add_parser("no-hotspot", help="switch the hotspot off")
    wanted = jobs.add_parser("hotspot", help="have a hotspot from the next boot")
    for name in ("name", "password", "country"):
        wanted.add_argument(name)
    return parser


def _asked(arguments: Namespace, places: apply_settings.Places) -> dict[str, Any]:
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


def main(words: list[str], places: apply_settings.Places) -> int:
    arguments = _parser().parse_args(words)
    try:
        may_start = arguments.job == "request"
        asked = _asked(arguments, places)
        told = apply_settings.bring_into_step(places, asked, may_start=may_start).complaints
    except (KioskError, RuleError) as error:
        print(f"yardzee: {error}", file=sys.stderr)
        return 1
    for sentence in told:
        print(sentence)
    return 0


if __name__ == "__main__":
    logging.basicConfig(format="yardzee: %(message)s")
    sys.exit(main(sys.argv[1:], apply_settings.Places()))
