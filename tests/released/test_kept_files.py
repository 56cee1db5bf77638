"""What users stored with a release opens, whole, in every later one.

If a test here fails, their files have broken too: migrate them, and leave the kept ones alone.
"""

import json
import shutil
from pathlib import Path

import pytest

from engine.campaigns.computers import play_out
from engine.campaigns.ledger import open_ledger
from engine.campaigns.table import Progress, progress_of, sit_down
from engine.cli.launch import main
from engine.cli.simulation import play_on
from engine.storage.saves import load_game, save_game
from tests.released.contents import contents_of
from tests.released.keep import GAMES, is_in_mid_step, reported

KEPT = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=KEPT, ids=lambda kept: kept.name)
def home(request, tmp_path, monkeypatch):
    shutil.copytree(request.param, tmp_path / "home")
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_every_file_holds_what_it_held(home):
    assert contents_of(home) == json.loads((home / "contents.json").read_text("utf-8"))
    assert is_in_mid_step(load_game(home / "saves" / "jengen.json").match)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_plays_on_to_a_verdict_and_keeps_its_past(home, name):
    sitting = load_game(path := home / "saves" / f"{name}.json")
    past = [entry.text for entry in sitting.match.log]
    play_on(sitting, 10)
    sitting.players = dict.fromkeys(sitting.players, "passive")
    save_game(sitting, path)
    assert main(["report", str(path), "--out", str(home / "report.html")]) == 0
    play_on(sitting := load_game(path), None)
    assert sitting.match.state.verdict is not None
    assert [entry.text for entry in sitting.match.log[: len(past)]] == past


@pytest.mark.parametrize("kind", ["territory", "map"])
def test_a_campaign_takes_up_its_battle_and_goes_on(home, kind):
    ledger = open_ledger(home / "saves" / "campaigns" / f"{kind}.json")
    state = ledger.campaign.state
    (begun,) = (b for b in state.battles if progress_of(ledger, b) is Progress.BEGUN)
    assert sit_down(ledger, begun).match.state.decisions == 10
    entries = play_out(ledger, reported)
    while len(ledger.campaign.state.fought) < len(state.fought) + 2:
        next(entries)
    assert open_ledger(ledger.path).campaign.log == ledger.campaign.log


@pytest.mark.parametrize(
    "command",
    [
        "pitched-battle --army south=fen-levy",
        "eidolan --army defender=outpost",
    ],
)
def test_an_army_takes_the_field(home, command):
    assert main(["simulate", *command.split(), "--seed", "1", "--stop-after", "30"]) == 0


def test_a_scenario_folder_passes_its_own_tests(home):
    assert main(["check", "night_raid", "--games", "1"]) == 0


def test_a_shared_scenario_installs_and_plays(home):
    assert main(["install", str(home / "convoy.zip"), "--on-clash", "keep-both"]) == 0
    (installed,) = home.glob("scenarios/convoy*")
    assert main(["simulate", str(installed), "--seed", "1", "--stop-after", "30"]) == 0
