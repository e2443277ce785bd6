"""Words and colours that the touchscreen, the scoreboard pages and the speaker have in common."""
