"""What an installed kiosk does outside its own process: the file on the card, the hotspot and roll backs."""
