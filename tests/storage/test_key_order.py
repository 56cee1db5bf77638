import json

from engine.core.umpire.unit_edits import AddModel
from engine.storage.recording import Recording
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.scenarios.plain import play, write_plain


def orders_in(match):
    scenario = match.setup.scenario
    keyed = scenario.options, scenario.objectives, match.setup.table.zones, match.state.units
    return [list(each) for each in keyed]


def test_a_save_with_sorted_keys_keeps_every_order_and_so_does_its_branch(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    objectives = {key: {"title": key, "zone": "middle", "points": 5} for key in ("well", "barn")}
    sitting = start_sitting(write_plain(tmp_path / "plain", "skirmish", objectives=objectives), 1)
    match = play(sitting.match, until=lambda match: match.state.turn > 0)
    for side in ("south", "north"):
        match.overrule(AddModel(unit=match.game.units(side)[0].id))
    decision, digest, orders = len(match.history) - 1, match.digest(), orders_in(match)
    match.answer(match.decision.default)
    save_game(sitting, file := tmp_path / "game.json")
    file.write_text(json.dumps(json.loads(file.read_bytes()), sort_keys=True))

    loaded = load_game(file)
    assert (loaded.match.digest(), orders_in(loaded.match)) == (match.digest(), orders)
    assert Recording.of(loaded).back_at(decision).match.digest() == digest


def test_sorted_keys_leave_the_order_of_what_modules_remember(tmp_path):
    sitting = start_sitting(find_scenario("jengen"), 1)
    match = play(sitting.match, until=lambda match: match.state.turn > 0)
    save_game(sitting, file := tmp_path / "game.json")
    saved = json.loads(file.read_bytes())
    assert any(keys != sorted(keys) for _, keys in saved["order"]["inner"])
    saved["order"]["inner"] += [[["state", "gone", 3], ["a"]], [["state", "turn"], ["a"]]]
    file.write_text(json.dumps(saved, sort_keys=True))
    assert load_game(file).match.digest() == match.digest()
