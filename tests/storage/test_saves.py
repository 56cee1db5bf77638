import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from engine.errors import BadInput
from engine.storage.autosaves import MOST_AUTOSAVES, autosave
from engine.storage.faults import write_error_report
from engine.storage.installing import install, read_delivery
from engine.storage.posting import write_for
from engine.storage.reloading import restarted
from engine.storage.save_list import latest_save, list_saves
from engine.storage.saves import (
    DamagedSave,
    StepChanged,
    backup_path,
    load_game,
    save_game,
    save_path,
)
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from tests.storage.duel import begin, edit, play


@pytest.fixture
def saved(duel):
    """A save in mid-step, after one decision, whose backup is from before it."""
    sitting, path = begin(duel), save_path("game")
    save_game(sitting, path)
    save_game(play(sitting, 1), path)
    return path


def changed(*keys, to):
    def damage(raw):
        document = place = json.loads(raw)
        for key in keys[:-1]:
            place = place[key]
        place[keys[-1]] = to
        return json.dumps(document).encode()

    return damage


def test_a_game_saved_at_every_decision_ends_as_an_unbroken_one(duel):
    whole, sitting, path = play(begin(duel)), begin(duel), save_path("game")
    while sitting.match.decision is not None:
        save_game(play(sitting, 1), path)
        sitting = load_game(path)
    assert sitting.match.digest() == whole.match.digest()
    assert sitting.players == {"red": "human", "blue": "passive"}
    assert [(e.text, e.rolls, e.marks) for e in sitting.match.log] == [
        (e.text, e.rolls, e.marks) for e in whole.match.log
    ]


def test_a_save_holds_its_own_table_and_armies(duel, saved):
    (duel / "levy.toml").unlink()
    edit(duel / "table.toml", "24", "48")
    setup = load_game(saved).match.setup
    assert (setup.table.width, setup.armies["red"].name) == (24, "Löwen <b>[/x]")


def test_a_save_that_another_program_has_tidied_is_the_same_game(saved):
    digest = load_game(saved).match.digest()
    saved.write_text(json.dumps(json.loads(saved.read_bytes()), sort_keys=True, indent=2), "utf-16")
    assert load_game(saved).match.digest() == digest


STATE = ("bookmark", "state")
DAMAGE = {
    "cut short": lambda raw: raw[: len(raw) // 2],
    "is empty": lambda raw: b"",
    "is not a Bridgehead save": lambda raw: b"\x89PNG\r\n\x1a\n\x00\xff",
    "not a Bridgehead save": lambda raw: b'{"format": 1, "score": 3}',
    "a Bridgehead save": lambda raw: b"[" * 100_000,
    "newer Bridgehead, in format 2": changed("format", to=2),
    "unknown key 'surprise'": changed("surprise", to=1),
    "setup, seed: should be a whole number": changed("setup", "seed", to="many"),
    "one army for each side": changed("setup", "armies", to={}),
    "turns must be": changed("setup", "options", "turns", to=99),
    "no player called 'ghost'": changed("players", "red", to="ghost"),
    "red/pikes is missing": changed(*STATE, "units", to={}),
    "red/pikes is impossible": changed(*STATE, "units", "red/pikes", "files", to=0),
    "unit red/pikes is impossible": changed(*STATE, "units", "red/pikes", "models", to=[]),
    "side that is not in the game": changed(*STATE, "side", to="green"),
    "no such call": changed(*STATE, "agenda", to=[["os.system", ["ls"]]]),
    "nothing is left to play": changed("bookmark", "checkpoint", "agenda", to=[]),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_bad_save_is_explained_untouched_and_never_becomes_the_backup(saved, message):
    saved.write_bytes(bad := DAMAGE[message](saved.read_bytes()))
    with pytest.raises(DamagedSave, match=f"game.json .*{message}.*backup") as caught:
        load_game(saved)
    assert saved.read_bytes() == bad
    sitting = load_game(caught.value.backup)
    save_game(play(sitting, 3), saved)
    assert load_game(backup_path(saved)).match.state.decisions == 0
    assert load_game(saved).match.state.decisions == 3


def test_a_save_remembers_the_tips_that_were_passed(saved):
    assert b"tips_passed" not in saved.read_bytes()
    sitting = load_game(saved)
    sitting.tips_passed = frozenset({"drag", "charge"})
    save_game(sitting, saved)
    assert load_game(saved).tips_passed == {"drag", "charge"}


def test_a_restart_keeps_the_army_that_was_chosen_and_reads_the_other_again(duel):
    sitting = start_sitting(find_scenario(str(duel)), 1, armies={"blue": "empire-2000"})
    edit(duel / "levy.toml", "models = 10", "models = 12")
    armies = restarted(sitting).match.setup.armies
    assert (armies["red"].units[0].models, armies["blue"].name) == (12, "Empire garrison")


def test_a_newer_save_that_is_saved_over_is_kept(saved):
    sitting = load_game(saved)
    saved.write_bytes(newer := changed("format", to=2)(saved.read_bytes()))
    save_game(sitting, saved)
    assert saved.with_name("game.json.1.bak").read_bytes() == newer


def test_a_damaged_backup_is_not_offered(saved):
    for path in (saved, backup_path(saved)):
        path.write_text("{")
    with pytest.raises(DamagedSave) as caught:
        load_game(saved)
    assert caught.value.backup is None


def test_a_full_disk_leaves_the_last_save_whole(saved, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    sitting = play(load_game(saved), 1)
    before = {path: path.read_bytes() for path in saved.parent.iterdir() if path.is_file()}
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="cannot be written: No space left"):
        save_game(sitting, saved)
    assert {path: path.read_bytes() for path in saved.parent.iterdir() if path.is_file()} == before


@pytest.mark.rule("game.resume")
def test_after_a_rule_changes_the_player_restarts_or_skips_the_step(duel, saved):
    edit(duel / "numbers.py", "3", "4")
    with pytest.raises(StepChanged):
        load_game(saved)
    restarted = play(load_game(saved, "restart"), 1).match
    assert (restarted.game.unit("red/pikes").files, restarted.decision.side) == (4, "red")
    skipped = load_game(saved, "skip").match
    assert (skipped.game.unit("red/pikes").files, skipped.decision.side) == (3, "blue")
    assert skipped.log[-1].rule == "game.resume"


def test_a_save_runs_no_folder_that_the_user_has_not_chosen(duel, saved, tmp_path):
    stranger, proof = shutil.copytree(duel, tmp_path / "stranger"), tmp_path / "ran"
    edit(stranger / "numbers.py", "FILES", f"open({str(proof)!r}, 'w').close()\nFILES")
    saved.write_bytes(changed("folder", to=str(stranger))(saved.read_bytes()))
    with pytest.raises(BadInput, match=r"has not been played here.*--scenario FOLDER"):
        load_game(saved)
    assert not proof.exists()
    assert load_game(saved, folder=find_scenario(str(stranger))).match.state.decisions == 1
    assert proof.exists()


def test_a_shared_scenario_is_found_on_both_computers(duel, home, monkeypatch):
    (sitting := begin(duel)).players["blue"] = "elsewhere"
    sent = write_for(sitting, "blue")
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(home.with_name("there")))
    with pytest.raises(BadInput, match="dropping its zip on the window"):
        load_game(sent)
    installed = install(read_delivery(duel)).folder
    assert installed.path.name != duel.name
    theirs = load_game(sent)
    assert theirs.folder.path == installed.path
    reply = write_for(theirs, "red")
    edit(installed.file, 'id = "duel"', 'id = "another"')
    with pytest.raises(BadInput, match="has not been played here"):
        load_game(sent)
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(home))
    assert load_game(reply).folder.path == duel


