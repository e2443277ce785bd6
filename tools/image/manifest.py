"""Part of image.sh: prints the manifest by which Raspberry Pi Imager offers the card.

usage: manifest.py CARD.img CARD.img.xz DIR INIT_FORMAT      (it runs on the PC's own Python)
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

_MODELS = {"pi5-64bit": "Raspberry Pi 5", "pi4-64bit": "Raspberry Pi 4"}


def _sha256(path: Path) -> str:
    return subprocess.check_output(["sha256sum", "--zero", path], text=True).split()[0]


def manifest(card: Path, compressed: Path, folder_url: str, init_format: str) -> dict[str, Any]:
    image = {
        "name": "Yardzee",
        "description": "The camera-scored dice game for the lawn, on Raspberry Pi OS Lite",
        "icon": f"{folder_url}/yardzee.png",
        "url": f"{folder_url}/{quote(compressed.name)}",
        "extract_size": card.stat().st_size,
        "extract_sha256": _sha256(card),
        "image_download_size": compressed.stat().st_size,
        "image_download_sha256": _sha256(compressed),
        "release_date": time.strftime("%Y-%m-%d"),
        "devices": list(_MODELS),
        "init_format": init_format,
    }
    # Imager's first step, where the model is chosen, is empty without these.
    models = [{"name": name, "description": name, "tags": [tag]} for tag, name in _MODELS.items()]
    return {"imager": {"devices": models}, "os_list": [image]}


def main() -> None:
    card, compressed, folder, init_format = sys.argv[1:]
    folder_url = os.environ.get("IMAGE_URL") or Path(folder).as_uri()
    print(json.dumps(manifest(Path(card), Path(compressed), folder_url.rstrip("/"), init_format), indent=2))


if __name__ == "__main__":
    main()
