"""The order in which names are listed."""

from anyascii import anyascii


def spelling(name: str) -> str:
    """A key for sorting and searching. Łukasz comes under L, and a name in another script as it sounds."""
    return anyascii(name).casefold().lstrip("\"'(:")
