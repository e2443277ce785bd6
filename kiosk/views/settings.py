"""The settings as the host's menu shows them."""

from kiosk.storage.settings import LONGEST_EVENT, Settings, choices

__all__ = ["LONGEST_EVENT", "TITLES", "in_words", "next_value", "usual"]

TITLES = {name: field.title or name for name, field in Settings.model_fields.items()}


def in_words(settings: Settings, name: str) -> str:
    """A setting's present value."""
    value = getattr(settings, name)
    match name:
        case "event":
            return str(value)
        case "rotation":
            return f"{value}\u00b0"
        case "mains_hz" if value:
            return f"{value} Hz"
        case "rules" | "theme":
            return str(value).capitalize()
    return "On" if value else "Off"


def next_value(settings: Settings, name: str) -> object:
    """The value that a tap on a setting gives it."""
    options = choices(name)
    return options[(options.index(getattr(settings, name)) + 1) % len(options)]


def usual(name: str) -> object:
    """The value that a setting has until the host changes it."""
    return getattr(Settings(), name)
