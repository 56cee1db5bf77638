"""Steering across the water: a straight line in a direction of the player's choosing."""

from collections.abc import Iterator
from functools import cached_property
from random import Random

from engine.api import (
    Barrier,
    Caption,
    Game,
    Line,
    Mark,
    Place,
    Placement,
    Preview,
    Ring,
    Unit,
    either_side,
    free_run,
    inches,
)
from engine.api.regiments import charge_targets, lack_of_room

from .banks import heading
from .river import Beached, is_craft
from .shore import best_charge, is_at_the_shore

LEEWAY = 0.05
"""Inches by which an answer may differ from the exact course."""
COMPASS_STEP = 5
BACK_OFF = 0.25


class Steer(Place):
    """The full distance, ending early at the shore. It may cross other craft but not end on one.

    Ruling: a craft keeps its facing, whichever way it is steered.
    """

    def __init__(self, game: Game, unit: Unit, distance: float) -> None:
        self.game, self.unit, self.distance = game, unit, distance
        self.others = [
            Barrier(other.hull, other.name) for other in game.units() if other.id != unit.id
        ]
        self._reaches: dict[float, float] = {}

    @property
    def turns(self) -> bool:
        return False

    @cached_property
    def heading(self) -> float:
        return heading(self.game, self.unit.centre, self.distance)

    @cached_property
    def may_stop_short(self) -> bool:
        """Only a craft with no legal full move may."""
        courses = map(self._full_move, self._compass(self.heading))
        return all(self.obstruction(course) for course in courses)

    def obstruction(self, placement: Placement) -> str | None:
        return lack_of_room(self.game, self.unit.placed(placement).hull, self.others)

    def lands(self, placement: Placement) -> bool:
        return self.unit.placed(placement).hull.touches(self.game.table.land)

    def _compass(self, direction: float) -> Iterator[float]:
        return (direction + turn for turn in either_side(180, COMPASS_STEP))

    def _reach(self, direction: float) -> float:
        if direction not in self._reaches:
            shore = [Barrier(self.game.table.land, "the shore")]
            self._reaches[direction] = free_run(self.unit.hull, direction, self.distance, shore)
        return self._reaches[direction]

    def _slid(self, direction: float, distance: float) -> Placement:
        return Placement(self.unit.pose.slid(direction, distance), self.unit.files)

    def _full_move(self, direction: float) -> Placement:
        return self._slid(direction, self._reach(direction))

    def course_to(self, placement: Placement) -> tuple[float, float]:
        start, end = self.unit.pose.position, placement.pose.position
        return start.bearing(end), start.distance(end)

    def as_far_as_it_can(self, direction: float, most: float) -> Placement:
        distance = min(most, self._reach(direction))
        while distance > 0 and self.obstruction(self._slid(direction, distance)):
            distance -= BACK_OFF
        return self._slid(direction, max(distance, 0))

    def propose(self, wish: Placement) -> Placement:
        direction, _ = self.course_to(wish)
        return (
            self.as_far_as_it_can(direction, self.distance)
            if self.may_stop_short
            else self._full_move(direction)
        )

    def check(self, value: Placement) -> str | None:
        direction, distance = self.course_to(value)
        if (
            value.files != self.unit.files
            or abs(value.pose.facing - self.unit.pose.facing) > LEEWAY
        ):
            return "It cannot turn or change formation on the water."
        if distance > self._reach(direction) + LEEWAY / 5:
            return f"It can go {inches(self.distance)}, and no further than the shore."
        if (
            distance > LEEWAY
            and value.pose.position.distance(self.propose(value).pose.position) > LEEWAY
        ):
            return f"It must go the full {inches(self.distance)}, or as far as it can."
        if distance <= LEEWAY and not self.may_stop_short and not self.lands(value):
            return f"It must go the full {inches(self.distance)}."
        return self.obstruction(value) if distance else None

    def nearest(self, wish: Placement) -> Placement | None:
        direction, distance = self.course_to(wish)
        courses = (
            self.propose(self._slid(turned, distance or 1)) for turned in self._compass(direction)
        )
        return next((course for course in courses if self.check(course) is None), None)

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        direction = self.heading + (0 if random is None else random.gauss(0, 30))
        if (course := self.nearest(self._slid(direction, self.distance))) is not None:
            yield course
        yield self.unit.placement

    def preview(self, value: Placement) -> Preview:
        wake = Line((self.unit.centre, self.unit.placed(value).centre), "legal", dashed=True)
        text = inches(self.course_to(value)[1])
        if not self.lands(value):
            return Preview(text, (wake,))
        if is_craft(self.unit) and not is_at_the_shore(self.game, self.unit.placed(value)):
            return Preview(f"{text} · no landing here", (wake,))
        return Preview(f"{text} · reaches the shore", (wake, *self._charge_from(value)))

    def _charge_from(self, placement: Placement) -> tuple[Mark, ...]:
        """The best charge that could follow, worked out on a copy of the game."""
        landed = Game(self.game.setup, self.game.rules, self.game.state)
        landed.change(self.unit.id, pose=placement.pose)
        unit = landed.mark(self.unit.id, Beached())
        if not is_craft(unit) or (target := best_charge(landed, unit)) is None:
            return ()
        charge = charge_targets(landed, unit).preview(target.id)
        return (*charge.marks, Caption(target.centre, charge.text, "accent"))

    def shortfall(self, placement: Placement) -> str:
        """Why a move is shorter than the dice allowed, for the log."""
        direction, gone = self.course_to(placement)
        if gone >= self.distance - LEEWAY:
            return ""
        why = "stopped short"
        if self.lands(placement):
            why = "met the shore"
        elif self.obstruction(self._slid(direction, gone + BACK_OFF)):
            why = "had no room to go further"
        return f"rolled {inches(self.distance)}, but {why}"

    def marks(self) -> tuple[Mark, ...]:
        return (Ring(self.unit.centre, self.distance, "legal"),)
