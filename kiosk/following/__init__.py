"""What the camera's rests mean for the turn. Pure: no OpenCV, Kivy, clock or storage."""
