"""Where the basket is, how large the dice look, and the file that remembers it."""
