"""Each catalogue has every message, and no translation can fail as its gaps are filled."""

import re

import pytest

from kiosk.language.catalogue import _catalogue
from tools import words


def gaps_in(message):
    return set(re.findall(r"\{[^{}]*\}|[{}]", message))


@pytest.mark.parametrize("language", ["de", "es", "fr"])
def test_every_message_is_translated_with_the_same_gaps(language):
    catalogue = _catalogue(language)
    assert len(catalogue) > 1000 and not catalogue.untranslated_entries()
    for entry in catalogue:
        if entry.msgid_plural:
            one, many = entry.msgstr_plural.values()
            wanted = gaps_in(entry.msgid_plural) | {"{count}"}
            assert gaps_in(one) | {"{count}"} == gaps_in(many) | {"{count}"} == wanted, entry.msgid
        else:
            assert gaps_in(entry.msgstr) == gaps_in(entry.msgid), entry.msgid


@pytest.mark.slow
def test_the_catalogues_are_up_to_date_with_the_source():
    """If not, run `python -m tools.words`."""

    def keys(entries):
        return {(each.msgctxt, each.msgid, each.msgid_plural, *each.occurrences) for each in entries}

    in_the_source = keys(words.messages())
    for language in ("de", "es", "fr"):
        assert keys(_catalogue(language)) ^ in_the_source == set()
