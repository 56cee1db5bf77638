"""Placing terrain by pointer, the score's breakdown, and going on to the battle that follows."""

import pygame
import pytest

from engine.core.marks import Area
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point
from tests.scenarios.pitched_battle.battlefield import ARROW, HIT
from tests.ui.driver import Driver

HOUSE = 'Building 6" × 3"'
WEST = 180


@pytest.fixture
def placing():
    sitting = start_sitting(find_scenario("pitched-battle"), 1, {"terrain": "tournament"})
    while sitting.match.decision.rule != "placement.order":
        sitting.match.answer(sitting.match.decision.default)
    driver = Driver(sitting)
    driver.settle()
    driver.click(HOUSE)
    return driver


def shown(driver):
    return driver.app.screen.view.board.scene


def colour_at(driver, point):
    return driver.app.surface.get_at(driver.pixel(point))


@pytest.mark.parametrize(
    ("spot", "tone", "caption"), [((15, 20), "legal", HOUSE), ((36, 24), "illegal", "Nothing is")]
)
def test_the_piece_follows_the_pointer_and_says_if_it_may_go_there(placing, spot, tone, caption):
    placing.hover(Point(*spot))
    (outline,) = (mark for mark in placing.overlay.marks if isinstance(mark, Area) and mark.filled)
    assert outline.tone == tone
    assert outline.corners[0] == pytest.approx((spot[0] - 3, spot[1] + 1.5), abs=0.1)
    assert placing.captions[0].startswith(caption)


def test_for_the_rest_places_all_of_one_sides_terrain(placing):
    match, asked = placing.match, []
    first = match.decision.side
    placing.click("Do this for the rest")
    placing.key(pygame.K_SPACE)
    while match.decision.rule == "placement.order":
        if (decision := placing.app.screen.flow.decision) is not None:
            asked.append(decision.side)
            placing.app.screen.flow.give(decision.default)
        placing.key(pygame.K_SPACE)
    assert asked == [match.game.opponent(first)] * 3


def test_a_placed_piece_slides_and_bounces_then_is_drawn_until_it_is_taken_back(placing):
    resting_place, places = Point(9, 20.7), []
    grass = colour_at(placing, resting_place)
    placing.match.force_dice([ARROW, WEST, 3, 3, 4, HIT, 1])
    placing.click(Point(7, 20))
    while not shown(placing).terrain:
        places += [prop.pose.x for prop in shown(placing).props]
        placing.send(seconds=0.1)
    assert any(3.5 < x < 6.5 for x in places[: places.index(min(places))])
    assert (min(places), places[-1]) == pytest.approx((3, 9), abs=0.2)
    placing.hover(Point(60, 40))
    placing.settle()
    assert grass.g > grass.r
    assert colour_at(placing, resting_place).r > colour_at(placing, resting_place).g
    placing.ctrl(pygame.K_z)
    placing.click("Opponent agrees")
    placing.settle()
    assert colour_at(placing, resting_place) == grass


def at_the_result(scenario, **options):
    folder = find_scenario(scenario)
    sitting = start_sitting(
        folder, 1, options, players=dict.fromkeys(folder.scenario.sides, "passive")
    )
    while sitting.match.decision is not None:
        sitting.match.answer(sitting.match.decision.default)
    driver = Driver(sitting)
    driver.settle()
    assert driver.screen == "ResultScreen"
    return driver


def test_the_result_of_a_pitched_battle_lists_the_victory_points():
    driver = at_the_result("pitched-battle", turns=1)
    assert all(text in driver.text for text in ("Victory points", "South scores", "North scores"))
    driver.assert_fits()


def test_the_result_of_a_raid_leads_to_the_battle_that_follows():
    driver = at_the_result("bridging-the-gap", matchup="chaos-empire", turn_cap=4)
    assert "Each attacking unit may be late." in driver.text
    driver.assert_fits()
    driver.click("Fight the battle")
    driver.assert_fits()
    driver.click("Human")
    driver.key(pygame.K_RETURN)
    setup = driver.match.setup
    assert (setup.scenario.id, setup.scenario.sides["north"].name) == ("pitched-battle", "Attacker")
    assert setup.modules == ("bridging_the_gap.initiative", "bridging_the_gap.stragglers")
    assert driver.app.sitting.players == {"south": "human", "north": "passive"}
