"""The kiosk's words in each of its languages. docs/engineering/words.md says how to write them."""
