"""Templates that stay on the table, and roam."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.modules import Module
from engine.core.records import Lasts, Query, Status
from engine.core.units import UnitId
from engine.rules.common.magic.hits import caught_in, template_hits
from engine.rules.common.magic.lasting import end_earlier_casting, lift, vortexes_of
from engine.rules.common.magic.status import (
    Cast,
    SpellCast,
    Vortex,
    Vortexes,
    casting_of,
    rule_id,
    spell_of,
)
from engine.rules.common.phases import MAGIC
from engine.rules.common.rolls import artillery_die
from engine.rules.common.templates import units_beneath
from engine.table.geometry import Degrees, Point
from engine.table.shapes import Shape

vortexes = Module("vortexes")


class Drift(Query):
    cast: Cast
    direction: Degrees | None = None
    """None is at random."""


class Blundered(Status, of=vortexes):
    """It has moved onto a vortex, and a second move in this phase costs it no more."""

    lasts = Lasts.PHASE


def centre_of(cast: Cast) -> Point:
    assert cast.spot is not None
    return cast.spot


def ring_of(game: Game, cast: Cast) -> Ring:
    return Ring(centre_of(cast), casting_of(game, cast).template / 2, "illegal", filled=True)


def area_of(game: Game, cast: Cast) -> Shape:
    return Shape.disc(centre_of(cast), ring_of(game, cast).radius)


def _tell(game: Game, cast: Cast, deed: str, *marks: Mark) -> None:
    spell, side = spell_of(game, cast), game.any_unit(cast.wizard).side
    game.record(rule_id(game, spell.id), f"{spell.name} {deed}", about=side, marks=marks)


def _ravage(game: Game, cast: Cast, area: Shape) -> None:
    for unit in units_beneath(game, area):
        game.announce(template_hits(game, cast, unit, area))


@vortexes.on(SpellCast, when=lambda _, event: event.cast.spot is not None)
async def conjure(game: Game, event: SpellCast) -> None:
    cast = event.cast
    end_earlier_casting(game, cast)
    game.remember(Vortexes((*vortexes_of(game), Vortex(cast, is_new=True))))
    _tell(game, cast, "appears", ring_of(game, cast))
    _ravage(game, cast, area_of(game, cast))


@vortexes.during(MAGIC, order=20)
async def vortexes_roam(game: Game) -> None:
    if present := vortexes_of(game):
        game.remember(Vortexes(tuple(Vortex(vortex.cast) for vortex in present)))
    for vortex in present:
        if not vortex.is_new:
            game.then(roam, vortex.cast)


@vortexes.step
async def roam(game: Game, cast: Cast) -> None:
    """Ruling: it goes an artillery die in inches, and ends on a Misfire or off the table."""
    if Vortex(cast) not in vortexes_of(game):
        return
    lift(game, cast)
    if (distance := artillery_die(game, "distance")) is None:
        _tell(game, cast, "dies away")
        return
    direction = game.adjusted(Drift(cast)).direction
    direction = game.random_direction() if direction is None else direction
    moved = replace(cast, spot=centre_of(cast).towards(direction, distance))
    if stays := game.table.shape.holds(centre_of(moved)):
        game.remember(Vortexes((*vortexes_of(game), Vortex(moved))))
    track = Line((centre_of(cast), centre_of(moved)), "illegal")
    deed = f"moves {inches(distance)}" + ", and leaves the table" * (not stays)
    _tell(game, cast, deed, track, ring_of(game, moved))
    _ravage(game, moved, area_of(game, cast).swept(direction, distance))


@vortexes.step
async def blunder_in(game: Game, unit_id: UnitId) -> None:
    """Ruling: models that end a move under a vortex are hit, at most once in a phase."""
    if (unit := game.unit(unit_id)).has(Blundered):
        return
    for cast, _ in vortexes_of(game):
        if caught_in(unit, area := area_of(game, cast)):
            game.mark(unit_id, Blundered())
            game.announce(template_hits(game, cast, unit, area))
