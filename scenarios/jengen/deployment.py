"""The defenders deploy on the docks and in the town; then the attackers line their own edge."""

from dataclasses import replace

from engine.api import DEPLOYMENT, Category, Game, Module, Point, Shape, Terrain, Unit
from engine.api.regiments import DeploymentArea, MayDeploy, deploy_army

from .river import attacker

deployment = Module("waterfront")

ALLOWED_ON_THE_DOCKS = (Category.CORE, Category.HERO)
BEHIND_THE_BARRICADE = 0.4

# Where "Deploy all" posts the defenders, as shares of the table's width.
GAPS_IN_THE_LINE = (0.49, 0.22, 0.77)
GUN_POSITIONS = (0.28, 0.71, 0.5)
STREETS = (0.39, 0.6, 0.17, 0.82)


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
        key=lambda w: abs(w.centre.x - table.width / 2),
    )
    if not walls or unit.troop.is_mounted:
        return tuple(in_town)
    line = walls[0].bounds[1] - BEHIND_THE_BARRICADE - half_depth
    spots = [wall.centre.x for wall in walls] + [share * table.width for share in GAPS_IN_THE_LINE]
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
    there = (unit, *(friend for friend in game.friends(unit) if _is_on_the_docks(game, friend)))
    on_docks = dict.fromkeys(model.home for other in there for model in other.models)
    counted_in, army = game.option("docks_limit"), game.setup.armies[unit.side]
    if counted_in == "points":
        taken, whole = sum(game.any_unit(home).points for home in on_docks), army.points
    else:
        taken, whole = len(on_docks), len(army.units)
    if taken > whole / 2:
        return f"That puts {taken:g} of {whole:g} {counted_in} on the docks; the limit is half."
    return None
