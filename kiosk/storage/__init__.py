"""Everything that the kiosk keeps on disk. docs/engineering/formats.md describes each file."""
