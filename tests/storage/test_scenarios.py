import shutil

import pytest

from engine.errors import BadInput
from engine.storage.scenarios import find_scenario, list_scenarios, load_rules, script_files
from engine.storage.scripts import SHIPPED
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
