"""Weighs all the evidence about each cube into chances.

The weights are those of small logistic regressions, which the last stage of training fits on
generated throws, so that a chance of 0.9 comes true nine times in ten there.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from math import hypot, log
from statistics import median

import numpy as np

from vision.area import Area
from vision.arrays import Array
from vision.reader import heads, networks
from vision.reader.detector import Detection
from vision.reader.faces import chances_of_meeting, support_of_sides
from vision.reader.ground import tops_and_leans
from vision.reader.pose import CubeEstimate
from vision.reading import Die

_PLAINLY_A_DIE = 3.0  # the cube network's log odds, past which others are compared with it
_MAX_LOG_ODDS = 10.0  # no network is believed further
_ROOMIEST = 7.0  # an area's radius in die edges, past which dice scatter and seldom meet


@dataclass(frozen=True, eq=False)
class Candidate:
    """One detection, as the networks see it."""

    cube: CubeEstimate
    faces: Array  # the face network's outputs for each of its three faces


@dataclass(frozen=True, eq=False)
class Assessment:
    """The chances for one candidate."""

    candidate: Candidate
    top: int  # the likeliest of its three faces
    values: Array  # of 1 to 6 and a logo
    present: float
    leaning: float
    stacked: float
    covered: float
    hides: float  # the share of another die's top that it would hide, if it is stacked
    features: dict[str, Array]  # what each regression was given


@cache
def _weights() -> dict[str, Array]:
    fitted = json.loads((networks.WEIGHTS / "confidence.json").read_bytes())
    return {name: np.array(weights) for name, weights in fitted.items()}


def _chance(name: str, features: dict[str, Array]) -> float:
    return float(networks.sigmoid(features[name] @ _weights()[name]))


def _log_odds(chance: float) -> float:
    return log((chance + 1e-4) / (1 - chance + 1e-4))


def as_detection(die: Die) -> Detection:
    """The middle of a die that was read before."""
    return Detection((die.x + die.foot[0]) / 2, (die.y + die.foot[1]) / 2, die.size, 1.0)


def _growth(own: Detection, peers: Sequence[Detection], area: Area | None, shape: tuple[int, ...]) -> float:
    """The log of how much larger it looks than its peers would in its place."""

    def size(each: Detection) -> float:
        return each.size / (
            area.view.die_px_at(each.x, each.y, *shape[1::-1]) + 1 if area and area.view else 1
        )

    return log(size(own) / median(map(size, peers))) if peers else 0.0


def _overlap(own: Detection, others: Sequence[Detection]) -> float:
    """How far it reaches into the nearest of them, in die edges."""
    return max([0, *(1 - hypot(own.x - o.x, own.y - o.y) / max(own.size, o.size) for o in others)])


def _shares_hidden(
    cubes: Sequence[CubeEstimate], tops: Array, presence: Array, known: Sequence[Die]
) -> list[float]:
    """From one side, a stacked die looks like one that lies behind, and its front passes for a top."""
    middles = [cube.pose.middle_of(top) for cube, top in zip(cubes, tops, strict=True)]
    plain = [*compress(middles, presence > 0.5), *((die.x, die.y) for die in known)]
    return [
        cube.pose.share_over(top, [other for other in plain if other is not middle])
        for cube, top, middle in zip(cubes, tops, middles, strict=True)
    ]


def _presence_features(own: Candidate, growth: float, stronger: Sequence[Detection], in_play: int) -> Array:
    score, is_face = (
        min(own.cube.detection.score, 0.99),
        own.faces[own.cube.pose.axes[2].argmax(), heads.IS_FACE],
    )
    odds = np.clip([own.cube.outputs[heads.IS_DIE], is_face, _log_odds(score)], -_MAX_LOG_ODDS, _MAX_LOG_ODDS)
    overlap = _overlap(own.cube.detection, stronger)
    return np.array([1, *odds, min(abs(growth), 1), overlap, overlap > 0.5, len(stronger) >= in_play])


def assess(
    candidates: Sequence[Candidate],
    known: Sequence[Die],
    area: Area | None,
    shape: tuple[int, ...],
    in_play: int,
) -> list[Assessment]:
    """`candidates` come strongest first. `known` dice were read before, and are evidence too."""
    if not candidates:
        return []
    place = "photo" if area is None else "lawn" if area.is_lawn else "basket"
    kind, cubes = "mounted" if area else "photo", [each.cube for each in candidates]
    plain = [
        *map(as_detection, known),
        *(c.detection for c in cubes if c.outputs[heads.IS_DIE] > _PLAINLY_A_DIE),
    ]
    peers = [[other for other in plain if other is not cube.detection] for cube in cubes]
    growths = [_growth(cube.detection, own, area, shape) for cube, own in zip(cubes, peers, strict=True)]
    features, chances, stronger = [], [], list(map(as_detection, known))
    for each, growth in zip(candidates, growths, strict=True):
        features.append({f"present, {kind}": _presence_features(each, growth, stronger, in_play)})
        chances.append(_chance(f"present, {kind}", features[-1]))
        if chances[-1] > 0.5:
            stronger.append(each.cube.detection)
    presence = np.array(chances)
    flat = [die for die in (*known, *(area.flat_dice if area else ())) if not die.doubt]
    tops, leans = tops_and_leans(
        cubes, presence, flat, area.view if area else None, shape, on_grass=bool(area and area.is_lawn)
    )
    hides = _shares_hidden(cubes, tops.argmax(1), presence, known)
    meeting, assessments = chances_of_meeting(area.kit.neighbours if area else ()), []
    for number, (each, own) in enumerate(zip(candidates, features, strict=True)):
        cube, top = each.cube, int(tops[number].argmax())
        opinion = np.log(networks.softmax(cube.outputs[heads.TOP_VALUE]) + 0.01)  # it may mean another face
        sides = support_of_sides(each.faces, meeting)
        opinions = np.stack([each.faces[:, heads.VALUE], np.tile(opinion, (3, 1)), sides], -1)
        room = min(area.radius / cube.detection.size, _ROOMIEST) if area else _ROOMIEST
        own["value"] = opinions[top]
        own[f"leaning, {kind}"] = np.array([1, _log_odds(leans[number]), cube.outputs[heads.LEANS]])
        own["covered"] = np.array([1, each.faces[top, heads.COVERED], cube.outputs[heads.TOP_COVERED]])
        own[f"stacked, {place}"] = np.array([
            1, cube.outputs[heads.STACKED], np.clip(growths[number], -0.05, 0.15),
            _overlap(cube.detection, peers[number]), log(room), len(plain) < in_play, hides[number],
        ])  # fmt: skip
        values = tops[number] @ networks.softmax(opinions @ _weights()["value"])
        stacked, covered = _chance(f"stacked, {place}", own), _chance("covered", own)
        present, leaning = float(presence[number]), _chance(f"leaning, {kind}", own)
        assessments.append(
            Assessment(each, top, values, present, leaning, stacked, covered, hides[number], own)
        )
    return assessments
