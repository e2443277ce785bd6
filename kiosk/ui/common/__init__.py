"""What pages are made of. Nothing here uses Kivy."""
