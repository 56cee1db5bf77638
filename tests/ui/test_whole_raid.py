"""Bridging the Gap from the menu to the result, by mouse and keys."""

from collections import defaultdict
from contextlib import contextmanager

import pygame

from engine.table.geometry import Point
from tests.ui.driver import Driver

SEED = "1"
MOST_PHASES = 200
WEST_WOOD = Point(-1, 36.5), Point(7.4, 31)
EAST_WOOD = Point(31, 36.5), Point(22.6, 31)
MIDDLE_WOODS = Point(7.6, 30), Point(22.4, 36.5)


class Players:
    """The raiders build in the outer woods and make for the south. Both sides attack when able."""

    def __init__(self, driver):
        self.driver = driver
        self.logged = defaultdict(set)
        """The rules that each gesture led to."""

    @contextmanager
    def gesture(self, name):
        entries = len(self.driver.match.log)
        yield
        self.logged[name] |= {entry.rule for entry in self.driver.match.log[entries:]}
        self.driver.key(pygame.K_SPACE)
        self.driver.assert_fits()

    def play_phase(self):
        state = self.driver.match.state
        if state.phase in ("charges", "shooting"):
            self.attack()
        elif (state.side, state.phase) == ("attacker", "moves"):
            self.start_work() if state.turn == 1 else self.advance()
        now = self.driver.match.state
        if now.verdict is None and (now.side, now.phase) == (state.side, state.phase):
            with self.gesture("enter"):
                self.driver.key(pygame.K_RETURN)

    def start_work(self):
        for wood, order in ((WEST_WOOD, "Lash a bridge"), (EAST_WOOD, "Fell a log")):
            self.driver.drag(*wood)
            assert f"{order} {len(self.driver.selected)} workers: " in self.driver.text
            with self.gesture(order):
                self.driver.click(order)
        self.driver.drag(*MIDDLE_WOODS)
        self.lead_south(min(self.driver.selected))

    def advance(self):
        for bearer in self.offered("carry"):
            if bearer in self.offered("carry"):
                self.driver.click(bearer)
                with self.gesture("drag"):
                    self.driver.drag(bearer, Point(self.driver.unit(bearer).centre.x, 16))
        while bearers := self.offered("throw"):
            self.driver.click(bearers[0])
            with self.gesture("button"):
                self.driver.click("Throw it: 2+, or it is ruined")
        if walkers := self.offered("move"):
            self.driver.ctrl(pygame.K_a)
            self.lead_south(max(walkers, key=lambda unit: self.driver.unit(unit).centre.y))

    def lead_south(self, held):
        with self.gesture("group drag"):
            self.driver.drag(held, Point(self.driver.unit(held).centre.x, -0.5))

    def attack(self):
        self.driver.ctrl(pygame.K_a)
        if targets := self.driver.overlay.targets:
            with self.gesture("group click"):
                self.driver.click(targets[0])

    def offered(self, key):
        decision = self.driver.match.decision
        offers = () if decision is None else decision.offers
        return [offer.unit for offer in offers if offer.key == key and offer.refusal is None]


def test_a_whole_raid_by_mouse_and_keys():
    driver = Driver()
    for label in ("New game", "Bridging the Gap"):
        driver.click(label)
    driver.seat_two_people()
    driver.type(SEED)
    driver.click("Start the game")
    players = Players(driver)
    for _ in range(MOST_PHASES):
        if driver.screen == "TableScreen":
            players.play_phase()
    assert driver.screen == "ResultScreen"
    logged = players.logged
    assert "gap.work-party" in logged["Fell a log"] & logged["Lash a bridge"]
    assert {"gap.carry-log", "gap.carry-bridge"} <= logged["drag"]
    assert "gap.throw" in logged["button"]
    assert {"skirmish.run", "gap.ford", "gap.attacker-points"} <= logged["group drag"]
    assert {"skirmish.charge", "skirmish.shoot-to-hit"} <= logged["group click"]
    away = sum(entry.rule == "gap.attacker-points" for entry in driver.match.log)
    assert f"{away} got away" in driver.text
