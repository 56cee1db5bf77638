import pygame
import pytest

from engine.core.decisions import Offer
from engine.table.geometry import Point, turn_between
from tests.ui import drill
from tests.ui.drill import NAME, TOO_FAR

PIKES, BOWS, FOE, HIDDEN_FOE = "red/pikes", "red/bows", "blue/pikes", "blue/bows"


def near(x, y):
    return pytest.approx((x, y), abs=0.15)


def reserve(driver):
    return next(unit for unit in driver.match.state.units.values() if unit.name == NAME)


def test_one_drag_selects_previews_and_moves(table):
    table.press(PIKES)
    table.hover(Point(12, 12))
    assert table.overlay.ghost.piece.centre == near(12, 12)
    assert table.captions == ["4 inches"]
    table.release()
    table.settle()
    assert table.unit(PIKES).centre == near(12, 12)
    assert table.overlay.selected == PIKES


def test_a_click_only_selects(table):
    table.click(PIKES)
    assert table.match.state.decisions == 0
    assert {"Walk", "Shoot", "Lob"} <= set(table.controls)


def test_a_refused_offer_is_greyed_with_its_reason(table):
    table.click(PIKES)
    table.click("Fly")
    assert "It has no wings." in table.text
    assert table.match.state.decisions == 0


def test_an_illegal_drop_snaps_and_says_why(table):
    table.press(PIKES)
    table.hover(Point(12, 17))
    assert (table.overlay.ghost.tone, table.captions) == ("illegal", [TOO_FAR])
    table.release()
    assert table.unit(PIKES).centre == near(12, 14)
    assert TOO_FAR in table.text


def test_an_illegal_drop_with_nowhere_near_goes_back(table):
    before = table.match.digest()
    table.drag(PIKES, Point(40, 16))
    assert table.match.digest() == before
    assert TOO_FAR in table.text


def test_a_corner_turns_the_unit_by_the_angle_swung(table):
    table.click(PIKES)
    centre, grip = table.unit(PIKES).centre, table.overlay.handles[0]
    table.drag(grip, centre.towards(centre.bearing(grip) + 40, 7))
    assert turn_between(90, table.unit(PIKES).pose.facing) == pytest.approx(40, abs=2)
    assert table.unit(PIKES).centre == near(*centre)


def test_a_side_grip_changes_the_frontage(table):
    table.click(PIKES)
    grip = table.overlay.handles[-1]
    table.drag(grip, grip.towards(0, 0.8))
    assert table.unit(PIKES).files == 7


def test_keys_turn_and_reshape_in_one_answer(table):
    table.click(PIKES)
    for key in (pygame.K_q, pygame.K_q, pygame.K_LEFTBRACKET, pygame.K_RETURN):
        table.key(key)
    pikes = table.unit(PIKES)
    assert (pikes.pose.facing, pikes.files, table.match.state.decisions) == (120, 4, 1)


@pytest.mark.parametrize("gesture", ["drag", "click"])
def test_a_unit_goes_from_the_tray_to_the_table(table, gesture):
    chip = f"{NAME} 10"
    if gesture == "drag":
        table.drag(chip, Point(40, 6))
    else:
        table.click(chip)
        table.click(Point(40, 6))
    table.settle()
    assert reserve(table).is_on_table
    assert reserve(table).centre == near(40, 6)
    assert table.overlay.ghost is None


def test_a_target_previews_refuses_and_answers(table):
    table.click(PIKES)
    assert list(table.overlay.targets) == [FOE]
    table.click(HIDDEN_FOE)
    assert (table.captions, table.match.log) == (["Out of sight."], [])
    table.hover(FOE)
    assert table.captions == ["40 shots"]
    table.click(FOE)
    assert table.match.log[-1].text == f"A volley at {FOE}"


def test_dragging_on_to_a_target_answers(table):
    table.drag(PIKES, FOE)
    assert table.match.log[-1].text == f"A volley at {FOE}"


