"""The defenders deploy on the docks and in the town; then the attackers line their own edge."""

from collections.abc import Sequence
from dataclasses import replace

from engine.api import (
    DEPLOYMENT,
    Ambience,
    Caption,
    Category,
    Game,
    Module,
    Point,
    Shape,
    SideId,
    Terrain,
    Unit,
)
from engine.api.regiments import DeploymentArea, MayDeploy, deploy_army

from .river import attacker

deployment = Module("waterfront")

ALLOWED_ON_THE_DOCKS = (Category.CORE, Category.HERO)
BEHIND_THE_BARRICADE = 0.4
OFFSHORE = 3
"""Where the running total is shown, clear of the troops."""

# Where "Deploy all" posts the defenders, as shares of the table's width.
# They lean upstream, where a raft has most room to drift.
HEART_OF_THE_LINE = 0.6
GAPS_IN_THE_LINE = (0.74, 0.49, 0.22)
GUN_POSITIONS = (0.5, 0.7, 0.28, 0.6)
STREETS = (0.82, 0.39, 0.6, 0.17)


@deployment.during(DEPLOYMENT)
async def take_positions(game: Game) -> None:
    defender, turns = game.opponent(attacker(game)), game.option("turns")
    game.record("jengen.table", "Dawn breaks over the town, the docks and the river")
    game.record(
        "jengen.length",
        f"The assault lasts {turns} turns, and {game.side_name(attacker(game))} goes first",
    )
    limit = "Up to half the army, Core and Heroes only, may stand on the docks."
    game.then(deploy_army, defender, "jengen.empire-deploys", limit)
    game.then(
        deploy_army,
        attacker(game),
        "jengen.chaos-deploys",
        "Every unit starts on your own table edge.",
    )


@deployment.adjusts(DeploymentArea)
def deployment_zones(game: Game, ground: DeploymentArea) -> DeploymentArea:
    unit = ground.unit
    if unit.side == attacker(game):
        return replace(
            ground, area=game.table.water, backs_on_edge=True, posts=(_berth(game, unit),)
        )
    area = Shape.union(game.table.zone(game.role(zone)) for zone in ("foothold", "objective"))
    return replace(ground, area=area, posts=_posts(game, unit))


def _berth(game: Game, unit: Unit) -> Point:
    """Its place when the whole army is spread evenly along the edge."""
    entries = [
        (id_, entry) for id_, (side, entry) in game.setup.entries.items() if side == unit.side
    ]
    fleet = [game.any_unit(id_) for id_, entry in entries if entry.joins is None or id_ == unit.id]
    widths = [other.files * other.block.base_width for other in fleet]
    place = [other.id for other in fleet].index(unit.id)
    gap = (game.table.width - sum(widths)) / (len(fleet) + 2)
    # The spare gap goes downstream, where a drift would otherwise be fatal at once.
    along = sum(widths[:place]) + widths[place] / 2 + gap * (place + 0.5)
    return Point(game.table.width - along, game.table.depth)


def _posts(game: Game, unit: Unit) -> tuple[Point, ...]:
    table, half_depth = game.table, unit.block.depth / 2
    town_edge = table.zone(game.role("objective")).bounds[3]
    shares = GUN_POSITIONS if unit.troop.artillery is not None else STREETS
    in_town = [Point(share * table.width, town_edge - half_depth - 0.1) for share in shares]
    walls = sorted(
        (wall.shape for wall in table.of(Terrain.WALL)),
        key=lambda w: abs(w.centre.x - HEART_OF_THE_LINE * table.width),
    )
    if not walls or unit.troop.is_mounted:
        return tuple(in_town)
    line = walls[0].bounds[1] - BEHIND_THE_BARRICADE - half_depth
    covered = [wall.centre.x for wall in walls]
    gaps = [share * table.width for share in GAPS_IN_THE_LINE]
    spots = [*covered, *gaps] if unit.troop.missile else [*gaps, *covered]
    return (*(Point(x, line) for x in spots), *in_town)


def _is_on_the_docks(game: Game, unit: Unit) -> bool:
    return unit.outline.overlaps(game.table.zone(game.role("foothold")))


@deployment.forbids(MayDeploy)
def half_the_army_on_the_docks(game: Game, query: MayDeploy) -> str | None:
    unit = query.unit
    if unit.side == attacker(game) or not _is_on_the_docks(game, unit):
        return None
    if any(model.troop.category not in ALLOWED_ON_THE_DOCKS for model in unit.models):
        return "Only Core units and Heroes may stand on the docks."
    taken, whole = _share_on_the_docks(game, unit.side, (unit, *game.friends(unit)))
    if taken > whole / 2:
        counted_in = game.option("docks_limit")
        return f"That puts {taken:g} of {whole:g} {counted_in} on the docks; the limit is half."
    return None


def _share_on_the_docks(game: Game, side: SideId, units: Sequence[Unit]) -> tuple[float, float]:
    """How much of an army these units put there, and how much it has in all."""
    there = (unit for unit in units if _is_on_the_docks(game, unit))
    homes = dict.fromkeys(model.home for unit in there for model in unit.models)
    army = game.setup.mustered(side)
    if game.option("docks_limit") == "points":
        return sum(game.any_unit(home).points for home in homes), sum(u.points for u in army)
    return len(homes), len(army)


@deployment.adjusts(Ambience)
def running_total(game: Game, ambience: Ambience) -> Ambience:
    side = game.state.side
    if game.state.phase != DEPLOYMENT.id or side == attacker(game):
        return ambience
    taken, whole = _share_on_the_docks(game, side, game.units(side))
    counted_in = game.option("docks_limit")
    total = f"On the docks: {taken:g} of the {whole // 2:g} {counted_in} allowed"
    _, _, _, shoreline = (docks := game.table.zone(game.role("foothold"))).bounds
    caption = Caption(Point(docks.centre.x, shoreline + OFFSHORE), total, "accent")
    return replace(ambience, marks=(*ambience.marks, caption))
