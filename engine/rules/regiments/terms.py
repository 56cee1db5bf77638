"""What a scenario's zones and objectives mean to regiments."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.units import SideId
from engine.rules.common.deployment import send_home
from engine.rules.common.magic.lasting import end_orphans
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.common.terms import zones
from engine.rules.common.terms.escapes import Escaped, MayEscape
from engine.rules.common.terms.score import MayHold
from engine.rules.regiments.deployment import deploy_army, still_to_deploy
from engine.rules.regiments.queries import DeploymentArea
from engine.rules.regiments.status import Engaged, Fleeing
from engine.table.geometry import Inches

in_zones = Module("terms_zones")
at_objectives = Module("terms_objectives")

WIDEST_GAP: Inches = 2.5


@in_zones.adjusts(DeploymentArea)
def its_own_zone(game: Game, ground: DeploymentArea) -> DeploymentArea:
    """A campaign may have given the unit other ground already."""
    zone = zones.zone_of(game, ground.unit.side)
    if zone is None or ground.area is not game.table.shape:
        return ground
    return replace(ground, area=zone, posts=(zones.post_in(game, zone, ground.unit, WIDEST_GAP),))


@in_zones.during(DEPLOYMENT, order=zones.AFTER_SCRIPTS)
async def take_the_field(game: Game) -> None:
    for side in zones.sides_to_deploy(game):
        game.then(deploy_army, side, zones.RULE, zones.HINT)
        game.then(leave_out_the_rest, side)


@in_zones.step
async def leave_out_the_rest(game: Game, side: SideId) -> None:
    send_home(game, still_to_deploy(game, side))


@at_objectives.forbids(MayHold, MayEscape)
def not_in_flight(game: Game, query: Permission) -> str | None:
    return "It is fleeing." if query.unit.has(Fleeing) else None


@at_objectives.forbids(MayEscape)
def not_from_a_fight(game: Game, query: MayEscape) -> str | None:
    return "It is in combat." if query.unit.has(Engaged) else None


@at_objectives.on(Escaped)
async def spells_go_with_their_wizard(game: Game, _: Escaped) -> None:
    game.then(end_orphans)
