import pygame
import pytest

from engine.storage.save_list import list_saves
from engine.storage.saves import save_path
from engine.table.geometry import Point
from tests.ui import drill

PIKES, FOE = "red/pikes", "blue/pikes"


def save_as(driver, name):
    driver.ctrl(pygame.K_s)
    driver.type(name)
    driver.key(pygame.K_RETURN)


def load(driver, name):
    driver.ctrl(pygame.K_o)
    driver.double_click(name)


def fail(*_):
    raise ZeroDivisionError("a slip in a rule")


def reports(home):
    return list((home / "saves" / "errors").glob("*.txt"))


def test_a_save_opens_again_and_warns_of_what_that_would_lose(table):
    save_as(table, "Before")
    saved = table.match.digest()
    table.drag(PIKES, Point(12, 12))
    load(table, "Before")
    table.click("Leave without saving")
    assert table.match.digest() == saved


def test_a_game_that_is_only_watched_is_left_without_a_question(table):
    table.drag(PIKES, Point(12, 12))
    sitting = table.app.sitting
    sitting.players.update(dict.fromkeys(sitting.players, "passive"))
    table.send((pygame.QUIT, {}))
    assert not table.app.is_running
    assert len(list_saves()) == 1


def test_each_new_phase_is_autosaved_and_continue_opens_it(table):
    assert list_saves() == []
    table.key(pygame.K_RETURN)
    table.settle()
    digest = table.match.digest()
    table.click("Menu")
    table.click("Main menu")
    table.click("Continue")
    assert table.match.digest() == digest


def test_closing_the_window_offers_to_save_first(table):
    table.drag(PIKES, Point(12, 12))
    table.send((pygame.QUIT, {}))
    assert table.app.is_running
    table.click("Save first")
    table.click("Save")
    assert not table.app.is_running
    assert len(list_saves()) == 1


def test_a_failed_save_says_why(table, home):
    (home / "saves").write_text("a file in the way")
    save_as(table, "Mine")
    assert table.screen == "SaveScreen"
    assert "The game was not saved." in table.text
    table.key(pygame.K_ESCAPE)
    table.key(pygame.K_RETURN)
    table.settle()
    assert "The autosave failed." in table.text


def test_another_games_save_is_not_replaced_unasked(open_drill):
    save_as(open_drill(), "Mine")
    first = save_path("Mine").read_bytes()
    second = open_drill()
    second.drag(PIKES, Point(12, 12))
    save_as(second, "Mine")
    assert save_path("Mine").read_bytes() == first
    second.click("Replace it")
    assert save_path("Mine").read_bytes() != first


def test_a_damaged_save_stays_untouched_and_offers_its_backup(table):
    save_as(table, "Mine")
    first = table.match.digest()
    table.drag(PIKES, Point(12, 12))
    save_as(table, "Mine")
    table.click("Replace it")
    damaged = save_path("Mine").read_bytes()[:300]
    save_path("Mine").write_bytes(damaged)
    load(table, "Mine")
    assert "This save cannot be opened" in table.text
    table.click("Open the backup")
    assert table.match.digest() == first
    assert save_path("Mine").read_bytes() == damaged


@pytest.mark.parametrize(
    ("choice", "side"), [("Restart the action", "red"), ("Keep the table and skip it", "blue")]
)
def test_a_changed_rule_offers_to_restart_or_skip(table, monkeypatch, choice, side):
    table.drag(PIKES, FOE)
    save_as(table, "Mine")
    monkeypatch.setattr(drill, "menu", lambda game, unit: [])
    load(table, "Mine")
    table.click(choice)
    assert (table.screen, table.match.state.side) == ("TableScreen", side)


def test_a_rule_fault_keeps_the_game_and_names_its_report(table, home, monkeypatch):
    table.expects_faults = True
    table.drag(PIKES, FOE)
    table.settle()
    before = table.match.digest()
    monkeypatch.setattr(drill, "D6", None)
    table.click("Duck")
    [report] = reports(home)
    assert report.name in table.text.replace(" ", "")
    table.click("Close")
    assert (table.screen, table.match.digest()) == ("TableScreen", before)


def test_a_fault_in_a_preview_is_reported_once(table, home, monkeypatch):
    table.expects_faults = True
    monkeypatch.setattr(drill.Walk, "preview", fail)
    for _ in range(2):
        table.press(PIKES)
        table.hover(Point(12, 12))
        table.settle()
        if not table.app.screen.is_overlay:
            break
        assert "a slip in a rule" in table.text
        table.click("Close")
    assert (table.screen, len(reports(home))) == ("TableScreen", 1)


def test_a_computer_stops_at_a_fault_and_can_be_taken_over(open_drill, home, monkeypatch):
    table = open_drill(blue="passive")
    table.expects_faults = True
    monkeypatch.setattr(drill, "D6", None)
    table.drag(PIKES, FOE)
    table.settle()
    table.click("Close")
    table.settle()
    assert (table.screen, len(reports(home))) == ("TableScreen", 1)
    table.click("Play Blue myself")
    assert "Stand" in table.controls


def test_a_seed_must_be_a_number(table):
    table.click("Menu")
    table.click("Main menu")
    table.click("New game")
    table.type("<b>7")
    table.click("Start the game")
    assert "not '<b>7'" in table.text
