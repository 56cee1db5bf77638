"""Special rules that change an attack or a save."""

from dataclasses import replace

from engine.armies.datasheets import Weapon
from engine.armies.troops import HIGHEST_VALUE
from engine.core.dice import D3
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.orders import counted
from engine.core.units import Unit, UnitId
from engine.rules.squads.attacks import carries
from engine.rules.squads.casualties import Toll, injuries_of
from engine.rules.squads.clock import FOR_GOOD, grant, next_start, now, revoke
from engine.rules.squads.contact import in_contact, touching
from engine.rules.squads.phases import ASSAULT, LAST
from engine.rules.squads.queries import Attack, Characteristics, FreeHits, Saves
from engine.rules.squads.status import Bloodied, Charged, Moved, Suffered, Timed
from engine.rules.squads.traits import (
    HAMMER_OF_WRATH,
    JUMP,
    SMASH,
    has,
    model_has,
    toughness_of,
)
from engine.rules.squads.vehicles import hit_unit
from engine.rules.squads.wounds import Wound, weakest_first

keywords = Module("keywords")

FURIOUS_CHARGE = keywords.enforces("Furious Charge")
HATRED = keywords.enforces("Hatred")
PREFERRED_ENEMY = keywords.enforces("Preferred Enemy")
RENDING = keywords.enforces("Rending")
POISONED = keywords.enforces("Poisoned")
FLESHBANE = keywords.enforces("Fleshbane")
ARMOURBANE = keywords.enforces("Armourbane")
STEALTH, SHROUDED = keywords.enforces("Stealth"), keywords.enforces("Shrouded")
FEEL_NO_PAIN, MEDI_PACK = keywords.enforces("Feel No Pain"), keywords.enforces("Medi-pack")
UNDYING = keywords.enforces("It Will Not Die")
SNIPER, MELTA, TWIN_LINKED, CONCUSSIVE = "Sniper", "Melta", "Twin-linked", "Concussive"
PRECISION, IGNORES_COVER, SOUL_BLAZE = "Precision Shots", "Ignores Cover", "Soul Blaze"
ABLAZE = "Ablaze"

UNMODIFIED = "Unmodified"
"""Of a hit that gains nothing from its bearer's special rules."""
BURNING = Wound("Soul Blaze", strength=4, ap=5, kinds=("Flame",))


class Concussed(Timed, of=keywords):
    """Of a model."""


def _hates(game: Game, attack: Attack, rule: str) -> bool:
    """The rule may name the only enemy that it is for."""
    foe = game.trait(attack.model, rule)
    if foe:
        return has(game, attack.target, foe)
    return model_has(game, attack.unit, attack.model, rule)


def _is_first_round(attack: Attack) -> bool:
    return attack.unit.has(Charged) or attack.target.has(Charged)


@keywords.adjusts(Attack)
def rerolls(game: Game, attack: Attack) -> Attack:
    if UNMODIFIED in attack.weapon.rules:
        return attack
    if _hates(game, attack, PREFERRED_ENEMY):
        attack = replace(attack, reroll_hits="ones", reroll_wounds="ones")
    hates = attack.is_melee and _is_first_round(attack) and _hates(game, attack, HATRED)
    return replace(attack, reroll_hits="all") if hates or TWIN_LINKED in attack.kinds else attack


@keywords.adjusts(Attack)
def deadly_blows(game: Game, attack: Attack) -> Attack:
    if UNMODIFIED in attack.weapon.rules:
        return attack
    charged = attack.unit.status(Charged)
    if charged and not charged.is_disordered and carries(game, attack, FURIOUS_CHARGE):
        attack = replace(attack, strength=min(attack.strength + 1, HIGHEST_VALUE))
    if carries(game, attack, SMASH):
        attack = replace(attack, ap=min(attack.ap, 2))
    if carries(game, attack, RENDING):
        attack = replace(attack, six_wounds=True, ap_on_six=2, six_adds_d3=True)
    if carries(game, attack, POISONED):
        attack = replace(attack, wounds_on=4)
        if attack.is_melee and attack.strength > toughness_of(game, attack.target):
            attack = replace(attack, reroll_wounds="all")
    if carries(game, attack, FLESHBANE):
        attack = replace(attack, wounds_on=2)
    return replace(attack, penetration_dice=2) if carries(game, attack, ARMOURBANE) else attack


