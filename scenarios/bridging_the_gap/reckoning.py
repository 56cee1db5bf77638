"""How computer players weigh the ways over a river: the odds of each, against the time it takes."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Literal, NamedTuple

from engine.api import (
    Game,
    Point,
    Query,
    Shape,
    Terrain,
    Unit,
    UnitId,
    movement_of,
    spans_in,
    turn_order,
)
from engine.api.skirmish import (
    Crews,
    Walker,
    disc_of,
    fighting_men,
    firepower,
    ground_for,
    has_fallen,
    is_machine,
    melee_harm,
)

from .bearers import bearers_of, carrying_speed
from .crossing import SLIPS, is_too_big
from .labour import build_time, jobs, woods, workers_on
from .throwing import GOOD_THROW
from .timber import KINDS, KindId, Piece, builder, loads, river_of, spans

RUINED = (GOOD_THROW - 1) / 6
LEAST_PATIENCE, MOST_PATIENCE = 0.75, 0.95
STAYS_DOWN = 0.5
"""The share of those felled who are lost, or as good as lost."""
GUARDING = 3.0
"""An enemy this near to the far end of a crossing holds it."""
TURNS_A_GUARD = {"ford": 0.2, "bridge": 0.2, "log": 0.3}
A_STOPPER = 8
"""So many guards are sure to hold a model up on a log."""
AT_THE_FRONT = 2
"""So many guards must be felled to clear a span that they bar."""
BLOWS_A_TURN, LEAST_HARM = 6, 0.02
"""The rounds of blows that can be brought against them in a game turn."""
OUT_OF_THE_TREES = 2.0
"""Inches that bearers lose in getting clear of a wood."""
PUSHED = 4.0
"""About how far a crew moves its machine in a turn."""
FREE_TO_RUN = 0.75
"""The share of a run that a model makes, with enemies so often near."""
ASHORE = 0.6
HORIZON = 1000.0
WITHIN_CALL = 8.0
"""Models this near to a load that has been dropped can pick it up."""


class Delay(Query):
    """What each turn costs the builders, in points: at first, what they lose to shooting."""

    points: float


class Crossing(NamedTuple):
    kind: Literal["ford", "log", "bridge"]
    near: Point
    far: Point
    chance: float
    """That a model who waits for it gets over, one way or another."""
    ready_in: float = 0
    """Turns."""
    takes: float = 0
    """Turns, beyond those of a run over open ground."""
    number: int = 0
    """Of its job, load or span."""
    meet_at: Point | None = None
    """Where its timber is, until it has been thrown."""
    is_barred: bool = False


def reckoning_of(game: Game) -> "Reckoning":
    return game.worked_out(_reckon)


def _reckon(game: Game) -> "Reckoning":
    return Reckoning(game.snapshot())


def run_of(unit: Unit) -> float:
    return PUSHED if is_machine(unit.troop) else max(1, 2 * movement_of(unit.troop))


@lru_cache(maxsize=512)
def _banks(river: Shape, ahead: float, point: Point) -> tuple[Point, Point] | None:
    if not (wet := spans_in(river, point, point.towards(ahead, HORIZON))):
        return None
    near, far = wet[0]
    return point.towards(ahead, near - ASHORE), point.towards(ahead, far + ASHORE)


class Reckoning:
    """The builders' position. It is all on the table, so their enemies can reckon it too."""

    def __init__(self, game: Game) -> None:
        self.game, self.side, self.river = game, builder(game), river_of(game)
        self.ahead = game.setup.scenario.sides[self.side].facing
        self._choices: dict[UnitId, Crossing | None] = {}
        own = game.units(self.side)
        crewed = [crews.machine for unit in own if (crews := unit.status(Crews))]
        self.men = [unit for unit in own if not is_machine(unit.troop) or unit.id in crewed]
        self.enemies = fighting_men(game, game.opponent(self.side))
        self.fighters = [u for u in self.enemies if not u.troop.missile and not u.has(Crews)]

    def banks(self, point: Point) -> tuple[Point, Point] | None:
        """The dry ground on each side of the water that lies straight ahead."""
        return _banks(self.river, self.ahead, point)

    @cached_property
    def waiting(self) -> list[Unit]:
        """Those who have the river still to cross. One who is in the ford has taken his chance."""
        centres = ((unit, disc_of(unit).centre) for unit in self.men)
        return [u for u, at in centres if self.banks(at) and not self.game.table.shallows.holds(at)]

    @cached_property
    def points(self) -> float:
        return max(1, sum(unit.points for unit in self.men))

    @cached_property
    def fire(self) -> float:
        """The points that are felled by shooting in a turn."""
        return firepower(self.game, self.game.opponent(self.side))

    @cached_property
    def patience(self) -> float:
        """The share of the force's worth that is left after one more turn."""
        share = 1 - self.game.adjusted(Delay(STAYS_DOWN * self.fire)).points / self.points
        return min(max(share, LEAST_PATIENCE), MOST_PATIENCE)

    @cached_property
    def turns_left(self) -> float:
        turns = turn_order(self.game).turns
        return turns - max(self.game.state.turn - 1, 0) if turns else float("inf")

    def guards(self, far: Point, within: float = GUARDING) -> list[Unit]:
        near = (enemy for enemy in self.enemies if disc_of(enemy).centre.distance(far) <= within)
        return [enemy for enemy in near if not has_fallen(enemy)]

    @cached_property
    def ford(self) -> Crossing | None:
        shallows = self.game.table.shallows
        if shallows.is_empty or not self.waiting:
            return None
        wader, behind = self.waiting[0], self.ahead + 180
        middle = shallows.centre
        if not shallows.holds(middle):
            fords = (feature.shape.centre for feature in self.game.table.of(Terrain.RIVER))
            middle = min(fords, key=disc_of(wader).centre.distance)
        if not (banks := self.banks(middle.towards(behind, self.game.table.depth))):
            return None
        triggers = ground_for(self.game, wader).triggers
        risk = max((t.risk for t in triggers if t.area.holds(middle)), default=0)
        wading = (banks[0].distance(banks[1]) - 2 * ASHORE) / run_of(wader)
        guards = TURNS_A_GUARD["ford"] * len(self.guards(banks[1]))
        return Crossing("ford", *banks, 1 - risk, takes=wading + guards)

    def _footing(self, kind: KindId, guards: float) -> float:
        """Guards keep a model on a log for a second move, and so a second roll."""
        return float((1 - SLIPS) ** (1 + min(guards / A_STOPPER, 1))) if kind == "log" else 1

    def _spanned(self, span: Piece) -> Crossing:
        near, far = span.pose.point(0, -span.length), span.pose.position
        guards, is_barred = self.guards(far), self._is_barred(span)
        takes = TURNS_A_GUARD[span.kind] * len(guards)
        if is_barred:
            takes += sum(map(self._turns_to_fell, guards[:AT_THE_FRONT])) or 1
        chance = self._footing(span.kind, len(guards))
        return Crossing(span.kind, near, far, chance, 0, takes, span.number, is_barred=is_barred)

    def _turns_to_fell(self, guard: Unit) -> float:
        fighters = sorted(fighting_men(self.game, self.side), key=lambda unit: unit.points)
        harm = melee_harm(self.game, fighters[len(fighters) * 2 // 3], guard)
        return 1 / (BLOWS_A_TURN * max(harm, LEAST_HARM))

    def _is_barred(self, span: Piece) -> bool:
        """Enemies leave no way over it and off its far end."""
        walker = next((u for u in self.waiting if not is_too_big(u, span.kind)), None)
        if walker is None or not any(span.shape.is_near(e.outline, 1) for e in self.enemies):
            return False
        start, finder = span.pose.point(0, -span.length), Walker(self.game, walker)
        ends = (span.pose.point(aside, GUARDING / 2) for aside in (0, GUARDING, -GUARDING))
        furthest = span.length + 2 * GUARDING
        return not any(finder.going.find(start, end, finder.enemies, furthest) for end in ends)

    def to_come(
        self, kind: KindId, at: Point, team: Sequence[Unit], work: float, number: int = 0
    ) -> Iterator[Crossing]:
        """Timber that this team would carry from a point, after so many turns of work."""
        felled = round(len(self.men) * self.fire / self.points) if work else 0
        team = team[: max(len(team) - felled, KINDS[kind].bearers)]
        if not (speed := carrying_speed(self.game, kind, team)) or not (banks := self.banks(at)):
            return
        ready_in = work + (at.distance(banks[0]) + OUT_OF_THE_TREES * bool(work)) / speed
        otherwise = 0 if self.ford is None else self.ford.chance * self.patience
        chance = (1 - RUINED) * self._footing(kind, len(self.fighters) / 2) + RUINED * otherwise
        # Bearers cross with what is left of the carry, and not at a run.
        slower = banks[0].distance(banks[1]) * max(0, 1 / speed - 1 / run_of(team[0]))
        yield Crossing(kind, *banks, chance, ready_in, slower, number, at)

    def _on_the_way(self) -> Iterator[Crossing]:
        game = self.game
        for load in loads(game):
            nose, team = load.pose.point(0, -1), bearers_of(game, load)
            helpers = [u for u in self.waiting if disc_of(u).centre.distance(nose) <= WITHIN_CALL]
            for crossing in self.to_come(load.kind, nose, team or helpers, 0, load.number):
                yield crossing._replace(ready_in=crossing.ready_in + (not team))
        for job in jobs(game).open:
            if team := workers_on(game, job):
                work = max(1, build_time(job.kind, len(team)) - job.worked)
                at = self.edge_of(woods(game)[job.wood], disc_of(team[0]).centre)
                yield from self.to_come(job.kind, at, team, work, job.number)

    def edge_of(self, wood: Shape, point: Point) -> Point:
        """The point of a wood that is nearest to the river, straight ahead of another."""
        return wood.nearest(Shape.spot(point.towards(self.ahead, self.game.table.depth / 4)))[0]

    @cached_property
    def crossings(self) -> list[Crossing]:
        ford = [] if self.ford is None else [self.ford]
        return [*map(self._spanned, spans(self.game)), *self._on_the_way(), *ford]

    def rivals(self, gang: Sequence[Unit]) -> list[Crossing]:
        """A gang does not count on distant timber: two crossings split the guards and the risk."""
        here = disc_of(gang[0]).centre
        return [c for c in self.crossings if (c.meet_at or here).distance(here) <= WITHIN_CALL / 2]

    def turns_over(self, unit: Unit, crossing: Crossing) -> float:
        """Until he stands on the far bank."""
        run, (here, _) = run_of(unit), disc_of(unit)
        to_the_bank = max(crossing.ready_in, here.distance(crossing.near) / run / FREE_TO_RUN)
        return to_the_bank + crossing.takes + crossing.near.distance(crossing.far) / run

    def worth(self, unit: Unit, crossing: Crossing) -> float:
        """The share of a model's points that it can be expected to bring over in good time."""
        if is_too_big(unit, crossing.kind):
            return 0
        turns = self.turns_over(unit, crossing)
        onward = self.game.table.depth / 2 / run_of(unit)
        too_late = max(0, turns + onward - self.turns_left)
        return float(crossing.chance * self.patience**turns / (1 + too_late) ** 4)

    def choice(self, unit: Unit) -> Crossing | None:
        if unit.id not in self._choices:
            usable = (each for each in self.crossings if not is_too_big(unit, each.kind))
            self._choices[unit.id] = max(usable, key=partial(self.worth, unit), default=None)
        return self._choices[unit.id]

    def yield_of(self, gang: Sequence[Unit], among: Sequence[Crossing]) -> float:
        """The points that a gang brings over, if each takes the best of these for himself."""
        return sum(u.points * max((self.worth(u, c) for c in among), default=0) for u in gang)

    def fresh_timber(self, gang: Sequence[Unit], wood: Shape, walk: float = 0) -> list[Crossing]:
        """What a gang could make at a wood, after so many turns of getting there."""
        at = self.edge_of(wood, disc_of(gang[0]).centre)
        works = {kind: walk + build_time(kind, len(gang)) for kind in KINDS}
        return [c for kind, work in works.items() for c in self.to_come(kind, at, gang, work)]
