"""Farkle: keep what scores, and push your luck or bank."""
