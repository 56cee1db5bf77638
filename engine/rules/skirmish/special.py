"""The special rules of the profiles, as they apply to models who fight alone."""

from dataclasses import replace

from engine.armies.troops import SPECIAL_CHARACTER, TroopType
from engine.core.cards import Card, Note
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit
from engine.rules.common.charts import within_reason
from engine.rules.common.equipment import (
    ARMOUR_PIERCING,
    REGENERATES_ON,
    REGENERATION,
    SCALY_SKIN,
    UNDERFOOT,
    WARD,
)
from engine.rules.skirmish.combat import FIRST, LAST, is_first_round, land_hits, open_to_blows
from engine.rules.skirmish.morale import keeps_nerve
from engine.rules.skirmish.queries import Blow, Defence, Haste, Hit
from engine.rules.skirmish.shooting import POISON
from engine.rules.skirmish.status import BlowsStruck, Charged, FightBegins, has_fallen, is_a_threat
from engine.rules.skirmish.wounds import times

special = Module("special")

STRIKES_FIRST = special.enforces("Always Strikes First")
STRIKES_LAST = special.enforces("Always Strikes Last")
KILLING_BLOW = special.enforces("Killing Blow")
HATRED = special.enforces("Hatred")
PRIMAL_FURY = special.enforces("Primal Fury")
RESOLUTE = special.enforces("Resolute")
KHORNE = special.enforces("Daemon of Khorne")
NURGLE = special.enforces("Daemon of Nurgle")
special.enforces("Daemon of Slaanesh", implies=(ARMOUR_PIERCING,))
IMPACT_HITS = special.enforces("Impact Hits")
STOMP = special.enforces("Stomp")
for monstrous in (
    TroopType.MONSTROUS_INFANTRY,
    TroopType.MONSTROUS_CAVALRY,
    TroopType.MONSTROUS_BEAST,
):
    special.enforces(monstrous, implies=(STOMP,))
for protection in (SCALY_SKIN, WARD, REGENERATION, ARMOUR_PIERCING):
    special.enforces(protection)
special.enforces(SPECIAL_CHARACTER)

RULE = "skirmish.special-rules"
NEED_A_REGIMENT = (
    *("Bloodgreed", "Dwarf-crafted", "Fast Cavalry", "Hold the Line", "Martial Prowess"),
    *("Shieldwall", "Skirmishers", "Stubborn", "Unbreakable"),
)
for rule in NEED_A_REGIMENT:
    special.enforces(rule)


class Furious(Status, of=special):
    lasts = Lasts.PHASE
    tag = "Furious"


@special.adjusts(Card)
def say_what_does_nothing(game: Game, card: Card) -> Card:
    idle = [rule for rule in card.unit.troop.rules if rule in NEED_A_REGIMENT]
    note = Note(f"No effect in a skirmish: {', '.join(idle)}.")
    return replace(card, notes=(*card.notes, note)) if idle else card


@special.adjusts(Haste)
def first_and_last(game: Game, haste: Haste) -> Haste:
    """Ruling: Always Strikes First goes even before a charger, and gives no reroll."""
    unit, weapon = haste.unit, haste.unit.troop.melee
    unwieldy = weapon is not None and STRIKES_LAST in weapon.rules and not unit.has(Charged)
    first, last = game.has_rule(unit, STRIKES_FIRST), unwieldy or game.has_rule(unit, STRIKES_LAST)
    return haste if first == last else replace(haste, rank=FIRST if first else LAST)


@special.adjusts(Blow)
def special_blows(game: Game, blow: Blow) -> Blow:
    unit = blow.unit
    if blow.part is not None and blow.part.is_mount:
        return blow
    hit = replace(
        blow.hit,
        strength=blow.hit.strength + (game.has_rule(unit, RESOLUTE) and unit.has(Charged)),
        piercing=game.has_rule(unit, ARMOUR_PIERCING),
        killing_blow=game.has_rule(unit, KILLING_BLOW),
    )
    hates = unit.has(Furious) or (game.has_rule(unit, HATRED) and is_first_round(unit))
    return replace(blow, hit=hit, rerolls_misses=hates, poisoned=game.has_rule(unit, POISON))


@special.adjusts(Blow)
def gifts_of_the_gods(game: Game, blow: Blow) -> Blow:
    if game.has_rule(blow.unit, KHORNE) and blow.unit.has(Charged):
        blow = replace(blow, hit=replace(blow.hit, strength=blow.hit.strength + 1))
    is_foul = game.has_rule(blow.enemy, NURGLE)
    return replace(blow, needed=within_reason(blow.needed + 1)) if is_foul else blow


@special.adjusts(Defence)
def regeneration(game: Game, defence: Defence) -> Defence:
    heals = game.has_rule(defence.unit, REGENERATION) and not defence.hit.flaming
    return replace(defence, ward=min(defence.ward, REGENERATES_ON)) if heals else defence


@special.on(FightBegins)
async def primal_fury(game: Game, event: FightBegins) -> None:
    unit = game.unit(event.unit)
    if not (game.has_rule(unit, PRIMAL_FURY) and is_a_threat(unit)):
        return
    # It rerolls misses, and nobody misses the fallen.
    may_rage = not all(map(has_fallen, open_to_blows(game, unit)))
    outcomes = "flies into a primal fury", "fails to work up a primal fury"
    if may_rage and keeps_nerve(game, unit, RULE, *outcomes):
        game.mark(unit.id, Furious())


def _crush(game: Game, unit: Unit, enemies: list[Unit], dice: Dice, verb: str) -> None:
    if enemies and is_a_threat(unit):
        hit, hits = Hit(unit.troop.profile.strength, in_melee=True), game.roll(dice, "hits")
        text = f"{unit.name} {verb} {enemies[0].name}{times(hits)}"
        land_hits(game, unit, enemies[0], hits, hit, RULE, text)


@special.on(FightBegins)
async def impact_hits(game: Game, event: FightBegins) -> None:
    unit = game.unit(event.unit)
    if unit.has(Charged) and (dice := game.trait(unit, IMPACT_HITS)):
        _crush(game, unit, open_to_blows(game, unit), Dice.parse(dice), "crashes into")


@special.on(BlowsStruck)
async def stomp(game: Game, event: BlowsStruck) -> None:
    unit = game.unit(event.unit)
    if game.has_rule(unit, STOMP):
        underfoot = [enemy for enemy in open_to_blows(game, unit) if enemy.troop.type in UNDERFOOT]
        _crush(game, unit, underfoot, Dice(0, 1), "stamps on")
