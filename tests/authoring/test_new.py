import subprocess
import sys

import pytest

from engine.api import MOVES, Point
from engine.api.regiments import START
from engine.api.testing import Scene
from engine.errors import BadInput
from engine.rules.rule_sets import RULE_SETS
from engine.storage.scenarios import find_scenario, list_scenarios, script_files
from engine.storage.starter import new_scenario, place_for
from engine.storage.trust import is_trusted


def test_a_bare_name_goes_on_the_menu_and_is_trusted(run):
    assert run("new", 'Orc\'s "Drift" 2')[0] == 0
    made = find_scenario("orcs_drift_2")
    assert made.scenario.title == 'Orc\'s "Drift" 2'
    assert made in list_scenarios() and is_trusted(made)


def test_a_path_is_taken_as_it_is_and_its_tests_pass_under_pytest(run, tmp_path):
    assert run("new", tmp_path / "else" / "where")[0] == 0
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "--assert=plain"]
    done = subprocess.run(command, cwd=tmp_path / "else", capture_output=True, text=True)
    assert "2 passed" in done.stdout


@pytest.mark.parametrize("name", ["night raid", "jengen", "pitched-battle", "?", "x" * 300])
def test_nothing_is_overwritten_or_hidden(run, draft, name):
    draft.append("# mine")
    assert run("new", name)[0] == 2
    assert "# mine" in (draft.path / "fog.py").read_text("utf-8")
    assert list(draft.path.parent.iterdir()) == [draft.path]


def test_a_copy_runs_its_own_scripts_with_any_option(run):
    assert run("new", "my_battle", "--from", "pitched-battle")[0] == 0
    copy = find_scenario("my-battle")
    assert all(name.startswith("my-battle.") for name in copy.scenario.modules)
    assert {file.parent for file in script_files(copy)} == {copy.path}
    assert len(script_files(copy)) == len(script_files(find_scenario("pitched-battle")))


def test_a_copy_of_an_untrusted_scenario_is_not_trusted(run, draft):
    draft.append("# from a stranger")
    assert run("new", "copy", "--from", draft.path)[0] == 0
    assert not is_trusted(find_scenario("copy"))
    assert run("new", draft.path / "inner", "--from", draft.path)[0] == 2


@pytest.mark.parametrize("rules", ["regiments", "skirmish", "squads"])
def test_a_blank_table_has_no_script_and_takes_a_scene(draft, rules):
    folder = new_scenario(place_for(rules), blank=rules)
    assert script_files(folder) == []
    scene = Scene(folder.path)
    south, north = (scene.game.setup.mustered(side)[1].name for side in ("south", "north"))
    mover = scene.place(south, at=(20, 10), side="south")
    scene.place(north, at=(20, 30), side="north")
    scene.play(*(phase for phase in RULE_SETS[rules].phases if phase.id.startswith("move")))
    scene.answer("move", mover, (20, 12))
    assert scene.unit(mover).centre.distance(Point(20, 12)) < 0.1


def test_a_scene_plays_on_and_shares_the_games_classes(draft):
    scene = Scene(draft.path, fog=2)
    scene.place("Spearmen", at=(16, 4))
    scene.place("Gors", at=(24, 18))
    scene.play(START, dice=[2])
    assert scene.decision is None and scene.game.recall(scene.script("fog").Foggy)
    scene.play(START, MOVES, side="north", dice=[1])
    assert scene.log("night-raid.fog") == ["Fog comes down", "The air is clear"]
    with pytest.raises(BadInput, match="Unknown offer 'mvoe'"):
        scene.refusal("mvoe")
    scene.go_on()
    assert scene.verdict.winner == "north"
    with pytest.raises(AssertionError, match="not rolled"):
        scene.play(START, dice=[1, 2])
