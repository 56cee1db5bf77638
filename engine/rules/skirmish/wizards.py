"""A wizard in a skirmish: when he casts, at whom, and what his hits do to a lone model."""

from engine.armies.magic import SpellKind
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.rules.common.bars import first_bar
from engine.rules.common.magic.hindrances import may_tread_on_magic, see_what_it_trod_on
from engine.rules.common.magic.hits import HARMFUL, source_of
from engine.rules.common.magic.lasting import end_orphans, orphans
from engine.rules.common.magic.queries import MayCast, MayConjure, MayDispel, MayTarget
from engine.rules.common.magic.status import (
    CastingTried,
    SpellHits,
    SpellHurt,
    WizardLost,
    spell_of,
)
from engine.rules.common.rolls import characteristic_tests
from engine.rules.common.templates import units_beneath
from engine.rules.skirmish.ground import is_engaged
from engine.rules.skirmish.hiding import reveal
from engine.rules.skirmish.queries import Hit
from engine.rules.skirmish.sight import View, view_of
from engine.rules.skirmish.status import (
    Fleeing,
    Hidden,
    HitByMissile,
    KnockedDown,
    ModelsMoved,
    Removed,
    Stunned,
)
from engine.rules.skirmish.wounds import Attack, defence_of, remove, times

wizards = Module("wizards")

_BARS = (
    (KnockedDown, "It is knocked down."),
    (Stunned, "It is stunned."),
    (Fleeing, "It is fleeing."),
)


@wizards.forbids(MayCast, MayDispel)
def in_no_state(game: Game, query: Permission) -> str | None:
    return first_bar(query.unit, _BARS)


@wizards.forbids(MayCast)
def no_missiles_from_a_fight(game: Game, query: MayCast) -> str | None:
    is_barred = query.spell.kind is SpellKind.MISSILE and is_engaged(game, query.unit)
    return "A magic missile cannot be cast from a fight." if is_barred else None


@wizards.forbids(MayTarget)
def all_round(game: Game, query: MayTarget) -> str | None:
    """Ruling: he need not pick the closest enemy, but no spell finds one who is hidden."""
    unit, target, kind = query.unit, query.target, query.spell.kind
    if target.side != unit.side and target.has(Hidden):
        return f"{target.name} is hidden."
    if kind in HARMFUL and is_engaged(game, target):
        return f"{target.name} is in close combat."
    if kind is SpellKind.MISSILE and view_of(game, unit, target) is View.BLOCKED:
        return f"{unit.name} cannot see {target.name}."
    return None


@wizards.forbids(MayConjure)
def clear_of_fights(game: Game, query: MayConjure) -> str | None:
    busy = [unit for unit in units_beneath(game, query.area) if is_engaged(game, unit)]
    return f"That would endanger {busy[0].name}, in close combat." if busy else None


@wizards.on(CastingTried)
async def give_himself_away(game: Game, event: CastingTried) -> None:
    reveal(game, game.unit(event.wizard), "given away by the spell")


@wizards.on(SpellHits)
async def take_hits(game: Game, event: SpellHits) -> None:
    """Ruling: a spell causes no critical hits."""
    unit, source = game.unit(event.unit), source_of(game, event)
    spell, count = source.spell, game.roll(event.hits, "hits") + len(event.caught)
    hit = Hit(
        game.roll(event.strength, "Strength"),
        ignores_armour=spell is not None and spell.ignores_armour,
        is_spell=spell is not None,
        flaming=spell is not None and spell.flaming,
    )
    attack, working = Attack(game, unit, hit, source.by), f"Strength {hit.strength}"
    if spell is None or spell.test is None:
        attack.wound(count, may_be_critical=False)
    else:
        toughness = defence_of(game, unit, hit).toughness
        value = toughness if spell.test == "toughness" else unit.troop.profile.initiative
        working = f"{spell.test.capitalize()} {value}"
        attack.wound(0, characteristic_tests(game, count, value, spell.test.title()).count(False))
    if not event.is_miscast:
        if spell_of(game, event.cast).kind is SpellKind.MISSILE:
            game.announce(HitByMissile(unit.id))
        game.announce(SpellHurt(event.cast, attack.wounds))
    text = f"{source.name} hits {unit.name}{times(count)}"
    attack.report(source.rule, text, working, source.marks)


@wizards.on(WizardLost)
async def carried_off(game: Game, event: WizardLost) -> None:
    unit = game.unit(event.wizard)
    remove(game, unit, "skirmish.miscast", f"{unit.name} is dragged out of the world")


@wizards.on(Removed, when=lambda game, _: bool(orphans(game)))
async def wizard_gone(game: Game, _: Removed) -> None:
    game.then(end_orphans)


def _any_at_risk(game: Game, event: ModelsMoved) -> bool:
    return any(may_tread_on_magic(game, unit_id) for unit_id in event.units)


@wizards.on(ModelsMoved, when=_any_at_risk)
async def tread_on_magic(game: Game, event: ModelsMoved) -> None:
    for unit_id in event.units:
        see_what_it_trod_on(game, unit_id)
