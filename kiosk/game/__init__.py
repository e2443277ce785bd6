"""Rules and turns, with a folder for each game. No OpenCV, no Kivy and no input or output."""
