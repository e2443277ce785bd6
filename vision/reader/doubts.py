"""Which spots are dice, what each shows, and whether that can be trusted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from statistics import median

import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reader import limits
from vision.reader.candidates import Face, apart, is_sized_as, may_hide_a_die, may_show_a_die
from vision.reader.classifier import look_closely
from vision.reader.detector import Detection
from vision.reader.dominoes import are_dominoes
from vision.reader.geometry import are_stacked, tilts
from vision.reader.logos import is_foreign, is_kin, odd_face, odd_one, odd_pips, with_shared_looks
from vision.reader.low_views import from_above, without_fronts
from vision.reader.outputs import ODD
from vision.reader.pips import locate_pips
from vision.reading import Die, Doubt

KIT = 5


def _read(picture: Picture, spots: list[Detection], *, thorough: bool, mounted: bool) -> list[Face]:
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


def _is_worth_a_question(
    picture: Picture, face: Face, spot: Detection, plain: Sequence[Detection | Die]
) -> bool:
    """Whether a spot that seems to bear a logo is like a die. A fleck of sun on grass is not."""
    if face.is_die:
        return True
    signs = (spot.score > limits.IS_SOMETHING) + is_kin(picture, spot, plain)
    # The face network is apt to refuse a logo in a ring, which is much like a jar's lid.
    return signs > 0 and face.whole.presence > (limits.TRACE if signs == 1 else limits.WORTH_A_LOOK)


def _by_the_kit(
    picture: Picture, faces: list[Face], area: Area, plain: Sequence[Detection | Die]
) -> list[Face]:
    """Mark the odd faces, known or not, and leave out what is plainly no part of the kit."""
    die_px, kept = median(die.size for die in plain) if plain else area.die_px, []
    for face in faces:
        whole, odd = face.whole, None
        is_doubtful = not (face.is_agreed and whole.presence > limits.SURELY)
        if is_doubtful and (whole.is_odd or whole.spot.score > limits.MAY_BE_ODD):
            seems_odd = whole.is_odd and face.is_die
            odd = odd_face(picture, whole.spot, whole.slant, area.kit, die_px, seems_odd=seems_odd)
            odd = odd if odd and (odd.value or _is_worth_a_question(picture, face, odd.spot, plain)) else None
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


def _domino_halves(picture: Picture, faces: list[Face], area: Area | None, known: int) -> list[Face]:
    """Nobody leaves dominoes in a basket, and dice lie face to face there far more often."""
    if area and not area.is_lawn:
        return []
    are_too_many = area is not None and len(faces) + known > KIT
    return list(
        compress(faces, are_dominoes(picture, [face.spot for face in faces], are_too_many=are_too_many))
    )


def faces_among(
    picture: Picture, spots: list[Detection], known: Sequence[Die] = (), area: Area | None = None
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
    seen = [*filter(_is_plain, first), *again]
    if not mounted:
        seen = without_fronts([face if _is_plain(face) else from_above(picture, face) for face in seen])
    seen.sort(key=lambda face: -face.whole.presence)
    plain: list[Detection | Die] = [face.spot for face in seen if _is_clear(face)]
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
        taken: list[Detection | Die] = [*known, *(other.spot for other in kept)]
        if face.is_die and not spare and all(apart(face.spot, other) > limits.SAME_DIE for other in taken):
            kept.append(face)
    halves = _domino_halves(picture, kept, area, len(known))
    kept = [face for face in kept if face not in halves]
    taken = [*known, *(face.spot for face in kept)]
    rest = [face for face in seen if face not in kept]
    if mounted:
        is_traced = len(taken) < KIT and (bool(halves) or may_hide_a_die(picture, rest, taken))
    else:
        is_traced = bool(halves) or may_show_a_die(picture, rest, taken)
    return sorted(kept, key=lambda face: (face.spot.x, face.spot.y)), is_traced


def _leans(picture: Picture, faces: list[Face], area: Area | None, known: Sequence[Die]) -> list[float]:
    height, width = picture.shape[:2]
    earlier = [*(die for die in known if not die.doubt), *(area.flat_dice if area else ())]
    places = np.array([(face.spot.x, face.spot.y) for face in faces] + [(die.x, die.y) for die in earlier])
    slants = np.array([face.whole.slant for face in faces] + [die.slant for die in earlier])
    leans = tilts((places - (width / 2, height / 2)) / max(width, height), slants, mounted=bool(area))
    return [float(lean) for lean in leans[: len(faces)]]


def _is_leaning(face: Face, lean: float, area: Area | None) -> bool:
    wary = limits.MOUNTED if area else limits.HANDHELD
    most = limits.LEANS_ON_GRASS if area and area.is_lawn else wary.leans
    return lean > most - wary.leaning_looks * face.whole.leaning


def _with_steadier_slant(picture: Picture, face: Face) -> Face:
    """Bold grain passes for a slant in one mirror image, and seldom in all four."""
    if face.whole.is_thorough:
        return face
    (again,) = look_closely(picture, [face.whole.spot], thorough=True)
    return replace(face, whole=replace(face.whole, slant=again.slant, leaning=again.leaning))


def _doubt(
    face: Face,
    peers: list[Detection | Die],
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
    if _is_leaning(face, lean, area) or (area is None and whole.slant[1] > limits.FROM_BEYOND):
        return Doubt.LEANING
    overlaps = any(apart(spot, peer) < limits.OVERLAPPING and spot.size > peer.size for peer in peers)
    if (overlaps or stacked or whole.stacked > wary.stacked) and not may_stack:
        return Doubt.STACKED
    if face.odd:
        return None if face.odd.value else Doubt.UNKNOWN
    if whole.is_odd:
        return Doubt.UNKNOWN
    is_stranger = area is not None and len(peers) > 1 and not is_sized_as(spot, peers)
    least = limits.PLAINLY if is_stranger else wary.presence
    return None if face.is_agreed and whole.presence > least else Doubt.UNCLEAR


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
    leans = _leans(picture, faces, area, known)
    if any(_is_leaning(face, lean, area) for face, lean in zip(faces, leans, strict=True)):
        faces = [_with_steadier_slant(picture, face) for face in faces]
        leans = _leans(picture, faces, area, known)
    stacks = (
        are_stacked(picture, [face.spot for face in faces], [die.size for die in known], area.radius)
        if area and may_hide
        else [False] * len(faces)
    )
    dice = list(known)
    for face, lean, stacked in zip(faces, leans, stacks, strict=True):
        x, y, size = face.spot.x, face.spot.y, face.spot.size
        at_edge = min(x, y, width - x, height - y) < size * limits.AT_THE_EDGE
        at_edge |= area is not None and abs(area.depth(x, y)) < size * limits.AT_THE_RIM
        peers: list[Detection | Die] = [*known, *(peer.spot for peer in faces if peer is not face)]
        # Even where stacked dice count, the one underneath must show its face.
        hides_none = not may_hide or any(apart(face.spot, peer) < limits.BESIDE for peer in peers)
        may_stack = area is not None and area.counts_stacked and hides_none
        doubt = _doubt(face, peers, lean, area, at_edge=at_edge, stacked=stacked, may_stack=may_stack)
        chances, pips = (
            tuple(face.whole.chances[1:ODD].tolist()),
            tuple(map(tuple, face.pips.places.tolist())),
        )
        slant, look = tuple(face.whole.slant.tolist()), face.odd.look if face.odd else ""
        dice.append(Die(x, y, size, face.value, face.confidence, doubt, chances, pips, slant, look))
    return with_shared_looks(picture, tuple(sorted(dice, key=lambda die: (die.x, die.y))))
