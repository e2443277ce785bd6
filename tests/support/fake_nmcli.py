"""nmcli, as strict as NetworkManager. `FakePi` runs it, and keeps its state in the folder that it is given.

`stopped`, `no-radio` and `country` say how the machine stands, and `air.json` which networks are in reach.
`waking` holds the number of looks for which the device stays unavailable. `profile` is the hotspot's, and
`up` a copy while it runs. `saved.json` has the other profiles, and `joined` the UUID of the one in use.
"""

import configparser
import json
import re
import shutil
import sys
from itertools import pairwise
from pathlib import Path

HOTSPOT, HOTSPOT_UUID = "yardzee-hotspot", "00000000-0000-4000-8000-000000000000"
KEYS = {"": None, "WPA2": "wpa-psk", "WPA3": "sae"}
here = Path(sys.argv[1])
profile, up, joined, waking = (here / name for name in ("profile", "up", "joined", "waking"))


def read(name, usual=""):
    return (here / name).read_text() if (here / name).exists() else usual


saved, air = json.loads(read("saved.json", "{}")), json.loads(read("air.json", "[]"))


def fail(status, words):
    print(f"Error: {words}", file=sys.stderr)
    sys.exit(status)


def is_available():
    return read("country") and not (here / "no-radio").exists() and not int(read("waking", "0"))


def is_hotspot(name):
    return name in (HOTSPOT, HOTSPOT_UUID) and profile.exists()


def check_known(name):
    if not is_hotspot(name) and name not in saved:
        fail(10, f"unknown connection '{name}'.")


def load(file):
    """GLib's key file drops a value's leading spaces, and gives a backslash a meaning."""
    if file.stat().st_mode & 0o077:
        fail(1, "Could not load file")
    keys = configparser.ConfigParser(interpolation=None)
    keys.read(file, encoding="utf-8")
    psk = keys.get("wifi-security", "psk", fallback="")
    saved[keys["connection"]["uuid"]] = {
        "ssid": bytes(map(int, keys["wifi"]["ssid"].split(";")[:-1])).hex(),
        "hidden": keys.getboolean("wifi", "hidden", fallback=False),
        "key": keys.get("wifi-security", "key-mgmt", fallback=None),
        "psk": re.sub(r"\\(.?)", lambda escape: {"s": " ", "\\": "\\"}[escape[1]], psk),
        "autoconnect": keys.getboolean("connection", "autoconnect", fallback=True),
        "file": str(file),
    }


def activate(name):
    check_known(name)
    if not is_available():  # whatever --wait says
        fail(4, "Connection activation failed: No suitable device found for this connection.")
    up.unlink(missing_ok=True)
    joined.unlink(missing_ok=True)
    if is_hotspot(name):
        shutil.copy(profile, up)
        return
    own = saved[name]
    for each in air:
        is_seen = each["ssid"] == own["ssid"] and (own["hidden"] or not each["hidden"])
        if is_seen and own["key"] in [KEYS.get(word, "other") for word in each["security"].split(" ")]:
            if each["password"] != own["psk"]:
                fail(4, "Connection activation failed: Secrets were required, but not provided")
            if each["failure"]:
                fail(4, f"Connection activation failed: {each['failure']}")
            joined.write_text(name)
            return
    fail(4, "Connection activation failed: The Wi-Fi network could not be found")


def delete(name):
    check_known(name)
    if is_hotspot(name):
        up.unlink(missing_ok=True)
        profile.unlink()
        return
    if file := saved.pop(name)["file"]:
        Path(file).unlink(missing_ok=True)
    if read("joined") == name:
        joined.unlink()


def field(name, connection):
    check_known(connection)
    if is_hotspot(connection):
        usual = {"GENERAL.STATE": "activated" if up.exists() else "", "802-11-wireless.channel": "0"}
        return (usual | dict(pairwise(read("profile").splitlines())))[name]
    ssid = bytes.fromhex(saved[connection]["ssid"]).decode(errors="replace")
    return {"802-11-wireless.mode": "infrastructure", "802-11-wireless.ssid": ssid}[name]


if (here / "stopped").exists():
    fail(8, "NetworkManager is not running.")
words = sys.argv[2:]
while words[0] in ("--wait", "--escape"):
    words = words[2:]
match words:
    case ["radio", "wifi", "on"]:
        pass
    case ["-g", "TYPE,STATE", "device"]:
        print("ethernet:unavailable\nwifi-p2p:disconnected")
        if not (here / "no-radio").exists():
            print("wifi:disconnected" if is_available() else "wifi:unavailable")
        waking.write_text(str(max(0, int(read("waking", "0")) - 1)))
    case ["-g", "SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list", "--rescan", "yes"]:
        for each in air if is_available() and not up.exists() else ():  # an access point never scans
            print("" if each["hidden"] else each["ssid"].upper(), each["signal"], each["security"], sep=":")
    case ["-g", "UUID,TYPE,ACTIVE", "connection", "show"]:
        print("11111111-1111-4111-8111-111111111111:802-3-ethernet:yes")
        for name in [*saved, *[HOTSPOT_UUID] * profile.exists()]:
            is_active = up.exists() if is_hotspot(name) else read("joined") == name
            print(name, "802-11-wireless", "yes" if is_active else "no", sep=":")
    case ["-g", name, "connection", "show", *_, connection]:
        print(field(name, connection))
    case ["connection", "show", name]:
        check_known(name)
    case ["connection", "add", *settings] if not profile.exists():
        profile.write_text("".join(f"{word}\n" for word in settings))
    case ["connection", "modify", "uuid", name, "connection.autoconnect", "yes"]:
        Path(saved[name]["file"]).unlink()  # it moves from /run to the card
        saved[name] |= {"autoconnect": True, "file": None}
    case ["connection", "modify", name, *settings] if is_hotspot(name):
        profile.write_text(read("profile") + "".join(f"{word}\n" for word in settings))
    case ["connection", "load", file]:
        load(Path(file))
    case ["connection", "up", *_, name]:
        activate(name)
    case ["connection", "down", name] if is_hotspot(name) and up.exists():
        up.unlink()
    case ["connection", "delete", *_, name]:
        delete(name)
    case _:
        fail(2, "invalid arguments")
(here / "saved.json").write_text(json.dumps(saved))
