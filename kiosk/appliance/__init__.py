"""What an installed kiosk does outside its own process: the file on the card, Wi-Fi and upgrades."""
