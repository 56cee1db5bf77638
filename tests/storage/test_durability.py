"""Whatever befalls a write, the last thing that was saved can be read. Each kind counts up."""

import errno
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from engine.campaigns.entries import Join
from engine.campaigns.ledger import open_ledger
from engine.errors import BadInput
from engine.storage import writing
from engine.storage.armies import read_army_file
from engine.storage.army_writing import KeptArmy
from engine.storage.autosaves import autosave
from engine.storage.save_list import list_saves
from engine.storage.saves import load_game, save_game, save_path
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.settings import read_settings, settings_path, write_settings
from tests.campaigns.club import Club
from tests.storage.duel import begin, play

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They fork, and send signals.")


class Game:
    def __init__(self, duel):
        self.path = save_path("game")
        save_game(begin(duel), self.path)

    def read(self):
        return load_game(self.path).match.state.decisions

    def step(self):
        save_game(play(load_game(self.path), 1), self.path)


class Autosave(Game):
    def __init__(self, duel):
        self.path = autosave(begin(duel))

    def step(self):
        autosave(play(load_game(self.path), 1))


class Campaign:
    def __init__(self, duel):
        self.path = Club(duel.parent / "club" / "club.json").ledger.path

    def read(self):
        return len(open_ledger(self.path).campaign.state.players)

    def step(self):
        ledger = open_ledger(self.path)
        ledger.enter(Join(name=f"Player {os.getpid()} {len(ledger.campaign.lines)}", army="Empire"))


class Army:
    def __init__(self, duel):
        self.path = duel / "levy.toml"

    def read(self):
        return read_army_file(self.path).name.count("!")

    def step(self):
        file = read_army_file(self.path)
        KeptArmy(self.path).save(file.model_copy(update={"name": f"{file.name}!"}))


class Draft:
    def __init__(self, duel):
        self.path = duel

    def read(self):
        return ScenarioDraft(self.path).table.width

    def step(self):
        with (draft := ScenarioDraft(self.path)).editing() as documents:
            documents.table["width"] += 1
        draft.save()


class Settings:
    def __init__(self, duel):
        write_settings(settings_path(), {"volume": 0})

    def read(self):
        return read_settings(settings_path()).volume

    def step(self):
        write_settings(settings_path(), {"volume": self.read() + 1})


@pytest.fixture(params=[Game, Autosave, Campaign, Army, Draft, Settings])
def kept(request, duel):
    return request.param(duel)


def start(work, *args):
    (child := multiprocessing.get_context("fork").Process(target=work, args=args)).start()
    return child


def outcome(child):
    child.join()
    return child.exitcode


def die_at(flush, step):
    """A draft is left half written, as the power might leave it."""
    flushes = count()

    def fsync(handle):
        if next(flushes) == flush:
            with suppress(OSError):
                os.ftruncate(handle, os.fstat(handle).st_size // 2)
            os.kill(os.getpid(), signal.SIGKILL)

    os.fsync = fsync
    step()


def test_being_killed_at_any_point_of_a_save_leaves_the_old_or_the_new(kept):
    for flush in count():
        before = kept.read()
        if (code := outcome(start(die_at, flush, kept.step))) == 0:
            break
        assert code == -signal.SIGKILL and kept.read() in (before, before + 1)
    assert flush >= 2 and kept.read() == before + 1


def test_a_full_disk_is_explained_and_loses_nothing(kept, tmp_path):
    def with_no_room():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
        with pytest.raises(BadInput, match="cannot be written: File too large"):
            kept.step()

    before = kept.read()
    assert outcome(start(with_no_room)) == 0
    assert kept.read() == before and not list(tmp_path.rglob("*.tmp"))
    kept.step()
    assert kept.read() == before + 1


def test_a_read_only_folder_is_explained_and_loses_nothing(kept, monkeypatch):
    """Permissions do not hold back an administrator, so the refusal is mocked."""
    before, opener = kept.read(), Path.open

    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    def reading(path, mode="r", *args, **keys):
        return opener(path, mode, *args, **keys) if mode.startswith("r") else refuse()

    for name, stand_in in (("open", reading), ("unlink", refuse), ("replace", refuse)):
        monkeypatch.setattr(Path, name, stand_in)
    with pytest.raises(BadInput, match="cannot be written: Read-only file system"):
        kept.step()
    assert kept.read() == before


def slowly(work, *args):
    """Long enough between a check and its write for the other copy to come between."""
    os.fsync = lambda _: time.sleep(0.01)
    work(*args)


def test_two_copies_on_one_campaign_lose_no_entry_that_either_was_told_is_saved(duel):
    def enter_three():
        for _ in range(3):
            while True:
                with suppress(BadInput):
                    campaign.step()
                    break

    campaign = Campaign(duel)
    assert list(map(outcome, [start(slowly, enter_three) for _ in range(2)])) == [0, 0]
    assert campaign.read() == 6


def test_two_copies_changing_settings_at_once_keep_both_changes():
    changes = {"volume": 7}, {"animation": "fast"}
    children = [start(slowly, write_settings, settings_path(), change) for change in changes]
    assert list(map(outcome, children)) == [0, 0]
    settings = read_settings(settings_path())
    assert (settings.volume, settings.animation) == (7, "fast")


def test_two_copies_that_continue_one_game_each_keep_an_autosave(duel):
    game = Autosave(duel)
    mine = load_game(game.path)
    assert outcome(start(game.step)) == 0
    for _ in range(2):
        autosave(play(mine, 2))
    assert sorted(load_game(save.path).match.state.decisions for save in list_saves()) == [1, 4]


def test_an_army_that_another_copy_has_saved_is_kept_beside_this_one(duel):
    army = Army(duel)
    mine, file = KeptArmy(army.path), read_army_file(army.path)
    army.step()
    _, theirs = mine.save(file)
    assert mine.save(file.model_copy(update={"name": "Again"})) == (army.path, None)
    assert read_army_file(theirs).name.endswith("!")


def test_a_copy_that_never_lets_go_is_reported(duel, monkeypatch):
    game = Game(duel)
    monkeypatch.setattr(writing, "PATIENCE", 0)
    with writing.holding(game.path.parent), pytest.raises(BadInput, match="Another copy"):
        game.step()


def test_the_program_does_not_end_before_its_writes_and_keeps_their_order(tmp_path):
    program = """
import sys, time, pathlib
from engine.storage.writing import write_atomically, write_later
file = pathlib.Path(sys.argv[1])
write_later(lambda: (time.sleep(0.2), write_atomically(file, b"first")))
write_later(lambda: write_atomically(file, file.read_bytes() + b" second"))
"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "file"], check=True)
    assert (tmp_path / "file").read_bytes() == b"first second"


def test_what_a_killed_copy_left_half_written_is_swept_up_a_day_later(duel):
    folder = Game(duel).path.parent
    for name in (".0123abcd.tmp", ".4567abcd.tmp"):
        (folder / name).touch()
    os.utime(folder / ".0123abcd.tmp", (0, 0))
    autosave(begin(duel))
    assert [path.name for path in folder.glob(".*.tmp")] == [".4567abcd.tmp"]
