"""Whatever the umpire does, and whenever, the game goes on, saves, and can be taken back."""

import pytest

from engine.storage.rulebook import load_rulebook
from engine.storage.sitting import start_sitting
from tests.scenarios.test_every_scenario import FOLDERS
from tests.umpire.whims import play_under_whims


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.scenario.id)
def test_random_rulings_at_random_decisions(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    sitting = start_sitting(folder, 2)
    match = sitting.match

    assert play_under_whims(sitting, 2, share=0.07, most=70, file=tmp_path / "game.json") > 1
    book, rules = load_rulebook(folder), {entry.rule for entry in match.log}
    assert all(book.rule(rule) for rule in rules)
    assert "umpire.lapse" not in rules
