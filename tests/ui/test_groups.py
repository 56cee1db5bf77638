"""Selecting several loose models, and giving them orders together."""

import pygame
import pytest

from engine.core.decisions import Answer
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import Sitting, start_sitting
from engine.table.geometry import Point
from scenarios.bridging_the_gap.labour import jobs
from tests.patrol import Patrol
from tests.ui.driver import Driver

GAP = "bridging-the-gap"
ROUND_THE_GORS = Point(12, 25), Point(18, 21)


class Raid:
    """Three Gors north of the ford, two Raiders by a wood, and two Elves."""

    def __init__(self, phase="moves", elves=((14, 3), (16, 3))):
        patrol = Patrol(GAP)

        def models(side, troop, name, *places):
            return [patrol.model(side, troop, at, name=f"{name} {at[0]}") for at in places]

        self.gors = models("attacker", "Gors", "Gor", (13.5, 23), (15, 23), (16.5, 23))
        self.raiders = models("attacker", "Ungor Raiders", "Raider", (3, 31.8), (4, 31.8))
        self.elves = models("defender", "Elven Spearmen", "Elf", *elves)
        patrol.begin(phase, side="attacker")
        players = dict.fromkeys(patrol.match.setup.scenario.sides, "human")
        self.table = Driver(Sitting(find_scenario(GAP), patrol.match, players))
        self.table.settle()

    def heights(self, units):
        return pytest.approx([self.table.unit(unit).centre.y for unit in units], abs=0.1)


@pytest.fixture
def raid():
    return Raid()


@pytest.fixture
def table(raid):
    return raid.table


@pytest.fixture
def deploying():
    driver = Driver(start_sitting(find_scenario(GAP), 1, players={"defender": "passive"}))
    driver.settle()
    return driver


def test_a_box_selects_its_own_sides_models_and_shows_them_first(raid, table):
    table.press(Point(10, 25))
    table.hover(Point(20, 1))
    assert table.overlay.box is not None
    assert (list(table.overlay.group), table.selected) == (raid.gors, set())
    table.release()
    assert table.selected == set(raid.gors)
    assert "3 SELECTED" in table.text
    table.click(Point(5, 10))
    assert not table.selected


def test_shift_adds_and_drops(raid, table):
    table.click(raid.raiders[0])
    with table.holding_shift():
        table.drag(*ROUND_THE_GORS)
        table.click(raid.gors[1])
        table.click(raid.raiders[1])
        table.click(raid.elves[0])
    assert table.selected == {*raid.raiders, raid.gors[0], raid.gors[2]}


def test_all_then_one_then_its_kind_then_none(raid, table):
    table.ctrl(pygame.K_a)
    assert table.selected == {*raid.gors, *raid.raiders}
    table.click(raid.gors[1])
    assert table.selected == {raid.gors[1]}
    table.double_click(raid.raiders[0])
    assert table.selected == set(raid.raiders)
    table.key(pygame.K_ESCAPE)
    assert (table.selected, table.screen) == (set(), "TableScreen")


def test_a_group_drag_shows_ghosts_ways_and_risk_and_is_never_a_button(raid, table):
    table.drag(*ROUND_THE_GORS)
    assert "Move together" not in table.text
    table.press(raid.gors[1])
    table.hover(Point(15, 19))
    assert {ghost.piece.id for ghost in table.overlay.followers} == set(raid.gors)
    assert table.captions[0].startswith("Ford: lost on 1–3")
    table.hover(Point(15, 27))
    assert "ford" not in table.captions[0]
    table.release()
    table.settle()
    assert raid.heights(raid.gors) == [27] * 3
    assert table.selected == set(raid.gors)
    table.ctrl(pygame.K_z)
    assert raid.heights(raid.gors) == [23] * 3


def test_a_refused_group_drag_is_red_and_changes_nothing(deploying):
    deploying.key(pygame.K_RETURN)
    before = deploying.match.digest()
    deploying.ctrl(pygame.K_a)
    deploying.press(min(deploying.selected))
    deploying.hover(Point(15, 10))
    assert {ghost.tone for ghost in deploying.overlay.followers} == {"illegal"}
    (reason,) = deploying.captions
    deploying.release()
    assert reason in deploying.text
    assert deploying.match.digest() == before


def test_one_model_makes_its_own_move(raid, table):
    table.press(raid.gors[0])
    table.hover(Point(13.5, 26))
    assert (table.overlay.ghost.piece.id, table.overlay.followers) == (raid.gors[0], ())
    table.release()
    assert raid.heights(raid.gors) == [26, 23, 23]


def test_an_order_for_the_selection_shows_its_forecast_or_its_reason(raid, table):
    assert "Fell a log Select some models first." in table.text
    table.drag(*ROUND_THE_GORS)
    assert "Fell a log" not in table.text, "they are nowhere near a wood"
    table.ctrl(pygame.K_a)
    assert "Fell a log" in table.text and "Fell a log" not in table.controls
    table.key(pygame.K_ESCAPE)
    table.double_click(raid.raiders[0])
    assert "Fell a log 2 workers: 2 turns" in table.text
    assert "Lash a bridge 2 workers: 5 turns" in table.text
    table.click("Fell a log")
    table.settle()
    assert len(jobs(table.match.game).open) == 1


