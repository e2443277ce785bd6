"""sudo python -m tools.trials.baskets [SEED]: four real kiosks play a tournament over a bad network.

Each kiosk has a network namespace of its own, whose only link is a TAP device. This process is the switch
between them: it loses and delays packets, and cuts kiosks off. On the way, the lead gets another address,
which the others have to find by mDNS. No packet can reach this machine's own network.
"""

import fcntl
import heapq
import json
import os
import random
import select
import struct
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from kiosk.storage.archive import read_archive
from kiosk.storage.export import as_json
from tools.trials.checks import check

KIOSKS, GUESTS, MINUTES = 4, 16, 10
LOSS, DELAY_S = 0.05, (0.02, 0.15)  # of each packet
CUT_S, WHOLE_S = (8, 20), (3, 8)  # how long a kiosk is cut off, and then how long none is
_MOST_S = 900
_TUNSETIFF, _TAP_WITH_NO_HEADER = 0x400454CA, 0x0002 | 0x1000


def _address(number: int) -> str:
    return f"10.77.0.{number + 1}"


class Namespace:
    """It lasts as long as a process that only sleeps."""

    def __init__(self, number: int, stack: ExitStack) -> None:
        self._stack, self._holder = stack, subprocess.Popen(["unshare", "--net", "sleep", "infinity"])
        stack.callback(self._holder.kill)
        while os.readlink(f"/proc/{self._holder.pid}/ns/net") == os.readlink("/proc/self/ns/net"):
            time.sleep(0.01)
        self.tap = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(self.tap, _TUNSETIFF, struct.pack("16sH", b"eth0", _TAP_WITH_NO_HEADER))
        subprocess.run(["ip", "link", "set", "eth0", "netns", str(self._holder.pid)], check=True)
        self.ip("link set lo up")
        self.ip("link set eth0 up")
        self.move_to(_address(number))

    def start(self, *command: object, **options: Any) -> "subprocess.Popen[bytes]":
        process = subprocess.Popen(
            ["nsenter", f"--target={self._holder.pid}", "--net", *map(str, command)], **options
        )
        self._stack.callback(process.kill)
        return process

    def ip(self, words: str) -> None:
        assert self.start("ip", *words.split()).wait() == 0

    def move_to(self, address: str) -> None:
        self.ip("-4 address flush dev eth0")
        self.ip(f"address add {address}/24 dev eth0")


class Switch:
    def __init__(self, taps: list[int], rng: random.Random) -> None:
        self._taps, self._rng = taps, rng
        self._on_the_way: list[tuple[float, int, bytes]] = []
        self._cut_off: int | None = None
        self._change_s = 0.0
        self.tally = Counter[str]()

    def run(self, seconds: float) -> None:
        until_s = time.monotonic() + seconds
        while (now_s := time.monotonic()) < until_s:
            for tap in select.select(self._taps, [], [], 0.01)[0]:
                self._take(tap, os.read(tap, 65536), now_s)
            while self._on_the_way and self._on_the_way[0][0] <= now_s:
                os.write(*heapq.heappop(self._on_the_way)[1:])

    def cut_or_mend(self) -> None:
        if time.monotonic() >= self._change_s:
            self._cut_off = None if self._cut_off else self._rng.choice(self._taps)
            self._change_s = time.monotonic() + self._rng.uniform(*CUT_S if self._cut_off else WHOLE_S)
            self.tally["partitions"] += bool(self._cut_off)

    def mend(self) -> None:
        self._cut_off = None

    def _take(self, source: int, packet: bytes, now_s: float) -> None:
        is_lost = self._rng.random() < LOSS
        self.tally["packets lost" if is_lost else "packets delayed"] += 1
        for tap in () if is_lost else self._taps:
            if tap != source and self._cut_off not in (source, tap):
                heapq.heappush(self._on_the_way, (now_s + self._rng.uniform(*DELAY_S), tap, packet))


def _results(folder: Path) -> dict[str, Any]:
    """Less the games' numbers, which are each kiosk's own."""
    entries = read_archive(folder / "games.sqlite")[0].entries(None, [])
    return {entry.id: as_json(*entry) | {"game": None} for entry in entries}


def _trial(scratch: Path, stack: ExitStack, seed: int) -> None:
    spaces = [Namespace(number, stack) for number in range(KIOSKS)]
    switch = Switch([space.tap for space in spaces], random.Random(seed))
    (scratch / "guests.txt").write_text("".join(f"Guest {chr(65 + number)}\n" for number in range(GUESTS)))
    leads = ["--baskets", KIOSKS, "--guests", scratch / "guests.txt", "--tournament", MINUTES]
    outputs, kiosks = [scratch / f"{number}.out" for number in range(KIOSKS)], []
    for number, space in enumerate(spaces):
        demo = [
            sys.executable,
            "-m",
            "kiosk",
            "demo",
            "--auto",
            "--json",
            "--size",
            "800x480",
            "--data",
            scratch / str(number),
        ]
        flags = ["--join", f"{_address(0)}:8080"] if number else leads
        kiosks.append(space.start(*demo, *flags, stdout=stack.enter_context(outputs[number].open("w"))))

    until_s, has_moved = time.monotonic() + _MOST_S, False
    while any(kiosk.poll() is None for kiosk in kiosks) and time.monotonic() < until_s:
        switch.run(0.5)
        turns = sum(len(output.read_text().splitlines()) for output in outputs)
        if any(kiosk.poll() is not None for kiosk in kiosks):
            switch.mend()  # there is a champion, and the lead will not wait for ever
        elif turns:
            switch.cut_or_mend()
        if turns >= GUESTS // 2 and not has_moved:
            spaces[0].move_to(_address(KIOSKS + 5))
            has_moved = True

    check("every kiosk comes to an end", [kiosk.poll() for kiosk in kiosks] == [0] * KIOSKS)
    champions = {json.loads(output.read_text().splitlines()[-1])["champion"] for output in outputs}
    check("they have one champion", len(champions) == 1, champions)
    results = [_results(scratch / str(number)) for number in range(KIOSKS)]
    check("they have the same results", all(each == results[0] for each in results))
    heats = [game for game in results[0].values() if game["stage"] == "heat"]
    played = Counter(player["name"] for heat in heats for player in heat["players"])
    check("every guest played one heat", list(played.values()) == [1] * GUESTS, played)
    print(
        f"{len(results[0])} games at {len({heat['basket'] for heat in heats})} baskets;", dict(switch.tally)
    )


def main() -> None:
    if (
        "YARDZEE_TRIAL_INSIDE" not in os.environ
    ):  # the TAP devices are made outside this machine's network too
        environment = os.environ | {"YARDZEE_TRIAL_INSIDE": "yes", "YARDZEE_BASKETS_ADDRESS": ""}
        os.execvpe(
            "unshare", ["unshare", "--net", sys.executable, "-m", __spec__.name, *sys.argv[1:]], environment
        )
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        _trial(Path(scratch), stack, int(sys.argv[1]) if sys.argv[1:] else 0)


if __name__ == "__main__":
    main()
