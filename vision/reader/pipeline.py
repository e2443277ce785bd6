"""One picture to its dice: find them, read each twice, and check that the scene makes sense."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.errors import InputError
from vision.reader import background, limits, quality
from vision.reader.candidates import Face
from vision.reader.detector import (
    BEST_FACE_PX,
    Bounds,
    Detection,
    DetectorPass,
    distinct,
    is_same_face,
    survey,
)
from vision.reader.doubts import KIT, faces_among, judge
from vision.reader.geometry import is_floor_hidden
from vision.reader.preprocessing import FINDER_CELL_PX
from vision.reading import Die, Doubt, Reading

BASKET_RADIUS_PX = 88  # brings dice of 0.11 to 0.5 radii into the finder's range
PYRAMID_PX = (672, 288, 120)  # long sides that cover faces from 2% to 40% of a picture
LARGEST_SURVEY_PX = 900  # bounds the time and memory of one pass
BESIDE_RADII = 1.0  # how far from the basket keepers are looked for
_MARGIN_RADII = 0.06  # round the area, so that a die on its edge is seen whole
_USUAL_SIZES = (0.55, 1.8)  # a stored die size over the usual one for so large an area
_CLOSER_FACE_PX = 26  # for a second pass, when some of the kit is unseen
_EASY_FACE_PX = (13, 42)  # outside these, the finder has another pass at a better scale
_MARKED, _MARKED_DIE = 0.5, 0.7  # the finder's chances that count; for a die where none was read, more
_OWN_REACH = 0.95  # in die sides from a top face's middle: its own sides
_USUAL_DIE_CELLS = 10  # when no die says how large they are
_LONE_HAND_DICE = 2.5  # the area, in top faces, of a hand with no arm in view
_UNREAD_DICE, _UNREAD_CELLS = 0.6, 3  # the least area of a die that was not read, in top faces and cells


@dataclass(frozen=True)
class Observation:
    """A reading, and where a hand was seen while making it."""

    reading: Reading
    survey: DetectorPass
    hand: Array


def read_dice(picture: Picture) -> Reading:
    """Read every die in an 8-bit picture in OpenCV's order: grey, BGR or BGRA."""
    shape = getattr(picture, "shape", ())
    if (
        shape[2:] not in ((), (1,), (3,), (4,))
        or len(shape) < 2
        or picture.dtype != np.uint8
        or not picture.size
    ):
        raise InputError("a picture must be an 8-bit array of height x width, with 1, 3 or 4 channels")
    if shape[2:] != (3,):
        picture = cv2.cvtColor(picture, cv2.COLOR_BGRA2BGR if shape[2:] == (4,) else cv2.COLOR_GRAY2BGR)
    return examine(picture).reading


def examine(
    picture: Picture,
    area: Area | None = None,
    *,
    beside: bool = False,
    known: Sequence[Die] = (),
    part: Bounds | None = None,
) -> Observation:
    """Read the dice in `area`, or in the whole picture. `beside` also looks around the area.

    `known` dice lie as they did when they were read. They are not judged again, but they count
    towards the kit, serve as peers, and come back in the reading just as they were given. With no
    area, any other dice are looked for only in `part` of the picture.
    """
    surveys, faces, is_traced = _find_faces(picture, area, known, beside=beside, part=part)
    inside = [face for face in faces if _is_inside(face.spot, area)]
    known_inside = [die for die in known if _is_inside(die, area)]
    all_there = bool(area) and len(faces) + len(known) >= KIT
    dice = judge(picture, inside, area, known_inside, may_hide=bool(area) and not all_there)
    is_stack_suspected = not (all_there or beside) and any(die.doubt is Doubt.STACKED for die in dice)
    if area and is_stack_suspected and len(dice) + _count_beside(picture, area) >= KIT:
        dice = judge(picture, inside, area, known_inside)
    known_beside = [die for die in known if not _is_inside(die, area)]
    others = judge(picture, [face for face in faces if face not in inside], area, known_beside)

    size = median(die.size for die in dice) if dice else area.die_px if area else None
    best = surveys[0] if area else surveys[1]
    if size:
        best = min(surveys, key=lambda s: abs(np.log(size / s.cell_px * FINDER_CELL_PX / BEST_FACE_PX)))
    within = area.mask(best.box, best.hand_map.shape) if area else np.ones(best.hand_map.shape, bool)
    die_cells = (size / best.cell_px) ** 2 if size else _USUAL_DIE_CELLS
    was_there = partial(background.was_there, picture, area, best)
    hand = _hands(best, dice + others, die_cells, was_there) & within
    doubt = _picture_doubt(picture, area, dice)
    if doubt is None and area and hand.sum() > die_cells:
        doubt = Doubt.HAND
    if (
        doubt is None
        and not all_there
        and (is_traced or _is_unexplained(best, dice + others, within, die_cells, was_there))
    ):
        doubt = Doubt.UNEXPLAINED
    if doubt is None and area and dice and not all_there and is_floor_hidden(picture, area, dice):
        doubt = None if not beside and len(dice) + _count_beside(picture, area) >= KIT else Doubt.UNEXPLAINED
    return Observation(Reading(dice, others, doubt), best, hand)


