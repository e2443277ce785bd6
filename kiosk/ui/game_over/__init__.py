"""The pages that follow a game: the podium and the review."""
