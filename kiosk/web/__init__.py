"""The read-only scoreboard for phones and a TV, served from a process of its own."""
