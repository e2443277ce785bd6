"""One picture to its dice: find them, read each twice, and check that the scene makes sense."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.area import BESIDE_RADII, Area
from vision.arrays import Picture
from vision.reader import background
from vision.reader.detector import Bounds
from vision.reader.top_faces import limits
from vision.reader.top_faces.candidates import Face
from vision.reader.top_faces.detector import (
    BEST_FACE_PX,
    FinderPass,
    Spot,
    distinct,
    is_same_face,
    survey,
)
from vision.reader.top_faces.doubts import faces_among, judge
from vision.reader.top_faces.preprocessing import FINDER_CELL_PX
from vision.reading import Die, Doubt, Reading

BASKET_RADIUS_PX = 88  # brings dice of 0.11 to 0.5 radii into the finder's range
PYRAMID_PX = (672, 288, 120)  # long sides that cover faces from 2% to 40% of a picture
LARGEST_SURVEY_PX = 900  # bounds the time and memory of one pass
_MARGIN_RADII = 0.06  # round the area, so that a die on its edge is seen whole
_USUAL_SIZES = (0.55, 1.8)  # a stored die size over the usual one for so large an area
_CLOSER_FACE_PX = 26  # for a second pass, when some of the kit is unseen
_EASY_FACE_PX = (13, 42)  # outside these, the finder has another pass at a better scale
_MARKED, _MARKED_DIE = 0.5, 0.7  # the finder's chances that count; for a die where none was read, more
_OWN_REACH = 0.95  # in die sides from a top face's middle: its own sides
_USUAL_DIE_CELLS = 10  # when no die says how large they are
_UNREAD_DICE, _UNREAD_CELLS = 0.6, 3  # the least area of a die that was not read, in top faces and cells


def read_top_faces(
    picture: Picture,
    area: Area | None,
    in_play: int,
    *,
    beside: bool = False,
    known: Sequence[Die] = (),
    part: Bounds | None = None,
) -> Reading:
    """Takes what `vision.reader.pipeline.examine` does. Hands and bad pictures are left to that."""
    surveys, faces, is_traced = _find_faces(picture, area, known, in_play, beside=beside, part=part)
    inside = [face for face in faces if _is_inside(face.spot, area)]
    known_inside = [die for die in known if _is_inside(die, area)]
    all_there = bool(area) and len(faces) + len(known) >= in_play
    dice = judge(picture, inside, area, known_inside, may_hide=bool(area) and not all_there)
    is_stack_suspected = not (all_there or beside) and any(die.doubt is Doubt.STACKED for die in dice)
    if area and is_stack_suspected and len(dice) + _count_beside(picture, area, in_play) >= in_play:
        dice = judge(picture, inside, area, known_inside)
    known_beside = [die for die in known if not _is_inside(die, area)]
    others = judge(picture, [face for face in faces if face not in inside], area, known_beside)

    if not all_there and (is_traced or _is_unexplained(picture, area, surveys, dice + others)):
        return Reading(dice, others, Doubt.UNEXPLAINED)
    return Reading(dice, others)


def _find_faces(
    picture: Picture,
    area: Area | None,
    known: Sequence[Die],
    in_play: int,
    *,
    beside: bool,
    part: Bounds | None = None,
) -> tuple[list[FinderPass], list[Face], bool]:
    surveys = _survey_area(picture, area, beside) if area else _survey_whole(picture, part)

    def fresh(spots: list[Spot]) -> list[Spot]:
        near = [spot for spot in spots if beside or not area or area.depth(spot.x, spot.y) > -spot.size / 2]
        unread = [spot for spot in near if not any(is_same_face(spot, die) for die in known)]
        return background.new_spots(picture, area, unread)

    spots = fresh(distinct([spot for each in surveys for spot in each.spots]))
    marked: list[Spot | Die] = [*known, *(spot for spot in spots if spot.score > _MARKED)]
    if area and 0 < len(marked) < in_play:
        shaded = _survey_shade(picture, area, median(each.size for each in marked)).spots
        extra = [spot for spot in shaded if not any(is_same_face(spot, other) for other in spots)]
        spots += fresh([spot for spot in extra if spot.score > limits.WORTH_READING])
    return surveys, *faces_among(picture, spots, known, area, in_play)


def _is_inside(place: Spot | Die, area: Area | None) -> bool:
    return area is None or area.depth(place.x, place.y) > 0


def _count_beside(picture: Picture, area: Area, in_play: int) -> int:
    """Dice on the grass cannot lie under one in the basket. The wider look is slow, so it comes last."""
    _, faces, _ = _find_faces(picture, area, (), in_play, beside=True)
    return sum(not _is_inside(face.spot, area) for face in faces)


def _survey_whole(picture: Picture, part: Bounds | None) -> list[FinderPass]:
    height, width = picture.shape[:2]
    return [survey(picture, part or (0, 0, width, height), side / max(width, height)) for side in PYRAMID_PX]


def _survey_area(picture: Picture, area: Area, beside: bool) -> list[FinderPass]:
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


def _survey_shade(picture: Picture, area: Area, die_px: float) -> FinderPass:
    """A closer look for the rest of the kit. The finder misses most in deep shade, at its thrifty scale."""
    box = area.box(picture.shape[1], picture.shape[0], area.radius * _MARGIN_RADII)
    zoom = min(_CLOSER_FACE_PX / die_px, LARGEST_SURVEY_PX / max(box[2] - box[0], box[3] - box[1]))
    return survey(picture, box, zoom, in_shade=True)


def _is_unexplained(
    picture: Picture, area: Area | None, surveys: list[FinderPass], dice: tuple[Die, ...]
) -> bool:
    """Whether something that looks like a die lies where none was read."""
    size = median(die.size for die in dice) if dice else area.die_px if area else None
    seen = surveys[0] if area else surveys[1]
    if size:
        seen = min(surveys, key=lambda s: abs(np.log(size / s.cell_px * FINDER_CELL_PX / BEST_FACE_PX)))
    rest = seen.dice_map > _MARKED_DIE
    if area:
        rest &= area.mask(seen.box, rest.shape)
    for die in dice:
        rest &= seen.distances(die.x, die.y) > die.size * _OWN_REACH
    least = max(_UNREAD_CELLS, _UNREAD_DICE * ((size / seen.cell_px) ** 2 if size else _USUAL_DIE_CELLS))
    count, labels = cv2.connectedComponents(rest.astype(np.uint8), connectivity=4)
    blobs = (labels == label for label in range(1, count))
    return any(
        blob.sum() >= least and not background.was_there(picture, area, seen.box, blob) for blob in blobs
    )
