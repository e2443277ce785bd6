"""What each number that the networks give means. Training uses the same names."""

# The detector's channels, for each cell.
DIE, TO_X, TO_Y, LOG_SIZE, HAND = range(5)
DETECTOR_CHANNELS = 5

# The cube network. Lengths are in die edges, and directions in the die's sight frame.
IS_DIE, LEANS, STACKED = range(3)  # log odds
OFFSET = slice(3, 5)  # from the crop's middle to the cube's
LOG_SCALE = slice(5, 8)  # the size, and the stretch along the picture's axes and along its diagonals
ORIENTATION = slice(8, 23)  # see vision.reader.cube.orientation_code
UP = slice(23, 26)  # where shadows and the floor say that up is; the longer, the surer
TOP_VALUE = slice(26, 33)  # logits of 1 to 6 and a logo
TOP_COVERED = 33  # log odds; unlike the face network, it sees what lies on the die
CUBE_OUTPUTS = 34

# The face network.
VALUE = slice(0, 7)  # logits of 1 to 6 and a logo
IS_FACE, COVERED = 7, 8  # log odds
FACE_OUTPUTS = 9
LOGO = 7  # stands for a value
