"""The umpire's tools, by mouse and keys."""

import pygame
import pytest

from engine.bots.players import bot_answer
from engine.core.umpire.pins import Note
from engine.rules.regiments.status import Fleeing
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from engine.table.geometry import Point
from tests.ui.driver import Driver

KNIGHTS = "empire/knights"


def in_battle(scenario):
    sitting = start_sitting(find_scenario(scenario), 1)
    while sitting.match.state.turn < 1:
        sitting.match.answer(bot_answer("tactician", sitting.match))
    table = Driver(sitting)
    table.key(pygame.K_u)
    return table


def near(x, y):
    return pytest.approx((x, y), abs=0.2)


def last_line(table):
    return table.match.log[-1].text


def test_a_regiment_is_moved_turned_changed_destroyed_and_brought_back():
    table = in_battle("jengen")
    knights = table.unit(KNIGHTS)
    table.press(KNIGHTS)
    table.hover(Point(10, 16))
    table.scroll(2)
    table.key(pygame.K_LEFTBRACKET)
    table.release()
    table.key(pygame.K_e)
    moved = table.unit(KNIGHTS)
    assert moved.centre == near(10, 16)
    assert (moved.pose.facing, moved.files) == (knights.pose.facing + 15, knights.files - 1)
    for label, models in (("−", -1), ("+", 0), ("+", 1), ("−3", -2)):
        table.click(label)
        assert len(table.unit(KNIGHTS).models) == len(knights.models) + models
    table.click("Fleeing")
    table.click("Yes")
    assert table.unit(KNIGHTS).status(Fleeing) == Fleeing(by_choice=True)
    table.click("More…")
    table.assert_fits()
    table.click("Destroy")
    table.click("Knights")
    table.click(Point(20, 15))
    assert last_line(table) == "The umpire brings back Knights"
    table.ctrl(pygame.K_z)
    assert not table.unit(KNIGHTS).is_on_table
    table.click("Redo")
    assert table.unit(KNIGHTS).centre == near(20, 15)

    house = table.match.game.table.features[-1].shape
    table.click("Terrain")
    table.drag(house.centre, Point(40, 16))
    assert table.match.game.table.features[-1].shape.centre == near(40, 16)


def test_one_model_of_a_squad_is_moved_wounded_and_removed_and_a_character_taken_out():
    table = in_battle("eidolan")
    squad = next(unit for unit in table.match.game.units() if unit.guests)
    gunner = next(model for model in squad.troopers if model.wounds > 1)
    with table.holding(pygame.K_LCTRL, pygame.KMOD_LCTRL):
        table.drag(gunner.at, Point(8, 8))
    moved = [m for m in table.unit(squad.id).models if m not in squad.models]
    assert [model.at for model in moved] == [near(8, 8)]
    assert f"Models {len(squad.models)} " in " ".join(table.text.replace("−", "").split())
    table.click("−", nth=1)
    assert table.unit(squad.id).model(gunner.id).wounds == gunner.wounds - 1
    table.key(pygame.K_DELETE)
    assert table.unit(squad.id).model(gunner.id) is None
    guest = table.unit(squad.guests[0].home)
    table.click(f"Take out {guest.name}")
    table.click(Point(40, 8))
    assert table.unit(guest.id).centre == near(40, 8)
    table.click("To reserve")
    assert "Put on the table" in table.controls


def test_dice_are_rolled_and_fixed(table):
    table.key(pygame.K_u)
    table.key(pygame.K_3)
    for face in (6, 2, 5, 1):
        table.click(f"Fix a {face}")
    table.click("×3")
    table.click("5+")
    table.key(pygame.K_SPACE)
    assert last_line(table) == "The umpire rolls 3D6: 2 of 5+"
    table.assert_fits()
    table.key(pygame.K_u)
    assert table.screen == "TableScreen" and "Next dice, fixed" in table.text
    table.key(pygame.K_u)
    table.click("Dice")
    table.click("Clear")
    assert "Next dice, fixed" not in table.text


def test_templates_say_who_is_under_them_and_stay_until_lifted(table):
    pikes = table.unit("blue/pikes")
    table.key(pygame.K_u)
    table.click("Template")
    table.click('5" blast')
    table.click(pikes.centre)
    assert "Wholly under:" in last_line(table) and pikes.name in last_line(table)
    table.drag(pikes.centre, Point(4, 4))
    assert last_line(table).endswith("Nobody is under it.")
    table.click("Line")
    table.drag(Point(20, 4), Point(20, 14))
    assert table.match.state.desk.pins[1].size == pytest.approx(10, abs=0.2)
    table.click("Flame")
    table.click(Point(26, 4))
    table.hover(Point(4, 4))
    table.key(pygame.K_DELETE)
    table.click("Remove")
    table.key(pygame.K_ESCAPE)
    assert [pin.form for pin in table.match.state.desk.pins] == ["flame"]
    assert table.match.state.desk.pins[0].mark in table.app.screen.view.board.scene.marks


def test_a_note_is_pinned_moved_reworded_and_taken_down(table):
    table.key(pygame.K_u)
    table.click("Note")
    table.click(Point(20, 12))
    assert "Pin it" not in table.controls
    table.type("<b>Fog</b> {here}")
    table.key(pygame.K_RETURN)
    assert "The umpire notes: <b>Fog</b> {here}" in table.text
    table.drag(Point(20, 12), Point(10, 6))
    table.click(Point(10, 6))
    table.type("Rain")
    table.click("Pin it")
    assert table.match.state.desk.pins == (Note(near(10, 6), "Rain"),)
    table.click("Remove")
    assert table.match.state.desk.pins == ()


def test_the_computer_waits_while_the_umpire_skips_a_step(home):
    table = Driver(start_sitting(find_scenario("jengen"), 1, players={"empire": "tactician"}))
    table.click("Menu")
    table.click("Umpire mode")
    asked = table.match.decision
    table.settle()
    assert asked.side == "empire" and table.match.decision is asked
    table.click("Skip this step")
    assert table.match.decision.side != "empire"
    table.ctrl(pygame.K_z)
    table.click("Back to the game")
    table.settle()
    assert table.match.game.units("empire")
