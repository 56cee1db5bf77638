import json
from collections import Counter

import pytest

from engine.api import Ambience
from engine.armies.lists import Role
from engine.cli.launch import main
from engine.errors import BadInput
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario, make_setup
from engine.storage.sitting import start_sitting
from tests.storage.duel import edit


def mustered(scenario, side, percent):
    setup = make_setup(find_scenario(scenario), 1, {f"{side}_size": percent})
    return {e.name: setup.muster(id_) for id_, (own, e) in setup.entries.items() if own == side}


def deployed(scenario, **options):
    sitting = start_sitting(find_scenario(scenario), 1, options)
    while sitting.match.state.turn == 0:
        sitting.match.answer(sitting.match.decision.default)
    return sitting


def test_every_scenario_has_a_size_for_each_side(capsys):
    assert main(["scenarios", "--json"]) == 0
    for scenario in json.loads(capsys.readouterr().out):
        assert {scenario["options"][f"{s}_size"]["default"] for s in scenario["sides"]} == {100}


@pytest.mark.rule("game.size")
@pytest.mark.parametrize(("percent", "models"), [(25, 3), (94, 9), (100, 10), (155, 16)])
def test_a_regiment_gains_or_loses_ranks_and_points(toss, percent, models):
    game = start_sitting(find_scenario(str(toss)), 1, {"blue_size": percent}).match.game
    red, blue = game.units()
    assert (len(blue.models), blue.size, blue.points, blue.files) == (models, models, 4 * models, 5)
    assert red.size == 10


@pytest.mark.parametrize(("scenario", "side"), [("jengen", "empire"), ("eidolan", "defender")])
def test_single_models_command_and_specialists_are_kept(scenario, side):
    def notables(unit):
        return Counter(
            (m.troop.name, m.role)
            for m in unit.models
            if m.troop is not unit.troop or m.role is not Role.TROOPER
        )

    listed, small, large = (mustered(scenario, side, percent) for percent in (100, 25, 200))
    for name, unit in listed.items():
        assert notables(small[name]) == notables(unit) == notables(large[name])
        assert large[name].size == (1 if unit.size == 1 else 2 * unit.size)


def test_a_warband_grows_as_a_whole_though_its_parts_are_small():
    listed, larger = (len(mustered("bridging-the-gap", "attacker", p)) for p in (100, 110))
    assert larger - listed == pytest.approx(listed / 10, abs=1)


def test_raised_waves_are_scaled_and_limits_judge_the_list(tmp_path):
    usual = deployed("eidolan", defender_size=120).match.game.units("daemons")
    sitting = deployed("eidolan", daemons_size=200, defender_size=120)
    assert sitting.match.game.units("daemons")[0].size == 2 * usual[0].size
    save_game(sitting, tmp_path / "save.json")
    assert load_game(tmp_path / "save.json").match.digest() == sitting.match.digest()


def test_a_host_of_twice_the_size_still_puts_out():
    game = deployed("jengen", chaos_size=200).match.game
    afloat = sum(len(unit.models) for unit in game.units("chaos"))
    assert afloat > 1.7 * sum(unit.size for unit in mustered("jengen", "chaos", 100).values())


def test_a_scenario_may_declare_a_size_itself(toss):
    own = 'red_size = { title = "Levy", default = 80, range = [50, 90] }'
    edit(toss / "scenario.toml", "[options]", f"[options]\n{own}")
    assert make_setup(find_scenario(str(toss)), 1).options["red_size"] == 80
    edit(toss / "scenario.toml", "default = 80, range = [50, 90]", 'choices = ["big"]')
    with pytest.raises(BadInput, match="red_size is a percentage"):
        find_scenario(str(toss))


@pytest.mark.parametrize("percent", [25, 150])
def test_the_log_and_the_muster_sheet_give_a_wave_as_it_comes(percent):
    match = start_sitting(find_scenario("eidolan"), 1, {"daemons_size": percent}).match
    while match.decision.rule != "eidolan.wave":
        match.answer(match.decision.default)
    sheet = [int(row.cells[1].split()[0]) for row in match.decision.report.sections[0].rows]
    logged = [int(entry.text.split()[1]) for entry in match.log if entry.rule == "eidolan.wave"]
    match.answer(match.decision.default)
    raised = [unit.size for unit in match.state.units.values() if unit.side == "daemons"]
    assert sheet == logged == raised


def test_the_docks_take_half_of_the_army_at_its_size():
    game = start_sitting(find_scenario("jengen"), 1, {"empire_size": 200}).match.game
    half = sum(unit.points for unit in mustered("jengen", "empire", 200).values()) // 2
    captions = [getattr(mark, "text", "") for mark in game.adjusted(Ambience()).marks]
    assert f"On the docks: 0 of the {half:g} points allowed" in captions
