"""A five-minute check of the screen, the sound and ten throws."""
