import json

import pytest

from engine.cli.launch import main
from tests.storage.rosters.making import LEVY, LISTS, as_xml, zipped


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))

    def run(*arguments, code=0):
        assert main([str(argument) for argument in arguments]) == code
        return capsys.readouterr()

    return run


@pytest.fixture
def levy(tmp_path):
    (path := tmp_path / "levy.rosz").write_bytes(zipped(levy_ros=as_xml(LEVY)))
    return path


def test_show_gives_points_models_profiles_and_warnings(run, levy):
    shown = json.loads(run("army", "show", levy, "--json").out)
    assert (shown["name"], shown["points"]) == ("Fen Levy", 342.5)
    assert [(unit["models"], unit["points"]) for unit in shown["units"]] == [
        (1, 145),
        (12, 97.5),
        (1, 100),
    ]
    profile = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
    assert shown["units"][1]["profile"] == profile
    assert "Reedcutters: Kept as notes, but not enforced: Webbed Feet." in shown["warnings"]
    assert "12 Reedcutters, 97.5 points" in run("army", "show", levy).out


def test_a_ridden_monster_is_not_another_unit(run):
    general, *others = json.loads(run("army", "show", LISTS / "battlescribe.txt", "--json").out)[
        "units"
    ]
    assert (general["models"], general["points"], len(others)) == (1, 654, 4)
    assert (general["mount"]["name"], general["mount"]["profile"]["S"]) == ("Imperial Griffon", 6)


def test_an_import_can_be_used_by_name_and_replaces_nothing(run, levy):
    assert "Webbed Feet" in run("army", "import", levy).err
    assert "SIDE=fen-levy-2" in run("army", "import", levy).out
    assert json.loads(run("army", "show", "fen-levy", "--json").out)["points"] == 342.5
    assert "is the list being read" in run("army", "import", levy, "--out", levy, code=2).err


def test_check_names_broken_limits(run, levy):
    checked = json.loads(run("army", "check", levy, "--json").out)
    assert not checked["legal"]
    assert "Units besides characters: 2, and the least is 3." in checked["faults"]
    assert "It is legal" in run("army", "check", "garrison-1000", "--scenario", "eidolan").out
    assert "fantasy army" in run("army", "check", levy, "--scenario", "eidolan", code=2).err


def test_exports_keep_names_as_text(run, tmp_path):
    assert "\n20 =1+1, spear" in run("army", "export", LISTS / "sheet.csv").out
    run("army", "export", LISTS / "sheet.csv", "--out", page := tmp_path / "sheet.html")
    assert "&lt;b&gt;Hans" in page.read_text("utf-8")


def test_an_imported_cannon_fires_and_an_imported_wizard_casts(run, levy, tmp_path, caplog):
    armies = ("--army", f"south={levy}", "--army", f"north={LISTS / 'sheet.csv'}")
    run("simulate", "pitched_battle", "--seed", 1, *armies, "--log", log := tmp_path / "log")
    events = map(json.loads, log.read_text("utf-8").splitlines())
    assert {"regiments.cannon", "regiments.cast"} <= {
        e["rule"] for e in events if e["side"] == "south"
    }
    assert "Böller Cannon: 'Böller Cannon' has no profile" in caplog.text
