"""Which loudspeakers this machine has, and how to reach one. Cards change their numbers from boot to boot."""

import os
import re
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from kiosk.language.catalogue import _, later
from kiosk.language.sentence import Sentence
from kiosk.system import displays

ASOUND = Path("/proc/asound")
NO_SPEAKER = later("No speaker was found. Plug a USB speaker in, or turn Sound off.")
_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_INPUTS = re.compile("mic|line|input|capture|sidetone|loopback|gain", re.IGNORECASE)  # these would howl
_MIXER_WAIT_S = 2
_TV_WAKING_S = 1.2  # TVs drop about the first second of every HDMI stream


class Socket(IntEnum):
    """How a speaker is attached. The lowest is the likeliest to be meant, as somebody had to add it."""

    USB = 0
    OTHER = 1  # such as an amplifier board
    JACK = 2
    HDMI = 3


@dataclass(frozen=True)
class SoundCard:
    """A sound card that can play."""

    id: str  # ALSA's, which outlasts a boot
    name: str
    socket: Socket

    @property
    def device(self) -> str:
        # A Pi's HDMI takes only IEC958 frames, which plughw cannot make.
        return f"{'sysdefault' if self.socket is Socket.HDMI else 'plughw'}:CARD={self.id}"

    @property
    def waking_s(self) -> float:
        """How much of the start of a stream may go unheard."""
        return _TV_WAKING_S if self.socket is Socket.HDMI else 0


def _card(card_id: str, driver: str, name: str) -> SoundCard:
    if driver == "USB-Audio":
        return SoundCard(card_id, name.strip(), Socket.USB)
    if hdmi := re.fullmatch(r"vc4hdmi(\d?)", card_id):
        return SoundCard(card_id, f"HDMI {hdmi[1] or 0}", Socket.HDMI)
    if card_id == "Headphones":
        return SoundCard(card_id, _("Headphone socket"), Socket.JACK)
    return SoundCard(card_id, name.strip(), Socket.OTHER)


def cards() -> list[SoundCard]:
    """Those that could be heard, the likeliest first: not a webcam's microphone, nor HDMI with no TV."""
    try:
        listed = _CARD.findall((ASOUND / "cards").read_text(errors="replace"))
    except OSError:
        return []
    found = [_card(*about) for number, *about in listed if any(ASOUND.glob(f"card{number}/pcm*p"))]
    tvs = {f"HDMI {int(screen.number) - 1}" for screen in displays.connected() if screen.kind == "HDMI-A"}
    heard = (card for card in found if card.socket is not Socket.HDMI or card.name in tvs)
    return sorted(heard, key=lambda card: (card.socket, card.id))


def chosen(wanted_id: str) -> SoundCard | None:
    """The host's choice while it is plugged in, and else the likeliest."""
    found = cards()
    return next((card for card in found if card.id == wanted_id), found[0] if found else None)


def has_desktop_sound() -> bool:
    """A desktop's sound server holds the cards, and has its own choice of speaker."""
    session = os.environ.get("XDG_RUNTIME_DIR")
    sockets = (f"{session}/pulse/native", f"{session}/pipewire-0") if session else ()
    return "PULSE_SERVER" in os.environ or any(map(os.path.exists, sockets))


def is_routed(player: Sequence[str]) -> bool:
    """Whether it is for the kiosk to tell this player which card to use."""
    return player[0] == "aplay" and not has_desktop_sound()


def _mixer(card: SoundCard, *words: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        command = ["amixer", "--device", f"hw:CARD={card.id}", *words]
        return subprocess.run(command, capture_output=True, timeout=_MIXER_WAIT_S).stdout.decode("latin-1")
    return ""


def open_up(card: SoundCard) -> None:
    """Unmute a card and turn it up, as many start nearly silent. The kiosk's own volume works below that."""
    # A Pi's socket distorts above 0 dB. HDMI starts at full, and an amplifier stays as its owner set it.
    if level := {Socket.USB: "100%", Socket.JACK: "0dB"}.get(card.socket):
        for control in re.findall(r"control ('.*',\d+)", _mixer(card, "scontrols")):
            if not _INPUTS.search(control):
                _mixer(card, "sset", control, "playback", level, "unmute")


def complaint(card: SoundCard | None, said: bytes) -> str:
    """A sentence for the host, from what a player that failed wrote."""
    last_line = (said.decode(errors="replace").strip().splitlines() or [_("it gave no reason")])[-1]
    cause = last_line.rpartition(": ")[2].lower()
    if card is None:
        return Sentence(
            later("The speaker cannot play: {cause}. Check its plug, or choose another."), cause=cause
        )
    words = later("{speaker} cannot play: {cause}. Check its plug, or choose another.")
    return Sentence(words, speaker=card.name, cause=cause)
