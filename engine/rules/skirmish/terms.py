"""What a scenario's zones and objectives mean in a skirmish."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.rules.common.terms.escapes import Escaped, MayEscape
from engine.rules.common.terms.score import MayHold, has_got_away, victory_of
from engine.rules.common.terms.zones import loose_in_zones
from engine.rules.skirmish.deployment import deploy_force
from engine.rules.skirmish.forces import is_machine
from engine.rules.skirmish.ground import is_engaged
from engine.rules.skirmish.queries import DeploymentArea, RoutTest
from engine.rules.skirmish.status import Fleeing, Removed, has_fallen

in_zones = loose_in_zones(DeploymentArea, deploy_force, widest_gap=0.5)
at_objectives = Module("terms_objectives")


@at_objectives.forbids(MayHold, MayEscape)
def only_on_his_feet(game: Game, query: Permission) -> str | None:
    if is_machine(query.unit.troop):
        return "It is a machine."
    return "He is down or fleeing." if has_fallen(query.unit) or query.unit.has(Fleeing) else None


@at_objectives.forbids(MayEscape)
def not_from_a_fight(game: Game, query: MayEscape) -> str | None:
    return "He is in combat." if is_engaged(game, query.unit) else None


@at_objectives.on(Escaped)
async def note_that_he_has_gone(game: Game, event: Escaped) -> None:
    game.announce(Removed(event.unit))


@at_objectives.adjusts(RoutTest)
def a_rout_is_a_wipe_out(game: Game, test: RoutTest) -> RoutTest:
    """Ruling: a rout loses whatever the score, so it is risked only where a wipe-out would."""
    can_lose = victory_of(game).wipe_out and not has_got_away(game, test.side)
    return replace(test, applies=test.applies and can_lose)
