"""Notices odd faces, such as logos, and knows the taught ones again.

Every threshold was chosen on the scenes of tools/kits.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from vision.arrays import Array, Picture
from vision.kit import Kit, Paint
from vision.reader.background import overall_redness, redness
from vision.reader.detector import Detection
from vision.reader.face_patch import FacePatch
from vision.reading import Die, Doubt

# Likenesses. The first is set above what other generated faces reach.
_THE_SAME = 0.72
_CLEARLY_MORE = 0.05  # than it is like pips, or like a taught face of another value
_LIKE_PIPS, _NO_PIPS = 0.72, 0.55
_A_PLAIN_ONE, _NO_ONE = 0.84, 0.65
_STRAY_INK = 0.015  # of a face, beside the pip of a one; 98% of true ones have less
_FAINT = 0.15  # a contrast on a log scale; with less, there is nothing on a face to compare
_BOLD, _VERY_BOLD = 0.35, 0.6  # contrasts on a log scale; grain and knots are fainter
_LOGO_SHARE, _BARE_EDGE = 0.12, 0.15
_MARKED_SHARE = 0.08  # of a face; a logo in thin lines has more, and one pip less
_SAME_SIZE = 1.12
_SAME_HUE = 0.04  # in redness, of dice in one picture
_OTHER_HUE = 0.2  # in redness; from noon to lamplight, a kit's changes less


@dataclass(frozen=True)
class Odd:
    """A face that is no pattern of pips. Its value is None until it has been taught."""

    spot: Detection
    look: str
    value: int | None = None
    likeness: float = 0.0


def _taught_as(look: FacePatch, kit: Kit) -> tuple[int | None, float]:
    """The value of the taught face that this one plainly is, if any, and how like it it is."""
    ranked = sorted(((look.likeness(face.look), face.value) for face in kit.faces), reverse=True)
    if not ranked or ranked[0][0] < _THE_SAME or abs(look.contrast) <= _FAINT:
        return None, 0.0
    (likeness, value), *others = ranked
    rivals = [look.likeness_to_pips, *(score for score, other in others if other != value)]
    return (value if likeness > max(rivals) + _CLEARLY_MORE else None), likeness


def _has_logo(look: FacePatch) -> bool:
    is_printed = abs(look.contrast) > _BOLD and look.inked_share > _LOGO_SHARE
    return is_printed and look.spoilt_edge_share < _BARE_EDGE and look.likeness_to_pips < _LIKE_PIPS


def odd_one(picture: Picture, spot: Detection, slant: Array, kit: Kit) -> Odd | None:
    """Check a face that was read as a one, as a star or a paw may be."""
    look = FacePatch(picture, spot, slant)
    if look.likeness_to_one > _A_PLAIN_ONE:
        return None
    value, likeness = _taught_as(look, kit)
    stray, contrast = look.round_one_pip()
    is_odd = (stray > _STRAY_INK and contrast > _BOLD) or (
        look.likeness_to_one < _NO_ONE and contrast > _VERY_BOLD and _has_logo(look)
    )
    return Odd(spot, look.packed, value, likeness) if value or is_odd else None


def odd_pips(picture: Picture, spot: Detection, slant: Array, kit: Kit) -> Odd | None:
    """Check a face whose pips were counted, but not easily: letters in rows may pass for a six."""
    look = FacePatch(picture, spot, slant)
    value, likeness = _taught_as(look, kit)
    is_odd = _has_logo(look) or (abs(look.contrast) > _VERY_BOLD and look.likeness_to_pips < _NO_PIPS)
    return Odd(spot, look.packed, value, likeness) if value or is_odd else None


def odd_face(
    picture: Picture,
    spot: Detection,
    slant: Array,
    kit: Kit,
    die_px: float | None,
    *,
    seems_odd: bool = False,
) -> Odd | None:
    """Check a spot whose pips are not plainly a legal face. `seems_odd` is the face network's word."""
    spots = [spot]
    if die_px and not 1 / _SAME_SIZE < spot.size / die_px < _SAME_SIZE:
        spots.insert(0, replace(spot, size=die_px))  # the finder may have measured the logo
    looks = [(each, FacePatch(picture, each, slant)) for each in spots]
    found = [Odd(each, look.packed, *_taught_as(look, kit)) for each, look in looks] if kit.faces else []
    if best := max((odd for odd in found if odd.likeness), key=lambda odd: odd.likeness, default=None):
        return best
    printed = [(each, look) for each, look in looks if _has_logo(look)] or looks[-1:] * seems_odd
    return Odd(printed[0][0], printed[0][1].packed) if printed else None


def with_shared_looks(picture: Picture, dice: tuple[Die, ...]) -> tuple[Die, ...]:
    """Unknown faces that are alike get one look, so that one answer does for them all."""
    shared: list[Die] = []
    for die in dice:
        earlier = dict.fromkeys(other.look for other in shared if other.doubt is Doubt.UNKNOWN)
        if die.doubt is Doubt.UNKNOWN and earlier:
            look = FacePatch(picture, die, die.slant)
            bar = max(_THE_SAME, look.likeness_to_pips) + _CLEARLY_MORE
            die = replace(die, look=next((each for each in earlier if look.likeness(each) > bar), die.look))
        shared.append(die)
    return tuple(shared)


def odd_look_of(picture: Picture, die: Die) -> str:
    """A die's own look if it may be taught. Pips never may, nor a face that was read for sure."""
    if die.doubt is None or die.doubt is Doubt.HIDDEN:
        return ""
    look = FacePatch(picture, die, die.slant)
    is_unread = die.doubt in (Doubt.UNCLEAR, Doubt.COVERED) and _has_logo(look)  # glare is no logo
    return look.packed if die.look or is_unread else ""


def paint_of(picture: Picture, dice: Sequence[Die]) -> Paint | None:
    """What the plainly read dice of a throw have in common. None if they are a mixed set."""
    looks = [FacePatch(picture, die, die.slant) for die in dice if not (die.doubt or die.look)]
    hues, inks = [redness(look.body) for look in looks], {look.contrast > 0 for look in looks}
    if len(looks) < 2 or len(inks) > 1 or max(hues) - min(hues) > _OTHER_HUE:
        return None
    return Paint(round(median(hues) - overall_redness(picture), 3), inks.pop())


def is_kin(picture: Picture, spot: Detection, dice: Sequence[Detection | Die]) -> bool:
    """Whether a spot has the colour of these dice, and something bold on it."""
    look = FacePatch(picture, spot, (0, 0))
    if abs(look.contrast) < _BOLD or look.inked_share < _MARKED_SHARE:
        return False
    bodies = (FacePatch(picture, die, (0, 0)).body for die in dice)
    return any(abs(redness(look.body) - redness(body)) < _SAME_HUE for body in bodies)


def is_foreign(picture: Picture, spot: Detection, paint: Paint | None) -> bool:
    """Whether a spot has neither the kit's colour nor its pips, as a new flower has not."""
    if paint is None:
        return False
    look = FacePatch(picture, spot, (0, 0))
    is_other_hue = abs(redness(look.body) - overall_redness(picture) - paint.redness) > _OTHER_HUE
    return is_other_hue and (look.contrast > 0) != paint.has_light_pips
