"""The pages of a game in play."""
