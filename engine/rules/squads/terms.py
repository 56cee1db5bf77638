"""What a scenario's zones and objectives mean to squads."""

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.common.terms import zones
from engine.rules.common.terms.escapes import MayEscape
from engine.rules.common.terms.score import MayHold
from engine.rules.squads.contact import is_locked
from engine.rules.squads.deployment import deploy_army
from engine.rules.squads.queries import DeploymentArea
from engine.rules.squads.status import FallingBack, Swooping
from engine.table.geometry import Inches

in_zones = Module("terms_zones")
at_objectives = Module("terms_objectives")

WIDEST_GAP: Inches = 3


@in_zones.adjusts(DeploymentArea)
def its_own_zone(game: Game, ground: DeploymentArea) -> DeploymentArea:
    return zones.in_its_zone(game, ground, WIDEST_GAP)


@in_zones.during(DEPLOYMENT, order=zones.AFTER_SCRIPTS)
async def take_the_field(game: Game) -> None:
    for side in zones.sides_to_deploy(game):
        game.then(deploy_army, side, zones.RULE, zones.HINT, False)


@at_objectives.forbids(MayHold, MayEscape)
def not_in_flight(game: Game, query: Permission) -> str | None:
    return "It is falling back." if query.unit.has(FallingBack) else None


@at_objectives.forbids(MayHold)
def not_from_the_sky(game: Game, query: MayHold) -> str | None:
    return "It is flying high." if query.unit.has(Swooping) else None


@at_objectives.forbids(MayEscape)
def not_from_a_fight(game: Game, query: MayEscape) -> str | None:
    return "It is in combat." if is_locked(game, query.unit) else None
