"""Going into a building, and coming out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.core.asks import Place, Press, Preview
from engine.core.game import Game
from engine.core.marks import Area, Mark, inches
from engine.core.modules import Module, Order
from engine.core.units import Placement, Unit, UnitId
from engine.rules.common.phases import MOVES
from engine.rules.regiments.buildings import (
    LODGERS,
    MayGarrison,
    OpenDoors,
    entry_label,
    garrison_of,
    house_name,
    house_of,
    indoors,
    outdoors,
)
from engine.rules.regiments.characters import host_of, narrow_front, put_down
from engine.rules.regiments.gaits import manoeuvre_of
from engine.rules.regiments.ground import KEEP_APART, lack_of_room, obstacles, pace_of, way_out
from engine.rules.regiments.movement import immobility
from engine.rules.regiments.status import Halted, Moved, Reformed, UnitMoved
from engine.table.geometry import TOUCH, Degrees, Inches
from engine.table.lazy import cached_property
from engine.table.paths import Barrier, either_side, free_run, furthest
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Terrain

doorways = Module("doorways")

RULE = "regiments.garrison"
DOORSTEP: Inches = 2
"""A unit that comes out stands no further than this from its building."""
CLEAR_OF_THE_WALL: Inches = KEEP_APART + 0.05
TURN_STEP: Degrees = 15


def _way_in(game: Game, unit: Unit, house: Feature) -> str | None:
    """Ruling: a unit goes straight to the nearest wall, at half rate if that is not ahead of it."""
    manoeuvre = manoeuvre_of(game, unit)
    here, there = unit.outline.nearest(house.shape)
    gap, direction = here.distance(there), here.bearing(there)
    right, ahead = unit.pose.local(there)
    is_ahead = ahead > -TOUCH and abs(right) <= ahead + unit.block.width / 2 + TOUCH
    cost = gap if is_ahead or manoeuvre.pace.pivots else 2 * gap
    if manoeuvre.so_far.marched:
        return "It cannot march into a building."
    if cost > manoeuvre.walk_left + TOUCH:
        return f"That takes {inches(cost)}, and it has {inches(manoeuvre.walk_left)} left."
    in_the_way = obstacles(game, unit, "move", within=gap).on_the_way
    barriers = (barrier._replace(clearance=0) for barrier in in_the_way)
    run = free_run(unit.outline, direction, gap, way_out(barriers, unit.outline))
    return None if run > gap - 2 * TOUCH else "Something is in the way."


class Doorway(Press):
    """A button that shows which building it means."""

    def __init__(self, unit: Unit, house: Feature) -> None:
        self.unit, self.house = unit, house

    def preview(self, value: None) -> Preview:
        outline = Area(self.house.shape.corners, "legal")
        return Preview("", (outline,), ghosts=(indoors(self.unit, self.house),))


@doorways.orders(MOVES)
def building_orders(game: Game, unit: Unit) -> Iterator[Order]:
    if (held := house_of(game, unit)) is not None:
        ask, hint = ComeOut(game, unit, held), "Drag it out. It then moves no further."
        refusal = immobility(game, ask.unit)
        yield Order("leave", "Leave the building", ask, unit.id, refusal, hint, step=leave)
        return
    if unit.troop.type not in LODGERS or immobility(game, unit) is not None:
        return
    reformed = unit.status(Reformed)
    spent = "It reformed in place of moving." if reformed and not reformed.swiftly else None
    reach = pace_of(game, unit).inches
    for index, house in enumerate(game.table.of(Terrain.BUILDING)):
        if unit.outline.is_within(reach, house.shape) and garrison_of(game, house) is None:
            refusal = spent or game.refusal(MayGarrison(unit, house)) or _way_in(game, unit, house)
            label, ask_to = entry_label(house), Doorway(unit, house)
            hint = "Inside it has hard cover and sees all round, but cannot charge."
            yield Order(
                f"enter {index}", label, ask_to, unit.id, refusal, hint, step=enter, args=(index,)
            )


@doorways.adjusts(OpenDoors)
def open_doors(game: Game, doors: OpenDoors) -> OpenDoors:
    if game.state.phase != MOVES.id or host_of(game, doors.unit.id) is not None:
        return doors
    asks = (order.ask for order in building_orders(game, doors.unit) if order.refusal is None)
    return replace(doors, houses=tuple(ask.house for ask in asks if isinstance(ask, Doorway)))


def move_in(game: Game, unit: Unit, house: Feature, rule: str, verb: str) -> None:
    put_down(game, indoors(unit, house))
    event = UnitMoved(unit.id, unit.placement, "move")
    game.record(rule, f"{unit.does(verb)} {house_name(house)}", event, about=unit)


def _has_moved(game: Game, unit: Unit, reason: str) -> None:
    game.mark(unit.id, unit.status(Moved) or Moved(unit.placement))
    game.mark(unit.id, Halted(reason))


@doorways.step
async def enter(game: Game, unit_id: UnitId, index: int) -> None:
    unit = game.unit(unit_id)
    _has_moved(game, unit, "It entered the building this turn.")
    move_in(game, unit, game.table.of(Terrain.BUILDING)[index], RULE, "enter")


class ComeOut(Place):
    """Ruling: it forms up beside the building as it likes, within a march of the walls."""

    def __init__(self, game: Game, garrison: Unit, house: Feature) -> None:
        self.game, self.unit, self.house = game, outdoors(garrison), house.shape

    @property
    def reshapes(self) -> bool:
        return len(self.unit.models) > 1

    @cached_property
    def _barriers(self) -> Sequence[Barrier]:
        return obstacles(self.game, self.unit, "move").at_the_end

    def _beside(self, direction: Degrees, facing: Degrees, files: int) -> Placement:
        def at(distance: Inches) -> Placement:
            return self.unit.centred(self.house.centre.towards(direction, distance), facing, files)

        def is_near(distance: Inches) -> bool:
            return self.unit.placed(at(distance)).outline.gap(self.house) < CLEAR_OF_THE_WALL

        return at(furthest(self.game.table.width, is_near))

    def propose(self, wish: Placement) -> Placement:
        direction = self.house.centre.bearing(self.unit.placed(wish).centre)
        return self._beside(direction, wish.pose.facing, wish.files)

    def check(self, value: Placement) -> str | None:
        unit, most = self.unit.placed(value), 2 * pace_of(self.game, self.unit).inches
        if unit.outline.gap(self.house) > DOORSTEP:
            return f"It must form up within {inches(DOORSTEP)} of the building."
        if any(Shape.spot(corner).gap(self.house) > most for corner in unit.outline.corners):
            return f"No model may end more than {inches(most)} from the building."
        return narrow_front(unit) or lack_of_room(self.game, unit.outline, self._barriers)

    def _round_the_walls(self, start: Degrees, facing: Degrees, files: int) -> Iterator[Placement]:
        for turn in either_side(180, TURN_STEP):
            yield self._beside(start + turn, facing, files)

    def nearest(self, wish: Placement) -> Placement | None:
        direction = self.house.centre.bearing(self.unit.placed(wish).centre)
        places = self._round_the_walls(direction, wish.pose.facing, wish.files)
        return next((place for place in places if self.check(place) is None), None)

    def suggestions(self, random: Random | None) -> Iterator[Placement]:
        facing = self.unit.pose.facing
        start = facing if random is None else random.uniform(0, 360)
        return self._round_the_walls(start, facing, self.unit.files)

    def marks(self) -> tuple[Mark, ...]:
        return (Area(self.house.grown(DOORSTEP).corners, "legal", filled=False),)


@doorways.step
async def leave(game: Game, unit_id: UnitId, placement: Placement) -> None:
    unit = game.unit(unit_id)
    house = house_of(game, unit)
    assert house is not None, "only a garrison is offered this order"
    _has_moved(game, unit, "It left a building this turn.")
    put_down(game, outdoors(unit).placed(placement))
    event = UnitMoved(unit.id, unit.placement, "move")
    game.record(RULE, f"{unit.does('leave')} {house_name(house)}", event, about=unit)
