"""Advice for a computer that attacks: where to steer, when to reroll, and whom to charge."""

from collections.abc import Iterator
from dataclasses import replace

from engine.api import (
    TWO_D6,
    Advice,
    Answer,
    Decision,
    Game,
    Module,
    Point,
    Shape,
    Target,
    Terrain,
    Unit,
    movement_of,
    run_to_edge,
    worth_of,
)
from engine.api.regiments import Engaged, Fleeing, Moved, charge_chance, fight_points

from .banks import bound, breadth, heading
from .crossing import ADRIFT, RIVER_TABLE
from .river import attacker, is_craft
from .river_bed import WATERS_EDGE, is_submerged
from .steering import Steer

pilotage = Module("pilotage")

HEADINGS = (0, -20, 20, -40, 40, -60, 60)
"""Degrees either side of straight across."""
USUAL_RUN = 6.6
"""Inches a turn."""
GUARDED = 10.0
"""Defenders further than this from a landing place do not count against it."""

# Each is a share of the unit's own worth.
COST_OF_A_TURN = 0.25
COST_OF_A_BARRICADE = 0.05
COST_OF_A_CRUSH = 0.1
COST_OF_A_FAILED_CHARGE = 0.02


def _landfall(game: Game, hull: Shape) -> tuple[Point, float]:
    """Where a craft would come in, and how far off that is."""
    start, end = hull.nearest(bound(game).shore)
    is_abreast = start.x == end.x and heading(game, hull.centre, 0) % 180 == 90
    return Point(hull.centre.x, end.y) if is_abreast else end, start.distance(end)


def _is_crossing(game: Game) -> bool:
    going = bound(game)
    return going.along_to is None and not going.shore.is_empty


def _room_to_drift(game: Game, hull: Shape) -> float:
    """How far it could drift and stay on the table."""
    if (stream := game.table.stream_at(hull.centre)) is None:
        return TWO_D6.most
    flow = stream.direction(hull.centre)
    if stream.bends:
        return stream.length - stream.along(hull.centre) - breadth(hull, flow) / 2
    return run_to_edge(hull, flow, game.table)


def _welcome(game: Game, unit: Unit, beach: Shape) -> Iterator[float]:
    """What each defender who could meet it there would cost it."""
    for enemy in game.units_near(beach, GUARDED):
        is_free = enemy.side != unit.side and not enemy.has(Fleeing, Engaged)
        if is_free and (nearness := 1 - beach.gap(enemy.outline) / GUARDED) > 0:
            yield -fight_points(game, unit, enemy) * nearness


def _cost(game: Game, unit: Unit, hull: Shape) -> float:
    """In points: the time still to be spent afloat, the current, and what waits ashore."""
    spot, gap = _landfall(game, hull)
    turns = gap / USUAL_RUN + (gap > 0.1)
    room = _room_to_drift(game, hull)
    share = turns * (COST_OF_A_TURN + float(TWO_D6.chance(int(room) + 1)) / 6)
    beach = Shape.disc(spot, unit.block.width / 2)
    walls = game.table.of(Terrain.WALL)
    share += COST_OF_A_BARRICADE * any(wall.shape.is_within(1, beach) for wall in walls)
    lane = hull.swept(heading(game, hull.centre, gap), gap + unit.block.depth)
    share += COST_OF_A_CRUSH * any(lane.overlaps(friend.hull) for friend in game.friends(unit))
    return share * worth_of(game, unit) + sum(_welcome(game, unit, beach)) / 2


@pilotage.advises("jengen.steer")
def steer_for_a_weak_stretch(game: Game, decision: Decision) -> Advice:
    offer = decision.offer("steer", decision.subject)
    if offer is None or not isinstance(ask := offer.ask, Steer) or not _is_crossing(game):
        return
    unit, courses = ask.unit, []
    for turn in HEADINGS:
        wish = replace(unit.placement, pose=unit.pose.slid(ask.heading + turn, ask.distance))
        course = ask.propose(wish)
        courses.append((_cost(game, unit, unit.placed(course).hull), offer.answer(course)))
        yield None
    yield from (answer for _, answer in sorted(courses, key=lambda course: course[0]))


@pilotage.advises("jengen.reroll")
def keep_a_roll_that_lands(game: Game, decision: Decision) -> Advice:
    if (
        decision.subject is not None
        and _is_crossing(game)
        and (result := decision.dice[0]) != ADRIFT
    ):
        _, gap = _landfall(game, game.unit(decision.subject).hull)
        if gap <= RIVER_TABLE[result].bonus:
            yield Answer("no")


@pilotage.advises("regiments.advance")
def march_along_the_bed(game: Game, decision: Decision) -> Advice:
    """Straight across and under the rafts, since every turn down there costs lives."""
    for unit in (
        game.units(decision.side) if decision.side == attacker(game) and _is_crossing(game) else ()
    ):
        is_square = abs(unit.pose.facing - heading(game, unit.centre, 0)) < 1
        if is_square and not unit.has(Moved) and is_submerged(game, unit):
            stride: float = movement_of(unit.troop) * (2 if game.option("bed_march", True) else 1)
            if (gap := _landfall(game, unit.hull)[1]) > WATERS_EDGE:
                stride = min(stride, gap - WATERS_EDGE / 2)
                ahead = replace(unit.placement, pose=unit.pose.stepped(0, stride))
                yield Answer("move", unit.id, ahead)


def _charges(game: Game, unit: Unit, targets: Target) -> Iterator[tuple[float, Answer]]:
    for enemy in map(game.unit, targets.legal):
        chance = charge_chance(game, unit, enemy)
        waste = (1 - chance) * COST_OF_A_FAILED_CHARGE * worth_of(game, unit)
        gain = chance * fight_points(game, unit, enemy) - waste
        yield gain, Answer("charge", unit.id, enemy.id)


@pilotage.advises("jengen.landing-charge")
def charge_when_it_pays(game: Game, decision: Decision) -> Advice:
    offer = decision.offer("charge", decision.subject)
    if offer is None or offer.unit is None or not isinstance(offer.ask, Target):
        return
    unit = game.unit(offer.unit)
    if is_craft(unit):
        choices = [*_charges(game, unit, offer.ask), (0.0, Answer("land"))]
        yield from (answer for _, answer in sorted(choices, key=lambda choice: -choice[0]))
