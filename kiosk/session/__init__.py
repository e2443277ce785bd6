"""The controller, which owns the game in play and the party, with its commands, events and state."""
