"""Carrying a log or a bridge."""

from collections.abc import Iterator
from random import Random

from engine.api import (
    MOVES,
    Area,
    Disc,
    Game,
    Mark,
    Module,
    Order,
    Place,
    Placement,
    Point,
    Preview,
    Ring,
    Unit,
    UnitId,
    inches,
)
from engine.api.skirmish import (
    Journey,
    Moved,
    crowding,
    disc_of,
    going_for,
    ground_for,
    set_out,
    spend,
)

from .lifting import HasBorne, bearers_of, carrying_speed, load_of, release
from .timber import KINDS, Piece, builder, set_load, unfit

carrying = Module("carrying")

BACK_OFF = 0.1
LEEWAY = 0.05


def carry_left(game: Game, load: Piece) -> float:
    """Ruling: what any bearer has moved this turn comes off the distance that they can carry."""
    bearers = bearers_of(game, load)
    spent = max(((unit.status(Moved) or Moved()).spent for unit in bearers), default=0)
    return max(0.0, carrying_speed(game, load.kind, bearers) - spent)


class Carry(Place):
    """Drag any bearer, and all go the same way. Ruling: nobody carries a load into a ford."""

    def __init__(self, game: Game, unit: Unit, load: Piece) -> None:
        self.game, self.unit, self.load = game, unit, load
        self.bearers, self.left = bearers_of(game, load), carry_left(game, load)

    @property
    def turns(self) -> bool:
        return False

    def course_to(self, placement: Placement) -> tuple[float, float]:
        start, end = self.unit.centre, self.unit.placed(placement).centre
        return start.bearing(end), start.distance(end)

    def ways(self, direction: float, distance: float) -> list[tuple[Point, Point]]:
        return [(unit.centre, unit.centre.towards(direction, distance)) for unit in self.bearers]

    def cost(self, direction: float, distance: float) -> float:
        ways = zip(self.bearers, self.ways(direction, distance), strict=True)
        return max(
            going_for(self.game, ground_for(self.game, unit), False).cost(way) for unit, way in ways
        )

    def _refusal(self, direction: float, distance: float) -> str | None:
        game = self.game
        others = [unit for unit in game.units() if unit not in self.bearers]
        for unit, (start, end) in zip(self.bearers, self.ways(direction, distance), strict=True):
            if not going_for(game, ground_for(game, unit), False).is_clear(start, end):
                return f"{unit.name} cannot carry it there."
            enemies = (disc_of(enemy) for enemy in game.enemies(unit))
            if any(
                Disc(d.centre, d.radius + disc_of(unit).radius).crosses(start, end) for d in enemies
            ):
                return "An enemy is in the way."
            if reason := crowding(game, unit, end, others):
                return reason
        too_far = self.cost(direction, distance) > self.left + LEEWAY
        return f"They can carry it {inches(self.left)} further." if too_far else None

    def check(self, value: Placement) -> str | None:
        direction, distance = self.course_to(value)
        return (
            "That is where they stand."
            if distance <= LEEWAY
            else self._refusal(direction, distance)
        )

    def propose(self, wish: Placement) -> Placement:
        return self.nearest(wish) or wish

    def nearest(self, wish: Placement) -> Placement | None:
        direction, distance = self.course_to(wish)
        distance = min(distance, self.left)
        while distance > LEEWAY and self._refusal(direction, distance):
            distance -= BACK_OFF
        return Placement(self.unit.pose.slid(direction, distance), 1) if distance > LEEWAY else None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        direction = self.load.pose.facing + (0 if random is None else random.gauss(0, 15))
        yield self.propose(Placement(self.unit.pose.slid(direction, self.left), 1))

    def preview(self, value: Placement) -> Preview:
        course = self.course_to(value)
        used, load = self.cost(*course), self.load._replace(pose=self.load.pose.slid(*course))
        ghosts = tuple(
            unit.at(unit.pose.slid(*course)) for unit in self.bearers if unit.id != self.unit.id
        )
        text = f"{inches(used)} · {inches(max(0, self.left - used))} left"
        return Preview(text, (Area(load.shape.corners, "legal"),), ghosts=ghosts)

    def marks(self) -> tuple[Mark, ...]:
        return (Ring(self.unit.centre, self.left, "legal"),)


@carrying.orders(MOVES)
def carry_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if (load := load_of(game, unit)) is None:
        return
    ask = Carry(game, unit, load)
    spent = "They have carried it as far as they can this turn." if ask.left < BACK_OFF else None
    hint = "Drag any bearer, and all of them go."
    yield Order(
        "carry",
        f"Carry the {load.kind}",
        ask,
        unit.id,
        unfit(game, unit) or spent,
        hint,
        6,
        step=carry,
    )
    yield Order("put-down", "Put it down", unit=unit.id, weight=0.05, step=put_down)


@carrying.step
async def carry(game: Game, unit_id: UnitId, placement: Placement) -> None:
    unit = game.unit(unit_id)
    if (load := load_of(game, unit)) is None:
        return
    ask = Carry(game, unit, load)
    course = ask.course_to(placement)
    cost, journeys = (
        ask.cost(*course),
        [Journey(u.id, way) for u, way in zip(ask.bearers, ask.ways(*course), strict=True)],
    )
    for bearer in ask.bearers:
        spend(game, bearer, cost, runs=False)
        game.mark(bearer.id, HasBorne())
    set_load(game, load.number, load._replace(pose=load.pose.slid(*course)))
    set_out(
        game,
        journeys,
        "walk",
        KINDS[load.kind].carry_rule,
        f"The {load.kind} is carried {inches(course[1])}",
    )


@carrying.step
async def put_down(game: Game, unit_id: UnitId) -> None:
    if (load := load_of(game, game.unit(unit_id))) is not None:
        release(game, load)
        game.record(
            KINDS[load.kind].carry_rule, f"The {load.kind} is put down", about=builder(game)
        )
