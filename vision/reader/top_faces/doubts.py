"""Which spots are dice, what each shows, and whether that can be trusted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reader.top_faces import limits
from vision.reader.top_faces.candidates import Face, apart, is_sized_as, may_hide_a_die, may_show_a_die
from vision.reader.top_faces.classifier import look_closely
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.dominoes import are_dominoes
from vision.reader.top_faces.geometry import are_stacked, tilts
from vision.reader.top_faces.low_views import from_above, without_fronts
from vision.reader.top_faces.outputs import ODD
from vision.reader.top_faces.pips import locate_pips
from vision.reading import Die, Doubt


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


def _domino_halves(
    picture: Picture, faces: list[Face], area: Area | None, known: int, in_play: int
) -> list[Face]:
    """Nobody leaves dominoes in a basket, and dice lie face to face there far more often."""
    if area and not area.is_lawn:
        return []
    are_too_many = area is not None and len(faces) + known > in_play
    return list(
        compress(faces, are_dominoes(picture, [face.spot for face in faces], are_too_many=are_too_many))
    )


def faces_among(
    picture: Picture, spots: list[Spot], known: Sequence[Die], area: Area | None, in_play: int
) -> tuple[list[Face], bool]:
    """The dice from left to right, and whether there is a trace of one more, mostly hidden.

    A mounted camera knows how many dice are `in_play`. Once they are all plain to see, it takes more to
    believe in another; with fewer, a faint trace is taken seriously.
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
    plain: list[Spot | Die] = [face.spot for face in seen if _is_clear(face)]
    plain += [die for die in known if not die.doubt]
    sizes = [die.size for die in plain]
    least, most = limits.PEER_SIZES
    seen = [face for face in seen if not sizes or least * min(sizes) < face.spot.size < most * max(sizes)]
    kept: list[Face] = []
    for face in seen:
        spare = mounted and len(kept) + len(known) >= in_play and not _is_clear(face)
        # Photos are full of things that look like a logo or a part of a die, such as keys and labels.
        spare |= not mounted and not face.is_agreed and face.whole.presence < limits.WITH_NO_EXCUSE
        taken: list[Spot | Die] = [*known, *(other.spot for other in kept)]
        if face.is_die and not spare and all(apart(face.spot, other) > limits.SAME_DIE for other in taken):
            kept.append(face)
    halves = _domino_halves(picture, kept, area, len(known), in_play)
    kept = [face for face in kept if face not in halves]
    taken = [*known, *(face.spot for face in kept)]
    rest = [face for face in seen if face not in kept]
    if mounted:
        is_traced = len(taken) < in_play and (bool(halves) or may_hide_a_die(rest, taken))
    else:
        is_traced = bool(halves) or may_show_a_die(rest, taken)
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
    peers: list[Spot | Die],
    lean: float,
    area: Area | None,
    *,
    at_edge: bool,
    stacked: bool,
    may_stack: bool,
) -> Doubt | None:
    whole, spot, wary = face.whole, face.spot, limits.MOUNTED if area else limits.HANDHELD
    if whole.covered > wary.covered:
        return Doubt.HIDDEN if at_edge else Doubt.COVERED
    if _is_leaning(face, lean, area) or (area is None and whole.slant[1] > limits.FROM_BEYOND):
        return Doubt.LEANING
    overlaps = any(apart(spot, peer) < limits.OVERLAPPING and spot.size > peer.size for peer in peers)
    if (overlaps or stacked or whole.stacked > wary.stacked) and not may_stack:
        return Doubt.STACKED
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
    """`may_hide` says that some of the dice in play are unseen, and so could lie under these dice."""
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
        peers: list[Spot | Die] = [*known, *(peer.spot for peer in faces if peer is not face)]
        # Even where stacked dice count, the one underneath must show its face.
        hides_none = not may_hide or any(apart(face.spot, peer) < limits.BESIDE for peer in peers)
        may_stack = area is not None and area.counts_stacked and hides_none
        doubt = _doubt(face, peers, lean, area, at_edge=at_edge, stacked=stacked, may_stack=may_stack)
        chances, pips = (
            tuple(face.whole.chances[1:ODD].tolist()),
            tuple(map(tuple, face.pips.places.tolist())),
        )
        slant = tuple(face.whole.slant.tolist())
        dice.append(Die(x, y, size, face.value, face.confidence, doubt, chances, pips, slant))
    return tuple(sorted(dice, key=lambda die: (die.x, die.y)))
