"""Who shoots, at what modifiers, and how far into a wood anybody sees."""

from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.regiments.ground import stands_in
from engine.rules.regiments.hazards import SKIRMISHERS
from engine.rules.regiments.queries import FiringRanks, Shot, SightInWoods
from engine.rules.regiments.sight import LARGE_TARGET
from engine.table.geometry import Inches
from engine.table.terrain import Terrain

shooting = Module("seventh_shooting")

SIGHT_IN_WOODS: Inches = 2

shooting.supersedes("regiments.shoot-to-hit", by="seventh.shooting")


@shooting.adjusts(SightInWoods)
def woods_block_sight(game: Game, sight: SightInWoods) -> SightInWoods:
    return replace(sight, most=SIGHT_IN_WOODS)


@shooting.adjusts(FiringRanks)
def one_rank_fires(game: Game, firing: FiringRanks) -> FiringRanks:
    """A rank fewer, except on a hill. A garrison shoots by floors."""
    if firing.unit.is_indoors:
        return firing
    on_the_flat = not stands_in(game, firing.unit, Terrain.HILL)
    return replace(firing, ranks=firing.ranks - on_the_flat, volleys=False)


def _is_a_lone_man(game: Game, unit: Unit) -> bool:
    """Ruling: the last of some skirmishers is at -1 only once."""
    is_alone = len(unit.models) == 1 and unit.troop.type is TroopType.INFANTRY
    return is_alone and not game.has_rule(unit, SKIRMISHERS)


@shooting.adjusts(Shot)
def size_of_the_target(game: Game, shot: Shot) -> Shot:
    if game.has_rule(shot.target, LARGE_TARGET):
        return replace(shot, penalties=(*shot.penalties, ("+1 for a large target", -1)))
    if _is_a_lone_man(game, shot.target):
        return replace(shot, penalties=(*shot.penalties, ("lone model", 1)))
    return shot
