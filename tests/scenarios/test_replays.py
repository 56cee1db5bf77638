"""Every shipped scenario can be watched back from a save, and branched."""

import pytest

from engine.bots.players import bot_answer
from engine.core.codec import Codec
from engine.core.records import Secret
from engine.storage.recording import read_recording
from engine.storage.saves import save_game
from engine.storage.scenarios import find_scenario
from engine.storage.shipped import shipped_folders
from engine.storage.sitting import start_sitting
from tests.storage.duel import home

__all__ = ["home"]
DECISIONS = 70


def played(scenario, decisions, path):
    """The game, each answer, and the state at each decision."""
    sitting = start_sitting(find_scenario(scenario), 3)
    match, answers, states = sitting.match, [], [sitting.match.state]
    while match.decision is not None and len(answers) < decisions:
        answers.append(bot_answer("random", match))
        match.answer(answers[-1])
        states.append(match.state)
    save_game(sitting, path)
    return match, answers, states


def table(state):
    return [
        (u.id, u.pose, u.whereabouts, [(m.id, m.at, m.wounds) for m in u.models])
        for u in state.units.values()
    ]


@pytest.mark.parametrize("scenario", [folder.name for folder in shipped_folders()])
def test_a_save_replays_as_it_was_played_and_a_branch_ends_the_same(scenario, tmp_path):
    match, answers, states = played(scenario, DECISIONS, tmp_path / "game.json")
    recording = read_recording(tmp_path / "game.json")
    reel = recording.reel
    digest = Codec(recording.setup, recording.rules).digest
    for stop, state in enumerate(states):
        assert digest(reel.state(reel.rest_of(stop))) == match.codec.digest(state)
    moments = [moment for stop in match.history for moment in stop.moments]
    frames = [reel.telling(entry) for entry in range(len(match.log))]
    assert len(set(frames)) == len(moments)
    for frame, moment in zip(frames, moments, strict=True):
        told = reel.moment(frame)
        assert (told.entry.text, table(told.state)) == (moment.entry.text, table(moment.state))
    asked = range(len(answers) // 2, len(answers))
    in_mid_step = next((stop for stop in asked if match.history[stop].bookmark.journal), asked[0])
    for decision in (in_mid_step, asked[-1]):
        branch = recording.branch(decision, {}).match
        for answer in answers[decision:]:
            branch.answer(answer)
        assert branch.digest() == match.digest()
        told = [entry.text for entry in branch.log if entry.rule != "game.branch"]
        assert told == [entry.text for entry in match.log]


def secrets(state):
    return [memory for memory in state.memories if isinstance(memory, Secret)]


def test_a_secret_is_hidden_until_the_end_and_chosen_again_with_fresh_dice(tmp_path):
    match, _, states = played("eidolan", 12, tmp_path / "game.json")
    recording = read_recording(tmp_path / "game.json")
    assert secrets(match.state)
    assert not secrets(recording.shown(recording.reel.state(recording.reel.last)).state)
    assert secrets(recording.branch(12, {}).match.state) == secrets(match.state)
    fresh = recording.branch(12, {}, seed=5).match
    assert (secrets(fresh.state), table(fresh.state)) == ([], table(match.state))
    asked = next(stop for stop in range(12) if secrets(states[stop + 1]))
    defaults = {recording.branch(asked, {}, seed).match.decision.default for seed in range(6)}
    assert len(defaults) > 1
