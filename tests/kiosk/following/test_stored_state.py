"""The follower's state, as the release stored it with a game in play."""

import json

from kiosk.following.state import GamePosition, Rewound
from kiosk.session.follower_json import as_notes, from_notes


def test_every_field_of_the_first_format_is_kept(samples):
    phases = set()
    for line in (samples / "v3/follower-notes.jsonl").read_text().splitlines():
        old, state = json.loads(line), from_notes(line, None)
        new = json.loads(as_notes(state))
        phases.add(state.phase.name)
        assert state.phase.name == old["phase"]["name"]
        assert state.question == old["phase"].get("question")
        assert len(state.backlog) == len(old["backlog"])
        assert new["rest"]["basket"].keys() == old["rest"]["basket"].keys()
        assert (new["faces"]["last"], new["faces"]["first"]) == (old["looks"], old["turned_from"])
        assert state.faces.fixed_among == tuple(map(frozenset, old["fixed_among"]))
        assert (state.faces.shuffled, state.strays.last_moved) == (set(old["shuffled"]), set(old["stirred"]))
        for name in ("unclaimed", "passed_over", "disowned"):
            assert getattr(state.strays, name) == set(old[name])
        if state.throw:
            assert state.throw.part == old["phase"]["throw"]["part"]
        if state.phase.name == "watching":
            assert new["phase"]["knock"] == old["knock"]
        if isinstance(state.phase, Rewound):
            assert state.phase.position == GamePosition(**old["place"])
        assert from_notes(as_notes(state), None) == state
    assert phases == {"watching", "landing", "joining", "asking", "rewound"}
