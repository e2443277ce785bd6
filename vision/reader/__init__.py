"""One picture to its dice, with the networks and their weights."""
