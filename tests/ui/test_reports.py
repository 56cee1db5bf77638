import pygame

from engine.core.props import Ambience
from engine.storage.save_list import list_saves
from engine.ui.play.log import turn_name
from engine.ui.screens.saves.opening import describe
from tests.ui.driver import Driver
from tests.ui.siege import open_at, open_when, sitting

REAL = {"table": "real"}


def test_a_reports_buttons_stand_in_its_rows_and_not_in_the_bottom_bar():
    driver = open_at("eidolan.wave")
    driver.assert_fits()
    offers = driver.match.decision.offers
    assert len(driver.find("Nurglings")) == sum(offer.label == "Nurglings" for offer in offers)
    driver.click("Nurglings", nth=2)
    chosen = [o.key for o in driver.match.decision.offers if o.is_chosen]
    assert "Hordes 3: Nurglings" in chosen


def test_a_report_can_be_put_aside_to_look_at_the_table():
    driver = open_at("eidolan.wave")
    driver.hover("defender/first-squad")
    assert driver.overlay.hovered is None
    driver.key(pygame.K_v)
    driver.hover("defender/first-squad")
    assert "Nurglings" not in driver.controls and driver.overlay.hovered
    driver.click("Back to the report")
    assert "Nurglings" in driver.controls


def test_a_long_report_keeps_its_place_while_it_is_filled_in_or_left_for_another():
    driver = open_at("eidolan.real-table", options=REAL)
    assert len(driver.find("One slain")) > 5
    driver.hover("One slain")
    driver.scroll(-30)
    driver.assert_fits()
    places = driver.find("Casualties")
    driver.click("Casualties", nth=1)
    driver.click("Back to the round")
    assert driver.find("Casualties") == places
    driver.click("Next game turn")
    assert driver.find("Casualties") == places


def test_the_top_bar_and_the_saves_go_by_the_scenarios_clock():
    driver = open_when(lambda match: match.state.turn == 1)
    ambience = driver.match.game.adjusted(Ambience())
    (meter,) = ambience.meters
    assert all(words in driver.text for words in (ambience.clock, meter.label, meter.text))
    driver.ctrl(pygame.K_s)
    driver.key(pygame.K_RETURN)
    assert ambience.clock in describe(list_saves()[0])


def test_the_result_counts_units_that_were_raised_in_play():
    driver = open_at("squads.move")
    wave = sum(unit.size for unit in driver.match.game.units("daemons"))
    for label in ("Menu", "Concede", "Concede as Daemons"):
        driver.click(label)
    driver.settle()
    assert f"0 of {wave} models out of action" in driver.text
    driver.assert_fits()


def test_set_up_offers_only_armies_that_suit_the_rules_and_says_why_one_cannot_play():
    driver = Driver()
    driver.click("New game")
    driver.click("Last Stand at Eidolan")
    assert "Temple garrison · " in driver.text and "Empire" not in driver.text
    for _ in range(10):
        if driver.text.count("Legions of the Four") < 2:
            driver.click("→")
    driver.click("Start the game")
    assert driver.screen == "Dialog" and "cannot be the garrison" in driver.text
    assert "scenarios" not in driver.text


def test_the_log_numbers_turns_by_the_scenarios_own_clock():
    match, clocks = sitting().match, {}
    while "Round 2 · turn 1" not in clocks.values():
        match.answer(match.decision.default)
        if "turn" in (clock := match.game.adjusted(Ambience()).clock):
            clocks[match.state.turn] = clock
    names = {entry.turn: name for entry in match.log if (name := turn_name(match.game, entry))}
    assert names == clocks and names[1] == "Round 1 · turn 1"
