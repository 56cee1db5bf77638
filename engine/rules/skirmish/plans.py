"""Working out where a dragged model, or a dragged group, would get to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

from engine.core.asks import Lead, Party, Place, Preview
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.orders import counted
from engine.core.units import Placement, Unit, UnitId
from engine.rules.common.equipment import movement_of
from engine.rules.skirmish.ground import crowding, disc_of, going_for, ground_for, pose_at
from engine.rules.skirmish.queries import MayMove, MayRun, Pace
from engine.rules.skirmish.status import Moved
from engine.rules.skirmish.walking import poses_along, triggers_on
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.wayfinding import Disc, Going, Way, length_of, split

RUN_NOTCH: Inches = 0.6
"""A drag this little past a model's Movement stops there, so that nobody runs by accident."""
BACK_OFF: Inches = 0.15
LEEWAY: Inches = 0.05
RANDOM_TRIES = 3


class Plan(NamedTuple):
    unit: Unit
    way: Way
    cost: Inches
    runs: bool

    @property
    def ghost(self) -> Unit:
        return self.unit.at(poses_along(self.unit, self.way)[-1])


def movement(game: Game, unit: Unit) -> Inches:
    return game.adjusted(Pace(unit, movement_of(unit.troop))).inches


class Walker:
    """One model's movement. Ruling: friends make way for it, but enemies do not."""

    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit, self.start = game, unit, disc_of(unit).centre
        self.spent = (unit.status(Moved) or Moved()).spent
        self.pace = movement(game, unit)

    @cached_property
    def going(self) -> Going:
        return going_for(self.game, ground_for(self.game, self.unit))

    @cached_property
    def run_refusal(self) -> str | None:
        return self.game.refusal(MayRun(self.unit))

    @property
    def walk_left(self) -> Inches:
        return max(0.0, self.pace - self.spent)

    @property
    def inches_left(self) -> Inches:
        return self.walk_left if self.run_refusal else max(0.0, 2 * self.pace - self.spent)

    def way_to(self, goal: Point, past: UnitId | None = None) -> Way | None:
        """`past` is an enemy that it need not go round."""
        radius = disc_of(self.unit).radius
        enemies = (disc_of(enemy) for enemy in self.game.enemies(self.unit) if enemy.id != past)
        return self.going.find(
            self.start, goal, [Disc(d.centre, d.radius + radius) for d in enemies]
        )

    def along(self, way: Way) -> Plan:
        cost = self.going.cost(way)
        return Plan(self.unit, way, cost, cost > self.walk_left + LEEWAY)

    def short_of_crowds(self, way: Way, others: Sequence[Unit]) -> Way | None:
        """As much of a way as ends on free ground."""
        length = length_of(way)
        while length > LEEWAY:
            shorter = split(way, length)[0]
            if crowding(self.game, self.unit, shorter[-1], others) is None:
                return shorter
            length -= BACK_OFF
        return None

    def towards(self, goal: Point) -> Way | None:
        if (way := self.way_to(self.going.nearest(goal))) is None:
            return None
        just_over = self.walk_left > TOUCH and self.going.cost(way) < self.walk_left + RUN_NOTCH
        return self.going.cut(way, self.walk_left if just_over else self.inches_left)


def _warnings(game: Game, plans: Sequence[Plan]) -> str:
    met = Counter(t.warning for plan in plans for _, t in triggers_on(game, plan.unit, plan.way))
    return "".join(f" · {warning}{f' (×{count})' * (count > 1)}" for warning, count in met.items())


def _random_goal(walker: Walker, random: Random) -> Point:
    """Mostly forwards, as its side sees the table."""
    ahead = walker.game.setup.scenario.sides[walker.unit.side].facing
    return walker.start.towards(
        ahead + random.gauss(0, 35), random.uniform(0.3, 2.5) * walker.inches_left
    )


