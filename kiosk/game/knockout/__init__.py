"""Knockout: beat the last hand, or lose a life."""
