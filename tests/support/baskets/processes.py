"""Finding the broker that a kiosk has started, and a port for its scoreboard."""

import socket
from contextlib import suppress
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def descendants(pid):
    children = []
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            children += map(int, (task / "children").read_text().split())
    return [each for child in children for each in (child, *descendants(child))]


def status_of(pid):
    """The fields of /proc/PID/status. There are none once it has ended."""
    with suppress(OSError):
        lines = (line.partition(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
        fields = {name: value.strip() for name, _, value in lines}
        return {} if fields["State"].startswith("Z") else fields
    return {}


def broker_of(pid):
    return next((each for each in descendants(pid) if status_of(each).get("Name") == "mosquitto"), None)
