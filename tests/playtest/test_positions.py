import json
import shlex
from pathlib import Path

import pytest

from engine.cli import playtest as command
from engine.cli.launch import main
from engine.playtest.history import batches_of, usual_folder
from engine.playtest.lab import Playtest
from engine.playtest.outset import Outset
from engine.storage.recording import Recording, read_recording
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.storage.trust import approve
from tests.playtest.toss import Inline, complete, contents
from tests.storage.duel import edit, play

TOLL = """\
    game.change(blue.id, models=game.unit(blue.id).models[:-1])
    game.record("toss.blow", f"One falls to a {game.roll(D6)}", about=game.unit(red.id))
    await game.confirm(red.id, "Sure?", "Yes", "No", rule="toss.dare")
    game.then(strike"""
EXTRA = """\
from engine.api import *

extra = Module("extra")


@extra.adjusts(Figures)
def count(game, told):
    return told.adding({"Extra": 7})
"""


@pytest.fixture
def game(toss):
    """One model falls between its two decisions, and two more after them."""
    edit(toss / "bout.py", "    game.then(strike", TOLL)
    approve(toss)
    return play(start_sitting(find_scenario(str(toss)), 1, {"need": 5}))


@pytest.fixture
def save(game, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "local_pool", lambda parcel, **_: Inline()(parcel))
    save_game(game, tmp_path / "my game.json")
    return str(tmp_path / "my game.json")


def from_decision(game, decision):
    outset = Outset(Recording.of(game), decision)
    return Playtest(outset.folder, outset.plan(12, 1), outset=outset)


def test_each_game_runs_on_with_its_own_dice_and_can_be_watched(game):
    playtest, records = from_decision(game, 1), []
    complete(playtest, tell=records.append)
    assert len({record.reason for record in records}) > 2
    for record in records:
        assert dict(record.figures) == {"@Blows": 2, "Fallen": 3}
        assert (sum(spot.models for spot in record.deaths), record.landings) == (2, ())
        watched = play(playtest.sitting(record.ticket)).match
        assert watched.digest() == record.digest
        assert watched.log[1].text == game.match.log[1].text


def test_a_script_that_was_added_since_the_save_plays_too(save, toss):
    (toss / "extra.py").write_text(EXTRA)
    edit(toss / "scenario.toml", '["toss.bout"]', '["toss.bout", "toss.extra"]')
    outset = Outset(read_recording(Path(save)), 1)
    playtest = complete(Playtest(outset.folder, outset.plan(2, 1), outset=outset))
    assert playtest.tally.runs[0].figures["Extra"].mean == 7


def test_it_is_not_taken_for_the_last_playtest_of_the_whole_scenario(game):
    playtest = from_decision(game, 1)
    playtest.keep_in(usual_folder(playtest.parcel))
    assert list(batches_of(playtest.batch.scenario)) == []
    assert len(list(batches_of(playtest.batch.scenario, playtest.batch.start))) == 1


def test_the_command_repeats_resumes_and_says_where_it_started(save, tmp_path, capsys):
    def run(games, at="1"):
        asked = ["--at", at, "--seed", "4", "--games", str(games), "--out", str(out), "--json"]
        return main(["playtest", save, *asked])

    out = tmp_path / "out"
    assert run(8) == 0
    told, whole = json.loads(capsys.readouterr().out), contents(out)
    assert (told["start"]["decision"], told["runs"][0]["options"]["need"]) == (1, 5)
    assert "decision 1 of a saved game (Setting up" in (out / "report.html").read_text("utf-8")
    lines = (out / "games.jsonl").read_text().splitlines(keepends=True)
    (out / "games.jsonl").write_text("".join(lines[:3]))
    assert (run(8), contents(out)) == (0, whole)
    assert (run(8, at="0"), contents(out)) == (2, whole)
    assert "it differs in its starting position" in capsys.readouterr().err


def test_the_reports_command_begins_the_same_game(game, tmp_path):
    playtest, records = from_decision(game, 1), []
    playtest.keep_in(tmp_path / "out")
    complete(playtest, tell=records.append)
    words = shlex.split(playtest.command(records[3].ticket).replace("\\", "/"))
    assert main([*words, "--save", str(tmp_path / "one.json")]) == 0
    assert play(load_game(tmp_path / "one.json")).match.digest() == records[3].digest


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("playtest SAVE", "is a finished game. Choose a decision with --at, 0 to 1"),
        ("playtest SAVE --at 2", "decisions run from 0 to 1"),
        ("playtest SAVE --at 0 --sweep need=3,4", "so --sweep cannot be used"),
        ("playtest SAVE --at 0 --army red=x --swap-seats", "--army and --swap-seats cannot"),
        ("playtest SAVE --at 0 --player red=human", "between computer players"),
        ("playtest jengen --at 3", "jengen is not one"),
        ("branch SAVE --at 0 --save SAVE", "would overwrite its original"),
        ("replay SAVE --at 9", "decisions run from 0 to 1"),
        ("replay nowhere.json", "there is no such file"),
    ],
)
def test_what_makes_no_sense_there_is_refused(save, capsys, words, message):
    assert main([save if word == "SAVE" else word for word in words.split()]) == 2
    assert message in capsys.readouterr().err
