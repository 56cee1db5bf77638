"""What blessings, maledictions and witchfires do."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from engine.armies.datasheets import Weapon
from engine.core.dice import TWO_D6, Dice
from engine.core.game import Game
from engine.core.marks import Ring
from engine.core.modules import Module
from engine.rules.squads.casualties import Toll
from engine.rules.squads.clock import effects_on, grant, next_start
from engine.rules.squads.guns import Fusillade
from engine.rules.squads.keywords import SOUL_BLAZE
from engine.rules.squads.phases import PSYCHIC
from engine.rules.squads.powers import POWERS, Manifested, Power, fellows, powers_of, within_range
from engine.rules.squads.queries import Attack, Characteristics, Hazard, Saves, SureFooted
from engine.rules.squads.traits import DAEMON, granted, has
from engine.rules.squads.tricks import WARPFLAME
from engine.rules.squads.vehicles import hit_unit
from engine.rules.squads.volleys import Volley
from engine.rules.squads.wounds import Exposure, Wound, nearest_to
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape

sorcery = Module("sorcery")

WORST_WARD = 6
CLEANSING = Wound("Cleansing Flame", strength=5, ap=4, kinds=("Flame", SOUL_BLAZE))


def _is(*kinds: str) -> Callable[[Game, Manifested], bool]:
    return lambda game, event: POWERS[event.power].kind in kinds


@sorcery.on(Manifested, when=_is("blessing", "malediction"))
async def enchant(game: Game, event: Manifested) -> None:
    unit, power = game.unit(event.unit), POWERS[event.power]
    target = game.unit(event.target or event.unit)
    grant(game, target.id, next_start(game, unit.side, PSYCHIC), power.name)
    text = f"{power.name} takes effect on {target.name}"
    game.record(power.rule, text, about=unit, detail=power.hint)


def _auras(game: Game, name: str) -> list[tuple[Point, Inches]]:
    """A circle round each psyker who is keeping a power up."""
    return [
        (model.disc.centre, POWERS[name].range + model.disc.radius)
        for unit in game.units()
        if any(effect.rule == name for effect in effects_on(unit))
        for model in unit.models
        if name in powers_of(model)
    ]


@sorcery.adjusts(Saves)
def wards(game: Game, saves: Saves) -> Saves:
    rules, ward, (centre, radius) = granted(game, saves.unit), saves.invulnerable, saves.model.disc
    ward -= "Sanctuary" in rules
    if game.has_rule(saves.model, DAEMON):
        cursed = _auras(game, "Cursed Earth")
        ward -= any(centre.distance(at) - radius <= reach + TOUCH for at, reach in cursed)
        ward += "Banishment" in rules and ward < WORST_WARD
    return saves if ward == saves.invulnerable else replace(saves, invulnerable=ward)


@sorcery.adjusts(SureFooted)
def cursed_earth(game: Game, query: SureFooted) -> SureFooted:
    if not has(game, query.unit, DAEMON):
        return query
    return replace(query, circles=(*query.circles, *_auras(game, "Cursed Earth")))


@sorcery.adjusts(Hazard)
def sanctuary(game: Game, query: Hazard) -> Hazard:
    circles = _auras(game, "Sanctuary") if has(game, query.unit, DAEMON) else []
    return replace(query, areas=(*query.areas, *(Shape.disc(*circle) for circle in circles)))


@sorcery.adjusts(Characteristics)
def hammerhand(game: Game, query: Characteristics) -> Characteristics:
    if "Hammerhand" not in granted(game, query.unit):
        return query
    return replace(query, profile=query.profile._replace(strength=query.profile.strength + 2))


@sorcery.adjusts(Attack)
def guided_blows(game: Game, attack: Attack) -> Attack:
    rules = granted(game, attack.unit)
    if "Force" in rules and "Force" in attack.weapon.rules:
        attack = replace(attack, kills=True)
    return replace(attack, reroll_hits="all") if "Prescience" in rules else attack


@sorcery.on(Manifested, when=_is("nova"))
async def cleansing_flame(game: Game, event: Manifested) -> None:
    unit, power = game.unit(event.unit), POWERS[event.power]
    if (psyker := unit.model(event.caster)) is None:
        return
    centre, reach = psyker.disc.centre, power.range + psyker.disc.radius
    for enemy in within_range(game, unit, psyker, power):
        toll, exposure = Toll(game), Exposure(nearest_to(enemy, centre), centre, unit)
        hit_unit(toll, enemy, game.roll(TWO_D6, "hits"), CLEANSING, exposure)
        text = f"{power.name} sweeps over {enemy.name}: {toll.outcome}"
        toll.tell(power.rule, text, unit, marks=[Ring(centre, reach, "illegal", filled=True)])


@cache
def witchfire(power: Power, shots: int) -> Weapon:
    return Weapon(
        name=power.name,
        kind="assault",
        range=power.range,
        strength=5,
        ap=4,
        shots=shots,
        rules=("Flame", WARPFLAME),
    )


@sorcery.on(Manifested, when=_is("witchfire"))
async def flickering_fire(game: Game, event: Manifested) -> None:
    unit, power = game.unit(event.unit), POWERS[event.power]
    if (psyker := unit.model(event.caster)) is None or event.target is None:
        return
    target, shots = game.unit(event.target), game.roll(Dice(1 + event.charges), "shots")
    fire = witchfire(power, shots)
    game.record(power.rule, f"{power.name} gives {shots} shots", about=unit)
    fusillade = Fusillade(game, unit, target)
    firings = filter(None, (fusillade.firing(model, fire) for model in fellows(game, unit, psyker)))
    await Volley(game, unit, target, "all", power.rule).fire(list(firings)[:1])
