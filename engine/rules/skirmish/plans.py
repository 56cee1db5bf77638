"""Working out where a dragged model would get to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.core.asks import Place, Preview
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.units import Placement, Unit
from engine.rules.skirmish.ground import crowding, disc_of, ground_for, no_footing
from engine.rules.skirmish.status import Moved
from engine.rules.skirmish.walker import BACK_OFF, LEEWAY, Plan, Walker
from engine.rules.skirmish.walking import triggers_on
from engine.table.geometry import TOUCH, Degrees, Inches, Point
from engine.table.ways import Way, length_of

RANDOM_TRIES = 3
RANDOM_SPREAD: Degrees = 35
RANDOM_RUNS = 0.6
WORTH_MOVING = 0.5
"""A random player moves each model once, and by at least this share of its Movement."""


def forewarned(game: Game, plans: Sequence[Plan], preview: Preview) -> Preview:
    """With what lies on the way. A risk of death comes first, and colours the whole."""
    met = [trigger for plan in plans for _, trigger in triggers_on(game, plan.unit, plan.way)]
    if not met:
        return preview

    def warnings(deadly: bool) -> list[str]:
        counts = Counter(t.warning for t in met if bool(t.risk) == deadly)
        return [f"{warning}{f' (×{count})' * (count > 1)}" for warning, count in counts.items()]

    text = " · ".join((*warnings(True), preview.text, *warnings(False)))
    if not warnings(True):
        return replace(preview, text=text, tone="accent")
    marks = tuple(replace(mark, tone="illegal") for mark in preview.marks)
    return replace(preview, text=text[0].upper() + text[1:], marks=marks, tone="illegal")


def distance_and_cost(distance: Inches, cost: Inches) -> str:
    slowed = f" · costs {inches(cost)} in difficult ground"
    return inches(distance) + slowed * (cost > distance + BACK_OFF)


def random_goal(walker: Walker, random: Random) -> Point:
    """Mostly forwards, as its side sees the table."""
    ahead = walker.game.setup.scenario.sides[walker.unit.side].facing
    # Well past a run, so that it makes for a crossing instead of stopping at the bank.
    distance = 2 * walker.inches_left if random.random() < RANDOM_RUNS else walker.walk_left
    return walker.start.towards(random.gauss(ahead, RANDOM_SPREAD), distance)


class Walk(Place):
    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit, self.walker = game, unit, Walker(game, unit)

    @property
    def turns(self) -> bool:
        return False

    def plan_for(self, placement: Placement) -> Plan | None:
        way = self.walker.way_to(disc_of(self.unit.placed(placement)).centre)
        return None if way is None else self.walker.along(way)

    def _placement(self, way: Way) -> Placement:
        return self.walker.along(way).ghost.placement

    def propose(self, wish: Placement) -> Placement:
        goal = disc_of(self.unit.placed(wish)).centre
        return wish if self._is_barred(goal) else self._placement(self.walker.towards(goal))

    def _is_barred(self, point: Point) -> bool:
        """A drag to such a point is left where it is, so that the player is told the reason."""
        barred = () if self.walker.going.holds(point) else ground_for(self.game, self.unit).barred
        return any(area.holds(point) for area, _ in barred)

    def check(self, value: Placement) -> str | None:
        walker, centre = self.walker, disc_of(self.unit.placed(value)).centre
        if not walker.going.holds(centre):
            return no_footing(self.game, self.unit, centre)
        plan = self.plan_for(value)
        if plan is None or not plan.leaves:
            if centre.distance(walker.start) <= LEEWAY:
                return "That is where it stands."
            if reason := crowding(self.game, self.unit, centre, self.game.units()):
                return reason
        if plan is None:
            return "There is no way there."
        if plan.cost > walker.inches_left + LEEWAY:
            too_far = (
                f"That takes {inches(plan.cost)}, and it has {inches(walker.inches_left)} left."
            )
            return f"{too_far} {walker.run_refusal or ''}".strip()
        return None

    def nearest(self, wish: Placement) -> Placement | None:
        way = self.walker.towards(disc_of(self.unit.placed(wish)).centre)
        if (free := self.walker.short_of_crowds(way, self.game.units())) is None:
            return None
        placement = self._placement(free)
        return placement if self.check(placement) is None else None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        walker = self.walker
        if random is None:
            ahead = walker.start.towards(self.unit.pose.facing, walker.walk_left)
            yield self._placement(walker.towards(ahead))
            return
        for _ in range(0 if self.unit.has(Moved) else RANDOM_TRIES):
            way = walker.towards(random_goal(walker, random))
            if walker.going.cost(way) >= WORTH_MOVING * walker.pace:
                yield self._placement(way)

    def preview(self, value: Placement) -> Preview:
        if (plan := self.plan_for(value)) is None:
            return Preview()
        left = (self.walker.inches_left if plan.runs else self.walker.walk_left) - plan.cost
        text = distance_and_cost(length_of(plan.way), plan.cost)
        text += f"{' · run' * plan.runs} · {inches(max(left, 0))} left"
        way = Line(plan.way, "legal", dashed=True)
        preview = Preview(text, (way,), "accent" if plan.runs else "legal")
        return forewarned(self.game, [plan], preview)

    def marks(self) -> tuple[Mark, ...]:
        walker = self.walker
        rings = []
        if walker.walk_left > TOUCH:
            rings.append(Ring(walker.start, walker.walk_left, "legal"))
        if walker.inches_left > walker.walk_left:
            rings.append(Ring(walker.start, walker.inches_left, "accent"))
        return tuple(rings)
