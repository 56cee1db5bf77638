"""What the hits of a spell or a miscast do to a regiment."""

from collections.abc import Sequence
from dataclasses import replace

from engine.armies.magic import Spell
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Model, Unit
from engine.rules.common.magic.hindrances import may_tread_on_magic, see_what_it_trod_on
from engine.rules.common.magic.hits import HARMFUL, source_of
from engine.rules.common.magic.status import NO_DICE, SpellHits, SpellHurt, WizardLost
from engine.rules.common.magic.wizards import find_wizard
from engine.rules.common.rolls import characteristic_tests
from engine.rules.regiments.casualties import Harm, defence_of
from engine.rules.regiments.characters import (
    LOOK_OUT_NEARBY,
    guard_of,
    look_out_nearby,
    look_out_sir,
    share_hits,
)
from engine.rules.regiments.queries import Hit
from engine.rules.regiments.status import ArtilleryHit, UnitMoved
from engine.rules.regiments.templates import HITS_INDOORS
from engine.table.geometry import TOUCH

spell_damage = Module("spell_damage")


def _hit_by(spell: Spell | None, strength: int) -> Hit:
    if spell is None:
        return Hit("miscast", strength)
    return Hit("spell", strength, ignores_armour=spell.ignores_armour, flaming=spell.flaming)


def _land(
    harm: Harm, unit: Unit, model: Model | None, count: int, hit: Hit, test: str | None
) -> None:
    if test is None:
        harm.hit(model, count, hit)
    elif count and unit.troopers:
        victim = model or unit.troopers[-1]
        toughness = defence_of(harm.game, unit, victim, hit).toughness
        value = toughness if test == "toughness" else victim.profile.initiative
        harm.working.append(f"{test.capitalize()} {value}")
        passed = characteristic_tests(harm.game, count, value, test.capitalize())
        harm.wound(model, passed.count(False), hit)


def _strike_each(
    harm: Harm, unit: Unit, caught: Sequence[Model], hit: Hit, test: str | None, may_duck: bool
) -> int:
    troopers = sum(not model.is_character for model in caught)
    for model in (model for model in caught if model.is_character):
        if may_duck and look_out_sir(harm.game, unit, model) is None:
            troopers += 1
        else:
            _land(harm, unit, model, 1, hit, test)
    _land(harm, unit, None, troopers, hit, test)
    return len(caught)


def _strike_a_garrison(harm: Harm, unit: Unit, hit: Hit, test: str | None) -> int:
    hits = harm.game.roll(HITS_INDOORS, "hits indoors")
    if test is None:
        share_hits(harm, unit, hits, hit)
    else:
        _land(harm, unit, None, hits, hit, test)
    return hits


def _guard_steps_in(game: Game, unit: Unit, event: SpellHits) -> bool:
    """Whether one of the troops near a lone character takes a template's hit for him."""
    guard = guard_of(game, unit) if event.is_template and len(unit.models) == 1 else None
    if guard is None or not game.successes(1, LOOK_OUT_NEARBY, "Look Out Sir"):
        return False
    trooper = (guard.troopers[-1].id,)
    game.announce(replace(event, unit=guard.id, hits=NO_DICE, caught=trooper, is_template=False))
    return True


@spell_damage.on(SpellHits)
async def take_hits(game: Game, event: SpellHits) -> None:
    """Ruling: Look Out Sir works against spells as it does against shooting and templates."""
    unit, source = game.unit(event.unit), source_of(game, event)
    test = None if source.spell is None else source.spell.test
    count = game.roll(event.hits, "hits")
    hit = _hit_by(source.spell, game.roll(event.strength, "Strength"))
    if event.is_template and test is None:
        game.announce(ArtilleryHit(unit.id, event.cast.wizard, hit.strength, "1"))
    caught = [model for model in unit.models if model.id in event.caught]
    if not count and not caught:
        return
    harm = Harm(game, unit, source.by)
    if event.picked is None:
        is_aimed = source.spell is not None and source.spell.kind in HARMFUL
        kept = look_out_nearby(game, unit, count, hit, source.by) if is_aimed else count
        share_hits(harm, unit, kept, hit)
    elif (picked := unit.model(event.picked)) is not None:
        harm.hit(picked, count, hit)
    if caught and event.is_template and unit.is_indoors:
        count += _strike_a_garrison(harm, unit, hit, test)
    elif caught and _guard_steps_in(game, unit, event):
        harm.working.append("passed to the troops nearby")
        count += 1
    else:
        count += _strike_each(harm, unit, caught, hit, test, event.is_template)
    working = counted(count, "hit") + f" at Strength {hit.strength}" * (not test)
    text = f"{source.name} strikes {_whom(game, unit, event)}: {harm.toll}"
    harm.report(source.rule, text, [working], source.marks)
    if not event.is_miscast:
        game.announce(SpellHurt(event.cast, harm.wounds))


def _whom(game: Game, unit: Unit, event: SpellHits) -> str:
    alone = None if event.picked is None or event.caught else unit.model(event.picked)
    return unit.name if alone is None else game.any_unit(alone.home).name


@spell_damage.on(WizardLost)
async def carried_off(game: Game, event: WizardLost) -> None:
    if (wizard := find_wizard(game, event.wizard)) is not None:
        harm = Harm(game, wizard.unit)
        harm.pick_off(wizard.model)
        harm.report("regiments.miscast", f"{wizard.name} is dragged out of the world")


@spell_damage.on(UnitMoved, when=lambda game, event: may_tread_on_magic(game, event.unit))
async def tread_on_magic(game: Game, event: UnitMoved) -> None:
    unit = game.unit(event.unit)
    if unit.centre.distance(unit.placed(event.start).centre) > TOUCH:
        see_what_it_trod_on(game, unit.id)
