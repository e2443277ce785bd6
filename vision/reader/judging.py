"""Which spots are dice, what each shows, and whether that can be trusted."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import hypot
from statistics import median

import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reader import limits
from vision.reader.closeup import CloseUp, look_closely
from vision.reader.finder import Spot
from vision.reader.kit import Odd, is_foreign, is_kin, odd_face, odd_one, odd_pips, with_shared_looks
from vision.reader.leaning import tilts
from vision.reader.outputs import NO_DIE, ODD
from vision.reader.pips import Pips, locate_pips
from vision.reader.stacking import are_stacked
from vision.reading import Die, Doubt

KIT = 5
_LOGO_VALUE = 1  # the best guess: most kits give up the one for it


@dataclass(frozen=True, eq=False)
class Face:
    """One spot, as the two networks see it."""

    whole: CloseUp
    pips: Pips
    odd: Odd | None = None

    @cached_property
    def spot(self) -> Spot:
        return self.odd.spot if self.odd else self.whole.spot

    @cached_property
    def value(self) -> int:
        """Located pips are the better guess, as long as the whole face allows it."""
        if self.odd or self.whole.is_odd:
            return (self.odd and self.odd.value) or _LOGO_VALUE
        counted = self.pips.value
        allowed = counted and (
            self.whole.chances[counted] > limits.POSSIBLE or self.whole.presence < limits.SURELY
        )
        return counted if counted and allowed else self.whole.value

    @cached_property
    def confidence(self) -> float:
        return self.odd.likeness if self.odd and self.odd.value else float(self.whole.chances[self.value])

    @cached_property
    def is_agreed(self) -> bool:
        least = limits.AGREED if self.pips.is_crisp else limits.AGREED_WITH_FAINT_PIPS
        # Whether it is a die at all is for `presence` to say.
        if_a_die = self.confidence / max(1 - float(self.whole.chances[NO_DIE]), self.confidence, 1e-9)
        return self.pips.value == self.value and if_a_die > least

    @cached_property
    def is_die(self) -> bool:
        """With no legal pips to show, it must at least look odd, hidden, tilted or very like a die."""
        whole = self.whole
        if self.odd:
            return True
        is_counted = self.pips.value == whole.value and whole.spot.score > limits.MAY_BE_ODD
        excused = is_counted or max(whole.covered, whole.leaning) > limits.LIKELY
        return whole.presence > (limits.PROBABLY if excused or whole.is_odd else limits.WITH_NO_EXCUSE)


def _apart(a: Spot, b: Spot | Die) -> float:
    return hypot(a.x - b.x, a.y - b.y) * 2 / (a.size + b.size)


def _read(picture: Picture, spots: list[Spot], *, thorough: bool, mounted: bool) -> list[Face]:
    looks = [
        look
        for look in look_closely(picture, spots, thorough=thorough)
        if look.presence > limits.WORTH_A_LOOK or (mounted and look.spot.score > limits.MAY_BE_ODD)
    ]
    pips = locate_pips(picture, [look.spot for look in looks], thorough=thorough)
    return [Face(*pair) for pair in zip(looks, pips, strict=True)]


def _is_plain(face: Face) -> bool:
    whole = face.whole
    troubled = max(whole.leaning, whole.covered, whole.stacked) > limits.HINT or whole.slip > limits.SLIP
    return face.is_agreed and face.pips.is_crisp and face.confidence > limits.BEYOND_DOUBT and not troubled


def _is_clear(face: Face) -> bool:
    return face.whole.presence > limits.PLAINLY and face.is_agreed


def _is_worth_a_question(picture: Picture, face: Face, plain: Sequence[Spot | Die]) -> bool:
    """Whether a spot that seems to bear a logo is like a die. A fleck of sun on grass is not."""
    if face.is_die:
        return True
    is_like = face.spot.score > limits.IS_SOMETHING or is_kin(picture, face.spot, plain)
    return is_like and face.whole.presence > limits.TRACE


def _by_the_kit(picture: Picture, faces: list[Face], area: Area, plain: Sequence[Spot | Die]) -> list[Face]:
    """Mark the odd faces, known or not, and leave out what is plainly no part of the kit."""
    die_px, kept = median(die.size for die in plain) if plain else area.die_px, []
    for face in faces:
        whole, odd = face.whole, None
        is_doubtful = not (face.is_agreed and whole.presence > limits.SURELY)
        if is_doubtful and (whole.is_odd or whole.spot.score > limits.MAY_BE_ODD):
            seems_odd = whole.is_odd and face.is_die
            odd = odd_face(picture, whole.spot, whole.slant, area.kit, die_px, seems_odd=seems_odd)
            odd = odd if odd and (odd.value or _is_worth_a_question(picture, face, plain)) else None
        elif face.value == 1 and face.is_die:
            odd = odd_one(picture, whole.spot, whole.slant, area.kit)
        elif not (is_doubtful or (_is_clear(face) and _is_plain(face))):
            odd = odd_pips(picture, whole.spot, whole.slant, area.kit)
        may_be_foreign = is_doubtful and face.pips.value and whole.covered < limits.LIKELY and not odd
        if not (may_be_foreign and is_foreign(picture, whole.spot, area.kit.paint)):
            kept.append(replace(face, odd=odd))
    return sorted(kept, key=_weakness)


def _weakness(face: Face) -> float:
    """Of two spots on one logo, that which fits it better comes first."""
    return -(limits.SURELY + face.odd.likeness if face.odd and face.odd.value else face.whole.presence)


def faces_among(
    picture: Picture, spots: list[Spot], known: Sequence[Die] = (), area: Area | None = None
) -> tuple[list[Face], bool]:
    """The dice from left to right, and whether there is a trace of one more, mostly hidden.

    A mounted camera watches a kit of five. Once five are plain to see, it takes more to believe in a
    sixth; with fewer, a faint trace is taken seriously.
    """
    mounted = area is not None
    first = _read(picture, spots, thorough=False, mounted=mounted)
    again = _read(
        picture, [face.spot for face in first if not _is_plain(face)], thorough=True, mounted=mounted
    )
    seen = sorted([*filter(_is_plain, first), *again], key=lambda face: -face.whole.presence)
    plain: list[Spot | Die] = [face.spot for face in seen if _is_clear(face)]
    plain += [die for die in known if not die.doubt]
    if area:
        seen = _by_the_kit(picture, seen, area, plain)
    sizes = [die.size for die in plain]
    least, most = limits.PEER_SIZES
    seen = [face for face in seen if not sizes or least * min(sizes) < face.spot.size < most * max(sizes)]
    kept: list[Face] = []
    for face in seen:
        spare = mounted and len(kept) + len(known) >= KIT and not _is_clear(face)
        # Photos are full of things that look like a logo or a part of a die, such as keys and labels.
        spare |= not mounted and not face.is_agreed and face.whole.presence < limits.WITH_NO_EXCUSE
        taken: list[Spot | Die] = [*known, *(other.spot for other in kept)]
        if face.is_die and not spare and all(_apart(face.spot, other) > limits.SAME_DIE for other in taken):
            kept.append(face)
    taken = [*known, *(face.spot for face in kept)]
    traces = [face for face in seen if face not in kept and _is_trace(face, taken)]
    if mounted:
        is_traced = bool(traces) and len(kept) + len(known) < KIT
    else:
        is_traced = any(not kept or _stands_out(face, taken) for face in traces)
        is_traced |= not kept and any(face.spot.score > limits.IS_SOMETHING for face in seen)
    if mounted and len(taken) < KIT and not is_traced:
        is_traced = any(_may_be_a_logo(picture, face, taken) for face in seen if face not in kept)
    return sorted(kept, key=lambda face: (face.spot.x, face.spot.y)), is_traced


def _may_be_a_logo(picture: Picture, face: Face, dice: list[Spot | Die]) -> bool:
    """Whether something new, which is no die by any other test, is still too like one to pass over."""
    spot = face.spot
    if spot.score < limits.MAY_BE_ODD or any(_apart(spot, die) < limits.OVERLAPPING for die in dice):
        return False
    is_marked = spot.score > limits.IS_SOMETHING and face.whole.presence > limits.TRACE
    is_apart = all(_apart(spot, die) > limits.CLEAR_OF_SIDES for die in dice)
    return is_marked or (
        is_apart and face.whole.presence > limits.WORTH_A_LOOK and is_kin(picture, spot, dice)
    )


def _is_trace(face: Face, dice: list[Spot | Die]) -> bool:
    nearest = min((_apart(face.spot, die) for die in dice), default=9)
    least = limits.TRACE_BESIDE_A_DIE if nearest < limits.BESIDE else limits.TRACE
    return face.whole.covered > limits.LIKELY and nearest > limits.OWN_EDGE and face.whole.presence > least


def _stands_out(trace: Face, dice: list[Spot | Die]) -> bool:
    """Whether a trace in a photo is more than clutter: it lies against a die, or the finder is certain."""
    is_beside = any(_apart(trace.spot, die) < limits.BESIDE for die in dice)
    return trace.whole.presence > limits.PROBABLY and (is_beside or trace.spot.score > limits.FOUND)


def _doubt(
    face: Face,
    peers: list[Spot | Die],
    lean: float,
    area: Area | None,
    *,
    at_edge: bool,
    stacked: bool,
    may_stack: bool,
) -> Doubt | None:
    whole, spot, wary = face.whole, face.spot, limits.MOUNTED if area else limits.HANDHELD
    if whole.covered > wary.covered and not face.odd:
        return Doubt.HIDDEN if at_edge else Doubt.COVERED
    leans = limits.LEANS_ON_GRASS if area and area.is_lawn else limits.LEANS
    if lean > leans - wary.leaning_looks * whole.leaning:
        return Doubt.LEANING
    if area is None and whole.slant[1] > limits.FROM_BEYOND:
        return Doubt.LEANING
    overlaps = any(_apart(spot, peer) < limits.OVERLAPPING and spot.size > peer.size for peer in peers)
    if (overlaps or stacked or whole.stacked > wary.stacked) and not may_stack:
        return Doubt.STACKED
    if face.odd:
        return None if face.odd.value else Doubt.UNKNOWN
    if whole.is_odd:
        return Doubt.UNKNOWN
    return None if face.is_agreed and whole.presence > wary.presence else Doubt.UNCLEAR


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
        are_stacked(picture, [face.spot for face in faces], [die.size for die in known], area.radius)
        if area and may_hide
        else [False] * len(faces)
    )
    dice = list(known)
    for face, lean, stacked in zip(faces, leans[: len(faces)], stacks, strict=True):
        x, y, size = face.spot.x, face.spot.y, face.spot.size
        at_edge = min(x, y, width - x, height - y) < size * limits.AT_THE_EDGE
        at_edge |= area is not None and abs(area.depth(x, y)) < size * limits.AT_THE_RIM
        peers: list[Spot | Die] = [*known, *(peer.spot for peer in faces if peer is not face)]
        # Even where stacked dice count, the one underneath must show its face.
        hides_none = not may_hide or any(_apart(face.spot, peer) < limits.BESIDE for peer in peers)
        may_stack = area is not None and area.counts_stacked and hides_none
        doubt = _doubt(face, peers, lean, area, at_edge=at_edge, stacked=stacked, may_stack=may_stack)
        chances, pips = (
            tuple(face.whole.chances[1:ODD].tolist()),
            tuple(map(tuple, face.pips.places.tolist())),
        )
        slant, look = tuple(face.whole.slant.tolist()), face.odd.look if face.odd else ""
        dice.append(Die(x, y, size, face.value, face.confidence, doubt, chances, pips, slant, look))
    return with_shared_looks(picture, tuple(sorted(dice, key=lambda die: (die.x, die.y))))
