"""Where each army may stand, and the line that it forms when it is deployed automatically."""

from dataclasses import replace

from engine.api import Game, Module, Point, Pose, TroopType, Unit, movement_of
from engine.api.regiments import DeploymentArea

battle_line = Module("battle_line")

WIDEST_GAP = 2.5
NARROWEST_GAP = 1.05
SET_BACK = 0.1
"""From the front of the zone."""


@battle_line.adjusts(DeploymentArea)
def own_side_of_the_table(game: Game, ground: DeploymentArea) -> DeploymentArea:
    """Another rule may have given the unit other ground already."""
    if ground.area is not game.table.shape:
        return ground
    return replace(ground, area=game.table.zone(ground.unit.side), posts=_posts(game, ground.unit))


def _outwards(unit: Unit) -> tuple[int, bool, float]:
    """The slow and costly hold the centre, then come the machines, and the swift take the wings."""
    troop = unit.troop
    pace = 0 if troop.type is TroopType.WAR_MACHINE else movement_of(troop)
    return 2 if pace > 6 else 0 if pace else 1, troop.missile is not None, -unit.points


def _posts(game: Game, unit: Unit) -> tuple[Point, ...]:
    """Its place in the line, then behind that. A lone character stands behind the centre."""
    zone, facing = game.table.zone(unit.side), game.setup.scenario.sides[unit.side].facing
    west, south, east, north = zone.bounds
    front = Pose(*zone.centre, facing).stepped(0, (north - south) / 2 - SET_BACK)
    if unit.is_character:
        return (zone.centre,)
    army = (
        game.setup.muster(id_) for id_, (side, _) in game.setup.entries.items() if side == unit.side
    )
    troops = sorted((other for other in army if not other.is_character), key=_outwards)
    line = {
        other.id: other.block._replace(spacing=game.any_unit(other.id).spacing).width
        for other in (*troops[1::2][::-1], *troops[::2])
    }
    if unit.id not in line:
        return (zone.centre,)
    gap = min(max((east - west - sum(line.values())) / len(line), NARROWEST_GAP), WIDEST_GAP)
    spans = [width + gap for width in line.values()]
    place = list(line).index(unit.id)
    along = sum(spans[:place]) + spans[place] / 2 - sum(spans) / 2
    reach = (east - west - line[unit.id]) / 2
    return (front.point(min(max(along, -reach), reach), -unit.block.depth / 2),)
