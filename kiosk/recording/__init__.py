"""Records what the camera saw and what was tapped, and replays it with no screen."""
