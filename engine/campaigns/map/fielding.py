"""An army as it takes the table: its list, with its honours and won items worked in."""

from dataclasses import replace
from typing import NamedTuple

from engine.armies.catalogue import wears_armour
from engine.armies.lists import Army, Entry, Role
from engine.armies.magic import HIGHEST_LEVEL, MagicItem
from engine.armies.outfitting import equipped, objection_to_item, schooled
from engine.armies.troops import HIGHEST_VALUE, Category, Troop, TroopType
from engine.campaigns.map.state import Banner, Bearer, Boon, Honour, Prize
from engine.campaigns.terms import People, plain
from engine.rules.regiments.honours import Laurel
from engine.storage.armies import armoury, listings

HONOURS, ONE_HONOUR, RUIN_PRIZE = "map.honours", "map.one-honour", "map.ruin-prize"
ON_FOOT = (TroopType.INFANTRY, TroopType.MONSTROUS_INFANTRY)
HEDGE_WIZARD = "Hedge Wizard"
"""Serves an army whose book has no wizard here."""


class Fielded(NamedTuple):
    army: Army
    laurels: tuple[Laurel, ...]


def unit_named(army: Army, name: str) -> Entry | None:
    return next((unit for unit in army.units if plain(unit.name) == plain(name)), None)


def item_named(name: str) -> MagicItem | None:
    return next((item for item in armoury().arcana.items if plain(item.name) == plain(name)), None)


def characteristic(boon: Boon) -> str:
    return boon.name.lower()


def objection_to_honour(unit: Entry, kind: Bearer, boon: Boon) -> str | None:
    troop = unit.troop
    is_of_the_kind = {
        Bearer.CHARACTER: troop.is_character,
        Bearer.INFANTRY: troop.type in ON_FOOT and not troop.is_character,
        Bearer.WIZARD: troop.wizard is not None,
    }
    if not is_of_the_kind[kind]:
        return f"{unit.name} is not {kind}."
    if boon is Boon.LEVEL:
        is_highest = troop.wizard is not None and troop.wizard.level == HIGHEST_LEVEL
        return f"{unit.name} is already at level {HIGHEST_LEVEL}." if is_highest else None
    has_a_limit = boon not in (Boon.LEADERSHIP, Boon.IMMUNITY)
    if has_a_limit and getattr(troop.profile, characteristic(boon)) == HIGHEST_VALUE:
        return f"{unit.name} already has {boon} {HIGHEST_VALUE}."
    return None


def boon_for(troop: Troop, boon: Boon) -> Boon:
    is_fearless = boon is Boon.LEADERSHIP and troop.profile.leadership == HIGHEST_VALUE
    return Boon.IMMUNITY if is_fearless else boon


def objection_to_prize(army: Army, unit: Entry, name: str) -> str | None:
    """Every limit on magic items but their price."""
    troop, item = unit.troop, item_named(name)
    for other in army.units:
        if plain(name) in (plain(each.name) for each in other.troop.items):
            return f"An army has only one {name}, and {other.name} has it."
    if troop.is_named:
        return f"{unit.name} is a special character, whose equipment never changes."
    if item is None:
        can_bear = troop.is_character or Role.STANDARD in unit.command
        return None if can_bear else f"{unit.name} is no character, and has no standard."
    listing = listings().get(troop.name)
    is_armoured = listing is None or bool(troop.armour) or wears_armour(listing, armoury())
    if reason := objection_to_item(troop, item, unit.command, is_armoured):
        return f"{unit.name} cannot take {item.name}: {reason}."
    for held in troop.items:
        if held.kind == item.kind:
            return f"{unit.name} may have one {item.kind}, and has {held.name}."
    return None


def fielded(banner: Banner) -> Fielded | None:
    """None without a list. Anything that has no fit bearer on the list stays at home."""
    if (army := banner.army) is None:
        return None
    laurels = []
    for honour in banner.honours:
        if (unit := _honoured(army, honour, banner.people)) is not None:
            army, is_free = _with_unit(army, unit), honour.boon is Boon.WIZARD
            laurels.append(Laurel(unit=unit.name, text=honour.boon.effect, is_free_unit=is_free))
    for prize in banner.prizes:
        unit = unit_named(army, prize.bearer)
        if unit is not None and objection_to_prize(army, unit, prize.item) is None:
            army = _with_unit(army, _carrying(unit, prize))
            laurels.append(Laurel(unit=unit.name, text=prize.item, item=prize.item))
    return Fielded(army, tuple(laurels))


def _with_unit(army: Army, unit: Entry) -> Army:
    units = {each.name: each for each in (*army.units, unit)}
    return army.model_copy(update={"units": tuple(units.values())})


def _honoured(army: Army, honour: Honour, people: People) -> Entry | None:
    unit = unit_named(army, honour.bearer)
    if honour.boon is Boon.WIZARD:
        return None if unit else Entry(name=honour.bearer, troop=_wizard(people), stated_points=0)
    if unit is None or objection_to_honour(unit, honour.kind, honour.boon):
        return None
    boon = boon_for(unit.troop, honour.boon)
    others = tuple(m.model_copy(update={"troop": _bettered(m.troop, boon)}) for m in unit.others)
    return unit.model_copy(update={"troop": _bettered(unit.troop, boon), "others": others})


def _bettered(troop: Troop, boon: Boon) -> Troop:
    if boon is Boon.IMMUNITY:
        return replace(troop, rules=tuple(dict.fromkeys((*troop.rules, boon.value))))
    if boon is Boon.LEVEL:
        wizard = troop.wizard and troop.wizard.model_copy(update={"level": troop.wizard.level + 1})
        return replace(troop, wizard=wizard)
    value = min(getattr(troop.profile, characteristic(boon)) + 1, HIGHEST_VALUE)
    return replace(troop, profile=troop.profile._replace(**{characteristic(boon): value}))


def _carrying(unit: Entry, prize: Prize) -> Entry:
    """It costs nothing. One that does not come with the game is noted, and not enforced."""
    troop, item = unit.troop, item_named(prize.item)
    if item is None:
        troop = replace(troop, notes=(*troop.notes, prize.item))
    else:
        worn = (*troop.armour, *filter(None, (item.as_armour,)))
        troop = replace(
            troop,
            items=(*troop.items, item),
            rules=(*item.rules, *troop.rules),
            melee=item.as_weapon or troop.melee,
            armour=tuple({piece.worn: piece for piece in worn}.values()),
        )
    return unit.model_copy(update={"troop": troop, "stated_points": unit.points})


def _wizard(people: People) -> Troop:
    """The cheapest in the army's book or, failing that, in any."""
    wizards = {n: w for n, w in listings().items() if w.wizard and w.category is Category.HERO}
    name = min(wizards, key=lambda n: (wizards[n].book != people.book, wizards[n].points))
    listing = wizards[name]
    troop = equipped(name if listing.book == people.book else HEDGE_WIZARD, listing, (), armoury())
    troop = schooled(troop, listing.wizard, None, None, armoury().arcana)
    troop = replace(troop, wizard=troop.wizard and troop.wizard.model_copy(update={"level": 1}))
    return troop if listing.book == people.book else replace(troop, rules=())
