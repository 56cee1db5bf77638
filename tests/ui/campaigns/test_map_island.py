from itertools import combinations
from math import dist

import pygame
import pytest
from pygame import FRect

from engine.campaigns.map import entries
from engine.campaigns.map.hexes import BOARD, hex_at
from engine.campaigns.map.state import Team
from engine.ui.screens.campaigns.map.art.heraldry import banner_picture
from engine.ui.screens.campaigns.map.chart import Chart, standing_at, standings_of
from tests.ui.campaigns.map_room import CLUB, MapRoom, at_war, encamped, signed_up

PLACES = {"Anna": "D4", "Ben": "D3", "Cleo": "B6", "Dev": "A1"}


@pytest.fixture
def room():
    return MapRoom(at_war(**PLACES))


def test_a_drag_shows_its_cost_and_battle_and_can_be_taken_back(room):
    assert (room.lit["D3"], room.lit["C3"]) == (1, 2)
    assert "D2" not in room.lit
    room.press(room.banner("Anna"))
    room.hover(room.hex("D3"))
    assert "D3 costs 1 of 2 · must fight Ben" in room.text
    room.release()
    assert str(room.campaign.state.banners["Anna"].hex) == "D3"
    room.ctrl(pygame.K_z)
    assert str(room.campaign.state.banners["Anna"].hex) == "D4"
    room.click(room.banner("Cleo"))
    room.click(room.hex("B5"))
    room.click(room.banner("Ben"))
    assert (room.where("Cleo"), room.where("Anna")) == ("B5", "D3")
    assert "D3: Anna against Ben" in room.text


def test_an_illegal_drop_gives_its_reason_and_goes_back(room):
    before, home = room.campaign.lines, room.pixel(room.banner("Dev"))
    for army, point, reason in (
        ("Anna", room.hex("H1"), "too far from D4"),
        ("Anna", room.hex("D2"), "must stop at D3"),
        ("Anna", (-0.8, 5), "That is the sea"),
        ("Dev", room.hex("A2"), "Dev must wait"),
    ):
        room.press(room.banner(army))
        room.hover(point)
        assert reason in room.text
        lifted = room.app.surface.get_at((home[0], home[1] + 8))
        room.release()
        assert reason in room.text
    room.settle()
    assert room.app.surface.get_at((home[0], home[1] + 8)) != lifted
    room.press(room.banner("Anna"))
    room.hover(room.hex("D5"))
    room.key(pygame.K_ESCAPE)
    room.release()
    assert room.campaign.lines == before


def test_camps_are_picked_and_armies_deployed_on_the_map():
    campaign = signed_up().enter(entries.Begin())
    room = MapRoom(
        campaign.enter(entries.TakeTurnOrder(goes_first=campaign.state.first is Team.ORDER))
    )
    room.click(room.hex("C1"))
    assert [str(camp) for camp in room.war.camps_of(Team.ORDER)] == ["A1", "C1", "E1", "G1"]
    room.march("Cleo", "D6")
    assert "more than 3 hexes" in room.text
    room.march("Cleo", "C3")
    room.click(room.hex("E2"))
    assert (room.where("Anna"), room.where("Cleo")) == ("E2", "C3")
    assert "C3" not in room.lit
    room.assert_whole()


def test_the_keys_move_and_hold(room):
    room.key(pygame.K_h)
    room.key(pygame.K_DOWN)
    chosen = room.default
    room.enter()
    assert (room.where("Anna"), f"March to {room.where('Cleo')}") == ("D4", chosen)


def test_the_slider_shows_past_turns_and_moves_nothing(room):
    room.march("Anna", "D5")
    room.key(pygame.K_h)
    room.enter("End the turn")
    room.key(pygame.K_LEFT)
    assert "THE END OF TURN 1" in room.text
    assert str(hex_at(room.banner("Anna"))) == "D5"
    left, right = room.pixel("←"), room.pixel("→")
    room.send(room._motion((right[0] - 40, right[1])), room._button(pygame.MOUSEBUTTONDOWN))
    room.send(room._motion(left), room._button(pygame.MOUSEBUTTONUP))
    assert "AS DEPLOYED" in room.text
    assert str(hex_at(room.banner("Anna"))) == "D4"
    room.march("Ben", "C3")
    assert room.where("Ben") == "D3"
    room.click("Back to the present")
    room.march("Ben", "C3")
    assert room.where("Ben") == "C3"


def test_burning_a_third_camp_shows_the_winner():
    campaign = at_war(**{**PLACES, "Anna": "C2", "Dev": "A2"})
    for camp in ("E1", "G1"):
        campaign = campaign.enter(entries.SetCamp(hex=camp))
    room = MapRoom(campaign)
    room.hover(room.hex("C1"))
    assert "burns the camp at C1" in room.text
    room.click(room.hex("C1"))
    assert "Victory for Order" in room.text
    room.assert_whole()
    room.click(room.hex("C4"))
    assert "Victory for Order" not in room.text
    assert "Order has won" in room.text


def test_a_computers_banner_is_not_moved_by_hand():
    room = MapRoom(at_war(signed_up(computers=("Cleo",)), **PLACES))
    room.march("Cleo", "B5")
    assert "The computer leads Cleo" in room.text
    room.click("Computers: playing")
    room.march("Cleo", "B5")
    assert room.where("Cleo") == "B5"


def test_every_banner_in_a_crowd_stays_in_its_hex_and_can_be_picked():
    campaign = encamped(signed_up(CLUB))
    for army in CLUB:
        campaign = campaign.enter(entries.Place(army=army, hex="D4"))
        standings = standings_of(campaign.state)
        assert all(hex_at(each.at) == each.banner.hex for each in standings)
        assert all(standing_at(standings, each.at) is each for each in standings)
        assert all(
            dist(a.at, b.at) > 0.7 * min(a.size, b.size) for a, b in combinations(standings, 2)
        )


@pytest.mark.parametrize("scale", [0.8, 1, 2])
def test_a_pixel_leads_back_to_its_hex(scale):
    chart = Chart(FRect(22, 116, 820, 666), scale)
    assert [hex_at(chart.point(chart.pixel(place.centre))) for place in BOARD] == list(BOARD)


def test_the_teams_differ_in_lightness_and_in_outline():
    order, disorder = (banner_picture(team, "A", 60) for team in Team)
    pale, dark = (pygame.transform.average_color(p, consider_alpha=True) for p in (order, disorder))
    assert sum(pale[:3]) > 1.8 * sum(dark[:3])
    one, other = map(pygame.mask.from_surface, (order, disorder))
    assert one.overlap_area(other, (0, 0)) < 0.92 * other.count()
