"""One picture to its dice: detect them, find each cube's pose, read its faces, and weigh the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log, prod
from statistics import median

import cv2
import numpy as np

from vision.area import BESIDE_RADII, Area, kit_size_in
from vision.arrays import Array, Picture
from vision.errors import InputError
from vision.reader import background, heads, quality
from vision.reader.confidence import Assessment, Candidate, as_detection, assess
from vision.reader.detector import Bounds, Detection, DetectorPass, detect, distinct
from vision.reader.doubts import doubt_the_weakest, judge
from vision.reader.faces import read_faces
from vision.reader.hands import find_hands
from vision.reader.hidden_floor import is_floor_hidden
from vision.reader.pose import estimate_cubes
from vision.reader.preprocessing import BEST_EDGE_PX, CELL_PX, Pyramid
from vision.reader.second_opinion import (
    seems_stacked_from_above,
    suspects_one_more,
    with_second_opinion,
    with_suspicions,
)
from vision.reader.top_faces.pipeline import read_top_faces
from vision.reading import Die, Doubt, Reading

_PHOTO_SIDES_PX = (560, 232, 96)  # long sides that cover dice from 2% to 40% of a picture
_MAX_PASS_PX = 900  # bounds the time and memory of one pass
_USUAL_RADIUS = {False: 4.5, True: 10}  # of a basket and of a lawn, in die edges
_EASY_EDGE_PX = (11, 30)  # outside these, the detector has another pass at a better scale
_WORTH_READING = -3.0  # the cube network's log odds, below which no face is read
_WORTH_SHOWING = 0.8  # with a lower chance of being a die, it only makes the throw unsure
_SETTLED_RISK = 0.005  # with more, a die in a basket gets a second opinion
_THOROUGH_RISK, _MAX_SLIP = 0.015, 0.2  # with more, or with its crop further off, a cube is looked at again


@dataclass(frozen=True)
class Observation:
    """A reading, and the cells of a detector's pass in which a hand was seen while making it."""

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
    in_play: int | None = None,
) -> Observation:
    """Read the dice in `area`, or in the whole picture. `beside` also looks around the area.

    `known` dice lie as they did when they were read. They are not judged again, but they count
    as in play, serve as peers, and come back in the reading just as they were given. With no
    area, any other dice are looked for only in `part` of the picture.

    `in_play` is how many dice the game uses, by default the whole kit. With fewer in view the reader
    suspects a hidden one, and it takes more to believe in one too many.
    """
    in_play = in_play or kit_size_in(area)
    pyramid = Pyramid(picture)
    passes = _scan_area(pyramid, area, beside) if area else _scan_photo(pyramid, part)
    detections = _new_detections(picture, passes, area, known, beside=beside)
    assessments = _assess(pyramid, detections, area, known, in_play)
    reading = _conclude(pyramid, assessments, area, known, in_play)
    seen, hand, has_hand = _look_for_hands(picture, passes, area, reading)
    if has_hand:  # a side that shows under an arm is no new die
        reading = replace(
            reading, dice=tuple(d for d in reading.dice if d.doubt is not Doubt.COVERED or d in known)
        )
    elif _needs_second_opinion(reading, assessments, area, known, in_play):
        settled = _settled_dice(reading, assessments, in_play) if area else []
        other = read_top_faces(picture, area, in_play, beside=beside, known=[*known, *settled], part=part)
        reading = _conclude_with(other, pyramid, assessments, area, known, in_play)
    if doubt := _picture_doubt(picture, area, reading.dice) or (Doubt.HAND if has_hand else None):
        return Observation(replace(reading, picture_doubt=doubt), seen, hand)
    if area and reading.dice and len(reading.dice + reading.beside) < in_play:
        is_hidden = is_floor_hidden(picture, area, reading.dice)
        if not beside and (is_hidden or reading.doubt is Doubt.STACKED):
            around = examine(picture, area, beside=True, known=known, in_play=in_play)
            if len(around.reading.dice + around.reading.beside) >= in_play:
                return around  # dice on the grass lie under nothing
        reading = replace(reading, picture_doubt=Doubt.UNEXPLAINED) if is_hidden else reading
    return Observation(reading, seen, hand)


def _conclude(
    pyramid: Pyramid, assessments: list[Assessment], area: Area | None, known: Sequence[Die], in_play: int
) -> Reading:
    found = [each for each in assessments if each.present > _WORTH_SHOWING]
    may_hide = area is not None and len(found) + len(known) < in_play
    verdicts = judge(pyramid, found, area, in_play, may_hide=may_hide)
    inside = [verdict for verdict in verdicts if _is_inside(verdict.die, area)]
    traces = [
        each for each in assessments if each not in found and _is_near(each.candidate.cube.detection, area, 0)
    ]
    dice, is_one_missed = doubt_the_weakest(inside, prod(1 - trace.present for trace in traces))
    others, _ = doubt_the_weakest([verdict for verdict in verdicts if verdict not in inside])
    for die in known:
        (dice if _is_inside(die, area) else others).append(die)
    return Reading(_in_order(dice), _in_order(others), Doubt.UNEXPLAINED if is_one_missed else None)