def test_a_number_key_picks_the_offer_that_a_click_aims(table):
    table.click(PIKES)
    table.key(pygame.K_3)
    table.click(Point(20, 30))
    assert "Out of range." in table.text
    table.click(Point(20, 18))
    assert [entry.text for entry in table.match.log] == ["A stone lands at 20, 18"]


def test_escape_backs_out_one_step_at_a_time(table):
    table.click(PIKES)
    table.click("Walk")
    table.press(PIKES)
    table.hover(Point(12, 12))
    table.key(pygame.K_ESCAPE)
    table.release()
    assert (table.overlay.ghost, list(table.overlay.targets)) == (None, [])
    table.key(pygame.K_ESCAPE)
    assert (table.overlay.selected, list(table.overlay.targets)) == (PIKES, [FOE])
    table.key(pygame.K_ESCAPE)
    assert table.overlay.selected is None
    table.key(pygame.K_ESCAPE)
    assert (table.screen, table.match.state.decisions) == ("GameMenu", 0)


def test_a_unit_with_a_target_is_selected_unasked_until_it_is_let_go(table):
    assert table.selected == {PIKES} and "Selected: Pikes." in table.text
    table.key(pygame.K_ESCAPE)
    table.click(FOE)
    assert table.match.state.decisions == 0
    table.key(pygame.K_RETURN)
    table.settle()
    table.click(PIKES)
    assert table.match.log[-1].text == f"A volley at {PIKES}"


def test_a_reload_keeps_the_view(table):
    table.hover(PIKES)
    table.scroll(3)
    before, match = table.pixel(PIKES), table.match
    table.key(pygame.K_F5)
    assert table.match is not match and not table.app.screen.view.camera.is_fitted
    assert table.pixel(PIKES) == before


def test_tab_cycles_the_units_that_can_act(table):
    seen = []
    for _ in range(4):
        seen.append(table.overlay.selected)
        table.key(pygame.K_TAB)
    assert seen == [PIKES, BOWS, reserve(table).id, PIKES]


def test_the_ruler_measures_edge_to_edge_and_point_to_point(table):
    table.click(BOWS)
    table.key(pygame.K_m)
    table.hover(PIKES)
    assert table.captions == [f'{table.unit(PIKES).gap(table.unit(BOWS)):.1f}"']
    table.drag(PIKES, FOE)
    assert table.captions == [f'{table.unit(PIKES).gap(table.unit(FOE)):.1f}"']
    table.click(Point(20, 14))
    table.hover(Point(23, 18))
    assert float(table.captions[0].rstrip('"')) == pytest.approx(5, abs=0.11)
    assert table.match.state.decisions == 0


def test_the_wheel_zooms_at_the_pointer_and_drags_stay_true(table):
    table.hover(PIKES)
    pixel, far = table.pixel(PIKES), table.pixel(FOE)
    table.scroll(3)
    assert table.pixel(PIKES) == pytest.approx(pixel, abs=1)
    assert table.pixel(FOE)[1] < far[1]
    table.drag(PIKES, Point(14, 11))
    assert table.unit(PIKES).centre == near(14, 11)


def test_a_second_click_takes_a_units_only_order(open_drill, monkeypatch):
    monkeypatch.setattr(drill, "menu", lambda game, unit: [Offer("done", "Rest", unit=unit.id)])
    table = open_drill()
    table.click(PIKES)
    assert (table.captions, table.match.state.side) == (["Click: Rest"], "red")
    table.click(PIKES)
    assert table.match.state.side == "blue"


def test_dragging_a_unit_that_cannot_move_says_why(open_drill, monkeypatch):
    def stuck(game, unit):
        return [Offer("walk", "Walk", drill.Walk(unit), unit.id, "It is bogged down.")]

    monkeypatch.setattr(drill, "menu", stuck)
    table = open_drill()
    table.drag(PIKES, Point(12, 12))
    assert table.text.count("It is bogged down.") == 2
    assert table.match.state.decisions == 0
