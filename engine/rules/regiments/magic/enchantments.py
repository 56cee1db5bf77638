"""What augments and hexes do to a regiment."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.magic.display import under_magic
from engine.rules.common.magic.hindrances import lost_in_smoke, under_fetters
from engine.rules.common.magic.lasting import in_force
from engine.rules.common.magic.protection import armour_under_spells, toughness_with_magic
from engine.rules.common.magic.queries import WorthCasting
from engine.rules.common.profiles import Figures
from engine.rules.regiments.queries import Blow, ChargeRange, Defence, MayShoot, Nerve, Pace
from engine.rules.regiments.special.war_machines import hands_behind
from engine.rules.regiments.status import Engaged

enchantments = Module("enchantments")

HINDRANCES = ("choking-smoke", "bed-of-coals", "unseen-fetters")
"""They only hamper shooting or moving."""

enchantments.adjusts(Figures)(under_magic)
enchantments.forbids(MayShoot)(lost_in_smoke)


@enchantments.adjusts(Blow)
def kindled_blades(game: Game, blow: Blow) -> Blow:
    if blow.is_mount or (spell := in_force(game, blow.unit, "kindled-blades")) is None:
        return blow
    return replace(blow, hit=replace(blow.hit.stronger(spell.amount), flaming=True))


@enchantments.forbids(WorthCasting)
def held_fast_already(game: Game, query: WorthCasting) -> str | None:
    is_idle = query.spell.id in HINDRANCES and query.unit.has(Engaged)
    return "It is in combat." if is_idle else None


@enchantments.adjusts(Nerve)
def stout_hearts(game: Game, nerve: Nerve) -> Nerve:
    is_fright = nerve.kind in ("panic", "fear", "terror")
    is_stout = is_fright and in_force(game, nerve.unit, "stout-hearts")
    return replace(nerve, passes=True) if is_stout else nerve


@enchantments.adjusts(Pace)
def fettered_moves(game: Game, pace: Pace) -> Pace:
    inches = under_fetters(game, pace.unit, pace.inches)
    return pace if inches == pace.inches else replace(pace, inches=inches)


@enchantments.adjusts(ChargeRange)
def fettered_charges(game: Game, charge: ChargeRange) -> ChargeRange:
    movement = under_fetters(game, charge.unit, charge.movement)
    return charge if movement == charge.movement else replace(charge, movement=movement)


@enchantments.adjusts(Defence)
def hide_and_rust(game: Game, defence: Defence) -> Defence:
    toughness = toughness_with_magic(game, defence.unit, defence.model.troop, defence.toughness)
    armour = armour_under_spells(game, defence.unit, defence.armour)
    if (toughness, armour) == (defence.toughness, defence.armour):
        return defence
    return replace(defence, toughness=toughness, armour=armour)


@enchantments.adjusts(Blow)
def borrowed_fury(game: Game, blow: Blow) -> Blow:
    spell = in_force(game, blow.unit, "borrowed-fury")
    if spell is None or blow.is_mount or not blow.attacks.most:
        return blow
    return replace(blow, attacks=blow.attacks + spell.amount * hands_behind(blow))


@enchantments.adjusts(Blow)
def leaden_sleep(game: Game, blow: Blow) -> Blow:
    return replace(blow, strikes_last=True) if in_force(game, blow.unit, "leaden-sleep") else blow
