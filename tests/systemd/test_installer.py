"""What can be checked without changing this machine. tools/trials/appliance.sh runs it for real."""

import subprocess
from pathlib import Path

import pytest

INSTALLER = Path(__file__).parents[2] / "systemd/install.sh"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--force"], "--force is not an option"),
        (["--hotspot", "Party"], "needs a name, a password and a country"),
        (["--hotspot", "Party", "short", "GB"], "8 to 63"),
        (["--hotspot", "Party", "long enough", "England"], "country code"),
    ],
)
def test_bad_options_are_refused_before_anything_changes(options, words):
    done = subprocess.run(["bash", INSTALLER, *options], capture_output=True, text=True)
    assert done.returncode == 1 and words in done.stderr and done.stdout == ""
