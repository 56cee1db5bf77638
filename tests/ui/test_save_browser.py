import json
import os
import shutil
from datetime import datetime, timedelta

import pygame
import pytest

from engine.storage import glancing, saves
from engine.storage.glancing import view_in
from engine.storage.save_list import list_saves
from engine.storage.saves import backup_path, save_game, save_path
from engine.table.geometry import Point
from engine.ui.screens.saves.cards import age_of
from engine.ui.screens.saves.pictures import picture_of
from tests.ui.driver import Driver
from tests.ui.siege import sitting


def browse(size=(1280, 720)):
    driver = Driver(size=size)
    driver.click("Load")
    while driver.app.screen.gallery.is_busy:
        driver.send()
    return driver


def names():
    return sorted(save.path.stem for save in list_saves())


def pixels(path):
    """Once its ground has been kept, which changes it a little."""
    picture_of(path)
    return pygame.image.tobytes(picture_of(path), "RGB")


@pytest.fixture
def two(open_drill):
    table = open_drill(blue="passive")
    save_game(table.app.sitting, old := save_path("Old"))
    os.utime(old, (10**9, 10**9))
    table.drag("red/pikes", Point(12, 12))
    for _ in range(2):
        save_game(table.app.sitting, new := save_path("New"))
    return old, new


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_it_tells_of_each_game_and_opens_the_chosen_one(two, size):
    driver = browse(size)
    driver.assert_fits()
    assert "just now New Drill · turn 1" in driver.text and "Blue (passive)" in driver.text
    driver.type("old")
    assert "New" not in driver.controls and "Sep 2001" in driver.text
    driver.key(pygame.K_RETURN)
    assert driver.match.state.decisions == 0


def test_a_picture_shows_where_the_units_stand_and_no_secret(two):
    assert pixels(two[0]) != pixels(two[1])
    sketches = []
    for length in (0, 1):
        game = sitting()
        decision = game.match.decision
        game.match.answer(type(decision.default)(decision.offers[length].key))
        save_game(game, path := save_path("secret"))
        sketches.append(view_in(path))
    assert sketches[0] == sketches[1]


def test_of_two_hundred_saves_none_is_read_in_full_and_no_script_is_run(two, monkeypatch):
    for number in range(198):
        shutil.copy(two[1], save_path(f"Copy {number}"))
    for module, name in ((glancing, "read_document"), (saves, "load_rules")):
        monkeypatch.delattr(module, name)
    looked_at = []
    monkeypatch.setattr(
        "engine.ui.screens.saves.pictures.view_in", lambda p: looked_at.append(p) or view_in(p)
    )
    browse()
    assert len(names()) == 200 and 0 < len(looked_at) < 10


def test_a_tidied_save_is_listed_and_pictured_and_a_cut_one_is_marked(two):
    before = pixels(two[0])
    two[0].write_text(json.dumps(json.loads(two[0].read_bytes()), indent=1), "utf-16")
    two[1].write_bytes(two[1].read_bytes()[:-50])
    assert pixels(two[0]) == before
    driver = browse()
    driver.double_click("New")
    assert "Open the backup" in driver.controls


def test_a_ground_is_painted_once_and_again_if_its_file_is_damaged(two, monkeypatch):
    before = pixels(two[0])
    (ground,) = two[0].parent.glob(".pictures/*")
    ground.write_bytes(b"rubbish")
    assert pixels(two[0]) == before
    monkeypatch.delattr("engine.ui.screens.grounds.Landscape")
    assert pixels(two[0]) == before


def test_renaming_takes_the_backup_along_and_replaces_nothing(two):
    driver = browse()
    for name in ("Old", "Ford"):
        if name == "Old":
            driver.click("Rename…")
        driver.ctrl(pygame.K_a)
        driver.type(name)
        driver.key(pygame.K_RETURN)
        if name == "Old":
            assert "There is already a save called 'Old'." in driver.text
            driver.click("Close")
    assert names() == ["Ford", "Old"] and backup_path(save_path("Ford")).is_file()


def test_a_deleted_save_comes_back_even_if_its_name_has_been_taken(two):
    content, driver = two[1].read_bytes(), browse()
    driver.click("Delete")
    assert names() == ["Old"]
    driver.click("Undo the delete")
    driver.click("Delete")
    shutil.copy(*two)
    driver = browse()
    driver.click("Bring back…")
    driver.click("New")
    assert names() == ["New", "New (2)", "Old"] and save_path("New (2)").read_bytes() == content


@pytest.mark.parametrize(
    ("minutes", "said"),
    [(0, "just now"), (1, "1 minute ago"), (150, "2 hours ago"), (-2000, "2 Mar 2030")],
)
def test_ages(minutes, said):
    now = datetime(2030, 3, 1)
    assert age_of(now - timedelta(minutes=minutes), now) == said
