"""Where the units stand, kept in a save so that it can be pictured without running a script."""

from typing import Annotated

from pydantic import Field

from engine.core.game import Game
from engine.core.units import SideId, Unit
from engine.table.data import Data
from engine.table.terrain import Feature, Shifted

FURTHEST = 10_000
Measure = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]


class Blot(Data):
    """A unit: the corners of its ranks, or the centre and radius of each round base."""

    side: SideId
    corners: tuple[tuple[Measure, Measure], ...] = ()
    discs: tuple[tuple[Measure, Measure, Measure], ...] = ()


class Sketch(Data):
    blots: tuple[Blot, ...] = ()
    terrain: tuple[Shifted | Feature, ...] = ()
    """Laid or moved during the game."""


def sketch_of(game: Game) -> Sketch:
    """Only what stands on the table, for both players to see."""
    blots = tuple(map(_blot, game.units()))
    return Sketch.model_construct(blots=blots, terrain=game.state.terrain)


def _blot(unit: Unit) -> Blot:
    if unit.is_loose:
        bases = (model.disc for model in unit.models)
        discs = tuple((round(x, 1), round(y, 1), round(radius, 2)) for (x, y), radius in bases)
        return Blot.model_construct(side=unit.side, discs=discs)
    corners = tuple((round(x, 1), round(y, 1)) for x, y in unit.block.outline.corners)
    return Blot.model_construct(side=unit.side, corners=corners)
