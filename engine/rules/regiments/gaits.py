"""The two ways in which a unit covers ground: in ranks, or freely."""

from collections.abc import Sequence

from engine.core.game import Game
from engine.core.units import Placement, Unit
from engine.rules.regiments.ground import pace_of
from engine.rules.regiments.manoeuvres import Leg, Manoeuvre, keeps_formation
from engine.table.geometry import TOUCH, Inches, Point, Pose, turn_between
from engine.table.routes import SAME_FACING, Route
from engine.table.shapes import Shape

NUDGE: Inches = 0.75
"""A lone model dragged further than this turns to face the way that it goes."""


class InRanks(Manoeuvre):
    """Wheels and advances, or a step back or sideways at half rate."""

    def _route(self, placement: Placement) -> Route | None:
        return Route.between(self.unit.pose, placement.pose, self.unit.block.width)

    def open_leg_to(self, placement: Placement) -> Leg | None:
        if (route := self._route(placement)) is None:
            return None
        return Leg(
            route.cost, lambda: route.ground(self.unit.block.depth), route.shuffle is not None
        )

    def towards(self, wish: Placement, most: Inches) -> Placement:
        start, width = self.unit.pose, self.unit.block.width
        wheel = turn_between(start.facing, wish.pose.facing)
        route = self._route(wish) if abs(wheel) > SAME_FACING else None
        if route is None and abs(wheel) > SAME_FACING:
            drag = Pose(*self.unit.centre, wish.pose.facing).local(self.unit.placed(wish).centre)
            route = Route(start, width, wheel=wheel, after=max(0.0, drag.y))
        route = route or Route.towards(start, wish.pose.position, width)
        return Placement(route.cut_to(most).end, self.unit.files)

    def path_to(self, placement: Placement) -> Sequence[Pose]:
        route = self._route(placement)
        return () if route is None else route.poses()


class Freely(Manoeuvre):
    """Any direction and any facing. Ruling: such a move is measured from centre to centre."""

    @property
    def reshapes(self) -> bool:
        return self.pace.reshapes

    def open_leg_to(self, placement: Placement) -> Leg:
        start, end = self.unit, self.unit.placed(placement)
        cost = start.centre.distance(end.centre)
        if cost < TOUCH:
            return Leg(0.0, tuple)

        def ground() -> list[Shape]:
            heading = Pose(*start.centre, start.centre.bearing(end.centre))
            half = min(start.block.width, end.block.width, end.block.depth) / 2
            return [Shape.around(heading.points((x, y) for x in (-half, half) for y in (0, cost)))]

        return Leg(cost, ground)

    def towards(self, wish: Placement, most: Inches) -> Placement:
        start, goal = self.unit.centre, self.unit.placed(wish).centre
        distance, facing = start.distance(goal), wish.pose.facing
        if min(distance, most) > NUDGE and keeps_formation(wish, self.unit.placement):
            facing = start.bearing(goal)
        end: Point = goal if distance <= most else start.between(goal, most / distance)
        return self.unit.centred(end, facing, wish.files if self.reshapes else None)

    def path_to(self, placement: Placement) -> Sequence[Pose]:
        return (self.unit.pose, placement.pose)


def manoeuvre_of(game: Game, unit: Unit) -> Manoeuvre:
    return Freely(game, unit) if pace_of(game, unit).pivots else InRanks(game, unit)
