"""Something to take home: a card for each game, and a summary of the event."""
