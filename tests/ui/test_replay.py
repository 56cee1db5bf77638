import pygame
import pytest

from engine.bots.players import bot_answer
from engine.core.turns import standing
from engine.reports.scene import scene_of
from engine.storage.save_list import list_saves
from engine.storage.saves import save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.storage.trust import approve
from engine.ui.screens.replay.screen import open_replay
from tests.playtest.toss import Inline, write_toss
from tests.storage.duel import play
from tests.ui.driver import Driver
from tests.ui.test_playtest import use, wait_for

DECISIONS = 50


@pytest.fixture(scope="module")
def raid():
    sitting = start_sitting(find_scenario("jengen"), 2)
    for _ in range(DECISIONS):
        sitting.match.answer(bot_answer("passive", sitting.match))
    return sitting


@pytest.fixture(autouse=True)
def plain_menu(monkeypatch):
    monkeypatch.setattr("engine.ui.screens.menu.backdrop", lambda size: None)


@pytest.fixture
def replay(raid):
    driver = Driver()
    open_replay(driver.app, raid)
    driver.send()
    return driver


@pytest.fixture
def toss(home):
    approve(path := write_toss(home / "scenarios" / "toss"))
    return play(start_sitting(find_scenario(str(path)), 1))


def shown(driver):
    return driver.app.screen.projector.game.state


def frame(driver):
    return driver.app.screen.projector.frame


def along(driver, share):
    """The point of the table's plane that lies under this much of the timeline."""
    screen = driver.app.screen
    room = driver.app.canvas.pixels(screen.timeline.room)
    return screen.view.camera.to_table((room.left + share * room.width, room.bottom - 8))


def test_keys_and_buttons_step_by_event_phase_and_turn(replay, raid):
    replay.key(pygame.K_PAGEDOWN)
    assert "Turn 1 · Chaos" in replay.text
    replay.click("Next turn")
    assert "Turn 1 · Empire" in replay.text
    first = frame(replay)
    replay.key(pygame.K_DOWN)
    assert frame(replay).phase != first.phase
    replay.key(pygame.K_LEFT, pygame.KMOD_LSHIFT)
    assert frame(replay) == first
    replay.key(pygame.K_PAGEUP)
    told = frame(replay).entries
    replay.key(pygame.K_RIGHT)
    assert frame(replay).entries == told + 1
    assert raid.match.log[told].text in replay.controls
    replay.click("Previous event")
    assert frame(replay).entries == told
    replay.key(pygame.K_END)
    assert shown(replay) == raid.match.state
    assert standing(raid.match.game).reason in replay.text
    assert "Next event" not in replay.controls
    for size in ((1920, 1080), (1280, 720)):
        replay.resize(size)
        replay.assert_fits()
    replay.key(pygame.K_HOME)
    assert shown(replay).turn == 0
    replay.key(pygame.K_ESCAPE)
    assert replay.screen == "MenuScreen"


def test_the_mouse_scrubs_follows_the_log_and_reads_cards(replay, raid):
    replay.click(along(replay, 0.5))
    middle = frame(replay).entries
    replay.press(along(replay, 0.5))
    replay.hover(along(replay, 1.5))
    assert shown(replay) == raid.match.state
    replay.hover(along(replay, 0.7))
    replay.release()
    replay.hover(along(replay, 0.1))
    told = frame(replay).entries
    assert middle < told < len(raid.match.log)
    replay.click(raid.match.log[told].text, nth=-1)
    assert frame(replay).entries > told
    assert replay.screen == "ReplayScreen"
    unit = next(unit for unit in shown(replay).units.values() if unit.is_on_table)
    assert "WS" not in replay.text
    replay.hover(unit.centre)
    assert f"{unit.name} " in replay.text
    assert "WS" in replay.text
    replay.assert_fits()


def test_it_plays_from_a_given_stop_at_a_chosen_speed(raid):
    driver = Driver()
    open_replay(driver.app, raid, stop=DECISIONS - 8, is_playing=True)
    assert shown(driver) == raid.match.history[DECISIONS - 8].state
    for _ in range(10):
        driver.send(seconds=0.1)
    assert frame(driver).stop > DECISIONS - 8
    driver.key(pygame.K_SPACE)
    driver.settle()
    assert frame(driver).stop < DECISIONS
    driver.key(pygame.K_RIGHTBRACKET)
    driver.click("+")
    assert "4×" in driver.text
    driver.click("Play")
    driver.settle()
    assert shown(driver) == raid.match.state
    assert "Play" in driver.controls


def test_a_step_forward_is_animated(replay, raid):
    screen = replay.app.screen
    drift = next(i for i, entry in enumerate(raid.match.log) if entry.rule == "jengen.steer")
    screen.projector.go_to_entry(drift - 1)
    replay.key(pygame.K_RIGHT)
    on_the_way = screen.view.board.scene
    replay.settle()
    assert on_the_way != screen.view.board.scene == scene_of(screen.projector.game)


def test_a_branch_goes_to_the_table_with_new_players_and_its_own_autosave(replay, raid):
    digest = raid.match.digest()
    replay.click(along(replay, 0.6))
    replay.key(pygame.K_b)
    replay.assert_fits()
    replay.key(pygame.K_ESCAPE)
    there = shown(replay)
    replay.click("Branch from here")
    replay.click("Passive", nth=list(raid.players).index("empire"))
    replay.click("Fresh dice")
    replay.key(pygame.K_RETURN)
    assert replay.screen == "TableScreen"
    branch = replay.app.sitting
    assert branch.players == {"chaos": "human", "empire": "passive"}
    assert branch.match.history[there.decisions].state.units == there.units
    assert branch.match.state.dice.seed != there.dice.seed
    assert "This game branches from another" in replay.text
    assert [save.branch for save in list_saves()] == [branch.slot]
    assert raid.match.digest() == digest


def test_the_result_leads_to_a_replay_and_a_playtest_from_it(toss, monkeypatch):
    use(monkeypatch, Inline)
    driver = Driver(toss)
    driver.settle()
    driver.assert_fits()
    assert "Battle report" in driver.controls
    driver.click("Replay")
    driver.key(pygame.K_END)
    driver.key(pygame.K_p)
    driver.assert_fits()
    driver.click("10")
    driver.type("7")
    driver.click("Start")
    wait_for(driver, "Finished: 10 of 10 games")
    assert "from Setting up" in driver.text
    driver.type("12")
    driver.click("Watch this seed")
    assert (driver.screen, driver.match.setup.seed) == ("TableScreen", 12)
    assert any(entry.rule == "game.branch" for entry in driver.match.log)


def test_the_load_screen_and_the_game_menu_lead_to_it_and_back(toss, home):
    save_game(toss, home / "saves" / "old.json")
    driver = Driver(start_sitting(toss.folder, 2))
    driver.key(pygame.K_ESCAPE)
    driver.click("Replay")
    driver.key(pygame.K_END)
    assert "as far as it has been played" in driver.text
    driver.click("Leave the replay")
    driver.ctrl(pygame.K_o)
    driver.click("Replay")
    driver.key(pygame.K_END)
    assert "the end" in driver.text
    driver.key(pygame.K_ESCAPE)
    assert driver.screen == "LoadScreen"
