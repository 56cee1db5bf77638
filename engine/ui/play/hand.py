"""Turns presses, drags and releases on the table into answers."""

from collections.abc import Callable

import pygame

from engine.core.asks import Aim, Place, Press, Target
from engine.core.decisions import Answer, Decision, Offer
from engine.core.units import UnitId
from engine.table.geometry import Degrees, Point
from engine.ui.play.placing import Grip, Placing, grips_of
from engine.ui.play.selection import Selection
from engine.ui.play.view import View

GRIP_STANDOFF = 5
GRIP_REACH = 13
SHORTEST_DRAG = 5
"""These three are in layout units."""


class Hand:
    def __init__(
        self, view: View, give: Callable[[Answer], None], warn: Callable[[str], None]
    ) -> None:
        self.view = view
        self.selection = Selection()
        self.placing: Placing | None = None
        self.is_dragging = False
        self._pressed_at: pygame.Vector2 | None = None
        self._give = give
        self._warn = warn

    def meet(self, decision: Decision | None) -> None:
        if decision is not self.selection.decision:
            self.selection.meet(decision)
            self.let_go()

    def select(self, unit: UnitId | None) -> None:
        self.selection.select(unit)
        self.let_go()

    def cycle(self, step: int) -> None:
        self.selection.cycle(step)
        self.let_go()

    def choose(self, offer: Offer) -> None:
        """Take an offer from the selected unit's menu."""
        if isinstance(offer.ask, Press):
            self._give(offer.answer())
        else:
            self.selection.chosen = offer.key
            self.let_go()
            self._pick_up(Grip.CARRIED)

    def lift(self, unit: UnitId) -> None:
        """Take a unit from the tray. It is placed by this drag, or else by the next click."""
        self.select(unit)
        self._pressed_at = self.view.pointer

    def let_go(self) -> None:
        """End any gesture. A unit that has to be placed goes back to following the pointer."""
        self.placing, self._pressed_at, self.is_dragging = None, None, False
        offer, selection = self.selection.dragging_offer, self.selection
        if offer is not None and isinstance(offer.ask, Place):
            is_waiting = offer.ask.unit.id == selection.unit and not offer.ask.unit.is_on_table
            if is_waiting or selection.unit == selection.subject:
                self._pick_up(Grip.CARRIED)

    def cancel(self) -> bool:
        """Back out one step. False if there was nothing to back out of."""
        selection = self.selection
        if self.is_dragging or (self.placing is not None and self.placing.grip is Grip.KEYS):
            self.let_go()
        elif selection.chosen is not None:
            selection.chosen = None
            self.let_go()
        elif selection.unit != selection.subject:
            self.select(None)
        else:
            return False
        return True

    @property
    def grips(self) -> list[tuple[Grip, Point]]:
        offer = self.selection.dragging_offer
        if offer is None or not isinstance(offer.ask, Place):
            return []
        return grips_of(offer.ask, self.view.inches(GRIP_STANDOFF))

    @property
    def grip(self) -> Grip | None:
        """The one under the pointer."""
        point, offer = self.view.point, self.selection.dragging_offer
        if point is None or offer is None or not isinstance(offer.ask, Place):
            return None
        if offer.ask.unit.outline.holds(point):
            return Grip.BODY
        near = [g for g in self.grips if g[1].distance(point) <= self.view.inches(GRIP_REACH)]
        return min(near, key=lambda grip: grip[1].distance(point))[0] if near else None

    def press(self) -> None:
        point, hit, selection = self.view.point, self.view.unit, self.selection
        if point is None:
            return
        grip = self.grip or (Grip.BODY if hit is not None and hit == selection.unit else None)
        if grip is not None and selection.lone_press is not None:
            self.choose(selection.lone_press)
        elif grip is not None:
            self._hold(grip, point)
        elif not (self._click(point, hit) or self._click_to_place(point, hit)):
            self.grasp()

    def grasp(self) -> None:
        """Select what is under the pointer, ready to drag it. This alone answers nothing."""
        point, hit = self.view.point, self.view.unit
        self.select(hit)
        if point is not None and hit is not None and hit == self.selection.unit:
            self._hold(Grip.BODY, point)

    def move(self) -> None:
        start, now = self._pressed_at, self.view.pointer
        if start is not None and now is not None:
            self.is_dragging |= start.distance_to(now) >= SHORTEST_DRAG * self.view.scale

    def release(self) -> None:
        if self._pressed_at is None:
            return
        point, offer = self.view.point, self.selection.clicking_offer
        was_dragged, placing, hit = self.is_dragging, self.placing, self.view.unit
        self.let_go()
        if not was_dragged or point is None:
            return
        is_target = offer is not None and isinstance(offer.ask, Target) and hit in offer.ask.legal
        if placing is not None and not is_target:
            self._drop(placing, point)
        elif (refusal := self.selection.refusal) is not None:
            self._warn(refusal)
        elif hit != self.selection.unit:
            self._click(point, hit)

    def turn(self, angle: Degrees) -> None:
        if (placing := self._adjustable(lambda ask: ask.turns)) is not None:
            placing.turn(angle)

    def widen(self, files: int) -> None:
        if (placing := self._adjustable(lambda ask: ask.reshapes)) is not None:
            placing.widen(files)

    @property
    def is_adjusting(self) -> bool:
        return self.placing is not None and self.placing.grip is Grip.KEYS

    def confirm(self) -> None:
        """Give what the keys have made of the unit."""
        if (placing := self.placing) is not None:
            self._drop(placing, placing.ask.unit.centre)

    def _adjustable(self, allows: Callable[[Place], bool]) -> Placing | None:
        offer = self.selection.dragging_offer
        if offer is None or not isinstance(offer.ask, Place) or not allows(offer.ask):
            return None
        if self.placing is None:
            self._pick_up(Grip.KEYS)
        return self.placing

    def _pick_up(self, grip: Grip) -> None:
        decision, offer = self.selection.decision, self.selection.dragging_offer
        if decision is not None and offer is not None and isinstance(offer.ask, Place):
            self.placing = Placing(decision, offer, offer.ask, grip)

    def _hold(self, grip: Grip, point: Point) -> None:
        if self.placing is None:
            self._pick_up(grip)
        if self.placing is not None:
            self.placing.take(grip, point)
        self._pressed_at = self.view.pointer

    def _click(self, point: Point, hit: UnitId | None) -> bool:
        """Answer a `Target` or an `Aim`, unless the click is meant to pick another unit."""
        decision, offer = self.selection.decision, self.selection.clicking_offer
        if decision is None or offer is None:
            return False
        value = point if isinstance(offer.ask, Aim) else hit
        is_legal_target = isinstance(offer.ask, Target) and hit in offer.ask.legal
        if value is None or (hit in self.selection.able and not is_legal_target):
            return False
        if isinstance(offer.ask, Target) and hit not in offer.ask.candidates:
            return False
        if (refusal := decision.check(offer.answer(value))) is None:
            self._give(offer.answer(value))
        else:
            self._warn(refusal)
        return True

    def _click_to_place(self, point: Point, hit: UnitId | None) -> bool:
        placing = self.placing
        if placing is None:
            return False
        if hit in self.selection.able and placing.outcome(point).refusal is not None:
            return False
        self._drop(placing, point)
        return True

    def _drop(self, placing: Placing, point: Point) -> None:
        self.let_go()
        wish, placement, refusal, _ = placing.outcome(point)
        if refusal is None:
            self._give(placing.offer.answer(placement))
            return
        nearest = placing.ask.nearest(wish)
        stays = placing.ask.unit.is_on_table and nearest == placing.ask.unit.placement
        if nearest is None or stays:
            self._warn(refusal)
        else:
            self._give(placing.offer.answer(nearest))
            self._warn(f"{refusal} It went to the nearest legal place; Ctrl+Z takes that back.")
