"""What each number that the networks give means."""

# The finder's channels, for each cell.
TOP_FACE, TO_X, TO_Y, LOG_SIZE, ANY_DIE, HAND = range(6)
RARE = -3.0  # log odds added to its chances, so that an untrained finder sees nothing

# The face network's verdict. It starts with classes: no die, the values 1 to 6, and an odd face.
NO_DIE, ODD = 0, 7
CLASSES = slice(0, 8)
TROUBLES = slice(8, 11)  # leaning, covered, stacked
SLANT = slice(11, 13)  # see vision.simulation.scene.Truth
CORRECTION = slice(13, 16)  # to the face's centre along x and y, in die sides, and of its log size
ALONG_X, ALONG_Y = [11, 13], [12, 14]  # these change sign in a mirror
