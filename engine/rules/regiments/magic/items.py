"""Magic weapons, shields and banners. Items that only grant a special rule need nothing here."""

from dataclasses import replace

from engine.armies.lists import BEARERS
from engine.armies.magic import MagicItem
from engine.core.dice import TWO_D6, Dice
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.common.magic.belongings import item_of
from engine.rules.common.profiles import Figures
from engine.rules.regiments.phases import VANGUARD
from engine.rules.regiments.queries import Blow, ChargeRange, Footing, Nerve, Pace, Shot
from engine.rules.regiments.special.mobility import BEST_TWO_OF_THREE

magic_items = Module("magic_items")


def _wielded(blow: Blow, item_id: str) -> MagicItem | None:
    return item_of(blow.model.troop, item_id) if blow.part is None else None


def flown(unit: Unit, item_id: str) -> MagicItem | None:
    """A banner is lost with its bearer."""
    for model in (*unit.characters, *(unit.models if unit.troop.items else ())):
        if model.role in BEARERS and (banner := item_of(model.troop, item_id)) is not None:
            return banner
    return None


@magic_items.adjusts(Blow)
def mailsplitter(game: Game, blow: Blow) -> Blow:
    if _wielded(blow, "mailsplitter") is None:
        return blow
    return replace(blow, hit=replace(blow.hit, ignores_armour=True))


@magic_items.adjusts(Blow)
def duellists_friend(game: Game, blow: Blow) -> Blow:
    sword = _wielded(blow, "duellists-friend")
    return blow if sword is None else replace(blow, modifier=blow.modifier + sword.amount)


@magic_items.adjusts(Blow)
def giantbane(game: Game, blow: Blow) -> Blow:
    if (axe := _wielded(blow, "giantbane")) is None:
        return blow
    return replace(blow, hit=replace(blow.hit, wounds=Dice.parse(axe.dice)))


@magic_items.adjusts(Blow)
def mirror_shield(game: Game, blow: Blow) -> Blow:
    shield = item_of(blow.victim.troop, "mirror-shield")
    return blow if shield is None else replace(blow, modifier=blow.modifier - shield.amount)


@magic_items.adjusts(Pace)
def long_road_moves(game: Game, pace: Pace) -> Pace:
    banner = None if game.state.phase == VANGUARD.id else flown(pace.unit, "long-road-banner")
    return pace if banner is None else replace(pace, inches=pace.inches + banner.amount)


@magic_items.adjusts(ChargeRange)
def long_road_charges(game: Game, charge: ChargeRange) -> ChargeRange:
    banner = flown(charge.unit, "long-road-banner")
    return charge if banner is None else replace(charge, movement=charge.movement + banner.amount)


@magic_items.adjusts(Footing)
def oathbound_standard(game: Game, footing: Footing) -> Footing:
    is_sworn = flown(footing.unit, "oathbound-standard")
    return replace(footing, stubborn=True) if is_sworn else footing


@magic_items.adjusts(ChargeRange)
def hunting_pennant(game: Game, charge: ChargeRange) -> ChargeRange:
    is_swift = charge.dice == TWO_D6 and flown(charge.unit, "hunting-pennant")
    return replace(charge, dice=BEST_TWO_OF_THREE) if is_swift else charge


@magic_items.adjusts(Nerve)
def veterans_colours(game: Game, nerve: Nerve) -> Nerve:
    banner = flown(nerve.unit, "veterans-colours")
    return nerve if banner is None else replace(nerve, leadership=nerve.leadership + banner.amount)


@magic_items.adjusts(Figures)
def banners_on_the_card(game: Game, figures: Figures) -> Figures:
    for name, item_id in (("M", "long-road-banner"), ("Ld", "veterans-colours")):
        if (banner := flown(figures.unit, item_id)) is not None:
            figures = figures.plus(name, banner.amount)
    return figures


@magic_items.adjusts(Blow)
def beacon_blows(game: Game, blow: Blow) -> Blow:
    is_lit = flown(blow.unit, "beacon-flag")
    return replace(blow, hit=replace(blow.hit, flaming=True)) if is_lit else blow


@magic_items.adjusts(Shot)
def beacon_shots(game: Game, shot: Shot) -> Shot:
    is_lit = flown(shot.unit, "beacon-flag")
    return replace(shot, hit=replace(shot.hit, flaming=True)) if is_lit else shot
