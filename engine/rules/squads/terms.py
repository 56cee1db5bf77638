"""What a scenario's zones and objectives mean to squads."""

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.rules.common.terms.escapes import MayEscape
from engine.rules.common.terms.score import MayHold
from engine.rules.common.terms.zones import loose_in_zones
from engine.rules.squads.contact import is_locked
from engine.rules.squads.deployment import deploy_army
from engine.rules.squads.queries import DeploymentArea
from engine.rules.squads.status import FallingBack, Swooping

in_zones = loose_in_zones(DeploymentArea, deploy_army, widest_gap=3)
at_objectives = Module("terms_objectives")


@at_objectives.forbids(MayHold, MayEscape)
def not_in_flight(game: Game, query: Permission) -> str | None:
    return "It is falling back." if query.unit.has(FallingBack) else None


@at_objectives.forbids(MayHold)
def not_from_the_sky(game: Game, query: MayHold) -> str | None:
    return "It is flying high." if query.unit.has(Swooping) else None


@at_objectives.forbids(MayEscape)
def not_from_a_fight(game: Game, query: MayEscape) -> str | None:
    return "It is in combat." if is_locked(game, query.unit) else None
