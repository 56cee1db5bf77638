import shutil
from dataclasses import replace

import pytest

from engine.core.modules import Module
from engine.errors import BadInput
from engine.rules.rule_sets import RULE_SETS
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario, list_scenarios, load_rules, script_files
from engine.storage.shipped import SHIPPED
from engine.storage.sitting import start_sitting
from tests.storage.duel import begin, edit, play

HILL = '{ kind = "hill", at = [1, 1], size = [1, 1] }'


def files_after_a_blow(folder):
    return play(begin(folder), 1).match.game.unit("red/pikes").files


def test_listing_runs_no_script_and_survives_a_broken_scenario(duel, home):
    edit(duel / "numbers.py", "3", "1 / 0")
    shutil.copytree(duel, home / "scenarios" / "mine")
    shutil.copytree(duel, home / "scenarios" / "broken")
    edit(home / "scenarios" / "broken" / "scenario.toml", "first", "frist")
    listed = [folder.scenario.id for folder in list_scenarios()]
    assert (listed[0], listed[-1], listed.count("duel")) == ("jengen", "duel", 1)
    assert find_scenario("duel").path == home / "scenarios" / "mine"
    with pytest.raises(BadInput, match="line 5: unknown key 'frist'"):
        find_scenario("broken")


def test_copies_run_their_own_scripts_and_edits_take_effect(duel, tmp_path):
    copy = shutil.copytree(duel, tmp_path / "elsewhere" / duel.name)
    edit(copy / "numbers.py", "3", "4")
    assert (files_after_a_blow(duel), files_after_a_blow(copy)) == (3, 4)
    edit(copy / "numbers.py", "4", "2")
    assert files_after_a_blow(copy) == 2


@pytest.mark.parametrize("name", ["jengen", "my raid"])
def test_a_copy_of_a_shipped_scenario_runs_none_of_the_original(tmp_path, name):
    copy = shutil.copytree(SHIPPED / "jengen", tmp_path / name).resolve()
    edit(copy / "scenario.toml", 'id = "jengen"', 'id = "raid"')
    steps = load_rules(find_scenario(str(copy))).steps
    assert steps.keys() == load_rules(find_scenario("jengen")).steps.keys()
    sources = [step.run.__code__.co_filename for step in steps.values()]
    assert any(source.startswith(str(copy)) for source in sources)
    assert not any(source.startswith(str(SHIPPED)) for source in sources)


def test_a_scenarios_steps_do_not_depend_on_what_was_played_before():
    assert "voyage.swing_with_the_river" in load_rules(find_scenario("convoy")).steps
    assert "voyage.swing_with_the_river" not in load_rules(find_scenario("jengen")).steps


def test_a_scenario_may_borrow_a_script_and_have_its_own_of_that_name(duel):
    (duel / "victory.py").write_text("")
    edit(duel / "scenario.toml", '"duel.bout"', '"jengen.rafts", "jengen.victory", "duel.victory"')
    assert script_files(find_scenario(str(duel))) == [
        SHIPPED / "jengen" / "rafts.py",
        SHIPPED / "jengen" / "victory.py",
        duel / "victory.py",
    ]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("bout.py", "again = bout", "again = = bout", r"bout\.py, line 11: SyntaxError"),
        ("bout.py", "again = bout", "again = boat", r"bout\.py, line 11: NameError.*'boat'"),
        ("bout.py", "again = bout", 'again = Module("bout")', "two modules are called 'bout'"),
        ("numbers.py", "3", "1 / 0", r"numbers\.py, line 1: ZeroDivisionError"),
        ("scenario.toml", "duel.bout", "duel.boat", r"scenario\.toml: .*no script boat\.py"),
        ("scenario.toml", "duel.bout", "bout", r"should be written as folder\.file"),
        ("scenario.toml", '"tiny"', '"chess"', "Unknown rule set 'chess'. Choose from: regiments"),
        (
            "scenario.toml",
            "default = 3",
            "default = 12",
            r"scenario\.toml: turns must be .* 1 to 9",
        ),
        ("scenario.toml", "options.turns", "options.rounds", "Unknown option 'turns'"),
        ("scenario.toml", "levy.toml", "elves", r"scenario\.toml: Unknown army 'elves'"),
        (
            "table.toml",
            "depth = 24",
            f"depth = 24\nfeatures = [\n{HILL},\n{HILL.replace('hill', 'bog')},\n]",
            r"table\.toml, line 5: features 2, kind: should be 'open', .* not 'bog'",
        ),
    ],
)
def test_a_broken_scenario_says_where(duel, file, old, new, message):
    edit(duel / file, old, new)
    with pytest.raises(BadInput, match=message):
        begin(duel)


WEATHER = """
[options.weather]
title = "Weather"
choices = ["fine", "foul"]
modules.foul = ["duel.rain", "older"]
"""


@pytest.fixture
def weather(duel, monkeypatch):
    """The duel, with an option that adds a script and a variant of the rule set."""
    rules = find_scenario(str(duel)).scenario.rules
    varied = replace(RULE_SETS[rules], variants={"older": (Module("older"),)})
    monkeypatch.setitem(RULE_SETS, rules, varied)
    (duel / "rain.py").write_text('from engine.api import Module\n\nrain = Module("rain")\n')
    with (duel / "scenario.toml").open("a") as file:
        file.write(WEATHER)
    return duel


@pytest.mark.parametrize(("choice", "added"), [("fine", []), ("foul", ["older", "rain"])])
def test_an_options_choice_adds_scripts_and_variants_which_a_save_keeps(
    weather, tmp_path, choice, added
):
    sitting = start_sitting(find_scenario(str(weather)), 1, {"weather": choice})
    save_game(sitting, tmp_path / "game.json")
    for match in (sitting.match, load_game(tmp_path / "game.json").match):
        assert [m.name for m in match.rules.modules if m.name in ("older", "rain")] == added


def test_modules_for_a_choice_that_the_option_lacks_are_refused(weather):
    edit(weather / "scenario.toml", "modules.foul", "modules.fowl")
    with pytest.raises(BadInput, match=r"weather\.modules\.fowl must name a choice"):
        find_scenario(str(weather))


def test_a_misspelt_variant_is_refused_with_the_right_name(weather):
    edit(weather / "scenario.toml", '"older"', '"oldr"')
    with pytest.raises(BadInput, match=r"'oldr' should be written as folder\.file, or be 'older'"):
        start_sitting(find_scenario(str(weather)), 1, {"weather": "foul"})
