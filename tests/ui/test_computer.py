"""Hints, handing over a phase, changing players, and thinking between frames."""

import pygame
import pytest

from engine.core.decisions import Answer
from engine.core.units import Placement
from engine.ui.play import thinker
from tests.ui.drill import DRILL
from tests.ui.driver import Driver

PIKES = "red/pikes"


@pytest.fixture
def advise(monkeypatch):
    def declare(adviser):
        monkeypatch.setattr(DRILL.modules[-1], "advisers", [((), adviser)])

    return declare


def step_forward(game, decision):
    """Each unit once, and then the default."""
    for unit in game.units(decision.side):
        if decision.offer("walk", unit.id) and game.state.decisions < 2:
            yield Answer("walk", unit.id, Placement(unit.pose.stepped(0, 1), unit.files))


def test_a_hint_is_shown_as_a_ghost_and_given_only_on_enter(table, advise):
    advise(step_forward)
    before = table.unit(PIKES).pose
    table.key(pygame.K_h)
    table.settle()
    assert "Hint: Pikes: Walk" in table.text
    assert table.overlay.ghost is not None
    assert table.match.state.decisions == 0
    table.assert_fits()
    table.key(pygame.K_RETURN)
    table.settle()
    assert table.unit(PIKES).pose == before.stepped(0, 1)
    assert "Hint:" not in table.text


def test_escape_leaves_a_hint_and_opens_no_menu(table, advise):
    advise(step_forward)
    table.click("Hint")
    table.settle()
    table.key(pygame.K_ESCAPE)
    assert (table.screen, table.match.state.decisions) == ("TableScreen", 0)
    assert "Hint:" not in table.text


def test_a_phase_that_is_handed_over_is_played_to_its_end_and_no_further(table, advise):
    advise(step_forward)
    table.click("Menu")
    table.click("Play this phase for me")
    table.settle()
    assert (table.match.state.side, table.match.state.decisions) == ("blue", 3)
    table.key(pygame.K_RETURN)
    table.key(pygame.K_RETURN)
    table.settle()
    assert (table.match.state.side, table.match.state.decisions) == ("red", 4)


def test_swapping_sides_gives_the_computer_the_waiting_decision(open_drill):
    table = open_drill(blue="tactician")
    table.click("Menu")
    table.click("Players")
    table.assert_fits()
    assert {"Human", "Elsewhere", "Tactician"} <= set(table.controls)
    table.click("Swap sides")
    table.click("Play on")
    table.settle()
    assert table.app.sitting.players == {"red": "tactician", "blue": "human"}
    assert (table.match.decision.side, table.match.state.decisions) == ("blue", 1)


def test_long_thinking_is_spread_over_frames(table, advise, monkeypatch):
    monkeypatch.setattr(thinker, "SLICE", 0)
    advise(lambda game, decision: [None] * 5)
    table.app.screen.flow.seat("red", "tactician")
    for _ in range(5):
        table.send()
    assert table.match.state.decisions == 0
    table.send()
    assert table.match.state.decisions == 1


def test_advice_that_fails_stops_the_computer_and_keeps_the_game(table, advise):
    advise(lambda game, decision: [1 / 0])
    table.expects_faults = True
    table.app.screen.flow.seat("red", "tactician")
    table.settle()
    table.click("Close")
    advise(step_forward)
    table.click("Try again")
    table.settle()
    assert table.match.state.side == "blue"


def test_a_new_game_from_the_menu_is_against_the_computer():
    driver = Driver()
    for label in ("New game", "Start the game"):
        driver.click(label)
    assert driver.app.sitting.players == {"chaos": "human", "empire": "tactician"}


def test_the_computer_answers_out_of_turn_without_a_banner(open_drill):
    table = open_drill(blue="tactician")
    table.drag(PIKES, "blue/pikes")
    table.click("Skip")
    for _ in range(20):
        table.send()
        assert "must answer" not in table.text and "Back to Red" not in table.text
    assert table.match.decision.side == "red" and table.match.state.decisions > 1
