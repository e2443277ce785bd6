"""The host's side of the kiosk: settings, events, files on USB sticks, and the machine's health."""
