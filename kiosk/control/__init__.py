"""The one owner of the game: takes commands, saves, and publishes events."""
