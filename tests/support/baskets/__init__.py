"""Several baskets with no real network, for tests, the tour and the simulation."""
