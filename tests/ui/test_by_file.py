import shutil

import pygame
import pytest

from engine.storage.save_list import list_saves
from engine.storage.saves import load_game
from engine.table.geometry import Point
from tests.ui.driver import Driver
from tests.ui.siege import sitting

SEND = "Send to opponent"


def end_turn(table):
    table.click("End turn")
    table.settle()


def send(table, home, button=SEND):
    before = set(home.glob("exports/*"))
    table.click(button)
    (file,) = set(home.glob("exports/*")) - before
    assert file.name in table.text.replace(" ", "")
    table.click("Close")
    return file


def drop(driver, file):
    driver.send((pygame.DROPFILE, {"file": str(file)}))
    return driver


@pytest.fixture
def red(open_drill):
    """Red has moved and ended the turn, and Blue is elsewhere."""
    table = open_drill(blue="elsewhere")
    table.drag("red/pikes", Point(12, 12))
    table.settle()
    end_turn(table)
    return table


def test_the_game_stops_at_the_other_players_decision_and_is_safe_to_close(red, home):
    assert "Blue must decide next." in red.text and "End turn" not in red.controls
    digest = red.match.digest()
    send(red, home)
    assert "Waiting for Blue." in red.text
    red.send((pygame.QUIT, {}))
    assert not red.app.is_running
    again = Driver(load_game(list_saves()[0].path))
    assert again.match.digest() == digest and SEND in again.controls


def test_another_computer_plays_back_the_moves_and_then_hands_over(red, home, monkeypatch):
    file, there = send(red, home), home.with_name("there")
    shutil.copytree(home, there, ignore=shutil.ignore_patterns("saves", "exports"))
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(there))
    blue = drop(Driver(), file)
    assert "Since your last move" in blue.text and "End turn" not in blue.controls
    flow, spots = blue.app.screen.flow, []
    while flow.playback is not None:
        spots.append(flow.playback.scene.piece("red/pikes").centre)
        blue.send(seconds=0.1)
    assert len(set(spots)) > 2, "the move is animated"
    assert spots[0].distance(blue.match.history[0].state.units["red/pikes"].centre) < 0.5
    assert "End turn" in blue.controls and flow.decision.side == "blue"
    blue.ctrl(pygame.K_z)
    assert "cannot be undone" in blue.text and blue.match.digest() == red.match.digest()


def test_a_reply_tells_only_what_is_new_and_can_be_skipped(red, home):
    blue = drop(Driver(), send(red, home))
    blue.click("Skip")
    blue.drag("blue/pikes", Point(12, 20))
    blue.settle()
    end_turn(blue)
    seen = len(red.match.log)
    drop(red, send(blue, home))
    assert seen <= red.app.screen.flow.shown_entries and "Skip" in red.controls
    assert red.app.screen.flow.recap.stop.state.decisions == 3
    red.key(pygame.K_RETURN)
    assert "End turn" in red.controls and red.match.digest() == blue.match.digest()


def test_a_whole_game_ends_alike_for_both_and_keeps_few_autosaves(red, home):
    here, there = red, Driver()
    while here.match.decision is not None:
        drop(there, send(here, home)).settle()
        end_turn(there)
        here, there = there, here
    drop(there, send(here, home)).settle()
    assert there.screen == "ResultScreen" and there.match.digest() == here.match.digest()
    assert len(list_saves()) <= 3


def test_undo_warns_of_a_file_that_has_gone_and_of_the_opponents_moves(red, home, open_drill):
    send(red, home)
    red.ctrl(pygame.K_z)
    assert "you must send a new one" in red.text
    table = open_drill()
    end_turn(table)
    table.drag("blue/pikes", table.unit("blue/pikes").centre._replace(x=15))
    table.settle()
    table.click("Menu")
    table.click(SEND)
    send(table, home, "Blue is elsewhere")
    assert table.app.sitting.players == {"red": "human", "blue": "elsewhere"}
    table.ctrl(pygame.K_z)
    assert "their moves too" in table.text


def test_a_secret_is_asked_only_of_its_keeper_and_cannot_be_read_in_the_file(home):
    defender = Driver(sitting(players={"daemons": "elsewhere"}))
    assert "rounds" not in defender.text
    daemons = drop(Driver(), send(defender, home))
    daemons.settle()
    daemons.click("5 rounds")
    daemons.settle()
    file = send(daemons, home)
    assert '"rounds":' not in (text := file.read_text("utf-8")) and '"offer":"5"' not in text
    drop(defender, file)
    while "Deploy all" not in defender.controls:
        assert "5 rounds" not in defender.text
        defender.send(seconds=0.2)
    assert defender.match.digest() == daemons.match.digest()


def test_a_player_who_parts_in_his_own_turn_keeps_his_side_and_sends_later(open_drill, home):
    table = open_drill()
    for label in ("Menu", SEND, "Blue is elsewhere"):
        table.click(label)
    assert table.app.sitting.players == {"red": "human", "blue": "elsewhere"}
    assert "when Blue must decide" in table.text and not list(home.glob("exports/*"))
    end_turn(table)
    assert send(table, home).name.startswith("for-blue")