@keywords.adjusts(Attack)
def special_guns(game: Game, attack: Attack) -> Attack:
    rules = attack.weapon.rules
    if SNIPER in rules:
        attack = replace(attack, wounds_on=4, ignores_strength=True, ap_on_six=2, is_precise=True)
    if MELTA in rules and attack.range <= attack.weapon.range / 2:
        attack = replace(attack, penetration_dice=2)
    return replace(attack, ignores_cover=True) if IGNORES_COVER in rules else attack


def walked_to_charge(game: Game, unit: Unit) -> bool:
    """Jump troops that kept to the ground this turn save their packs for the charge."""
    moved = unit.status(Moved)
    return has(game, unit, JUMP) and (moved is None or moved.gait != "jump")


@keywords.adjusts(FreeHits)
def hammer_of_wrath(game: Game, query: FreeHits) -> FreeHits:
    unit = query.unit
    if query.initiative != HIGHEST_VALUE or not unit.has(Charged) or not unit.is_on_table:
        return query
    fronts = [touching(game, unit, enemy) for enemy in in_contact(game, unit)]
    hits = [
        (model, Weapon(name=HAMMER_OF_WRATH, kind="melee", strength=strength, rules=(UNMODIFIED,)))
        for index, model in enumerate(unit.models)
        if any(front[index].any() for front in fronts)
        and (game.has_rule(model, HAMMER_OF_WRATH) or walked_to_charge(game, unit))
        for strength in (model.profile.strength,)
    ]
    return replace(query, hits=(*query.hits, *hits))


@keywords.adjusts(Saves)
def hard_to_hurt(game: Game, saves: Saves) -> Saves:
    unit = saves.unit
    bonus = has(game, unit, STEALTH) + 2 * has(game, unit, SHROUDED)
    if has(game, unit, MEDI_PACK) or model_has(game, unit, saves.model, FEEL_NO_PAIN):
        saves = replace(saves, feel_no_pain=5)
    return replace(saves, cover_bonus=saves.cover_bonus + bonus) if bonus else saves


@keywords.on(Suffered, when=lambda game, event: CONCUSSIVE in event.kinds)
async def concuss(game: Game, event: Suffered) -> None:
    unit = game.unit(event.unit)
    ends = min(next_start(game, side, ASSAULT) for side in game.setup.scenario.sides) + 1
    before = unit.status(Bloodied)
    for model in unit.models:
        is_fresh = before is not None and model.wounds_lost > before.wounds_lost(model)
        if is_fresh and CONCUSSIVE in injuries_of(model)[-1].kinds:
            game.change_model(unit.id, model.marked(Concussed(ends)))
            game.record("squads.melee-keywords", f"{model.title} is concussed", about=unit)


@keywords.adjusts(Characteristics)
def reeling(game: Game, query: Characteristics) -> Characteristics:
    concussed = query.model.status(Concussed)
    if concussed is None or concussed.ends <= now(game):
        return query
    return replace(query, profile=query.profile._replace(initiative=1))


@keywords.on(Suffered, when=lambda game, event: SOUL_BLAZE in event.kinds)
async def catch_fire(game: Game, event: Suffered) -> None:
    unit = grant(game, game.unit(event.unit).id, FOR_GOOD, ABLAZE)
    game.record("squads.rare-keywords", unit.does("are set ablaze"), about=unit)


@keywords.during(ASSAULT, order=LAST + 10)
async def burn(game: Game) -> None:
    for unit in (unit for unit in game.units() if has(game, unit, ABLAZE)):
        if not game.successes(1, 4, "burns on"):
            revoke(game, unit.id, ABLAZE)
            game.record("squads.rare-keywords", f"The flames on {unit.name} die out", about=unit)
            continue
        toll = Toll(game)
        hit_unit(toll, unit, game.roll(D3, "hits"), BURNING, weakest_first(game, unit))
        toll.tell("squads.rare-keywords", f"{unit.does('burn')}: {toll.outcome}", unit)


def _can_heal(game: Game, unit: Unit) -> bool:
    return any(model.wounds_lost and game.has_rule(model, UNDYING) for model in unit.models)


@keywords.each(ASSAULT, of=_can_heal, order=LAST + 20)
async def will_not_die(game: Game, unit_id: UnitId) -> None:
    unit, healed = game.unit(unit_id), 0
    for model in unit.models:
        if model.wounds_lost and game.has_rule(model, UNDYING) and game.successes(1, 5, "heal"):
            game.change_model(unit_id, replace(model, wounds_lost=model.wounds_lost - 1))
            healed += 1
    text = f"{unit.does('regain')} {counted(healed, 'wound')}"
    game.record("squads.rare-keywords", text, about=unit)
