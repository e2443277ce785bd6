"""Which spots are dice, what each shows, and whether that can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reader.closeup import CloseUp, look_closely
from vision.reader.finder import Spot
from vision.reader.leaning import tilts
from vision.reader.pips import Pips, locate_pips
from vision.reader.stacking import are_stacked
from vision.reading import Die, Doubt

KIT = 5
# Log odds that a spot is a die.
_WORTH_A_LOOK, _PROBABLY, _SURELY, _PLAINLY = -3.0, 0.5, 2.0, 6.0
_LEANS = 0.36  # the sine of about 21 degrees, beyond what the view explains


@dataclass(frozen=True, eq=False)
class Face:
    whole: CloseUp
    pips: Pips

    @property
    def spot(self) -> Spot:
        return self.whole.spot

    @property
    def value(self) -> int:
        """Located pips are the better guess, as long as the whole face allows it."""
        counted = self.pips.value
        allowed = counted and (self.whole.chances[counted] > 0.03 or self.whole.presence < _SURELY)
        return counted if counted and allowed else self.whole.value

    @property
    def confidence(self) -> float:
        return float(self.whole.chances[self.value])

    @property
    def is_agreed(self) -> bool:
        return self.pips.value == self.value and self.confidence > (0.6 if self.pips.is_crisp else 0.9)

    @property
    def is_die(self) -> bool:
        """With no legal pips to show, it must at least look hidden, tilted or very like a die."""
        whole = self.whole
        if whole.spot.score > 0.97 and whole.covered < 0.5:  # a kind of die that the face network never met
            return whole.presence > -1
        excused = self.pips.value == whole.value or max(whole.covered, whole.leaning) > 0.5
        return whole.presence > (_PROBABLY if excused else _SURELY + 1)


def _apart(a: Spot, b: Spot | Die) -> float:
    return hypot(a.x - b.x, a.y - b.y) * 2 / (a.size + b.size)


def _read(picture: Picture, spots: list[Spot], *, thorough: bool) -> list[Face]:
    looks = [
        look for look in look_closely(picture, spots, thorough=thorough) if look.presence > _WORTH_A_LOOK
    ]
    pips = locate_pips(picture, [look.spot for look in looks], thorough=thorough)
    return [Face(*pair) for pair in zip(looks, pips, strict=True)]


def _is_plain(face: Face) -> bool:
    whole = face.whole
    troubled = max(whole.leaning, whole.covered, whole.stacked) > 0.25 or whole.slip > 0.12
    return face.is_agreed and face.pips.is_crisp and face.confidence > 0.95 and not troubled


def faces_among(
    picture: Picture, spots: list[Spot], known: Sequence[Die] = (), *, mounted: bool
) -> tuple[list[Face], bool]:
    """The dice from left to right, and whether there is a trace of one more, mostly hidden.

    A mounted camera watches a kit of five. Once five are plain to see, it takes more to believe in a
    sixth; with fewer, a faint trace is taken seriously.
    """
    first = _read(picture, spots, thorough=False)
    again = _read(picture, [face.spot for face in first if not _is_plain(face)], thorough=True)
    seen = sorted([*filter(_is_plain, first), *again], key=lambda face: -face.whole.presence)
    clear = [face for face in seen if face.whole.presence > _PLAINLY and face.is_agreed]
    sizes = [face.spot.size for face in clear] + [die.size for die in known if not die.doubt] or [
        0,
        float("inf"),
    ]
    seen = [face for face in seen if 0.6 * min(sizes) < face.spot.size < 1.6 * max(sizes)]
    kept: list[Face] = []
    for face in seen:
        spare = mounted and len(kept) + len(known) >= KIT and face not in clear
        # Photos are full of things that look like part of a die, such as keys and labels.
        spare |= (
            not mounted and face.whole.covered > 0.5 and face.whole.presence < _PLAINLY and not face.is_agreed
        )
        taken: list[Spot | Die] = [*known, *(other.spot for other in kept)]
        if face.is_die and not spare and all(_apart(face.spot, other) > 0.52 for other in taken):
            kept.append(face)
    taken = [*known, *(face.spot for face in kept)]
    traces = [face for face in seen if face not in kept and _is_trace(face, taken)]
    is_traced = (
        bool(traces) and len(kept) + len(known) < KIT if mounted else any(face.is_die for face in traces)
    )
    return sorted(kept, key=lambda face: (face.spot.x, face.spot.y)), is_traced


def _is_trace(face: Face, dice: list[Spot | Die]) -> bool:
    nearest = min((_apart(face.spot, die) for die in dice), default=9)
    return (
        face.whole.covered > 0.5 and nearest > 0.3 and face.whole.presence > (-2.5 if nearest < 1.1 else -1)
    )


def _doubt(
    face: Face, peers: list[Spot | Die], lean: float, to_edge: float, *, mounted: bool, stacked: bool
) -> Doubt | None:
    """A hand-held photo may be taken from any side, so it takes more to doubt it."""
    whole, spot = face.whole, face.spot
    if whole.covered > (0.4 if mounted else 0.7):
        return Doubt.HIDDEN if to_edge < spot.size * 0.6 else Doubt.COVERED
    if lean > _LEANS - 0.2 * whole.leaning * mounted:
        return Doubt.LEANING
    overlaps = any(_apart(spot, peer) < 0.72 and spot.size > peer.size for peer in peers)
    if overlaps or stacked or whole.stacked > (0.7 if mounted else 0.9):
        return Doubt.STACKED
    return None if face.is_agreed and whole.presence > _SURELY else Doubt.UNCLEAR


def judge(
    picture: Picture,
    faces: list[Face],
    area: Area | None,
    known: Sequence[Die] = (),
    *,
    may_hide: bool = False,
) -> tuple[Die, ...]:
    """`may_hide` says that some of the kit is unseen, and so could lie under these dice."""
    if not faces:
        return tuple(known)
    height, width = picture.shape[:2]
    earlier = [*(die for die in known if not die.doubt), *(area.flat_dice if area else ())]
    places = np.array([(face.spot.x, face.spot.y) for face in faces] + [(die.x, die.y) for die in earlier])
    slants = np.array([face.whole.slant for face in faces] + [die.slant for die in earlier])
    leans = tilts((places - (width / 2, height / 2)) / max(width, height), slants, mounted=bool(area))
    stacks = (
        are_stacked(picture, [face.spot for face in faces], [die.size for die in known])
        if may_hide
        else [False] * len(faces)
    )
    dice = list(known)
    for face, lean, stacked in zip(faces, leans[: len(faces)], stacks, strict=True):
        x, y, size = face.spot.x, face.spot.y, face.spot.size
        to_edge = min(x, y, width - x, height - y, abs(area.depth(x, y)) * 0.7 if area else width)
        peers: list[Spot | Die] = [*known, *(peer.spot for peer in faces if peer is not face)]
        doubt = _doubt(face, peers, lean, to_edge, mounted=bool(area), stacked=stacked)
        chances, pips = tuple(face.whole.chances[1:].tolist()), tuple(map(tuple, face.pips.places.tolist()))
        slant = tuple(face.whole.slant.tolist())
        dice.append(Die(x, y, size, face.value, face.confidence, doubt, chances, pips, slant))
    return tuple(sorted(dice, key=lambda die: (die.x, die.y)))
