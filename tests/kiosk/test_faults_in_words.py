"""A fault is shown in the kiosk's language, wherever it was found, and is reported in English."""

import gettext
import pickle
from contextlib import closing

import pytest

from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.appliance.boot_file import read_boot_file
from kiosk.camera.faults import fault_in_words
from kiosk.language import catalogue
from kiosk.language.catalogue import speaking
from kiosk.language.sentence import as_plain, in_english
from kiosk.refusals import Refusal, RuleError
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.system.privileged.hotspot import HotspotState
from vision.errors import CameraCause, CameraError


class Bracketed(gettext.NullTranslations):
    def gettext(self, message):
        return f"<{message}>"


@pytest.fixture(autouse=True)
def _german_is_english_in_brackets(monkeypatch):
    kinds = {"en": gettext.NullTranslations(), "de": Bracketed()}
    monkeypatch.setattr(catalogue, "translations", kinds.get)


def test_a_refusal_is_worded_when_it_is_read():
    error = RuleError(Refusal.NAME_TOO_LONG, limit=20)
    with speaking("de"):
        shown = str(error)
    assert (shown, in_english(shown)) == ("<A name has at most 20 letters>", "A name has at most 20 letters")


@pytest.mark.parametrize(("count", "words"), [(1, "lacks 1 game that"), (2, "lacks 2 games that")])
def test_a_refusal_counts(count, words):
    assert words in str(RuleError(Refusal.EXPORT_LACKS_GAMES, name="Fair", count=count))


@pytest.mark.parametrize("cause", CameraCause)
def test_a_fault_of_the_cameras_process_arrives_in_the_kiosks_language(cause):
    sent = fault_in_words(CameraError("for the command line", cause, "{0}"))
    with speaking("de"):
        arrived = pickle.loads(pickle.dumps(sent))
    assert (arrived, in_english(arrived)) == (f"<{sent}>", sent)


def test_a_slip_on_the_card_reaches_the_screen_in_the_kiosks_language(tmp_path):
    (tmp_path / "yardzee.txt").write_text("rotation = 45\n")
    slips = read_boot_file(tmp_path)[1]
    published = HotspotState(bad_lines=slips, bad_line_sources=[as_plain(slip) for slip in slips])
    with speaking("de"):
        (shown,) = HotspotState.model_validate_json(published.model_dump_json()).complaints
    assert shown == "<yardzee.txt on the card, <line 1: <the rotation must be 0, 90, 180 or 270>.>>"


def test_a_slip_in_the_settings_is_told_in_the_language_that_they_choose(tmp_path):
    Folder(tmp_path).settings.write_text('language = "de"\npin = ""\ncolour = 3\n')
    with closing(Configuration(LaunchOptions(Folder(tmp_path), None, 0), Store(None))) as config:
        assert config.alerts[0].endswith("<line 3: <there is no setting called 'colour'>.>")
