import pygame
import pytest

from engine.bots.players import HUMAN, TACTICIAN
from engine.storage.saves import load_game, save_game
from engine.storage.scenarios import find_scenario, first_lesson, list_scenarios
from engine.storage.sitting import start_sitting
from engine.ui.screens.workshop.listing import listed_scenarios
from tests.ui.driver import Driver
from tests.ui.learner import Learner

SYLLABUS = {
    *("zoom", "pan", "hover", "steer", "drift", "drag", "undo", "wheel", "shooting", "shoot"),
    *("log", "standing", "charging", "charge", "land", "hint", "result"),
}


SMALL = (800, 450)


@pytest.fixture
def learner():
    return Learner(size=SMALL)


def skip_to(learner, key):
    """Skip each tip, and take the gold button when they have run out."""
    for _ in range(40):
        if learner.tip is not None and learner.tip.key.startswith(key):
            return
        onward = {"Next", "Skip this tip"} & set(learner.controls)
        learner.click(onward.pop() if onward else "main button")
        learner.settle()
    raise AssertionError(f"'{key}' never came up")


def test_doing_as_each_tip_says_teaches_everything_wins_and_leads_to_jengen():
    learner = Learner()
    while learner.match.decision is not None:
        assert len(learner.read) < 50
        assert learner.tip.text in learner.text, "the card shows it whole"
        learner.obey()
    assert {tip.key.split()[0] for tip in learner.read} >= SYLLABUS
    assert learner.match.state.verdict.winner == "empire" and "You have won" in learner.text
    learner.assert_fits()
    learner.click("Play Jengen as Chaos")
    assert learner.match.setup.scenario.id == "jengen"
    assert learner.app.sitting.players == {"chaos": HUMAN, "empire": TACTICIAN}
    assert "Leave the lesson" not in learner.controls


def test_a_tip_waits_until_its_gesture_is_really_made(learner):
    learner.key(pygame.K_SPACE)
    learner.hover("empire/knights")
    learner.settle()
    assert learner.tip.key == "zoom"
    learner.obey()
    learner.scroll(1)
    learner.settle()
    assert learner.tip.key == "pan"
    learner.obey_until("hover")
    learner.key(pygame.K_F5)
    learner.hover("chaos/looters")
    learner.settle()
    assert learner.tip.key == "hover"


def test_the_coach_follows_an_undo_and_a_load(learner, tmp_path):
    skip_to(learner, "steer")
    learner.obey_until("undo")
    save_game(learner.app.sitting, tmp_path / "lesson.json")
    learner.obey_until("advance")
    learner.ctrl(pygame.K_z)
    learner.settle()
    assert learner.tip.key == "wheel"

    resumed = Learner(load_game(tmp_path / "lesson.json"), SMALL)
    assert "zoom" in resumed.app.sitting.tips_passed
    resumed.obey_until("end moves")
    keys = [tip.key for tip in resumed.read]
    assert "wheel" in keys and not {"welcome", "undo"} & set(keys)


def test_the_coach_stands_aside_for_a_tool_and_can_be_sent_away(learner):
    learner.click("Ruler")
    assert "One moment" in learner.text and "Welcome" not in learner.text
    learner.key(pygame.K_ESCAPE)
    depth = learner.app.screen.view.camera.viewport.height
    learner.click("Leave the lesson")
    learner.click("Play on without tips")
    assert "Welcome" not in learner.text and learner.match.decision is not None
    assert learner.app.screen.view.camera.viewport.height > depth
    learner.key(pygame.K_F5)
    assert "reloaded" in learner.text and "Leave the lesson" not in learner.controls


def test_the_lesson_is_on_the_menu_and_in_no_list():
    lesson = first_lesson()
    assert lesson not in list_scenarios() and find_scenario(lesson.scenario.id) == lesson
    assert lesson.path not in [listed.path for listed in listed_scenarios()]
    menu = Driver(size=SMALL)
    menu.click("Learn to play")
    assert menu.match.setup.seed == lesson.scenario.lesson.seed and "Welcome" in menu.text


def test_conceding_ends_with_the_truth():
    learner = Learner(start_sitting(first_lesson(), 1), SMALL)
    learner.app.screen.flow.concede("empire")
    learner.settle()
    assert "The raiders win" in learner.text and "Play Jengen as Empire" in learner.controls
    learner.click("See the result")
    learner.assert_fits()
    assert learner.screen == "ResultScreen" and "Play Jengen as Chaos" in learner.controls


def test_only_those_on_the_river_have_rafts(learner):
    units = learner.match.state.units.values()
    assert {unit.name for unit in units if unit.platform} == {"Greatswords", "Swordsmen"}


def test_a_tip_that_is_only_to_be_read_goes_when_the_player_plays_on(learner):
    learner.obey_until("phases")
    learner.click("main button")
    learner.settle()
    assert learner.tip.key.startswith("steer")


def test_a_tap_on_an_arrow_key_slides_the_table_even_within_one_frame(learner):
    learner.obey_until("pan")
    tap = {"key": pygame.K_LEFT, "mod": 0}
    learner.send((pygame.KEYDOWN, tap), (pygame.KEYUP, tap))
    learner.settle()
    assert learner.tip.key == "fit"