def _conclude_with(
    other: Reading,
    pyramid: Pyramid,
    assessments: list[Assessment],
    area: Area | None,
    known: Sequence[Die],
    in_play: int,
) -> Reading:
    """With the top-face reader's opinion. It knows baskets best, so more of its doubts count there."""
    is_lawn, is_basket = bool(area and area.is_lawn), bool(area and not area.is_lawn)
    dice = [die for die in other.dice + other.beside if die not in known]
    sure = [die for die in dice if not die.doubt]
    assessments = _assess_also(pyramid, assessments, sure, area, known, in_play)
    are_all = not _has_new_doubt(other, known)
    assessments = with_second_opinion(assessments, sure, are_all=are_all, on_a_lawn=is_lawn)
    suspects = [die for die in dice if is_basket or (is_lawn and seems_stacked_from_above(die))]
    reading = _conclude(pyramid, with_suspicions(assessments, suspects), area, known, in_play)
    is_one_missed = suspects_one_more(reading, other, area, in_play)
    return replace(reading, picture_doubt=Doubt.UNEXPLAINED) if is_one_missed else reading


def _has_new_doubt(reading: Reading, known: Sequence[Die]) -> bool:
    return bool(reading.picture_doubt or any(die.doubt for die in reading.dice if die not in known))


def _needs_second_opinion(
    reading: Reading, assessments: list[Assessment], area: Area | None, known: Sequence[Die], in_play: int
) -> bool:
    """It takes less in a basket, where dice crowd and lie in deep shade."""
    if area and area.is_seen_from_one_side:
        return False
    if area and reading.dice:
        inside = (each for each in assessments if _is_near(each.candidate.cube.detection, area, 0))
        is_unsettled = not area.is_lawn and not all(map(_is_settled, inside))
        if len(reading.dice + reading.beside) < in_play or is_unsettled:
            return True
    return _has_new_doubt(reading, known) or not (area or reading.dice)


def _settled_dice(reading: Reading, assessments: list[Assessment], in_play: int) -> list[Die]:
    """Those that need no second opinion. While a die in play is unseen, each could be hiding it."""
    dice = reading.dice + reading.beside
    places = {each.candidate.cube.pose.middle_of(each.top) for each in assessments if _is_settled(each)}
    return [die for die in dice if (die.x, die.y) in places and not die.doubt] if len(dice) == in_play else []


def _look_for_hands(
    picture: Picture, passes: list[DetectorPass], area: Area | None, reading: Reading
) -> tuple[DetectorPass, Array, bool]:
    """The pass that suits these dice, its cells that show a hand, and whether that is in the way."""
    size = median(die.size for die in reading.dice) if reading.dice else area.die_px if area else None
    best = passes[0 if area else 1]
    if size:
        best = min(passes, key=lambda each: abs(log(size / each.cell_px * CELL_PX / BEST_EDGE_PX)))
    die_cells = (size / best.cell_px if size else BEST_EDGE_PX / CELL_PX) ** 2
    hand = find_hands(picture, area, best, [*reading.dice, *reading.beside], die_cells)
    return best, hand, area is not None and hand.sum() > die_cells


def assess_picture(picture: Picture, area: Area | None) -> list[Assessment]:
    """Every candidate with its evidence, before any is chosen. Training fits the confidence to these."""
    pyramid = Pyramid(picture)
    passes = _scan_area(pyramid, area, beside=False) if area else _scan_photo(pyramid, None)
    detections = _new_detections(picture, passes, area, (), beside=False)
    return _assess(pyramid, detections, area, (), kit_size_in(area))


def _in_order(dice: list[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: (die.x, die.y)))


def _is_inside(die: Die, area: Area | None) -> bool:
    return area is None or area.holds(die)


def _is_near(found: Detection, area: Area | None, edges: float) -> bool:
    return area is None or area.depth(found.x, found.y) > -edges * found.size


def _scan_photo(pyramid: Pyramid, part: Bounds | None) -> list[DetectorPass]:
    height, width = pyramid.picture.shape[:2]
    return [
        detect(pyramid, part or (0, 0, width, height), side / max(width, height)) for side in _PHOTO_SIDES_PX
    ]


