"""The pages between games: the idle screen, and starting a game."""
