import json

import pytest

from engine.playtest.checking import check_folder, checking
from engine.storage.shipped import shipped_folders
from tests.authoring.desk import ROLL

SELDOM = "    if game.state.turn > 90:\n        {}\n"


@pytest.fixture(autouse=True)
def _short_games(draft):
    draft.edit("default = 5", "default = 2", "scenario.toml")


def test_the_example_is_sound_and_the_check_tells_how_far_it_has_got(run, draft):
    code, said = run("check", "night_raid", "--games", 1, "--json")
    found = json.loads(said)
    assert (code, found["ok"], found["tests"], found["games"]) == (0, True, 2, 1)
    shares = [progress.share for progress in checking(draft.path, 1)]
    assert len(shares) > 10 and shares == sorted(shares) and shares[-1] <= 1


@pytest.mark.parametrize("folder", shipped_folders(), ids=lambda path: path.name)
def test_the_shipped_scenarios_are_clean(folder):
    assert check_folder(folder, games=0).findings == []


@pytest.mark.parametrize(
    ("file", "old", "new", "hint"),
    [
        ("scenario.toml", "summary", "sumary", "'summary'?"),
        ("scenario.toml", "shade", "shaed", "'shade'?"),
        ("scenario.toml", '"regiments"', '"regimens"', "'regiments'?"),
        ("scenario.toml", 'zone = "hill"', 'zone = "hil"', "'hill'?"),
        ("scenario.toml", '["night-raid.fog"]', '["night-raid.fgo"]', "'fog.py'?"),
        ("scenario.toml", '"south.toml"', '"empire-150"', "'empire-1500'?"),
        ("scenario.toml", "game.length", "game.lenght", "'game.length'?"),
        ("table.toml", "size = [12", "sise = [12", "'size'?"),
        ("rules.toml", 'title = "Fog"', 'titel = "Fog"', "'title'?"),
        ("south.toml", "files", "fiels", "'files'?"),
        ("fog.py", "fog.during", "fog.durring", "'during'?"),
        ("fog.py", "import START", "import STRAT", "'START'?"),
        ("fog.py", "import D6", "import Pace, D6", "from engine.api.regiments"),
        ("fog.py", "api.regiments", "api.regiment", "'engine.api.regiments'?"),
        ("fog.py", "adjusts(Pace)", "adjusts(Pase)", "'Pace'?"),
        ("fog.py", "adjusts(Pace)", "adjusts(Foggy)", "kind of Query"),
        ("fog.py", "during(START)", 'during("start")', "takes a phase"),
        ("fog.py", 'option("fog")', 'option("fogg")', "'fog'?"),
        ("fog.py", '"night-raid.fog"', '"night-raid.fgo"', "'night-raid.fog'?"),
        ("fog.py", "game.forget(", "game.froget(", "'forget'?"),
        ("fog.py", "game.forget(Foggy)", 'game.role("raider")', "role 'raider'"),
        ("fog.py", "INCHES_LOST = 1", "INCHES_LOST = (1", "SyntaxError"),
        ("test_fog.py", '["Fog comes down"]', '["Rain"]', "test_fog_slows_the_march failed"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_the_nearest_match(run, draft, file, old, new, hint):
    draft.edit(old, new, file)
    code, said = run("check", draft.path, "--games", 0)
    assert code == 2
    assert draft.place_of(new, file) in said and hint in said


def test_every_unknown_key_is_named(draft):
    draft.edit("summary", "sumary", "scenario.toml")
    draft.edit("goal", "gaol", "scenario.toml")
    assert len(check_folder(draft.path).findings) == 2


def test_a_fault_in_a_trial_game_has_a_seed_that_gives_it_again(run, draft):
    draft.edit(ROLL, f"{ROLL}    1 / (2 - game.state.turn)\n")
    (finding,) = check_folder(draft.path, 2).findings
    code, said = run("simulate", draft.path, *finding.arguments.split())
    assert code == 1 and "Traceback" not in said
    assert f"{draft.place_of('1 /')}: ZeroDivisionError" in str(finding)
    assert str(finding.flaw) in said


def test_rules_that_never_fire_or_have_no_page_and_idle_scripts_are_told(draft):
    draft.edit(ROLL, ROLL + SELDOM.format('game.record("dusk", "Night falls")'))
    draft.append('[[sections.rules]]\nid = "dusk"\ntitle = "Dusk"\ntext = []', "rules.toml")
    draft.edit(ROLL, f'{ROLL}    game.record(f"night-raid.{{game.state.side}}", "Hark")\n')
    (draft.path / "rain.py").write_text("", "utf-8")
    checked = check_folder(draft.path, 1)
    told = "\n".join(map(str, checked.findings))
    assert checked.unfired == ["dusk"]
    assert "'night-raid.north' has no page" in told and "rain.py: This never runs" in told


def test_a_step_that_a_save_could_not_write_is_named(draft):
    draft.append("@fog.step\nasync def linger(game, unit):\n    pass")
    (finding,) = check_folder(draft.path).findings
    assert f"{draft.place_of('@fog.step')}: Give 'unit' a type" in str(finding)
