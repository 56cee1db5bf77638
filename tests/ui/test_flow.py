from dataclasses import replace

import pygame
import pytest

from engine.core.decisions import Answer
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point
from engine.ui.app import App
from tests.ui.driver import Driver

PIKES, FOE = "red/pikes", "blue/pikes"


def lob(driver):
    driver.click(PIKES)
    driver.click("Lob")
    driver.click(Point(20, 18))
    driver.settle()


def test_an_idle_window_draws_nothing(table):
    table.send(seconds=10)
    assert not table.send()


def test_undo_and_redo_are_free_before_dice(table):
    start = table.match.digest()
    table.drag(PIKES, Point(12, 12))
    moved = table.match.digest()
    table.ctrl(pygame.K_z)
    assert (table.screen, table.match.digest()) == ("TableScreen", start)
    table.ctrl(pygame.K_y)
    assert table.match.digest() == moved


def test_undoing_a_roll_needs_the_opponents_consent(table):
    start = table.match.digest()
    lob(table)
    rolled = table.match.digest()
    table.ctrl(pygame.K_z)
    table.key(pygame.K_RETURN)
    table.click("Opponent refuses")
    assert table.match.digest() == rolled
    table.click("Undo")
    table.click("Opponent agrees")
    assert table.match.digest() == start
    assert "A roll is taken back" in table.text


def test_solo_undo_passes_over_the_computers_answers_and_may_take_fresh_dice(open_drill):
    table = open_drill(blue="passive")
    seed = table.match.state.dice.seed
    table.drag(PIKES, FOE)
    table.settle()
    assert table.match.state.decisions == 4
    table.ctrl(pygame.K_z)
    table.click("Undo with fresh dice")
    assert table.match.state.decisions == 0
    assert table.match.state.dice.seed != seed


def test_an_answer_out_of_turn_is_announced_and_can_be_given_for_the_rest(table):
    table.drag(PIKES, FOE)
    table.click("Skip")
    assert "Blue must answer" in table.text
    assert "Blue to answer" in table.text
    table.key(pygame.K_RETURN, pygame.KMOD_LSHIFT)
    table.settle()
    assert (table.match.decision.side, table.match.state.decisions) == ("red", 4)


def test_enter_that_skips_does_not_answer_an_unseen_question(table):
    table.drag(PIKES, FOE)
    answered = table.match.state.decisions
    assert "Skip" in table.controls
    table.key(pygame.K_RETURN)
    assert table.match.state.decisions == answered
    table.key(pygame.K_RETURN)
    assert table.match.state.decisions == answered + 1


def test_enter_is_not_lost_while_the_same_question_stands(table):
    table.drag(PIKES, Point(12, 12))
    table.key(pygame.K_RETURN)
    assert table.match.state.side == "blue"


def test_two_computers_play_to_the_result_one_decision_a_frame(open_drill):
    table = open_drill(red="passive", blue="passive")
    assert table.screen == "ResultScreen"
    table.click("Play again")
    assert table.match.state.decisions == 1


def test_conceding_leads_to_the_result_and_back_to_the_table(table):
    table.click("Menu")
    table.click("Concede")
    table.click("Concede as Red")
    table.settle()
    assert "Blue won" in table.text
    assert "Red conceded." in table.text
    table.click("View the table")
    table.click("See the result")
    assert table.screen == "ResultScreen"


def test_a_log_line_opens_its_rule_and_the_rulebook_searches(table):
    lob(table)
    table.click("A stone lands at 20, 18")
    assert "RULING Nobody is hurt." in table.text
    table.type("WALKS six")
    assert "A unit walks six inches." in table.text
    assert "Forty dice" not in table.text


def test_a_long_log_draws_only_what_is_in_view_and_scrolls(table):
    walk = table.match.decision.offer_for(Answer("walk", PIKES)).suggest()
    for _ in range(200):
        table.match.answer(walk)
    table.hover("Undo")
    table.hover("Pikes walk")
    assert 5 < table.text.count("Pikes walk") < 20
    assert "TURN 1 · RED" not in table.text
    table.scroll(500)
    assert "TURN 1 · RED" in table.text


def test_a_held_enter_answers_once(table):
    for _ in range(3):
        table.send((pygame.KEYDOWN, {"key": pygame.K_RETURN, "mod": 0}))
        table.settle()
    assert table.match.state.decisions == 1


def test_the_key_that_opens_the_rulebook_is_not_typed_into_its_search(table):
    table.send((pygame.KEYDOWN, {"key": pygame.K_r, "mod": 0}), (pygame.TEXTINPUT, {"text": "r"}))
    assert "Search the rules" in table.text
    assert "A unit walks six inches." in table.text


def test_a_zoomed_view_goes_to_the_unit_that_must_answer(table):
    table.click(PIKES)
    table.scroll(8)
    viewport = table.app.screen.view.camera.viewport
    assert not viewport.collidepoint(table.pixel(FOE))
    table.match.answer(Answer("shoot", PIKES, FOE))
    table.settle()
    assert viewport.collidepoint(table.pixel(FOE))


def test_for_the_rest_resumes_after_the_other_sides_question_and_ends_with_the_phase(table):
    table.drag(PIKES, FOE)
    table.settle()
    table.click("Do this for the rest")
    table.settle()
    table.drag(PIKES, FOE)
    table.settle()
    assert (table.match.decision.side, table.match.state.decisions) == ("red", 8)
    for _ in range(2):
        table.click("End turn")
        table.settle()
    table.drag(PIKES, FOE)
    table.settle()
    assert table.match.decision.prompt == "Duck?"


def test_enter_gives_the_default_order_to_the_selected_unit():
    sitting = start_sitting(find_scenario("jengen"), 1)
    while sitting.match.decision.rule != "jengen.river-roll":
        sitting.match.answer(sitting.match.decision.default)
    driver = Driver(sitting)
    usual = driver.match.decision.default
    other = [o for o in driver.match.decision.offers if o.key == usual.offer][-1]
    name, entries = driver.unit(other.unit).name, len(driver.match.log)
    driver.click(other.unit)
    assert f"{other.label}: {name}" in driver.controls
    driver.key(pygame.K_RETURN)
    assert other.unit != usual.unit
    assert driver.match.decision.subject == other.unit or name in driver.match.log[entries].text


def test_a_game_opened_at_the_computers_decision_shows_its_question(open_drill):
    sitting = open_drill().app.sitting
    sitting.players["red"] = "passive"
    app = App(pygame.Surface((1280, 720), depth=32), sitting)
    app.draw()
    text = " ".join(label.text for label in app.canvas.labels)
    assert "Drill. The computer is to answer." in text
    assert "Skip" not in text


@pytest.mark.parametrize(
    ("detail", "shown"),
    [("hit 4+", "Volleys hit 4+"), ("hit 4+ (moved, far), S3", "Volleys · moved, far, S3 hit 4+")],
)
def test_the_log_says_a_rolls_label_once(table, detail, shown):
    table.drag(PIKES, FOE)
    entry = table.match.log[-1]
    roll = table.match.log[-1].rolls[0]._replace(label="hit 4+")
    table.match.log[-1] = replace(entry, detail=detail, rolls=(roll, roll))
    table.settle()
    assert shown in table.text
    assert table.text.count("hit 4+") == 1
