"""Giving a troop its kit, wizard's levels and magic items, and refusing what it cannot have."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.armies.armoury import Armoury
from engine.armies.datasheets import NO_VALUE
from engine.armies.equipment import Armour
from engine.armies.listings import Listing
from engine.armies.lists import Role
from engine.armies.magic import Arcana, MagicItem, Schooling, Wizardry
from engine.armies.rule_values import check_rule_values
from engine.armies.troops import Troop, TroopType
from engine.errors import BadInput, UnknownName


def equipped(name: str, listing: Listing, options: Sequence[str], armoury: Armoury) -> Troop:
    for option in options:
        if option not in listing.options:
            raise UnknownName(f"option for {name}", option, listing.options or ["(none)"])
    carried = (*listing.equipment, *options)
    for item in carried:
        if item not in armoury.names:
            raise UnknownName(f"equipment for {name}", item, armoury.names)
    check_rule_values(name, listing.rules)
    ward = () if listing.ward in (None, NO_VALUE) else (f"Ward ({listing.ward}+)",)
    bought = [piece for piece in armoury.armour if piece.name in options]
    melee = next((weapon for weapon in armoury.melee if weapon.name in carried), None)
    missile = next((weapon for weapon in armoury.missile if weapon.name in carried), None)
    return Troop(
        name=name,
        category=listing.category,
        type=listing.type,
        base_mm=listing.base_mm,
        profile=listing.profile,
        points=listing.points + sum(listing.options[option] for option in options),
        rules=(*ward, *listing.rules, *(gift for gift in armoury.gifts if gift in carried)),
        parts=listing.parts,
        melee=melee if melee and melee.name in options else listing.melee or melee,
        missile=missile if missile and missile.name in options else listing.missile or missile,
        artillery=next((weapon for weapon in armoury.artillery if weapon.name in carried), None),
        armour=_best_of_each([*_own_armour(listing, armoury), *bought]),
        is_stand_in=listing.is_stand_in,
    )


def _best_of_each(pieces: Iterable[Armour]) -> tuple[Armour, ...]:
    return tuple({piece.worn: piece for piece in sorted(pieces, key=lambda p: p.bonus)}.values())


def _own_armour(listing: Listing, armoury: Armoury) -> tuple[Armour, ...]:
    """What it wears on its body makes up any difference from its stated save."""
    worn = _best_of_each(piece for piece in armoury.armour if piece.name in listing.equipment)
    if listing.save is None:
        return worn
    hides = (re.fullmatch(r"Scaly Skin \((\d)\+?\)", rule) for rule in listing.rules)
    bare = next((int(hide[1]) for hide in hides if hide), NO_VALUE)
    rides = listing.type in (TroopType.CAVALRY, TroopType.MONSTROUS_CAVALRY)
    if not (short := bare - rides - sum(piece.bonus for piece in worn) - listing.save):
        return worn
    body = next((p for p in worn if p.worn == "body"), Armour(name="armour", bonus=0))
    made_up = body.model_copy(update={"bonus": body.bonus + short})
    return (made_up, *(piece for piece in worn if piece is not body))


def schooled(
    troop: Troop, schooling: Schooling | None, level: int | None, lore: str | None, arcana: Arcana
) -> Troop:
    if schooling is None:
        if level is not None or lore is not None:
            raise BadInput(f"{troop.name}: only a wizard has a level and a lore.")
        return troop
    level = schooling.levels[0] if level is None else level
    if level not in schooling.levels:
        raise UnknownName(f"level for {troop.name}", str(level), map(str, schooling.levels))
    lores = {each.id: each for each in arcana.lores if each.id in schooling.lores}
    if (lore := lore or schooling.lores[0]) not in lores:
        raise UnknownName(f"lore for {troop.name}", lore, lores)
    paid = max(level - schooling.levels[0], 0) * schooling.level_points
    wizard = Wizardry(level=level, lore=lores[lore], level_points=paid)
    return replace(troop, points=troop.points + paid, wizard=wizard)


def with_items(
    troop: Troop, names: Sequence[str], command: Sequence[Role], wears_armour: bool, arcana: Arcana
) -> Troop:
    """A magic weapon takes the place of any other, and magic armour that of the same piece."""
    known = {item.name: item for item in arcana.items}
    for name in names:
        if name not in known:
            raise UnknownName("magic item", name, known)
        if reason := objection_to_item(troop, known[name], command, wears_armour):
            raise BadInput(f"{troop.name} cannot take {name}: {reason}.")
    items = tuple(known[name] for name in names)
    worn = (*troop.armour, *filter(None, (item.as_armour for item in items)))
    return replace(
        troop,
        items=items,
        rules=(*(rule for item in items for rule in item.rules), *troop.rules),
        melee=next(filter(None, (item.as_weapon for item in items)), troop.melee),
        armour=tuple({piece.worn: piece for piece in worn}.values()),
    )


def objection_to_item(
    troop: Troop, item: MagicItem, command: Sequence[Role], wears_armour: bool
) -> str | None:
    if item.kind == "banner":
        bearer = Role.BATTLE_STANDARD if troop.is_character else Role.STANDARD
        return None if bearer in command else f'a banner needs "{bearer}" in its command'
    if not troop.is_character:
        return "only a character carries an item that is not a banner"
    if item.kind == "arcane item" and troop.wizard is None:
        return "only a wizard carries an arcane item"
    if item.kind == "armour" and not wears_armour:
        return "magic armour is only for those who may wear ordinary armour"
    return None
