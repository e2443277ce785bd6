"""Measurements of speed, memory and accuracy. docs/engineering/figures.md has the results."""