def test_an_opponents_old_file_does_not_wind_the_autosave_back(duel):
    (sitting := begin(duel)).players["blue"] = "elsewhere"
    old, new = write_for(sitting, "blue"), write_for(play(sitting, 2), "blue")
    kept = autosave(load_game(old))
    assert autosave(load_game(new)) == kept
    assert autosave(load_game(old)) != kept
    assert load_game(kept).match.state.decisions == 2


def test_a_save_says_when_its_folder_has_gone(duel, saved):
    shutil.rmtree(duel)
    with pytest.raises(BadInput, match="no longer there"):
        load_game(saved)


def test_the_list_is_newest_first_and_continue_passes_over_what_cannot_go_on(duel, saved):
    save_game(play(begin(duel)), over := save_path("over"))
    (broken := save_path("broken")).write_text("{")
    for second, path in enumerate((saved, over, broken)):
        os.utime(path, (10**9 + second, 10**9 + second))
    assert [(s.title, s.turn, s.side, s.phase, s.finished, s.damaged) for s in list_saves()] == [
        ("broken", 0, "", "", False, True),
        ("Duel", 3, "Blue", "Night", True, False),
        ("Duel", 1, "Red", "Day", False, False),
    ]
    assert latest_save() is None, "its game has since finished"
    os.utime(saved, (10**9 + 1.5, 10**9 + 1.5))
    assert latest_save().path == saved


def test_each_game_keeps_one_autosave_and_finished_games_make_room_first(duel, saved):
    first = autosave(begin(duel))
    assert autosave(play(load_game(first), 1)) == first
    os.utime(first, (10**9, 10**9))
    finished = autosave(play(begin(duel)))
    for _ in range(MOST_AUTOSAVES - 1):
        autosave(begin(duel))
    assert (first.exists(), finished.exists()) == (True, False)
    autosave(begin(duel))
    assert not first.exists()
    assert not backup_path(first).exists()
    assert len(list_saves()) == MOST_AUTOSAVES + 1
    assert saved.exists()


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Jürgen's game ", "Jürgen's game.json"),
        ("game.json", "game.json"),
        ("../../up", "up.json"),
        ("a/b:c?", "a-b-c.json"),
        ("CON", "_CON.json"),
        ("x" * 500, "x" * 60 + ".json"),
    ],
)
def test_a_typed_name_stays_in_the_saves_folder(home, typed, name):
    assert save_path(typed) == home / "saves" / name


def test_a_name_needs_a_letter():
    with pytest.raises(BadInput, match="letter or a number"):
        save_path(" ../ ")


def test_an_error_report_has_the_traceback_and_the_last_good_state(duel):
    sitting = play(begin(duel), 2)
    with pytest.raises(KeyError) as caught:
        sitting.match.game.unit("nobody")
    report = write_error_report(caught.value, sitting)
    assert "position.py" in report.read_text("utf-8")
    assert load_game(report.with_suffix(".json")).match.digest() == sitting.match.digest()


def test_a_kept_save_of_format_1_opens_and_plays_on():
    """If this fails, players' saves have broken too: migrate them, and leave the file alone."""
    sitting = load_game(Path(__file__).with_name("format-1.json"), on_change="restart")
    assert [army.name for army in sitting.match.setup.armies.values()] == ["Watch", "Raiders"]
    assert sitting.match.decision is not None
    assert play(sitting).match.state.verdict.rule == "jengen.victory"
