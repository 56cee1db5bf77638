"""A cannonball: where it comes down, how far it bounces, and whom it strikes."""

from dataclasses import replace

from engine.armies.equipment import Artillery
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.marks import Line, Ring, inches
from engine.core.units import Model, Unit
from engine.rules.common.equipment import is_monstrous
from engine.rules.common.rolls import artillery_die
from engine.rules.common.templates import stands_under
from engine.rules.regiments.casualties import Harm
from engine.rules.regiments.gunlaying import OVERSHOOTS
from engine.rules.regiments.queries import Bounce, Hit
from engine.rules.regiments.status import ArtilleryHit, BallLanded
from engine.rules.regiments.templates import shake_the_building, strike_model, units_under
from engine.table.geometry import Degrees, Inches, Point
from engine.table.shapes import Shape
from engine.table.terrain import Terrain

RULE = "regiments.cannon"
CRATER: Inches = 0.4


def fire_ball(game: Game, machine: Unit, weapon: Artillery, spot: Point, error: Inches = 0) -> bool:
    """False is a misfire. `error` is how far beyond the spot the crew have really aimed."""
    if (overshoot := artillery_die(game, "overshoot")) is None:
        return False
    direction = machine.centre.bearing(spot)
    landing = spot.towards(direction, error + overshoot)
    bounce = _bounce(game, landing, direction)
    end = landing.towards(direction, bounce)
    track = Shape.line(landing, end) if bounce else Shape.spot(landing)
    struck = sorted(units_under(game, track), key=lambda unit: Shape.spot(landing).gap(unit.hull))
    game.record(
        RULE,
        f"{machine.name} fires{', and misses' * (not struck)}",
        BallLanded(machine.id, landing),
        about=machine,
        detail=f"overshoots {inches(overshoot)}" + f", bounces {inches(bounce)}" * bool(bounce),
        marks=(
            Line((machine.centre, landing), "accent"),
            Line((landing, end), "illegal"),
            Ring(landing, CRATER, "illegal", True),
        ),
    )
    hit = Hit("artillery", weapon.strength, Dice.parse(weapon.wounds))
    for unit in struck:
        game.announce(ArtilleryHit(unit.id, machine.id, weapon.strength, weapon.wounds))
        if unit.is_indoors:
            shake_the_building(game, machine, unit, replace(hit, wounds=None), hit)
            break
        victims = _one_a_rank(unit, track, machine)[: None if bounce else 1]
        if victims and unit.is_ridden:
            victims = list(unit.models)
        if victims and not _ploughs_through(game, machine, game.unit(unit.id), victims, hit):
            break
    return True


def _bounce(game: Game, landing: Point, direction: Degrees) -> Inches:
    """Ruling: a building stops a cannonball."""
    limit = game.adjusted(Bounce(landing, direction, OVERSHOOTS[-1])).limit
    if not limit or (rolled := artillery_die(game, "bounce")) is None:
        return 0
    track = Shape.line(landing, landing.towards(direction, rolled))
    houses = (house.shape for house in game.table.of(Terrain.BUILDING))
    stops = (Shape.spot(landing).gap(track.shared(h)) for h in houses if track.overlaps(h))
    return min(rolled, limit, *stops)


def _one_a_rank(unit: Unit, track: Shape, machine: Unit) -> list[Model]:
    """Ruling: to a ball from the flank, each file is a rank."""
    from_flank = unit.block.arc_of(machine.centre).is_flank
    crossed = sorted(
        stands_under(unit, track), key=lambda stand: stand.base.centre.distance(machine.centre)
    )
    rows: dict[int, Model] = {}
    for model, slot, _ in crossed:
        rows.setdefault(slot.file if from_flank else slot.rank, model)
    return list(rows.values())


def _ploughs_through(game: Game, machine: Unit, unit: Unit, victims: list[Model], hit: Hit) -> bool:
    """Hit each in turn. False if a monstrous model lives, and so stops the ball."""
    harm, stopped = Harm(game, unit, machine), False
    for model in victims:
        slain = len(harm.slain)
        strike_model(game, harm, unit, model, hit, machine)
        if stopped := is_monstrous(model.troop) and len(harm.slain) == slain:
            break
    verb = "is stopped by" if stopped else "strikes"
    harm.report(RULE, f"The ball {verb} {unit.name}: {harm.toll}")
    return not stopped
