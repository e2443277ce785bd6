"""The thresholds by which faces are judged."""

from dataclasses import dataclass

# Presence: the log odds that a spot is a die.
WORTH_A_LOOK = -3.0  # below this, its pips are not even looked for
TRACE_BESIDE_A_DIE, TRACE = -2.5, -1.0  # a part of a die may show here; most hide behind another
PROBABLY = -0.5  # enough with legal pips, or with a reason for having none
ENOUGH_TO_ASK = 1.5  # for a spot of the dice's size with no legal pips, while dice are missing
SURELY = 2.5  # enough for a mounted camera to trust a die
WITH_NO_EXCUSE = 3.0  # enough with neither
PLAINLY = 6.0  # enough to be one die too many, or to say how large the dice are

# The finder's scores. It marks some logos that the face network refuses.
MAY_BE_ODD = 0.2  # enough to be compared with the kit
WORTH_READING = 0.3  # of a spot that shows only with the shade lifted, which adds noise
FOUND = 0.9  # clutter seldom reaches it
IS_NOT_NOTHING = 0.8  # a photo with such a spot is not said to have no dice, as pips may lack paint
IS_SOMETHING = 0.9  # enough not to be passed over while dice are missing

# The face network's chances.
POSSIBLE = 0.03  # of a value that the pips show, for it to be the best guess
AGREED, AGREED_WITH_FAINT_PIPS = 0.6, 0.9  # of the same if it is a die, for it to be trusted
BEYOND_DOUBT = 0.95  # of the same, to skip the mirror images
HINT = 0.25  # of leaning, covered or stacked; past this the mirror images are read
LIKELY = 0.5

# The log odds of the other networks.
STACKED = 0.9  # a needless question costs less than a die that is lost
DOMINO = 1.0  # two dice that lie face to face are much like one
EXPECTED_DOMINO = -1.0  # where there are too many dice, or another face is plainly a domino's

# Distances, in die sides.
SLIP = 0.12  # a cut-out that was further off is made again
SAME_DIE = 0.52  # no two top faces are nearer, unless one is mostly hidden
OWN_EDGE = 0.3  # a trace that is nearer to a die is that die again
BESIDE = 1.1
OVERLAPPING = 0.72  # flat neighbours are about 1 apart, even seen from 43 degrees
AT_THE_EDGE, AT_THE_RIM = 0.6, 0.85  # this near, it is what hides the die; a rim is thick

PEER_SIZES = (0.6, 1.6)  # a die's size over that of plain ones, in a mixed set or a deep view
KIT_SIZES = (0.77, 1.3)  # the same within one kit
FROM_BEYOND = 0.52  # of 31 degrees; in an upright photo, a face tipped so far to the foot is a front face
FROM_LOW = 0.62  # of 38 degrees; in a photo, a top face tipped so far to the head is stretched and read again
LEANS_ON_GRASS = 0.46  # of 27 degrees: tufts tip dice, and nobody would throw those again


@dataclass(frozen=True)
class Wariness:
    """How soon a die is doubted."""

    covered: float  # a chance
    stacked: float  # a chance
    leans: float  # the sine of a lean, beyond what the view explains
    leaning_looks: float  # taken off the sine at which a die leans, if it also looks as if it did
    presence: float  # the least that is trusted


MOUNTED = Wariness(covered=0.4, stacked=0.7, leans=0.36, leaning_looks=0.2, presence=SURELY)
# A photo may be taken from any side, so it takes more to doubt how a die lies. It may also be of anything.
HANDHELD = Wariness(covered=0.7, stacked=0.9, leans=0.3, leaning_looks=0.0, presence=3.0)
