import json

import pytest

from kiosk import cli


@pytest.fixture
def advise(capsys):
    """Runs `yardzee advise --json` in this process."""

    def run(game, **options):
        arguments = ["advise", "--json", "--game", game]
        for name, value in options.items():
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            arguments += [f"--{name.replace('_', '-')}", text]
        assert cli.run(arguments) == 0
        return json.loads(capsys.readouterr().out)

    return run
