"""Everything that the kiosk keeps on disk. docs/formats.md describes each file."""