@pytest.mark.parametrize("held", ["bearer", "log"])
def test_a_load_is_dragged_by_itself_or_by_its_selected_bearers(raid, table, held):
    table.double_click(raid.raiders[0])
    table.click("Fell a log")
    while all(offer.key != "carry" for offer in table.match.decision.offers):
        decision, done = table.match.decision, Answer("done")
        table.match.answer(decision.default if decision.check(done) else done)
    table.hover("Menu")
    table.double_click(raid.raiders[0])
    (log,) = table.app.screen.view.board.scene.props
    start = log.pose.point(0, -1) if held == "log" else table.unit(raid.raiders[0]).centre
    table.drag(start, Point(start.x, 20))
    table.send(seconds=0.1)
    (sliding,) = table.app.screen.view.board.scene.props
    table.settle()
    (carried,) = table.app.screen.view.board.scene.props
    assert carried.pose.y < sliding.pose.y < log.pose.y
    assert all(
        table.unit(bearer).centre.distance(carried.pose.position) < 5 for bearer in raid.raiders
    )


def test_a_click_on_a_target_sends_each_that_can_and_is_one_undo():
    raid = Raid("charges", elves=((15, 27), (5, 24)))
    table, before = raid.table, raid.table.match.digest()
    table.drag(*ROUND_THE_GORS)
    table.hover(raid.elves[0])
    assert table.captions[0].startswith("Up to 3 of 3")
    table.click(raid.elves[0])
    assert all(table.unit(gor).gap(table.unit(raid.elves[0])) < 0.05 for gor in raid.gors)
    assert table.match.state.phase == "charges"
    assert table.selected == set(raid.gors)
    charged = table.match.digest()
    table.ctrl(pygame.K_z)
    assert table.match.digest() == before
    table.ctrl(pygame.K_y)
    assert table.match.digest() == charged


def test_a_target_that_none_can_reach_says_why():
    raid = Raid("charges", elves=((15, 27), (15, 2)))
    raid.table.drag(*ROUND_THE_GORS)
    raid.table.click(raid.elves[1])
    assert "Too far" in raid.table.text
    assert raid.heights(raid.gors) == [23] * 3


def test_a_crowd_is_labelled_only_where_it_is_pointed_at(raid, table):
    board = table.app.screen.view.board
    assert not board.names
    table.drag(*ROUND_THE_GORS)
    table.hover(raid.elves[0])
    assert list(board.names) == [raid.elves[0]]


def placed(driver):
    return driver.match.game.units("attacker")


def test_a_drag_from_the_tray_sets_down_all_of_a_kind_and_is_one_undo(deploying):
    deploying.drag("Raider ×5", Point(15, 35))
    assert [unit.centre.distance(Point(15, 35)) < 2 for unit in placed(deploying)] == [True] * 5
    deploying.ctrl(pygame.K_z)
    assert not placed(deploying)


def test_clicks_place_a_kind_one_by_one(deploying):
    deploying.click("Gor ×14")
    for x in (5, 10, 15):
        deploying.click(Point(x, 35))
    deploying.key(pygame.K_ESCAPE)
    deploying.click(Point(20, 35))
    assert [round(unit.centre.x) for unit in placed(deploying)] == [5, 10, 15]
    assert "Gor ×11" in deploying.controls


def test_the_match_up_chooses_the_armies_on_the_set_up_screen():
    driver = Driver()
    for label in ("New game", "Bridging the Gap", "Undead raiders v Dwarf rangers"):
        driver.click(label)
    driver.assert_fits()
    assert "Undead raiders · " in driver.text and "undead-250" not in driver.text
    assert "Dwarf rangers · " in driver.text
    driver.click("Start the game")
    assert driver.match.setup.armies["attacker"].name == "Undead raiders"
    driver.settle()
    assert "Attacker 0, Defender 0" in driver.text


def test_the_edition_is_an_ordinary_option_that_brings_its_own_usual_armies():
    driver = Driver()
    for label in ("New game", "Pitched Battle", "7"):
        driver.click(label)
    driver.assert_fits()
    assert "Empire field army · " in driver.text
    driver.click("Start the game")
    assert driver.match.setup.options["edition"] == 7
    assert driver.match.setup.armies["south"].name == "Empire field army"


def orders_of(table):
    """From top to bottom: each order's number, and whether it is open."""
    numbered = (c for c in table.app.canvas.controls if c.key in range(pygame.K_0, pygame.K_9 + 1))
    ordered = sorted(numbered, key=lambda control: control.rect.top)
    assert len({control.rect.left for control in ordered}) == 1
    return {control.label: (control.key, control.action is not None) for control in ordered}


def test_open_orders_come_first_and_each_keeps_its_number(raid, table):
    table.click(raid.raiders[0])
    by_a_wood = orders_of(table)
    table.click(raid.gors[0])
    assert orders_of(table)["Move"] == by_a_wood["Move"]
    assert len(orders_of(table)) < len(by_a_wood)
    table.ctrl(pygame.K_a)
    for orders in (by_a_wood, mixed := orders_of(table)):
        are_open = [is_open for _, is_open in orders.values()]
        assert are_open == sorted(are_open, reverse=True)
    assert mixed["Fell a log"] == (by_a_wood["Fell a log"][0], False)


def test_beside_a_deep_table_the_log_has_a_column_of_its_own(table):
    (heading,) = (label for label in table.app.canvas.labels if label.text == "LOG")
    camera = table.app.screen.view.camera
    assert table.app.canvas.pixels(heading.rect).right < camera.viewport.left
    assert camera.table_rect.height == camera.viewport.height - 2 * camera.border
