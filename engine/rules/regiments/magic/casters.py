"""Which of a regiment's wizards can cast and dispel, and at what."""

from engine.armies.magic import SpellKind
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.rules.common.magic.hits import HARMFUL
from engine.rules.common.magic.lasting import end_orphans, orphans
from engine.rules.common.magic.queries import MayCast, MayConjure, MayDispel, MayTarget
from engine.rules.common.templates import units_beneath
from engine.rules.regiments.sight import blindness, files_that_see, in_front_arc
from engine.rules.regiments.special.unruly import OutOfHand
from engine.rules.regiments.status import Casualties, Destroyed, Engaged, Fleeing
from engine.table.formations import front_arc

casters = Module("casters")

OUT_OF_ARC = "That is outside its front arc."


@casters.forbids(MayCast, MayDispel)
def too_distracted(game: Game, query: Permission) -> str | None:
    """Ruling: a wizard who is fleeing, or whose unit is out of hand, works no magic."""
    if query.unit.has(Fleeing):
        return "It is fleeing."
    return "It is out of hand this turn." if query.unit.has(OutOfHand) else None


@casters.forbids(MayCast)
def no_missiles_from_a_combat(game: Game, query: MayCast) -> str | None:
    is_barred = query.spell.kind is SpellKind.MISSILE and query.unit.has(Engaged)
    return "A magic missile cannot be cast from a combat." if is_barred else None


@casters.forbids(MayTarget)
def arc_and_sight(game: Game, query: MayTarget) -> str | None:
    """Ruling: a wizard has the front arc of his unit, and sees from his own place in it."""
    unit, wizard, target = query.unit, query.wizard, query.target
    if query.spell.kind not in HARMFUL:
        return None
    if target.has(Engaged):
        return f"{target.does('are')} in combat."
    if not in_front_arc(unit, target):
        return OUT_OF_ARC
    if query.spell.kind is not SpellKind.MISSILE:
        return None
    if reason := blindness(game, unit, target):
        return reason
    sees = files_that_see(game, unit, target, own_arcs=False)[wizard.stand.slot.file]
    return None if sees else f"{wizard.name} cannot see {target.name}."


@casters.forbids(MayConjure)
def ahead_and_clear_of_combats(game: Game, query: MayConjure) -> str | None:
    unit, area = query.unit, query.area
    if busy := [other for other in units_beneath(game, area) if other.has(Engaged)]:
        return f"That would endanger {busy[0].name}, in combat."
    if unit.is_indoors:
        return None
    far = 2 * unit.centre.distance(area.centre) + unit.block.width
    return None if area.overlaps(front_arc(unit.pose, unit.block.width, far)) else OUT_OF_ARC


@casters.on(Casualties, when=lambda game, event: event.slain > 0 and bool(orphans(game)))
async def wizard_slain(game: Game, _: Casualties) -> None:
    game.then(end_orphans)


@casters.on(Destroyed, when=lambda game, _: bool(orphans(game)))
async def wizard_gone(game: Game, _: Destroyed) -> None:
    game.then(end_orphans)
