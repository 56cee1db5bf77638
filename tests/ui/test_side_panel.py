"""The summary, the card, the tray and the log."""

from functools import partial

import pygame
import pytest

from engine.core.marks import Caption, Ring
from engine.rules.regiments.engagement import engage
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import Sitting, start_sitting
from engine.table.formations import Arc
from engine.table.geometry import Point
from tests.field import Field
from tests.ui.driver import MOST_FRAMES, Driver

PIKES, BOWS, FOE = "red/pikes", "red/bows", "blue/pikes"


def open_field(field):
    players = dict.fromkeys(field.match.setup.scenario.sides, "human")
    driver = Driver(Sitting(find_scenario("pitched-battle"), field.match, players))
    driver.settle()
    return driver


def between(driver, first, last):
    return driver.text.partition(first)[2].partition(last)[0]


def places(driver):
    return {control.label: control.rect for control in driver.app.canvas.controls}


@pytest.fixture
def deploying():
    driver = Driver(start_sitting(find_scenario("jengen"), 1))
    driver.settle()
    return driver


def test_a_click_on_the_enemy_fights_and_the_result_stays_until_the_next_answer():
    field, foes = Field(), {}
    for x, troop in ((10, "Chaos Marauders"), (30, "Chaos Warriors"), (50, "Swordsmen")):
        ours = field.add("south", "Spearmen", name=f"Spears {x}", models=20, at=(x, 20))
        foes[ours] = field.add("north", troop, models=20, at=(x, 20))
        field.stage(partial(engage, charger=ours, target=foes[ours], side=Arc.FRONT))
    field.begin("combat")
    table, (ours, foe) = open_field(field), list(foes.items())[1]
    table.hover(foe)
    assert "Click: Fight Chaos Warriors" in table.captions
    for _ in range(MOST_FRAMES):
        if len(table.captions) == 1:
            table.send()
    assert table.captions[1].startswith("Spears 30 · Next round")
    table.click(foe)
    table.settle()
    summary, slain = between(table, "JUST NOW", "LOG"), 20 - len(table.unit(ours).models)
    assert f"Spears 30 −{slain}" in summary and "wins the combat" in summary
    table.key(pygame.K_TAB)
    table.settle()
    assert between(table, "JUST NOW", "LOG") == summary
    table.assert_fits()
    table.app.screen.flow.undo()
    table.key(pygame.K_SPACE)
    assert "JUST NOW" not in table.text


def test_the_caption_of_an_aim_keeps_off_its_marks():
    field = Field()
    gun = field.add("south", "Great Cannon", at=(20, 6))
    foe = field.add("north", "Chaos Warriors", models=10, at=(20, 30))
    field.begin("shooting")
    table = open_field(field)
    table.click(gun)
    table.hover(foe)
    spots = [m for m in table.overlay.marks if isinstance(m, Ring) and m.filled]
    captions = [m for m in table.overlay.marks if isinstance(m, Caption)]
    assert spots and min(c.at.y for c in captions) > max(spot.centre.y for spot in spots) + 1


def test_the_card_says_whose_it_is_and_follows_the_selection(table):
    table.click(PIKES)
    table.hover(FOE)
    assert "POINTED AT" in between(table, "ORDERS · PIKES", "LOG")
    table.key(pygame.K_TAB)
    assert "SELECTED Bows" in between(table, "ORDERS · BOWS", "LOG")
    table.key(pygame.K_RETURN)
    table.settle()
    assert table.selected == {"blue/pikes"} and "Bows" not in table.text


def test_tray_chips_keep_their_places(deploying):
    before = places(deploying)
    first = next(label for label in before if label.startswith("Halberdiers"))
    deploying.drag(first, Point(30, 20))
    deploying.settle()
    after = places(deploying)
    assert first not in after
    chips = [label for label in before if label in after and label[-1].isdigit()]
    assert len(chips) > 3 and all(after[chip] == before[chip] for chip in chips)


def test_a_refused_unit_goes_back_to_the_tray_and_is_told_why_once(deploying):
    told = deploying.text.count("may stand on the docks")
    deploying.drag("Mortar", Point(40, 20))
    assert deploying.overlay.ghost is None and not deploying.captions
    assert deploying.text.count("may stand on the docks") == told + 1
    assert "Mortar" in deploying.controls


def test_a_click_on_another_craft_does_not_steer_this_one():
    sitting = start_sitting(find_scenario("jengen"), 1)
    match = sitting.match
    while match.decision.rule != "jengen.steer":
        match.answer(match.decision.default)
    table, asked = Driver(sitting), match.decision
    steered = table.unit(table.overlay.selected)
    friends = (unit for unit in match.game.units(steered.side) if unit.id != steered.id)
    table.click(max(friends, key=lambda unit: unit.centre.distance(steered.centre)).id)
    assert match.decision is asked and f"Move {steered.name} first" in table.text


def test_the_log_begins_with_a_whole_entry_however_it_is_scrolled(deploying):
    for _ in range(40):
        deploying.match.answer(deploying.match.decision.default)
    deploying.key(pygame.K_SPACE)
    deploying.send((pygame.MOUSEMOTION, {"pos": (1100, 640), "rel": (0, 0)}))
    starts = ("TURN", *(entry.text[:12] for entry in deploying.match.log))
    tops = set()
    for _ in range(8):
        deploying.scroll(1)
        tops.add(deploying.text.partition(" LOG ")[2][:40])
    assert len(tops) > 3 and all(top.startswith(starts) for top in tops)


def test_a_side_reads_its_goal_until_the_battle_begins(deploying):
    assert "Keep Chaos off the docks" in between(deploying, "YOUR GOAL", "LOG")
    flow = deploying.app.screen.flow
    while not deploying.match.state.turn:
        flow.give(deploying.match.decision.default)
    deploying.key(pygame.K_SPACE)
    assert flow.decision is not None and "YOUR GOAL" not in deploying.text
