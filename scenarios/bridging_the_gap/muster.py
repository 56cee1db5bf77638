"""Where the forces start, and the machines that an army without any may borrow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.api import (
    DEPLOYMENT,
    Army,
    ArmyLimits,
    Entry,
    Game,
    Module,
    Point,
    Pose,
    SideId,
    Terrain,
    TroopType,
    Unit,
    Whereabouts,
    rectangle,
)
from engine.api.skirmish import Crews, DeploymentArea, deploy_force, disc_of

muster = Module("muster")

NORTH_EDGE = 2.5
"""Ruling: on the north edge means wholly within 2.5" of it, so that a large force fits."""
BACK_FROM_THE_RIVER = 12
A_HAIR = 0.05
LOANED_CREW = 3
MOST_BOLT_THROWERS = 2
RULE = "gap.loaned-machines"


def attacker(game: Game) -> SideId:
    return SideId(game.role("attacker"))


@muster.during(DEPLOYMENT)
async def take_positions(game: Game) -> None:
    """Ruling: the defender deploys first."""
    river = f'a river {game.option("river_width")}" wide'
    game.record("gap.table", f"Between the woods and the hills runs {river}, with one ford")
    forces = (f"{army.name} ({army.points:g} points)" for army in game.setup.armies.values())
    game.record("gap.forces", " against ".join(forces))
    defenders = f'South of the river, and more than {BACK_FROM_THE_RIVER}" from it.'
    game.then(deploy_force, game.opponent(attacker(game)), "gap.deploy", defenders, False)
    attackers = "On the north edge. A model that touches a wood can start work at once."
    game.then(deploy_force, attacker(game), "gap.deploy", attackers, False)


@muster.adjusts(DeploymentArea)
def deployment_zones(game: Game, ground: DeploymentArea) -> DeploymentArea:
    table, unit = game.table, ground.unit
    force = [other.id for other in game.state.units.values() if other.side == unit.side]
    place = force.index(unit.id)
    if unit.side == attacker(game):
        woods = [wood.shape.centre.x for wood in table.of(Terrain.WOOD)]
        depth = max(NORTH_EDGE, 2 * disc_of(unit).radius + A_HAIR)
        area = rectangle(Pose(table.width / 2, table.depth, 90), table.width, depth)
        post = Point(woods[place % len(woods)], table.depth - NORTH_EDGE)
    else:
        depth = table.water.bounds[1] - BACK_FROM_THE_RIVER - A_HAIR
        hills = [hill.shape.centre.x for hill in table.of(Terrain.HILL)]
        shoots = unit.troop.missile is not None or unit.troop.artillery is not None
        area = rectangle(Pose(table.width / 2, depth, 90), table.width, depth)
        post = Point(hills[place % len(hills)] if shoots else table.width / 2, depth)
    return replace(ground, area=area, post=post)


@muster.during(DEPLOYMENT, order=-10)
async def borrow_machines(game: Game) -> None:
    """Ruling: a machine that may not be had stays at home, and the cheapest troops are the crew."""
    for side, army in game.setup.armies.items():
        force = game.units(side, Whereabouts.RESERVE)
        spare = sorted(filter(_is_ordinary, force), key=lambda unit: unit.points)
        taken: list[Unit] = []
        for machine in (unit for unit in force if game.has_rule(unit, "Loaned")):
            if reason := _no_loan(army.may_field_machines, [*taken, machine], len(spare)):
                game.change(machine.id, models=(), whereabouts=Whereabouts.GONE)
                game.record(RULE, f"{machine.name} is left behind: {reason}", about=side)
                continue
            crew, spare = spare[:LOANED_CREW], spare[LOANED_CREW:]
            taken.append(machine)
            for unit in crew:
                game.mark(unit.id, Crews(machine.id))
            names = ", ".join(unit.name for unit in crew)
            game.record(RULE, f"{names} crew the loaned {machine.name}", about=side)


@muster.adjusts(ArmyLimits)
def loans_are_limited(game: Game, query: ArmyLimits) -> ArmyLimits:
    return replace(query, limits=(*query.limits, refused_loans))


def refused_loans(army: Army) -> Iterator[str]:
    spare, taken = sum(map(_is_ordinary, army.units)), list[Entry]()
    for machine in (entry for entry in army.units if "Loaned" in entry.troop.rules):
        if reason := _no_loan(army.may_field_machines, [*taken, machine], spare):
            yield f"{machine.name} cannot be borrowed: {reason}."
        else:
            spare, taken = spare - LOANED_CREW, [*taken, machine]


def _is_ordinary(unit: Unit | Entry) -> bool:
    return (
        unit.troop.type is TroopType.INFANTRY
        and not unit.troop.is_character
        and unit.points == unit.troop.points
    )


def _no_loan(has_its_own: bool, loans: Sequence[Unit | Entry], spare_troops: int) -> str | None:
    if has_its_own:
        return "this army's list has war machines of its own"
    has_catapult = any(machine.troop.artillery is not None for machine in loans)
    if len(loans) > (1 if has_catapult else MOST_BOLT_THROWERS):
        return "an army may borrow one catapult, or up to two bolt throwers"
    return f"it needs {LOANED_CREW} ordinary troops as crew" if spare_troops < LOANED_CREW else None
