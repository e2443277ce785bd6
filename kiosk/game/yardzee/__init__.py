"""Yardzee: three rolls a turn, and thirteen boxes."""
