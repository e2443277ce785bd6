"""python -m tools.tour 800x480 [DIR]: taps through every page, checks its layout, and saves pictures.

It prints a line for each fault: a target under 9 mm, off screen or over another, or text cut short.
With --double-taps it instead taps every target on every page twice, and lists those that acted twice.
With --language pseudo it lists the words that have bypassed the catalogue.
"""

import argparse
import os
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.camera.messages import DEMO
from kiosk.language.catalogue import LANGUAGES
from kiosk.storage.advice_cache import load_table
from kiosk.storage.folder import Folder
from kiosk.ui import window
from tests.support import pseudo_catalogue


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size")
    parser.add_argument("out", nargs="?", type=Path)
    parser.add_argument("--theme", choices=["light", "dark"], default="light")
    parser.add_argument("--language", choices=[*LANGUAGES, "pseudo"], default="en")
    parser.add_argument("--double-taps", action="store_true")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    is_pseudo = options.language == "pseudo"
    if options.out:
        options.out.mkdir(parents=True, exist_ok=True)
    load_table()
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    screen = window.open_window(0, (width, height))
    # Kivy may be loaded only once the window is set up.
    from tools.tour.baskets import ADDRESS, NETWORK
    from tools.tour.checks import Bypasses, DoubleTaps, Layouts
    from tools.tour.route import Route

    check = DoubleTaps() if options.double_taps else Bypasses(None) if is_pseudo else Layouts(options.out)
    route = Route(check, options.theme)
    with tempfile.TemporaryDirectory() as data:
        if is_pseudo:  # it takes the place of German
            pseudo_catalogue.write(data)
            pseudo_catalogue.work_with(Path(data), lambda: None)
        language = "de" if is_pseudo else options.language
        Folder(Path(data)).settings.write_text(f'language = "{language}"\npin = ""\n')
        how = LaunchOptions(Folder(Path(data)), DEMO, 0, seed=4, hurry=True)
        with closing(App(how, transport := NETWORK.plug_in(ADDRESS))) as kiosk:
            transport.answer = kiosk.cluster.answer
            window.run(screen, kiosk, route, route.clock)
    print(*check.faults, f"{check.summary}; {len(check.faults)} faults", sep="\n")
    sys.exit(bool(check.faults) or not route.finished)


if __name__ == "__main__":
    main()
