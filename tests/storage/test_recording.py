import json
import os

import pytest

from engine.campaigns.table import rejoin, sit_down
from engine.core.umpire.aids import FixDice
from engine.core.umpire.unit_edits import RemoveModel
from engine.errors import BadInput
from engine.storage import autosaves
from engine.storage.autosaves import autosave
from engine.storage.recording import Recording, read_recording
from engine.storage.save_list import latest_save
from engine.storage.saves import load_game, save_game
from tests.campaigns.test_table import ready
from tests.storage.duel import begin, edit, play


def dice_of(sitting):
    return [entry.dice for entry in sitting.match.log if entry.dice]


def test_a_branch_has_the_past_and_its_own_future(duel, tmp_path):
    original = play(begin(duel))
    digest, recording = original.match.digest(), Recording.of(original)
    same, fresh = (play(recording.branch(4, {"red": "random"}, seed)) for seed in (None, 9))
    assert same.players == {"red": "random", "blue": "passive"}
    assert dice_of(same) == dice_of(original) != dice_of(fresh)
    assert dice_of(fresh)[:2] == dice_of(original)[:2]
    assert (original.match.digest(), original.players["red"]) == (digest, "human")
    save_game(fresh, tmp_path / "fresh.json")
    again = read_recording(tmp_path / "fresh.json")
    assert "at decision 4, with fresh dice" in again.log[2].text
    assert play(again.branch(4, {})).match.digest() == fresh.match.digest()


def test_the_umpires_rulings_are_replayed_and_can_be_kept_or_left_behind(duel, tmp_path):
    original = play(begin(duel), 3)
    original.match.overrule(RemoveModel(unit="red/pikes"))
    original.match.overrule(FixDice(faces=(6, 6, 6)))
    save_game(play(original), tmp_path / "ruled.json")
    recording = read_recording(tmp_path / "ruled.json")
    branches = recording.branch(3, {}), recording.branch(5, {}), recording.branch(5, {}, seed=1)
    before, after, fresh = (play(branch).match for branch in branches)
    assert after.digest() == original.match.digest()
    assert [len(m.state.units["red/pikes"].models) for m in (before, after, fresh)] == [10, 9, 9]


def test_a_branch_neither_outlives_nor_pushes_out_its_original(duel, monkeypatch):
    original = play(begin(duel), 5)
    path = autosave(original)
    os.utime(path, (0, 0))
    before = path.read_bytes()
    monkeypatch.setattr(autosaves, "MOST_AUTOSAVES", 1)
    assert autosave(play(read_recording(path).branch(2, {}))) != path
    assert (latest_save().path, path.read_bytes()) == (path, before)


def test_a_branch_of_a_battle_is_no_part_of_the_campaign(tmp_path):
    club, battle = ready(tmp_path / "club.json")
    sitting = play(sit_down(club.ledger, battle), 3)
    before = (file := autosave(sitting)).read_bytes()
    branch = play(read_recording(file).branch(1, {}), 1)
    reopened = load_game(autosave(branch))
    for game in (branch, reopened):
        rejoin(game)
        assert (game.campaign, game.file) == (None, None)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("old", "new"), [("3 if bold else 2", "5"), ("async def strike", "async def smite")]
)
def test_a_game_is_watched_as_it_was_played_after_its_rules_change(duel, tmp_path, old, new):
    original = play(begin(duel), 5)
    save_game(original, path := tmp_path / "old.json")
    edit(duel / "bout.py", old, new)
    with pytest.raises(BadInput):
        load_game(path)
    recording = read_recording(path)
    assert [entry.dice for entry in recording.log] == dice_of(original)
    assert recording.reel.state(recording.reel.last).dice == original.match.state.dice
    branch = play(recording.branch(3, {}))
    assert branch.match.state.verdict is not None
    assert any("The rules have changed" in entry.text for entry in branch.match.log)


def test_a_save_without_a_history_is_one_frame_and_a_broken_one_is_refused(duel, tmp_path):
    save_game(play(begin(duel), 5), path := tmp_path / "game.json")
    document = json.loads(path.read_text("utf-8"))
    path.write_text(json.dumps(document | {"history": []}))
    recording = read_recording(path)
    assert (recording.reel.last, recording.last_decision) == (0, 0)
    assert recording.branch(0, {}).match.state.decisions == 5
    path.write_text(json.dumps(document | {"log": []}))
    with pytest.raises(BadInput, match=r"game\.json is damaged: in its history"):
        read_recording(path)
