"""Every way of leaving asks before it loses anything."""

import errno
import os
from threading import Event

import pygame
import pytest

from engine.storage.armies import read_army_file
from engine.storage.save_list import list_saves
from engine.storage.saves import load_game, save_game, save_path
from engine.storage.scribe import Scribe, encode
from engine.storage.writing import write_later
from engine.table.geometry import Point
from engine.ui.screens.armies.keeping import open_builder
from tests.storage.duel import edit
from tests.ui.campaigns.umpire import Umpire
from tests.ui.editor.author import Author
from tests.ui.test_playtest import Slow, form, use, wait_for  # noqa: F401

LEAVE = "Leave without saving"
LOSE = "Lose the changes"


def clicks(*labels):
    return lambda driver: [driver.click(label) for label in labels]


def close_window(driver):
    driver.send((pygame.QUIT, {}))


def drop_save(driver):
    driver.send((pygame.DROPFILE, {"file": str(save_path("Other"))}))


def start_afresh(driver):
    """A reload that the game no longer fits."""
    edit(driver.app.sitting.folder.file, "blue = ", "green = ")
    driver.key(pygame.K_F5)
    driver.click("Start a new game")


WAYS = {
    "window": close_window,
    "quit": clicks("Menu", "Quit"),
    "menu": clicks("Menu", "Main menu"),
    "load": clicks("Menu", "Load", "Open"),
    "editor": clicks("Menu", "Edit scenario"),
    "drop": drop_save,
    "branch": clicks("Menu", "Replay", "Branch from here", "Start"),
    "new game": start_afresh,
}


def fill_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


@pytest.fixture
def unsaved(table):
    save_game(table.app.sitting, save_path("Other"))
    table.drag("red/pikes", Point(12, 12))
    table.settle()
    return table


@pytest.mark.parametrize("way", WAYS)
def test_the_table_asks_and_can_save_first(unsaved, way):
    sitting, digest = unsaved.app.sitting, unsaved.match.digest()
    WAYS[way](unsaved)
    assert LEAVE in unsaved.controls and unsaved.app.sitting is sitting and unsaved.app.is_running
    unsaved.click("Save first")
    unsaved.type("Mine")
    unsaved.key(pygame.K_RETURN)
    assert load_game(save_path("Mine")).match.digest() == digest
    assert unsaved.app.sitting is not sitting or not unsaved.app.is_running


def test_a_save_that_fails_does_not_leave(unsaved, monkeypatch):
    fill_disk(monkeypatch)
    close_window(unsaved)
    clicks("Save first", "Save")(unsaved)
    assert unsaved.app.is_running and "No space left" in unsaved.text


def test_a_reload_whose_autosave_fails_still_asks(unsaved, monkeypatch):
    fill_disk(monkeypatch)
    unsaved.key(pygame.K_F5)
    close_window(unsaved)
    assert unsaved.app.is_running and LEAVE in unsaved.controls


@pytest.mark.parametrize("label", ["Main menu", "Play again"])
def test_a_finished_game_that_could_not_be_saved_asks(table, monkeypatch, label):
    fill_disk(monkeypatch)
    clicks("Menu", "Concede", "Concede as Red")(table)
    table.settle()
    table.click(label)
    assert LEAVE in table.controls


def test_each_screen_with_something_to_lose_asks_in_turn(unsaved):
    army = read_army_file(unsaved.app.sitting.folder.path / "a.toml")
    open_builder(unsaved.app, army, is_saved=False)
    close_window(unsaved)
    unsaved.click(LOSE)
    assert unsaved.app.is_running
    unsaved.click(LEAVE)
    assert not unsaved.app.is_running


def in_the_builder():
    driver = Umpire()
    clicks("Armies", "New army…", "Regiments")(driver)
    driver.type("zombies")
    driver.key(pygame.K_RETURN)
    return driver


def in_the_editor():
    driver = Author()
    driver.drag("Hill", (10, 15))
    return driver


def in_a_campaigns_form():
    driver = Umpire()
    clicks("Campaigns", "New campaign…")(driver)
    driver.type("Spring")
    return driver


@pytest.mark.parametrize("way", [close_window, drop_save])
@pytest.mark.parametrize("at_work", [in_the_builder, in_the_editor, in_a_campaigns_form])
def test_other_work_asks_too(unsaved, at_work, way):
    driver = at_work()
    screen = driver.app.screen
    way(driver)
    driver.click("Keep editing")
    assert driver.app.screen is screen and driver.app.is_running
    way(driver)
    driver.click(LOSE)
    assert driver.screen == "TableScreen" or not driver.app.is_running


@pytest.mark.parametrize("way", [close_window, drop_save])
def test_a_running_playtest_stops_and_keeps_its_games(unsaved, form, monkeypatch, way):  # noqa: F811
    use(monkeypatch, Slow)
    form.key(pygame.K_RETURN)
    wait_for(form, "Playing: 5 of")
    job = form.app.screen._job
    way(form)
    job._thread.join()
    assert form.screen == "TableScreen" or not form.app.is_running
    assert job.report.is_file() and job.playtest.tally.games == 5


def test_play_goes_on_while_an_autosave_waits_and_quitting_waits_for_the_latest(table):
    write_later((free := Event()).wait)
    try:
        for _ in range(2):
            table.click("End turn")
            for _ in range(5):
                table.send(seconds=0.5)
        assert table.match.state.turn == 2 and not list(save_path("x").parent.glob("*.json"))
    finally:
        free.set()
    close_window(table)
    assert not table.app.is_running
    assert load_game(list_saves()[0].path).match.digest() == table.match.digest()


def test_a_scribe_that_has_seen_moves_undone_writes_what_a_new_one_would(unsaved):
    sitting, scribe = unsaved.app.sitting, Scribe(unsaved.match)
    list(scribe.catch_up())
    unsaved.ctrl(pygame.K_z)
    unsaved.drag("red/bows", Point(30, 12))
    assert scribe.manuscript(sitting, "drill").content() == encode(sitting, "drill")
