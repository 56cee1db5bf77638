"""What particular spells do, where that is the same for a regiment and for a lone model."""

from collections.abc import Callable
from dataclasses import replace

from engine.armies.magic import SpellKind
from engine.armies.troops import TroopType
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Model, Unit, UnitId
from engine.rules.common.magic.hits import hits_on
from engine.rules.common.magic.lasting import cast_on, lift
from engine.rules.common.magic.pools import add_power
from engine.rules.common.magic.queries import Barrage, MayCast, MayTarget, WorthCasting
from engine.rules.common.magic.status import SpellCast, SpellHurt, casting_of, rule_id
from engine.rules.common.magic.vortexes import Drift, centre_of
from engine.rules.common.magic.wizards import wizards_in
from engine.rules.common.phases import MAGIC
from engine.table.shapes import Shape

spells = Module("spells")

UNHOLY = ("Daemonic", "Undead")
SMOKE = "It is lost in Choking Smoke."


def _of(spell_id: str) -> Callable[[Game, SpellCast | SpellHurt], bool]:
    return lambda _, event: event.cast.spell == spell_id


def _times(dice: Dice, factor: int) -> Dice:
    return replace(dice, count=dice.count * factor, bonus=dice.bonus * factor)


# Fire


@spells.during(MAGIC, order=30)
async def mantle_of_embers(game: Game) -> None:
    for unit in game.units():
        if (cast := cast_on(unit, "mantle-of-embers")) is not None:
            for enemy in game.enemies(unit):
                if enemy.outline.touches(unit.outline):
                    game.announce(hits_on(game, cast, enemy))


@spells.adjusts(Barrage)
def running_flame(game: Game, barrage: Barrage) -> Barrage:
    if barrage.cast.spell != "running-flame":
        return barrage
    return replace(barrage, hits=_times(barrage.hits, barrage.target.block.ranks))


@spells.forbids(MayCast)
def choking_smoke(game: Game, query: MayCast) -> str | None:
    is_missile = query.spell.kind is SpellKind.MISSILE
    return SMOKE if is_missile and cast_on(query.unit, "choking-smoke") else None


@spells.forbids(WorthCasting)
def nothing_to_choke(game: Game, query: WorthCasting) -> str | None:
    if query.spell.id != "choking-smoke":
        return None
    known = (spell for wizard in wizards_in(game, query.unit) for spell in wizard.spells)
    shoots = any(model.troop.missile or model.troop.artillery for model in query.unit.models)
    is_armed = shoots or any(spell.kind is SpellKind.MISSILE for spell in known)
    return None if is_armed else "It has nothing to shoot with."


@spells.step
async def bed_of_coals(game: Game, unit_id: UnitId) -> None:
    """The rule set queues this when a unit has moved."""
    unit = game.unit(unit_id)
    if (cast := cast_on(unit, "bed-of-coals")) is not None:
        lift(game, cast)
        game.announce(replace(hits_on(game, cast, unit), caught=tuple(m.id for m in unit.models)))


# Warding


@spells.adjusts(Barrage)
def searing_glare(game: Game, barrage: Barrage) -> Barrage:
    is_unholy = any(game.has_rule(barrage.target, rule) for rule in UNHOLY)
    if barrage.cast.spell != "searing-glare" or not is_unholy:
        return barrage
    return replace(barrage, hits=_times(barrage.hits, casting_of(game, barrage.cast).amount))


def _wounded(unit: Unit) -> list[Model]:
    return [m for m in unit.models if m.wounds_lost and m.troop.type is not TroopType.WAR_MACHINE]


@spells.forbids(MayTarget)
def nothing_to_mend(game: Game, query: MayTarget) -> str | None:
    is_idle = query.spell.id == "mending-light" and not _wounded(query.target)
    return "Nobody there has a wound to mend." if is_idle else None


@spells.on(SpellCast, when=_of("mending-light"))
async def mending_light(game: Game, event: SpellCast) -> None:
    assert event.cast.target is not None
    unit, mended = game.unit(event.cast.target), 0
    most = game.roll(Dice.parse(casting_of(game, event.cast).hits), "Wounds")
    for model in _wounded(unit):
        share = min(model.wounds_lost, most - mended)
        game.change_model(unit.id, replace(model, wounds_lost=model.wounds_lost - share))
        mended += share
    text = f"{unit.does('regain')} {counted(mended, 'Wound')}"
    game.record(rule_id(game, event.cast.spell), text, about=unit)


def _most_senior(unit: Unit) -> Model | None:
    return next(iter(unit.characters or unit.models * (unit.size == 1)), None)


@spells.forbids(MayTarget)
def nobody_to_reckon_with(game: Game, query: MayTarget) -> str | None:
    is_idle = query.spell.id == "the-reckoning" and _most_senior(query.target) is None
    return "It needs a character, or a lone model." if is_idle else None


@spells.adjusts(Barrage)
def the_reckoning(game: Game, barrage: Barrage) -> Barrage:
    is_it = barrage.cast.spell == "the-reckoning"
    return replace(barrage, picked=_most_senior(barrage.target)) if is_it else barrage


# Ruin


@spells.on(SpellCast, when=_of("borrowed-fury"))
async def the_price_of_fury(game: Game, event: SpellCast) -> None:
    assert event.cast.target is not None
    game.announce(hits_on(game, event.cast, game.unit(event.cast.target)))


@spells.on(SpellHurt, when=_of("soul-tithe"))
async def soul_tithe(game: Game, event: SpellHurt) -> None:
    if gained := add_power(game, min(event.wounds, casting_of(game, event.cast).amount)):
        unit = game.any_unit(event.cast.wizard)
        text = f"{unit.name} reaps {counted(gained, 'power die', 'power dice')}"
        game.record(rule_id(game, event.cast.spell), text, about=unit)


@spells.adjusts(Drift)
def hungering_maw(game: Game, drift: Drift) -> Drift:
    if drift.cast.spell != "hungering-maw" or not game.units():
        return drift
    here = centre_of(drift.cast)
    prey = min(game.units(), key=lambda unit: unit.outline.gap(Shape.spot(here)))
    return replace(drift, direction=here.bearing(prey.centre))
