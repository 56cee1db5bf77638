"""Whatever the umpire does, and whenever, the game goes on, saves, and can be taken back."""

import pytest

from engine.storage.rulebook import load_rulebook
from engine.storage.saves import load_game, save_game
from engine.storage.sitting import start_sitting
from tests.scenarios.test_every_scenario import FOLDERS
from tests.umpire.whims import play_under_whims


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.scenario.id)
def test_random_rulings_at_random_decisions(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    sitting = start_sitting(folder, 2)
    match = sitting.match

    def check(before):
        after, told, stops = match.bookmark, list(match.log), len(match.history)
        assert match.history[-1].bookmark == after
        save_game(sitting, tmp_path / "game.json")
        loaded = load_game(tmp_path / "game.json", folder=folder).match
        assert loaded.digest() == loaded.codec.digest(loaded.history[-1].state) == match.digest()
        assert (loaded.bookmark.journal, loaded.bookmark.rule) == (after.journal, after.rule)
        match.undo()
        assert (match.bookmark, len(match.history)) == (before, stops - 1)
        match.redo()
        assert match.bookmark == after
        assert [e for e in match.log if e.is_umpires] == [e for e in told if e.is_umpires]

    assert play_under_whims(sitting, 2, share=0.12, most=100, after_each=check) > 3
    book, rules = load_rulebook(folder), {entry.rule for entry in match.log}
    assert all(book.rule(rule) for rule in rules)
    assert "umpire.lapse" not in rules
