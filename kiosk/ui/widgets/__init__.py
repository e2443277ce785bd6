"""The Kivy widgets that many pages share."""
