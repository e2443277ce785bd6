"""The Yardzee kiosk. Everything here is internal; the `yardzee` command is the interface."""