def _scan_area(pyramid: Pyramid, area: Area, beside: bool) -> list[DetectorPass]:
    """One pass at the size that dice should have, and a second if they may have another."""
    height, width = pyramid.picture.shape[:2]
    usual_px = area.radius / _USUAL_RADIUS[area.is_lawn]
    die_px = area.die_px or usual_px
    margin = die_px * (1.2 if area.is_lawn else 0.3)  # so that a die on the outline is seen whole
    box = area.box(width, height, area.radius * BESIDE_RADII if beside else margin)

    def scan(edge_px: float) -> DetectorPass:
        return detect(
            pyramid, box, min(BEST_EDGE_PX / edge_px, _MAX_PASS_PX / max(box[2] - box[0], box[3] - box[1]))
        )

    first = scan(die_px)
    if not 0.5 < die_px / usual_px < 2:  # it may be another set's size
        return [first, scan(usual_px)]
    if sizes := [each.size for each in first.detections if each.score > 0.5]:
        least, most = _EASY_EDGE_PX
        is_easy = least < median(sizes) / die_px * BEST_EDGE_PX < most
        return [first] if is_easy else [first, scan(median(sizes))]
    return [first] if area.die_px else [first, scan(die_px / 2)]


def _look(pyramid: Pyramid, detections: Sequence[Detection], *, thorough: bool) -> list[Candidate]:
    cubes = estimate_cubes(pyramid, detections, thorough=thorough)
    cubes = [cube for cube in cubes if cube.outputs[heads.IS_DIE] > _WORTH_READING]
    return list(map(Candidate, cubes, read_faces(pyramid, [cube.pose for cube in cubes], thorough=thorough)))


def _one_for_each_die(candidates: list[Candidate], known: Sequence[Die]) -> list[Candidate]:
    """Two detections may turn out to mean one cube. The strongest come first."""
    taken, kept = list(map(as_detection, known)), []
    for each in sorted(candidates, key=lambda each: -each.cube.outputs[heads.IS_DIE]):
        if not any(map(each.cube.detection.is_same_as, taken)):
            taken.append(each.cube.detection)
            kept.append(each)
    return kept


def _risk(each: Assessment) -> float:
    """Roughly, the chance that this candidate spoils a throw, whether it is taken for a die or not."""
    foul = max(each.leaning, each.stacked, each.covered)
    return min(each.present, 1 - each.present * float(each.values.max()) * (1 - foul / 10))


def _is_settled(each: Assessment) -> bool:
    return _risk(each) < _SETTLED_RISK


def _needs_a_thorough_look(each: Assessment) -> bool:
    return _risk(each) > _THOROUGH_RISK or (each.present > 0.5 and each.candidate.cube.slip > _MAX_SLIP)


def _new_detections(
    picture: Picture, passes: Sequence[DetectorPass], area: Area | None, known: Sequence[Die], *, beside: bool
) -> list[Detection]:
    """Those that are no known die, and were not there when the area was empty."""
    detections = distinct([each for one in passes for each in one.detections])
    near = [each for each in detections if beside or _is_near(each, area, 0.7)]
    unread = [each for each in near if not any(each.is_same_as(as_detection(die)) for die in known)]
    return background.new_spots(picture, area, unread)


def _assess(
    pyramid: Pyramid, detections: list[Detection], area: Area | None, known: Sequence[Die], in_play: int
) -> list[Assessment]:
    """A quick look at each detection, and then a thorough one where that left any doubt."""
    quick = _look(pyramid, detections, thorough=False)
    first = assess(_one_for_each_die(quick, known), known, area, pyramid.picture.shape, in_play)
    settled = [each.candidate for each in first if not _needs_a_thorough_look(each)]
    if len(settled) == len(first):
        return first
    again = [each.candidate.cube.detection for each in first if each.candidate not in settled]
    candidates = _one_for_each_die(settled + _look(pyramid, again, thorough=True), known)
    return assess(candidates, known, area, pyramid.picture.shape, in_play)


def _assess_also(
    pyramid: Pyramid,
    assessments: list[Assessment],
    dice: list[Die],
    area: Area | None,
    known: Sequence[Die],
    in_play: int,
) -> list[Assessment]:
    """With a look at any of these dice that the detector passed over, or placed badly."""
    candidates = [each.candidate for each in assessments]
    plain = [
        each.candidate.cube.detection for each in assessments if each.present > 0.5 and each.covered < 0.5
    ]
    spots = (replace(as_detection(die), score=0.5) for die in dice)  # or the other's word would count twice
    missed = [at for at in spots if not any(map(at.is_same_as, plain))]
    if not missed:
        return assessments
    candidates = _one_for_each_die(candidates + _look(pyramid, missed, thorough=True), known)
    return assess(candidates, known, area, pyramid.picture.shape, in_play)


def _picture_doubt(picture: Picture, area: Area | None, dice: Sequence[Die]) -> Doubt | None:
    left, top, right, bottom = area.box(picture.shape[1], picture.shape[0]) if area else (0, 0, None, None)
    seen = picture[top:bottom, left:right]
    if quality.highlight(seen) < quality.DARKEST:
        return Doubt.DARK
    blurred = bool(dice) and median(quality.sharpness(picture, die) for die in dice) < quality.SOFTEST
    blurred |= all(die.doubt for die in dice) and quality.is_smeared(seen)
    return Doubt.BLURRED if blurred else None
