"""What the kiosk and the root helper in kiosk/appliance ask of each other, and answer."""
