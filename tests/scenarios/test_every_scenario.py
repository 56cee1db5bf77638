"""What must hold in every game of every shipped scenario. `tests.soak` plays many more."""

import pytest

from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import read_folder
from engine.storage.shipped import shipped_folders
from tests.soak import Tally, Trial

FOLDERS = [read_folder(path) for path in sorted(shipped_folders())]


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.scenario.id)
def folder(request, tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    return request.param


def test_all_that_is_offered_is_accepted_and_can_be_taken_back(folder):
    tally = Tally()
    Trial(folder, seed=0).play(tally, probe_every=4)
    assert tally.missing_from(load_rulebook(folder)) == []


def test_a_saved_game_ends_the_same_in_this_process_and_another(folder, tmp_path):
    trial = Trial(folder, seed=1)
    trial.play(Tally(), probe_every=25)
    trial.finish_in_another_process(trial.replay_through_saves(tmp_path, reloads=2))