class Walk(Place):
    def __init__(self, game: Game, unit: Unit) -> None:
        self.game, self.unit, self.walker = game, unit, Walker(game, unit)

    @property
    def turns(self) -> bool:
        return False

    def plan_for(self, placement: Placement) -> Plan | None:
        way = self.walker.way_to(disc_of(self.unit.placed(placement)).centre)
        return None if way is None else self.walker.along(way)

    def _placement(self, way: Way | None) -> Placement | None:
        return None if way is None else self.walker.along(way).ghost.placement

    def propose(self, wish: Placement) -> Placement:
        goal = disc_of(self.unit.placed(wish)).centre
        return wish if self._bar(goal) else self._placement(self.walker.towards(goal)) or wish

    def _bar(self, point: Point) -> str | None:
        barred = () if self.walker.going.holds(point) else ground_for(self.game, self.unit).barred
        return next((reason for area, reason in barred if area.holds(point)), None)

    def check(self, value: Placement) -> str | None:
        walker, centre = self.walker, disc_of(self.unit.placed(value)).centre
        if not walker.going.holds(centre):
            return self._bar(centre) or "It cannot stand there."
        if centre.distance(walker.start) <= LEEWAY:
            return "That is where it stands."
        if (plan := self.plan_for(value)) is None:
            return "There is no way there."
        if plan.cost > walker.inches_left + LEEWAY:
            too_far = (
                f"That takes {inches(plan.cost)}, and it has {inches(walker.inches_left)} left."
            )
            return f"{too_far} {walker.run_refusal or ''}".strip()
        return crowding(self.game, self.unit, centre, self.game.units())

    def nearest(self, wish: Placement) -> Placement | None:
        way = self.walker.towards(disc_of(self.unit.placed(wish)).centre)
        placement = self._placement(way and self.walker.short_of_crowds(way, self.game.units()))
        return placement if placement is not None and self.check(placement) is None else None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        ahead = self.walker.start.towards(self.unit.pose.facing, self.walker.walk_left)
        for _ in range(RANDOM_TRIES):
            goal = ahead if random is None else _random_goal(self.walker, random)
            yield self.propose(Placement(pose_at(self.unit, goal), 1))

    def preview(self, value: Placement) -> Preview:
        if (plan := self.plan_for(value)) is None:
            return Preview()
        risks = _warnings(self.game, [plan])
        left = (self.walker.inches_left if plan.runs else self.walker.walk_left) - plan.cost
        text = f"{inches(plan.cost)}{' · run' * plan.runs} · {inches(max(left, 0))} left{risks}"
        return Preview(
            text,
            (Line(plan.way, "legal", dashed=True),),
            "accent" if risks or plan.runs else "legal",
        )

    def marks(self) -> tuple[Mark, ...]:
        walker = self.walker
        walk, run = (
            Ring(walker.start, walker.walk_left, "legal"),
            Ring(walker.start, walker.inches_left, "accent"),
        )
        return (walk,) * (walker.walk_left > TOUCH) + (run,) * (
            walker.inches_left > walker.walk_left
        )


class WalkTogether(Lead):
    """Each model makes for its own place in the group, and stops behind any that is in its way."""

    def __init__(self, game: Game, able: Sequence[UnitId]) -> None:
        self.game, self.able = game, able
        self._last: tuple[Party, list[Plan]] | None = None

    def plans_for(self, party: Party) -> list[Plan]:
        if self._last is None or self._last[0] != party:
            self._last = party, self._plan(party)
        return self._last[1]

    def _plan(self, party: Party) -> list[Plan]:
        game, first = self.game, self.game.state.units.get(party.units[0])
        if first is None or party.goal is None:
            return []
        origin = disc_of(first).centre
        direction, distance = origin.bearing(party.goal), origin.distance(party.goal)
        walkers = (Walker(game, game.unit(unit)) for unit in party.units if unit in self.able)
        ways = [
            (w, way) for w in walkers if (way := w.towards(w.start.towards(direction, distance)))
        ]
        standing = {unit.id: unit for unit in game.units()}
        # Those who get furthest go first, and leave room for the rest.
        horizon = origin.towards(direction, game.table.width + game.table.depth)
        ways.sort(key=lambda pair: pair[1][-1].distance(horizon))
        plans = []
        for walker, way in ways:
            if (free := walker.short_of_crowds(way, list(standing.values()))) is not None:
                plans.append(walker.along(free))
                standing[walker.unit.id] = walker.unit.at(pose_at(walker.unit, free[-1]))
        return plans

    def check(self, value: Party) -> str | None:
        if not any(unit in self.able for unit in value.units):
            own = self.game.state.units.get(value.units[0])
            barred = own is not None and own.is_on_table and self.game.refusal(MayMove(own))
            return barred or "None of them can move."
        return None if self.plans_for(value) else "None of them can get any nearer to there."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        if random is not None and self.able:
            first = Walker(self.game, self.game.unit(random.choice(self.able)))
            others = (unit for unit in self.able if unit != first.unit.id and random.random() < 0.7)
            yield Party((first.unit.id, *others), _random_goal(first, random))

    def preview(self, value: Party) -> Preview:
        plans = self.plans_for(value)
        running, risks = sum(plan.runs for plan in plans), _warnings(self.game, plans)
        staying = len(value.units) - len(plans)
        text = counted(len(plans), "model") + f" · {running} running" * bool(running)
        return Preview(
            text + f" · {staying} staying" * bool(staying) + risks,
            tuple(Line(plan.way, "legal", dashed=True) for plan in plans),
            "accent" if risks or running else "legal",
            tuple(plan.ghost for plan in plans),
        )
