"""Taps through every page of the real screens, and checks each. See __main__.py."""
