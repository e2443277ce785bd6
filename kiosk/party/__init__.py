"""The guests, teams and tournament of an event. Pure, like kiosk.game."""
