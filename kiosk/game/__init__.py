"""Rules and turns. No OpenCV, no Kivy and no input or output."""