def _find_faces(
    picture: Picture, area: Area | None, known: Sequence[Die], *, beside: bool, part: Bounds | None = None
) -> tuple[list[DetectorPass], list[Face], bool]:
    surveys = _survey_area(picture, area, beside) if area else _survey_whole(picture, part)

    def fresh(spots: list[Detection]) -> list[Detection]:
        near = [spot for spot in spots if beside or not area or area.depth(spot.x, spot.y) > -spot.size / 2]
        unread = [spot for spot in near if not any(is_same_face(spot, die) for die in known)]
        return background.new_spots(picture, area, unread)

    spots = fresh(distinct([spot for each in surveys for spot in each.spots]))
    marked: list[Detection | Die] = [*known, *(spot for spot in spots if spot.score > _MARKED)]
    if area and 0 < len(marked) < KIT:
        shaded = _survey_shade(picture, area, median(each.size for each in marked)).spots
        extra = [spot for spot in shaded if not any(is_same_face(spot, other) for other in spots)]
        spots += fresh([spot for spot in extra if spot.score > limits.WORTH_READING])
    return surveys, *faces_among(picture, spots, known, area)


def _is_inside(place: Detection | Die, area: Area | None) -> bool:
    return area is None or area.depth(place.x, place.y) > 0


def _count_beside(picture: Picture, area: Area) -> int:
    """Dice on the grass cannot lie under one in the basket. The wider look is slow, so it comes last."""
    _, faces, _ = _find_faces(picture, area, (), beside=True)
    return sum(not _is_inside(face.spot, area) for face in faces)


def _survey_whole(picture: Picture, part: Bounds | None) -> list[DetectorPass]:
    height, width = picture.shape[:2]
    return [survey(picture, part or (0, 0, width, height), side / max(width, height)) for side in PYRAMID_PX]


def _survey_area(picture: Picture, area: Area, beside: bool) -> list[DetectorPass]:
    box = area.box(
        picture.shape[1], picture.shape[0], area.radius * (BESIDE_RADII if beside else _MARGIN_RADII)
    )
    most = LARGEST_SURVEY_PX / max(box[2] - box[0], box[3] - box[1])
    zooms = [BASKET_RADIUS_PX / area.radius]
    if area.die_px:
        # A stored size far from the usual may be another set's, so it is not relied on alone.
        known = BEST_FACE_PX / area.die_px
        zooms = [known] if _USUAL_SIZES[0] < known / zooms[0] < _USUAL_SIZES[1] else [*zooms, known]
    elif area.is_lawn:  # dice are smaller in it than in a basket
        zooms = [zooms[0] * 2, zooms[0] * 4]
    surveys = [survey(picture, box, min(most, zoom)) for zoom in zooms]
    sizes = [spot.size for spot in surveys[0].spots if spot.score > _MARKED]
    least, largest = _EASY_FACE_PX
    if len(surveys) == 1 and not (least < median(sizes) * zooms[0] < largest if sizes else area.die_px):
        # The dice are of an unexpected size, if there are any.
        surveys.append(
            survey(picture, box, min(most, BEST_FACE_PX / median(sizes) if sizes else zooms[0] * 2))
        )
    return surveys


def _survey_shade(picture: Picture, area: Area, die_px: float) -> DetectorPass:
    """A closer look for the rest of the kit. The finder misses most in deep shade, at its thrifty scale."""
    box = area.box(picture.shape[1], picture.shape[0], area.radius * _MARGIN_RADII)
    zoom = min(_CLOSER_FACE_PX / die_px, LARGEST_SURVEY_PX / max(box[2] - box[0], box[3] - box[1]))
    return survey(picture, box, zoom, in_shade=True)


def _picture_doubt(picture: Picture, area: Area | None, dice: tuple[Die, ...]) -> Doubt | None:
    left, top, right, bottom = area.box(picture.shape[1], picture.shape[0]) if area else (0, 0, None, None)
    seen = picture[top:bottom, left:right]
    if quality.highlight(seen) < quality.DARKEST:
        return Doubt.DARK
    blurred = bool(dice) and median(quality.sharpness(picture, die) for die in dice) < quality.SOFTEST
    blurred |= all(die.doubt for die in dice) and quality.is_smeared(seen)
    return Doubt.BLURRED if blurred else None


def _blobs(mask: Array) -> Iterator[Array]:
    count, labels = cv2.connectedComponents(mask.astype(np.uint8), connectivity=4)
    return (labels == label for label in range(1, count))


def _away_from(seen: DetectorPass, dice: tuple[Die, ...]) -> Array:
    away = np.ones(seen.dice_map.shape, bool)
    for die in dice:
        away &= seen.distances(die.x, die.y) > die.size * _OWN_REACH
    return away


def _hands(
    seen: DetectorPass, dice: tuple[Die, ...], die_cells: float, was_there: Callable[[Array], bool]
) -> Array:
    """A hand comes in from outside, on an arm. Any other patch of skin colour must be large to count."""
    hands, clear = np.zeros(seen.hand_map.shape, bool), _away_from(seen, dice)  # a shadow is no hand
    for blob in _blobs(seen.hand_map > _MARKED):
        reaches_out = blob.sum() > blob[2:-2, 2:-2].sum()
        if (blob & clear).sum() > die_cells * (1 if reaches_out else _LONE_HAND_DICE) and not was_there(
            blob & clear
        ):
            hands |= blob
    return hands


def _is_unexplained(
    seen: DetectorPass,
    dice: tuple[Die, ...],
    within: Array,
    die_cells: float,
    was_there: Callable[[Array], bool],
) -> bool:
    """Whether something that looks like a die lies where none was read."""
    rest = (seen.dice_map > _MARKED_DIE) & within & _away_from(seen, dice)
    return any(
        blob.sum() >= max(_UNREAD_CELLS, _UNREAD_DICE * die_cells) and not was_there(blob)
        for blob in _blobs(rest)
    )
