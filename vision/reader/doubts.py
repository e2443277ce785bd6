"""Turns chances into dice, and decides whether a throw is sure enough to be scored without a question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist, inf, prod

import numpy as np

from vision.area import Area
from vision.reader import heads, networks
from vision.reader.confidence import Assessment
from vision.reader.faces import locate_pips
from vision.reader.logos import FacePatch
from vision.reader.preprocessing import Pyramid
from vision.reading import Die, Doubt

# A needless question costs 1, and a wrong score 20. A die that leans, is covered or is stacked, and
# is read rightly all the same, costs only as much as this share of a wrong score.
MIN_CHANCE = 0.95
_FOUL = 0.125
_FOULS = (Doubt.LEANING, Doubt.STACKED, Doubt.COVERED, Doubt.HIDDEN)
_MAY_BE_LOGO = 0.0005  # the chance from which a face is compared with drawn pips
_PLAINLY_PIPS = 0.01  # with a lower chance of being a logo, a face disputes the taught one that it is like
_LOGO_VALUE = 1  # the best guess: most kits give up the one for it
_PLAIN_SIDE = 0.99  # the chance from which a side teaches the kit's layout
_TOUCHING = 1.1  # in die edges, between the middles of two dice
_HIDES_A_PIP, _HIDES_MOST = 0.25, 0.5  # shares of another die's top
_AT_THE_EDGE = 0.85  # in die edges; this near, it is the rim or the picture's edge that hides a die


@dataclass(frozen=True, eq=False)
class Verdict:
    """A die as it was read, and for each thing that could be wrong with it, the chance that it is not."""

    die: Die
    clear_of: dict[Doubt, float]

    @property
    def chance(self) -> float:
        return prod(self.clear_of.values())

    @property
    def doubted(self) -> Die:
        """The die, marked with its likeliest trouble. How it lies explains why it is hard to read."""
        lies_badly = [
            doubt for doubt, chance in self.clear_of.items() if doubt in _FOULS and chance < MIN_CHANCE
        ]
        doubt = (
            min(lies_badly, key=list(Doubt).index)
            if lies_badly
            else min(self.clear_of, key=self.clear_of.__getitem__)
        )
        return replace(self.die, doubt=doubt)


def _plain_sides(assessment: Assessment) -> tuple[int, ...]:
    sides = np.delete(assessment.candidate.faces, assessment.top, 0)
    chances = networks.softmax(sides[:, heads.VALUE])[:, :6]
    return tuple((np.nonzero(chances > _PLAIN_SIDE)[1] + 1).tolist())


def _read(
    pyramid: Pyramid, assessment: Assessment, area: Area | None, looks: list[str], in_play: int
) -> tuple[Die, float]:
    """The die, and the chance that it shows an unknown face. `looks` collects those of this picture."""
    pose, top, chances = assessment.candidate.cube.pose, assessment.top, assessment.values[:6].copy()
    logo_chance = float(assessment.values[heads.LOGO - 1])
    unknown, look = logo_chance, ""
    if area and (area.kit.faces or unknown > _MAY_BE_LOGO):
        patch = FacePatch(pyramid, pose, top)
        if unknown > _MAY_BE_LOGO and not patch.is_like_pips:  # a small word is much like a row of pips
            unknown = max(unknown, 1 - MIN_CHANCE)
        taught = patch.taught_value(area.kit)
        if taught and taught != chances.argmax() + 1 and logo_chance < _PLAINLY_PIPS:
            # Faint pips may have been taught as a logo. So it asks, with the pips as its first guess.
            chances = 0.6 * chances + 0.4 * np.eye(6)[taught - 1]
        elif taught:
            chances, unknown, look = np.eye(6)[taught - 1], 0.0, patch.packed
        elif unknown > (1 - MIN_CHANCE) / in_play and unknown > chances.sum() - chances.max():
            looks.append(look := patch.shared_look(looks))
    value = _LOGO_VALUE if unknown > chances.max() else int(chances.argmax()) + 1
    x, y = pose.middle_of(top)
    pips = () if look or unknown > 0.5 else tuple(map(tuple, locate_pips(pyramid, pose, top, value).tolist()))
    slant = float(pose.axes[0, top]), float(pose.axes[1, top])
    die = Die(
        x, y, pose.face_px(top), value, float(chances[value - 1]) * assessment.present, None,
        tuple(chances.tolist()), pips, slant, look, _plain_sides(assessment),
    )  # fmt: skip
    return die, unknown


def _cost_if_stacked(
    own: Assessment, found: Sequence[Assessment], area: Area | None, *, may_hide: bool
) -> float:
    """As a share of a wrong score. Even where stacked dice count, the one underneath must show."""
    if not (area and area.counts_stacked):
        return 1.0 if may_hide or own.hides > _HIDES_A_PIP else _FOUL
    if own.hides > _HIDES_MOST:
        return 1.0
    at = own.candidate.cube.pose
    gaps = (dist(at.centre, each.candidate.cube.pose.centre) for each in found if each is not own)
    return float(may_hide and min(gaps, default=inf) > _TOUCHING * at.edge_px)


def judge(
    pyramid: Pyramid, assessments: Sequence[Assessment], area: Area | None, in_play: int, *, may_hide: bool
) -> list[Verdict]:
    """`may_hide` says that some of the dice in play are unseen, and so could lie under these dice."""
    height, width = pyramid.picture.shape[:2]
    verdicts, looks = [], list[str]()
    for each in assessments:
        die, unknown = _read(pyramid, each, area, looks, in_play)
        to_edge = min(die.x, die.y, width - die.x, height - die.y)
        if area and not area.is_lawn:
            to_edge = min(to_edge, abs(area.depth(die.x, die.y)))
        covered = 0.0 if die.look else each.covered  # print may pass for a leaf
        clear_of = {
            Doubt.LEANING: 1 - _FOUL * each.leaning,
            Doubt.STACKED: 1 - _cost_if_stacked(each, assessments, area, may_hide=may_hide) * each.stacked,
            Doubt.HIDDEN if to_edge < _AT_THE_EDGE * die.size else Doubt.COVERED: 1 - _FOUL * covered,
            Doubt.UNKNOWN: 1 - unknown,
            Doubt.UNCLEAR: each.present * (1 if unknown > 0.5 else max(die.chances) / sum(die.chances)),
        }
        verdicts.append(Verdict(die, clear_of))
    return verdicts


def doubt_the_weakest(verdicts: Sequence[Verdict], nothing_missed: float = 1.0) -> tuple[list[Die], bool]:
    """The dice, with as many of the weakest doubted as it takes for the rest to be sure together.

    `nothing_missed` is the chance that there is no other die. Also returns whether that is in doubt.
    """
    chances = sorted([*(verdict.chance for verdict in verdicts), nothing_missed], reverse=True)
    trusted = int((np.cumprod(chances) >= MIN_CHANCE).sum())
    doubted_from = chances[trusted] if trusted < len(chances) else -1
    dice = [verdict.doubted if verdict.chance <= doubted_from else verdict.die for verdict in verdicts]
    return dice, nothing_missed <= doubted_from
