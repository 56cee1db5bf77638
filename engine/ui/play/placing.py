"""One gesture that answers a `Place`: what the pointer wishes, and what the rules make of it."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from engine.core.asks import Place, Preview
from engine.core.decisions import Answer, Decision, Offer
from engine.core.units import ModelId, Placement, Unit, UnitId
from engine.table.formations import Arc
from engine.table.geometry import Degrees, Inches, Point
from engine.ui.play.flow import Wish


class Grip(Enum):
    BODY = auto()
    CORNER = auto()
    SIDE = auto()
    CARRIED = auto()
    """It follows the pointer with no button held, until a click."""
    KEYS = auto()
    """It stays where it is while keys turn or reshape it."""


class Outcome(NamedTuple):
    wish: Placement
    placement: Placement
    refusal: str | None
    preview: Preview


def grips_of(ask: Place, standoff: Inches) -> list[tuple[Grip, Point]]:
    """They stand off the unit, so that a small one can still be dragged by its body."""
    unit, grips = ask.unit, []
    if not unit.is_on_table:
        return []
    if ask.turns and unit.is_loose:
        reach = max(unit.centre.distance(m.disc.centre) + m.disc.radius for m in unit.models)
        grips.append((Grip.CORNER, unit.centre.towards(unit.pose.facing, reach + 2 * standoff)))
    elif ask.turns:
        for corner in unit.hull.corners:
            grips.append((Grip.CORNER, corner.towards(unit.centre.bearing(corner), standoff)))
    if ask.reshapes and len(unit.models) > 1:
        margin = 0.0 if unit.platform is None else unit.platform.margin
        for arc in (Arc.LEFT, Arc.RIGHT):
            edge, _ = unit.block.edge(arc)
            grips.append((Grip.SIDE, edge.point(0, margin + 2 * standoff)))
    return grips


class Placing:
    def __init__(self, decision: Decision, offer: Offer, ask: Place, grip: Grip) -> None:
        self.decision = decision
        self.offer = offer
        self.ask = ask
        self.grip = grip
        self.model: ModelId | None = None
        """The one model that is held, while the rest stay."""
        self._origin = ask.unit.centre
        self._turn: Degrees = 0.0
        self._files = ask.unit.files
        self._known: Outcome | None = None

    def take(self, grip: Grip, point: Point | None = None) -> None:
        """Hold it by a point, or else by its centre."""
        self.grip = grip
        self._origin = self.ask.unit.centre if point is None else point

    def turn(self, angle: Degrees) -> None:
        self._turn += angle

    def widen(self, files: int) -> None:
        self._files = self._possible(self.ask.unit.placed(self._shape).block.files + files)

    def outcome(self, pointer: Point) -> Outcome:
        wish = self._wish(pointer)
        if self._known is None or self._known.wish != wish:
            placement = self.ask.propose(wish)
            refusal = self.decision.check(self.offer.answer(placement))
            preview = (
                self.ask.preview(placement) if refusal is None else Preview(refusal, (), "illegal")
            )
            self._known = Outcome(wish, placement, refusal, preview)
        return self._known

    def misses(self, other: Unit, pointer: Point) -> bool:
        """Whether a click on a friend would move this unit, yet not bring it to him."""
        unit = self.ask.unit
        if not unit.is_on_table or other.side != unit.side or other.id == unit.id:
            return False
        outcome = self.outcome(pointer)
        reaches = self.ask.result(outcome.placement).hull.overlaps(other.hull)
        return outcome.refusal is not None or not reaches

    @property
    def _shape(self) -> Placement:
        return Placement(self.ask.unit.pose, self._files)

    def _wish(self, pointer: Point) -> Placement:
        unit, origin, files = self.ask.unit, self._origin, self._files
        centre, facing = unit.centre, unit.pose.facing + self._turn
        if self.grip is Grip.CORNER:
            facing += centre.bearing(pointer) - centre.bearing(origin)
        elif self.grip is Grip.SIDE:
            pulled = abs(unit.pose.local(pointer).x) - abs(unit.pose.local(origin).x)
            files = self._possible(
                files + round(2 * pulled / (unit.block.width / unit.block.files))
            )
        elif self.grip is not Grip.KEYS and self.ask.slides:
            centre = Point(centre.x + pointer.x - origin.x, centre.y + pointer.y - origin.y)
        elif self.grip is not Grip.KEYS:
            facing = centre.bearing(pointer)
        return replace(unit.centred(centre, facing, files), model=self.model)

    def _possible(self, files: int) -> int:
        return max(1, min(files, len(self.ask.unit.models)))


def beside(first: Placing, placement: Placement, unit: UnitId) -> Wish:
    """Have another unit take the same offer, as near as it can to where the first was put."""
    spot = first.ask.unit.placed(placement).centre

    def wish(decision: Decision) -> Answer | None:
        offer = decision.offer_for(Answer(first.offer.key, unit))
        if offer is None or not isinstance(offer.ask, Place):
            return None
        nearest = offer.ask.nearest(offer.ask.unit.centred(spot))
        return None if nearest is None else offer.answer(nearest)

    return wish
