"""What augments, hexes and magic items do to a lone model."""

from dataclasses import replace

from engine.armies.troops import HIGHEST_VALUE
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.rules.common.charts import within_reason
from engine.rules.common.magic.belongings import item_of
from engine.rules.common.magic.display import under_magic
from engine.rules.common.magic.hindrances import lost_in_smoke, under_fetters
from engine.rules.common.magic.lasting import in_force
from engine.rules.common.magic.protection import (
    MAGIC_RESISTANCE,
    armour_under_spells,
    toughness_with_magic,
    ward_against,
)
from engine.rules.common.profiles import Figures
from engine.rules.skirmish.combat import FIRST, LAST, USUAL
from engine.rules.skirmish.queries import Blow, Defence, Haste, MayLoseNerve, MayShoot, Pace

enchantments = Module("enchantments")

enchantments.enforces(MAGIC_RESISTANCE)
enchantments.adjusts(Figures)(under_magic)
enchantments.forbids(MayShoot)(lost_in_smoke)


def _by_a_steed(blow: Blow) -> bool:
    return blow.part is not None and blow.part.is_mount


@enchantments.adjusts(Blow)
def kindled_blades(game: Game, blow: Blow) -> Blow:
    if _by_a_steed(blow) or (spell := in_force(game, blow.unit, "kindled-blades")) is None:
        return blow
    strength = min(blow.hit.strength + spell.amount, HIGHEST_VALUE)
    return replace(blow, hit=replace(blow.hit, strength=strength, flaming=True))


@enchantments.forbids(MayLoseNerve)
def stout_hearts(game: Game, query: Permission) -> str | None:
    return "It is under Stout Hearts." if in_force(game, query.unit, "stout-hearts") else None


@enchantments.adjusts(Pace)
def unseen_fetters(game: Game, pace: Pace) -> Pace:
    inches = under_fetters(game, pace.unit, pace.inches)
    return pace if inches == pace.inches else replace(pace, inches=inches)


@enchantments.adjusts(Blow)
def borrowed_fury(game: Game, blow: Blow) -> Blow:
    spell = in_force(game, blow.unit, "borrowed-fury")
    if spell is None or _by_a_steed(blow) or not blow.attacks:
        return blow
    return replace(blow, attacks=blow.attacks + spell.amount)


@enchantments.adjusts(Haste)
def leaden_sleep(game: Game, haste: Haste) -> Haste:
    if in_force(game, haste.unit, "leaden-sleep") is None:
        return haste
    return replace(haste, rank=USUAL if haste.rank == FIRST else LAST)


@enchantments.adjusts(Defence)
def magical_protection(game: Game, defence: Defence) -> Defence:
    unit, hit = defence.unit, defence.hit
    (model,) = unit.models
    return replace(
        defence,
        toughness=toughness_with_magic(game, unit, unit.troop, defence.toughness),
        armour=armour_under_spells(game, unit, defence.armour),
        ward=ward_against(game, unit, model, defence.ward, hit.is_spell, hit.flaming),
    )


@enchantments.adjusts(Blow)
def magic_weapons(game: Game, blow: Blow) -> Blow:
    troop = blow.unit.troop
    if blow.part is None and item_of(troop, "mailsplitter"):
        return replace(blow, hit=replace(blow.hit, ignores_armour=True))
    if blow.part is None and (axe := item_of(troop, "giantbane")):
        return replace(blow, hit=replace(blow.hit, wounds=Dice.parse(axe.dice)))
    if blow.part is None and (sword := item_of(troop, "duellists-friend")):
        return replace(blow, needed=within_reason(blow.needed - sword.amount))
    return blow


@enchantments.adjusts(Blow)
def mirror_shield(game: Game, blow: Blow) -> Blow:
    if (shield := item_of(blow.enemy.troop, "mirror-shield")) is None:
        return blow
    return replace(blow, needed=within_reason(blow.needed + shield.amount))
