"""Rules, turns and advice. No OpenCV, no Kivy and no input or output."""
