"""Tells which names must wait for the host, by the word lists of the glin-profanity library."""

import re
from collections.abc import Callable
from functools import cache


@cache
def _is_on_a_list() -> Callable[[str], bool]:
    from glin_profanity import Filter  # slow to load, and not needed until a guest types a name

    return Filter(
        {"languages": ["english", "german", "french", "spanish"], "word_boundaries": True}
    ).is_profane


def is_rude(name: str) -> bool:
    """Only whole words count, so Cassandra is let in. Digits and underscores part words too."""
    return any(map(_is_on_a_list(), (name, re.sub(r"[\d_]+", " ", name))))
