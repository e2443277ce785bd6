"""The machine: helper processes, health, safe saving and the kiosk's own errors."""
