import json
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from engine.cli.launch import main
from engine.storage.saves import load_game, save_game
from engine.storage.trust import approve
from tests.storage.duel import begin, edit, play


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: Run(main([str(word) for word in words]), *capsys.readouterr())


@pytest.fixture
def simulate(run):
    def outcome(*words):
        code, out, _ = run("simulate", *words, "--json")
        assert code == 0
        return json.loads(out)

    return outcome


@pytest.fixture
def opened(monkeypatch):
    sittings = []
    for module in ("commands", "launch"):
        monkeypatch.setattr(f"engine.cli.{module}.open_window", sittings.append)
    return sittings


def test_scenarios_lists_sides_and_options(run):
    (jengen,) = (s for s in json.loads(run("scenarios", "--json").out) if s["id"] == "jengen")
    assert (jengen["title"], jengen["sides"]) == ("Jengen", ["empire", "chaos"])
    assert jengen["options"]["turns"]["default"] == 7
    assert "--set raft_hit=roll|sinks" in run("scenarios").out


def test_simulate_tells_the_outcome(run, simulate, duel):
    outcome = simulate(duel, "--seed", 1, "--set", "turns=2")
    assert re.fullmatch("[0-9a-f]{64}", outcome.pop("digest"))
    assert outcome == {"finished": True, "winner": "red", "turns": 2, "decisions": 8}
    assert "Duel, seed 1. Red won: it struck first." in run("simulate", duel, "--seed", 1).out


def test_a_stopped_and_resumed_game_ends_as_an_unbroken_one(simulate, duel):
    game = (duel, "--seed", 3, "--player", "blue=passive")
    whole = simulate(*game, "--log", "whole.jsonl")
    first = simulate(*game, "--stop-after", 3, "--save", "new/a.json")
    second = simulate("new/a.json", "--stop-after", 4, "--save", "new/a.json")
    assert (first["finished"], first["winner"], second["decisions"]) == (False, None, 7)
    assert simulate("new/a.json", "--log", "resumed.jsonl") == whole
    assert Path("resumed.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()


def test_the_log_has_each_events_dice_and_own_fields(simulate, duel):
    simulate(duel, "--seed", 5, "--player", "red=passive", "--log", "log.jsonl")
    assert json.loads(Path("log.jsonl").read_text("utf-8").splitlines()[0]) == {
        "turn": 1,
        "side": "red",
        "phase": "day",
        "rule": "duel.blow",
        "text": "A blow",
        "dice": play(begin(duel), 1).match.log[0].dice,
        "detail": "",
        "event_side": "left",
        "at": [1, 2],
    }


def test_the_tactician_stands_in_for_a_saves_humans_who_keep_their_seats(run, duel):
    save_game(begin(duel), Path("a.json"))
    code, out, err = run("simulate", "a.json", "--save", "b.json", "--json")
    assert (code, json.loads(out)["finished"]) == (0, True)
    assert err == "The tactician stood in for red.\n"
    assert load_game(Path("b.json")).players == {"red": "human", "blue": "passive"}
    assert run("simulate", "a.json", "--player", "red=passive", "--save", "b.json").err == ""
    assert load_game(Path("b.json")).players["red"] == "passive"


def test_the_menu_play_and_open_go_to_the_window(run, opened, duel):
    approve(duel)
    save_game(play(begin(duel), 2), Path("a.json"))
    run()
    run("play", duel, "--seed", 9, "--player", "red=random", "--army", "blue=empire-2000")
    run("open", "a.json")
    menu, new, resumed = opened
    assert menu is None
    assert (new.match.setup.seed, new.players) == (9, {"red": "random", "blue": "human"})
    assert len(new.match.setup.armies["blue"].units) > 1
    assert resumed.match.state.decisions == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("simulate nowhere", "Unknown scenario 'nowhere'. Choose from: jengen"),
        ("play [/x]", "Unknown scenario '[/x]'"),
        ("play jengen --set rain=1", "Unknown option 'rain'. Choose from: turns, docks_limit"),
        ("play jengen --set raft_hit=x", "Choose from: roll, sinks"),
        ("play jengen --set turns=0", "from 1 to 30"),
        ("play jengen --set turns", "--set takes OPTION=VALUE"),
        ("play jengen --army elves=chaos-2000", "Unknown side 'elves'. Choose from: empire, chaos"),
        ("play jengen --army chaos=elves", "empire-2000, "),
        ("play jengen --player elves=random", "Unknown side 'elves'"),
        ("play jengen --player chaos=ghost", "Choose from: human, elsewhere, tactician"),
        ("simulate jengen --player chaos=human", "Choose from: tactician"),
        ("simulate jengen --seed x", "--seed"),
        ("simulate jengen --stop-after -1", "--stop-after"),
        ("simulate a.json --seed 1", "a save keeps its own dice"),
        ("simulate a.json --log ./a.json", "would overwrite the save"),
        ("army export empire-2000 --out a.json", "would overwrite the save"),
        ("simulate a.json --save DUEL/table.toml", "would overwrite an army or part of a scenario"),
        ("open .", ". is a folder"),
        ("simulate a.json --save .", "it is a folder"),
        ("simulate a.json --save a.json/b.json", "part of its path is a file"),
        ("simulate a.json --log a.json/log", "part of its path is a file"),
        ("simulate b.json", "b.json: there is no such file"),
        ("open b.json", "b.json: there is no such file"),
        ("screenshot a.json --out a.json", "should end in .png"),
        ("screenshot a.json --out a.png --size big", "--size takes WxH"),
        ("screenshot a.json", "--out"),
        ("dance", "No such command 'dance'"),
    ],
)
def test_bad_input_exits_2_with_one_message(run, opened, duel, words, message):
    save_game(begin(duel), Path("a.json"))
    code, out, err = run(*(word.replace("DUEL", str(duel)) for word in words.split()))
    assert (code, out, err.count("\n"), opened) == (2, "", 1, [])
    assert message in err


def test_a_changed_rule_asks_what_to_do(run, simulate, duel):
    simulate(duel, "--stop-after", 1, "--save", "a.json")
    edit(duel / "numbers.py", "3", "4")
    code, _, err = run("simulate", "a.json")
    assert code == 2
    assert "--on-change restart" in err
    assert simulate("a.json", "--on-change", "skip")["finished"]


def test_a_rule_fault_exits_1_and_leaves_a_report_and_a_save(run, duel):
    edit(duel / "bout.py", "files=FILES", "files=FILES // (2 - game.state.turn)")
    code, out, err = run("simulate", duel, "--json")
    assert (code, out, err.count("\n")) == (1, "", 1)
    report = Path(err.rpartition(" is at ")[2].strip())
    assert re.search(r'bout\.py", line 24.*ZeroDivisionError', report.read_text("utf-8"), re.DOTALL)
    assert load_game(report.with_suffix(".json")).match.state.decisions == 4
