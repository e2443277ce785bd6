"""Best play, the chance to win and the review of a game. Pure, like kiosk.game."""
