"""The simulated basket's guest."""
