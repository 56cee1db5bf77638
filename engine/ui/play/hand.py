"""Turns presses, drags and releases on the table into answers."""

from collections.abc import Callable, Sequence

import pygame

from engine.core.asks import Party, Pick, Place, Press
from engine.core.decisions import Offer
from engine.core.units import UnitId
from engine.reports.scene import model_nearest
from engine.table.geometry import Degrees, Point
from engine.ui.play.aiming import aimed_at
from engine.ui.play.flow import Flow, Stage, plainly, stage_of
from engine.ui.play.forecaster import Forecaster
from engine.ui.play.lasso import Lasso
from engine.ui.play.leading import Leading, first_to_tow, tows_others
from engine.ui.play.placing import Grip, Placing, beside, grips_of
from engine.ui.play.selection import Selection
from engine.ui.play.view import View

GRIP_STANDOFF = 5
GRIP_REACH = 13
SHORTEST_DRAG = 5
"""These three are in layout units."""


class Hand:
    def __init__(self, view: View, flow: Flow, warn: Callable[[str], None]) -> None:
        self.view = view
        self.selection = Selection()
        self.forecaster = Forecaster()
        self.placing: Placing | None = None
        self.leading: Leading | None = None
        self.lasso: Lasso | None = None
        self.is_dragging = False
        self.stack: Sequence[UnitId] = ()
        """Those in the tray that wait behind the one in hand."""
        self._pressed_at: pygame.Vector2 | None = None
        self._stage: Stage | None = None
        self._flow = flow
        self._warn = warn

    def meet(self) -> None:
        """Catch up with the decision that is on show."""
        if (decision := self._flow.decision) is not self.selection.decision:
            own = () if decision is None else self._flow.match.game.units(decision.side)
            if decision is not None:
                earlier, self._stage = self._stage, stage_of(self._flow.match.state)
                if earlier != self._stage and not self.selection.group:
                    self.selection.units, self.selection.chosen = (), None
            self.selection.meet(decision, [unit.id for unit in own])
            self.selection.select_the_obvious()
            self.stack = ()
            self.let_go()

    def select(self, unit: UnitId | None) -> None:
        self.selection.select(unit)
        self.stack = ()
        self.let_go()

    def select_many(self, units: Sequence[UnitId]) -> None:
        self.selection.select_many(units)
        self.let_go()

    def cycle(self, step: int) -> None:
        self.selection.cycle(step)
        self.stack = ()
        self.let_go()

    def choose(self, offer: Offer) -> None:
        """Take an offer from the selection's menu."""
        selection = self.selection
        if isinstance(offer.ask, Pick):
            self._flow.give(offer.answer(Party(selection.units)))
        elif isinstance(offer.ask, Press):
            offers = selection.like(offer) if selection.group else [offer]
            self._flow.give_each([plainly(each.answer()) for each in offers])
        else:
            selection.chosen = offer.key
            self.let_go()
            self._pick_up(Grip.CARRIED)

    def lift(self, units: Sequence[UnitId]) -> None:
        """Take units from the tray. This drag places them all, or else each click places one."""
        self.select(units[0])
        self.stack, self._pressed_at = units[1:], self.view.pointer

    def let_go(self) -> None:
        """End any gesture. A unit that has to be placed goes back to following the pointer."""
        self.placing = self.leading = self.lasso = self._pressed_at = None
        self.is_dragging = False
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
        if offer is None or not isinstance(offer.ask, Place) or self.selection.group:
            return []
        return grips_of(offer.ask, self.view.inches(GRIP_STANDOFF))

    @property
    def grip(self) -> Grip | None:
        """The one under the pointer."""
        point, offer = self.view.point, self.selection.dragging_offer
        if point is None or offer is None or not isinstance(offer.ask, Place):
            return None
        if offer.ask.unit.is_loose and self.view.unit not in (None, self.selection.unit):
            return None
        if offer.ask.unit.outline.holds(point):
            return Grip.BODY
        near = [g for g in self.grips if g[1].distance(point) <= self.view.inches(GRIP_REACH)]
        return min(near, key=lambda grip: grip[1].distance(point))[0] if near else None

    def press(self, adding: bool = False) -> None:
        """`adding` is with Shift, which only ever changes the selection."""
        point, hit, selection = self.view.point, self.view.unit, self.selection
        if point is None:
            return
        if adding:
            self._add(point, hit)
            return
        if selection.group and hit in selection.group:
            self._hold_group(hit, point)
            return
        if (button := selection.press_against(hit)) is not None:
            self._flow.give(button.answer())
            return
        grip = self.grip or (Grip.BODY if hit is not None and hit == selection.unit else None)
        if hit == selection.unit and hit in selection.targets and selection.dragging_offer is None:
            self._click(point, hit)
        elif grip is not None and selection.lone_press is not None:
            self.choose(selection.lone_press)
        elif grip is not None:
            self._hold(grip, point)
        elif not (self._click(point, hit) or self._click_to_place(point, hit)):
            self.grasp()

    def pinch(self) -> None:
        """Take hold of one model alone. Where the rules do not allow that, its unit comes too."""
        point, hit = self.view.point, self.view.unit
        if point is None or hit not in self.selection.able:
            self.press()
            return
        self.select(hit)
        self._hold(Grip.BODY, point)
        if (placing := self.placing) is not None and placing.ask.singly:
            model = model_nearest(placing.ask.unit, point)
            placing.model = None if model is None else model.id

    def grasp(self) -> None:
        """Select what is under the pointer, ready to drag it or a box. This answers nothing."""
        point, hit = self.view.point, self.view.unit
        if point is not None and hit is None:
            # A load is dragged through one of those who bear it.
            hit = first_to_tow(self.selection.decision, self.view.board.scene.units_by_prop(point))
        self.select(hit)
        if point is not None and hit is None:
            self.lasso, self._pressed_at = Lasso(self.view, point), self.view.pointer
        elif point is not None and hit == self.selection.unit:
            self._hold(Grip.BODY, point)

    def move(self) -> None:
        start, now = self._pressed_at, self.view.pointer
        if start is not None and now is not None:
            self.is_dragging |= start.distance_to(now) >= SHORTEST_DRAG * self.view.scale

    def release(self, clicks: int = 1) -> None:
        if self._pressed_at is None:
            return
        point, hit, selection = self.view.point, self.view.unit, self.selection
        if self.lasso is not None:
            self.select_many(self.lasso.catch(selection) if self.is_dragging else selection.units)
            return
        was_dragged, placing, leading = self.is_dragging, self.placing, self.leading
        self.let_go()
        if point is None:
            return
        if not was_dragged:
            self._single_out(hit, clicks)
        elif hit in selection.targets:
            self._click(point, hit)
        elif leading is not None:
            self._drop_group(leading, point)
        elif placing is not None:
            self._drop(placing, point, self.stack)
        elif (refusal := selection.refusal) is not None:
            self._warn(refusal)
        elif hit != selection.unit:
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
        if self.selection.group:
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

    def _hold_group(self, held: UnitId, point: Point) -> None:
        """The held unit makes its own move if that tows others, or if groups cannot be led."""
        selection, game = self.selection, self._flow.match.game
        selection.put_first(held)
        decision, offer, own = selection.decision, selection.leading_offer, selection.dragging_offer
        tows = own is not None and isinstance(own.ask, Place) and tows_others(own.ask)
        if decision is None or offer is None or tows:
            self._hold(Grip.BODY, point)
        else:
            self.leading = Leading(decision, offer, [*map(game.unit, selection.units)], point)
            self._pressed_at = self.view.pointer

    def _add(self, point: Point, hit: UnitId | None) -> None:
        if hit is not None:
            self.selection.toggle(hit)
        self.let_go()
        if hit is None:
            self.lasso, self._pressed_at = Lasso(self.view, point), self.view.pointer

    def _single_out(self, hit: UnitId | None, clicks: int) -> None:
        """A click on one of the selection takes it alone, and a double-click all of its kind."""
        if hit is None or hit not in self.selection.units:
            return
        game, selectable = self._flow.match.game, self.selection.selectable
        if clicks > 1 and hit in selectable:
            troop = game.unit(hit).troop.name
            self.select_many([hit, *(u for u in selectable if game.unit(u).troop.name == troop)])
        elif self.selection.group:
            self.select(hit)

    def _click(self, point: Point, hit: UnitId | None) -> bool:
        """Answer a `Target` or an `Aim`, unless the click is meant to pick another unit."""
        if (aimed := aimed_at(self._flow.match.game, self.selection, point, hit)) is None:
            return False
        if aimed.answers:
            self._flow.give_each([plainly(answer) for answer in aimed.answers])
        else:
            self._warn(aimed.preview.text)
        return True

    def _click_to_place(self, point: Point, hit: UnitId | None) -> bool:
        placing, stack = self.placing, self.stack
        if placing is None:
            return False
        if hit in self.selection.able and placing.outcome(point).refusal is not None:
            return False
        if hit is not None and placing.misses(self._flow.match.game.any_unit(hit), point):
            if hit not in self.selection.able:
                self._warn(f"Move {placing.ask.unit.name} first: drag it, or click a clear spot.")
            return hit not in self.selection.able
        if self._drop(placing, point) and stack:
            self.meet()
            self.select(stack[0])
            self.stack = stack[1:]
        return True

    def _drop(self, placing: Placing, point: Point, others: Sequence[UnitId] = ()) -> bool:
        """Any others go as near to the same place as they can. Returns whether it went."""
        self.let_go()
        wish, placement, refusal, _ = placing.outcome(point)
        if refusal is not None:
            nearest = placing.ask.nearest(wish)
            stays = placing.ask.unit.is_on_table and nearest == placing.ask.unit.placement
            if nearest is None or stays:
                self._refuse(refusal)
                return False
            placement = nearest
        followers = (beside(placing, placement, unit) for unit in others)
        self._flow.give_each([plainly(placing.offer.answer(placement)), *followers])
        if refusal is not None:
            self._warn(f"{refusal} It went to the nearest legal place; Ctrl+Z takes that back.")
        return True

    def _refuse(self, refusal: str) -> None:
        """A unit from the tray goes back. One that stays in hand has a ghost to give the reason."""
        if self.placing is not None and self.selection.subject is None:
            self.select(None)
        if self.placing is None:
            self._warn(refusal)

    def _drop_group(self, leading: Leading, point: Point) -> None:
        answer, refusal, _ = leading.outcome(point)
        if refusal is None:
            self._flow.give(answer)
        else:
            self._warn(refusal)
