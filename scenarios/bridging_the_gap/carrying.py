"""Carrying a log or a bridge, and putting it down."""

from collections.abc import Iterator
from functools import cached_property
from random import Random

from engine.api import (
    MOVES,
    Area,
    Disc,
    Game,
    Going,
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
    crowding,
    disc_of,
    distance_and_cost,
    going_for,
    ground_for,
    set_out,
    spend_movement,
)

from .bearers import HasBorne, bearers_of, carry_left, held_up, load_of, release
from .throwing import can_throw
from .timber import KINDS, LEEWAY, Piece, builder, no_room_for, set_load

carrying = Module("carrying")

BACK_OFF = 0.1
SHORTEST_CARRY = 0.25
RANDOM_SPREAD = 15
"""Degrees."""


class Carry(Place):
    """Drag any bearer, and all go the same way. Ruling: nobody carries a load into a ford."""

    def __init__(self, game: Game, unit: Unit, load: Piece) -> None:
        self.game, self.unit, self.load = game, unit, load
        self.team = bearers_of(game, load)
        self.left = carry_left(game, load, self.team)

    @property
    def turns(self) -> bool:
        return False

    @cached_property
    def _goings(self) -> dict[UnitId, Going]:
        game = self.game
        return {u.id: going_for(game, ground_for(game, u), wades=False) for u in self.team}

    def course_to(self, placement: Placement) -> tuple[float, float]:
        """The direction and the distance."""
        start, end = self.unit.centre, self.unit.placed(placement).centre
        return start.bearing(end), start.distance(end)

    def journeys(self, direction: float, distance: float) -> list[Journey]:
        return [Journey(u.id, (u.centre, u.centre.towards(direction, distance))) for u in self.team]

    def cost(self, direction: float, distance: float) -> float:
        """That of the bearer with the hardest going."""
        return max(self._goings[j.unit].cost(j.way) for j in self.journeys(direction, distance))

    def _obstacle(self, unit: Unit, end: Point) -> str | None:
        if not self._goings[unit.id].is_clear(unit.centre, end):
            return f"{unit.name} cannot carry it there."
        for centre, radius in map(disc_of, self.game.enemies(unit)):
            if Disc(centre, radius + disc_of(unit).radius).crosses(unit.centre, end):
                return "An enemy is in the way."
        others = (other for other in self.game.units() if other.id not in self._goings)
        return crowding(self.game, unit, end, others)

    def _refusal(self, direction: float, distance: float) -> str | None:
        if self.cost(direction, distance) > self.left + LEEWAY:
            return f"They can carry it {inches(self.left)} further."
        for unit in self.team:
            if reason := self._obstacle(unit, unit.centre.towards(direction, distance)):
                return reason
        return no_room_for(self.game, self.load.slid(direction, distance))

    def check(self, value: Placement) -> str | None:
        direction, distance = self.course_to(value)
        if distance <= LEEWAY:
            return "That is where they stand."
        return self._refusal(direction, distance)

    def propose(self, wish: Placement) -> Placement:
        return self.nearest(wish) or wish

    def nearest(self, wish: Placement) -> Placement | None:
        return self.as_far_as(*self.course_to(wish))

    def as_far_as(self, direction: float, distance: float) -> Placement | None:
        distance = min(distance, self.left)
        while distance > LEEWAY and self._refusal(direction, distance):
            distance -= BACK_OFF
        return Placement(self.unit.pose.slid(direction, distance), 1) if distance > LEEWAY else None

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        """Towards the river or, where that is blocked, along it."""
        ahead, aside = self.load.pose.facing, 90
        if random is not None:
            ahead, aside = random.gauss(ahead, RANDOM_SPREAD), random.choice((90, -90))
        for direction in (ahead, ahead + aside, ahead - aside):
            if (placement := self.as_far_as(direction, self.left)) is not None:
                yield placement

    def preview(self, value: Placement) -> Preview:
        course = self.course_to(value)
        used, load = self.cost(*course), self.load.slid(*course)
        ghosts = tuple(u.at(u.pose.slid(*course)) for u in self.team if u.id != self.unit.id)
        text = f"{distance_and_cost(course[1], used)} · {inches(max(0, self.left - used))} left"
        return Preview(text, (Area(load.shape.corners, "legal"),), ghosts=ghosts)

    def marks(self) -> tuple[Mark, ...]:
        return (Ring(self.unit.centre, self.left, "legal"),)


@carrying.orders(MOVES)
def carry_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if (load := load_of(game, unit)) is None:
        return
    ask = Carry(game, unit, load)
    refusal = held_up(ask.team)
    if refusal is None and ask.left < SHORTEST_CARRY:
        refusal = "They can carry it no further this turn."
    label, hint = f"Carry the {load.kind}", "Drag any bearer towards the river, and all of them go."
    if can_throw(game, load):
        hint = "They are at the bank, and can throw it across."
        refusal = refusal and "They can carry it no further this turn, but can throw it across."
    yield Order("carry", label, ask, unit.id, refusal, hint, weight=8, step=carry)
    yield Order("put-down", "Put it down", unit=unit.id, weight=0.005, step=put_down)


@carrying.step
async def carry(game: Game, unit_id: UnitId, placement: Placement) -> None:
    unit = game.unit(unit_id)
    if (load := load_of(game, unit)) is None:
        return
    ask = Carry(game, unit, load)
    direction, distance = ask.course_to(placement)
    cost = ask.cost(direction, distance)
    for bearer in ask.team:
        spend_movement(game, bearer, cost, runs=False)
        game.mark(bearer.id, HasBorne())
    set_load(
        game, load.number, load.slid(direction, distance)._replace(carried=load.carried + cost)
    )
    text = f"The {load.kind} is carried {inches(distance)}"
    detail = f"costs {inches(cost)} in difficult ground" * (cost > distance + BACK_OFF)
    journeys = ask.journeys(direction, distance)
    set_out(game, journeys, "walk", KINDS[load.kind].carry_rule, text, detail)


@carrying.step
async def put_down(game: Game, unit_id: UnitId) -> None:
    if (load := load_of(game, game.unit(unit_id))) is not None:
        release(game, load)
        text = f"The {load.kind} is put down"
        game.record(KINDS[load.kind].carry_rule, text, about=builder(game))
