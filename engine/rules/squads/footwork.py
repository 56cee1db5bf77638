"""Where each model of a squad ends up, given where it would like to be."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engine.core.game import Game
from engine.core.units import Model, ModelId, Unit, UnitId
from engine.rules.squads.contact import COHERENCY, KEEP_OFF
from engine.rules.squads.ground import crosses, ground_of, lies_on
from engine.rules.squads.status import Advanced, Swooping
from engine.table.crowds import SLACK, Crowd, Numbers, Spots, Ways, distances, point_of, rings
from engine.table.discs import Disc
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.shapes import Shape

APART: Inches = 0.1
"""From an enemy that a charging model must not touch."""
ASTRIDE: Inches = 0.8
"""How far a model will go out of its way not to stand on a wall."""
STRAYED = 100.0
"""What it counts against a spot, in inches, to be out of coherency."""
STILL: Inches = 0.01
ORIGIN = Point(0.0, 0.0)
ROUND_THE_AIM = rings(ORIGIN, (0.25, 0.55, 1.05, 1.6, 2.3), 12)
A_FEW = 8
"""For more spots than this, it pays to leave out the bases that are far from them all."""


@dataclass(frozen=True)
class Plan:
    before: Unit
    after: Unit
    walked: dict[ModelId, Inches]
    """For each model that moves."""

    @property
    def trails(self) -> dict[ModelId, tuple[Point, Point]]:
        pairs = zip(self.before.models, self.after.models, strict=True)
        return {a.id: (a.disc.centre, b.disc.centre) for a, b in pairs if a.id in self.walked}

    @property
    def furthest(self) -> Inches:
        return max(self.walked.values(), default=0.0)

    def through(self, *areas: Shape) -> list[ModelId]:
        """The models that start in, end in or cross any of the areas."""
        return [m for m, ends in self.trails.items() if any(crosses(a, *ends) for a in areas)]

    def alighting_in(self, *areas: Shape) -> list[ModelId]:
        """The models that start or end in any of the areas."""
        trails = self.trails.items()
        return [m for m, ends in trails if any(a.holds(end) for a in areas for end in ends)]

    def event(self, gait: str) -> Advanced:
        return Advanced(self.after.id, gait, tuple(self.trails.values()))


def standing_at(unit: Unit, spots: Mapping[ModelId, Point], facing: Degrees | None = None) -> Unit:
    models = tuple(replace(m, at=spots[m.id]) if m.id in spots else m for m in unit.models)
    centre = Crowd.of([model.disc for model in models]).centre
    pose = Pose(*centre, unit.pose.facing if facing is None else round(facing % 360, 3))
    return unit.changed(models=models, pose=pose)


def carry_out(game: Game, plan: Plan) -> Unit:
    return game.change(plan.after.id, models=plan.after.models, pose=plan.after.pose)


def _aim(start: Point, wish: Point, within: Inches) -> Point:
    return start.towards(start.bearing(wish), min(start.distance(wish), within))


@lru_cache(maxsize=64)
def _round_the_start(within: Inches) -> Spots:
    return rings(ORIGIN, [within * share for share in (0.25, 0.5, 0.75, 1)], 16)


class Footwork:
    """The table as one squad finds it. Its own models make way for each other."""

    def __init__(
        self,
        game: Game,
        unit: Unit,
        *,
        leaps: bool = False,
        foes: Collection[UnitId] | None = None,
        slips_past: Collection[UnitId] = (),
    ) -> None:
        """It may touch `foes`. It may pass through, but not stay near, those that it slips past."""
        self.game, self.unit, self.ground = game, unit, ground_of(game)
        others = [other for other in game.units() if other.id != unit.id]

        def kept_off(other: Unit) -> Crowd:
            if other.side == unit.side or (foes is not None and other.id in foes):
                return other.crowd
            return other.crowd.grown(KEEP_OFF if foes is None else APART)

        self.taken = Crowd.joined([kept_off(other) for other in others])
        in_the_way = (o for o in others if o.id not in slips_past and not o.has(Swooping))
        self.walls = Crowd.joined([] if leaps else [kept_off(other) for other in in_the_way])
        self.leaps, self.slips_past = leaps, slips_past
        self._ways: dict[tuple[Disc, Inches], Ways] = {}

    @property
    def layout(self) -> Hashable:
        """All that its steps depend on, besides the squad itself."""
        crowds = (a.tobytes() for c in (self.taken, self.walls) for a in (c.centres, c.radii))
        return *crowds, self.ground, self.game.table.shape, self.leaps, bool(self.slips_past)

    def room(self, spots: Spots, radius: Inches, mates: Sequence[Disc]) -> Spots:
        """The spots on which a base can stand."""
        table = self.game.table
        if not len(spots):
            return spots
        crowd = Crowd.joined([self.taken, Crowd.of(mates)]) if mates else self.taken
        east, north = spots.T
        low, high = Point(east.min(), north.min()), Point(east.max(), north.max())
        if min(*low, table.width - high.x, table.depth - high.y) < radius:
            corner = np.array((table.width, table.depth))
            inside = (spots >= radius - SLACK) & (spots <= corner - radius + SLACK)
            spots = spots[inside.all(axis=1)]
        if len(spots) > A_FEW:
            middle = Point((low.x + high.x) / 2, (low.y + high.y) / 2)
            crowd = crowd.near(middle, middle.distance(high) + radius)
        spots = spots[crowd.leaves_room(spots, radius)]
        return np.asarray(spots[~lies_on(self.ground.impassable, spots, radius)])

    def ways(self, model: Model, spots: Spots, within: Inches) -> Numbers:
        if not len(spots):
            return np.zeros(0)
        lengths = self._ways_of(model, within).lengths(spots)
        if not self.leaps and not self.ground.impassable.is_empty:
            for index in np.flatnonzero(np.isfinite(lengths)):
                if self._is_barred(model, point_of(spots[index])):
                    lengths[index] = np.inf
        return lengths

    def _ways_of(self, model: Model, within: Inches) -> Ways:
        if (key := (model.disc, within)) not in self._ways:
            self._ways[key] = Ways(self.walls, *key)
        return self._ways[key]

    def _is_barred(self, model: Model, spot: Point) -> bool:
        return not self.leaps and crosses(self.ground.impassable, model.disc.centre, spot)

    def best_of(
        self, model: Model, spots: Spots, scores: Numbers, within: Inches
    ) -> tuple[Point, Inches] | None:
        """The lowest-scoring spot that the model can reach, and how far that is."""
        if not len(spots):
            return None
        spots = spots[np.argsort(scores, kind="stable")]
        for index, length in self._ways_of(model, within).in_turn(spots):
            if not self._is_barred(model, spot := point_of(spots[index])):
                return spot, length
        return None

    def spots_near(self, model: Model, wish: Point, within: Inches) -> Spots:
        """Places worth trying, for a model that makes for a point."""
        start = model.disc.centre
        aim = _aim(start, wish, within)
        spots = np.concatenate(
            ((aim, start), ROUND_THE_AIM + aim, _round_the_start(within) + start)
        )
        return spots[distances(spots, start) <= within + SLACK]

    def step_towards(
        self, model: Model, wish: Point, within: Inches, mates: Sequence[Disc]
    ) -> tuple[Point, Inches] | None:
        """As near to a point as a model can get, in coherency with those already placed."""
        start, radius = model.disc
        if self._is_plain_sailing(aim := Disc(_aim(start, wish, within), radius), mates):
            spot = np.array([aim.centre])
            if (length := float(self.ways(model, spot, within)[0])) < np.inf:
                return point_of(spot[0]), length
        spots = self.room(self.spots_near(model, wish, within), radius, mates)
        penalty = ASTRIDE * lies_on(self.ground.barriers, spots, radius - SLACK)
        if mates:
            excess = Crowd.of(mates).clearance(spots, radius) - COHERENCY
            penalty += np.where(excess > 0, STRAYED + 10 * excess, 0)
        return self.best_of(model, spots, distances(spots, wish) + penalty, within)

    def _is_plain_sailing(self, base: Disc, mates: Sequence[Disc]) -> bool:
        """There is room for it, in coherency and on no wall."""
        (centre, radius), table = base, self.game.table
        nearest = min((centre.distance(at) - size for at, size in mates), default=radius) - radius
        to_the_edge = min(*centre, table.width - centre.x, table.depth - centre.y)
        if not -SLACK <= nearest <= COHERENCY or to_the_edge < radius - SLACK:
            return False
        if self.taken.gaps_to(centre).min(initial=np.inf) - radius < -SLACK:
            return False
        spot, ground = np.array([centre]), self.ground
        is_astride = lies_on(ground.barriers, spot, radius - SLACK)[0]
        return not (is_astride or lies_on(ground.impassable, spot, radius)[0])

    def towards(
        self, wishes: Mapping[ModelId, Point], allowed: Mapping[ModelId, Inches]
    ) -> Plan | None:
        """Each model with a wish makes for it, and the rest stay. None if one finds no room."""
        movers = (m for m in self.unit.models if m.id in wishes and allowed[m.id] > STILL)
        wishes = {m.id: wishes[m.id] for m in movers if not self._is_hemmed_in(m, allowed[m.id])}
        mates = [model.disc for model in self.unit.models if model.id not in wishes]
        spots, walked = {}, {}
        for model in self._in_order(wishes):
            found = self.step_towards(model, wishes[model.id], allowed[model.id], mates)
            if found is None:
                return None
            mates.append(Disc(found[0], model.disc.radius))
            if found[1] > STILL:
                spots[model.id], walked[model.id] = found
        return self.plan(spots, walked)

    def _is_hemmed_in(self, model: Model, within: Inches) -> bool:
        """Ruling: one whom a fight has left too near the enemy may stay, if he has no way out."""
        centre, radius = model.disc
        if self.slips_past or self.taken.gaps_to(centre).min(initial=np.inf) >= radius - SLACK:
            return False
        return self.step_towards(model, centre, within, ()) is None

    def plan(self, spots: Mapping[ModelId, Point], walked: Mapping[ModelId, Inches]) -> Plan:
        """A squad that moves as one turns to face the way that it went."""
        unit, after = self.unit, standing_at(self.unit, spots)
        if len(spots) * 2 > len(unit.models) and unit.centre.distance(after.centre) > STILL:
            after = standing_at(after, {}, unit.centre.bearing(after.centre))
        return Plan(unit, after, dict(walked))

    def _in_order(self, wishes: Mapping[ModelId, Point]) -> list[Model]:
        """Each after a neighbour, so that it has someone to keep in coherency with."""
        models = self.unit.models
        gaps = self.unit.crowd.gaps(self.unit.crowd).tolist()
        left = [index for index, model in enumerate(models) if model.id in wishes]
        placed = [index for index in range(len(models)) if index not in left]
        order = []
        while left:
            if placed:
                index = min(left, key=lambda i: min(gaps[i][other] for other in placed))
            else:
                index = min(left, key=lambda i: models[i].disc.centre.distance(self.unit.centre))
            left.remove(index)
            placed.append(index)
            order.append(models[index])
        return order
