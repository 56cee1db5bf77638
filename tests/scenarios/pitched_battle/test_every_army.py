"""The checks of `tests.soak` hold for every shipped army in each edition."""

import pytest

from assets import ASSETS
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import find_scenario
from tests.soak import Tally, Trial

ARMIES = sorted(f.stem for size in (1500, 2000) for f in ASSETS.glob(f"armies/*-{size}.toml"))


@pytest.mark.parametrize("edition", [8, 7])
@pytest.mark.parametrize("seed", range(0, len(ARMIES), 2), ids=lambda seed: ARMIES[seed])
def test_a_short_random_battle_breaks_nothing(edition, seed, tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    folder, tally = find_scenario("pitched-battle"), Tally()
    armies = {"south": ARMIES[seed], "north": ARMIES[(seed + 1) % len(ARMIES)]}
    trial = Trial(folder, seed, armies, {"edition": edition, "terrain": "random", "turns": 3})
    trial.play(tally, probe_every=25)
    assert tally.missing_from(load_rulebook(folder)) == []
    assert any(rule.startswith("seventh.") for rule in tally.rules) == (edition == 7)
