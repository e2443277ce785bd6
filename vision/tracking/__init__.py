"""Frames over time to rests."""
