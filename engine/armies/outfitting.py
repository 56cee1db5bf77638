"""Giving a troop its wizard's levels and its magic items, and refusing what it cannot have."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.armies.lists import Entry, Role
from engine.armies.magic import Arcana, MagicItem, Schooling, Wizardry
from engine.armies.troops import Category, Troop
from engine.errors import BadInput, UnknownName

ALLOWANCES = {Category.LORD: 100}
USUAL_ALLOWANCE = 50
"""Points of magic items, for a Hero or for a regiment's standard."""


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
    paid = (level - schooling.levels[0]) * schooling.level_points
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
        if reason := _objection(troop, known[name], command, wears_armour):
            raise BadInput(f"{troop.name} cannot take {name}: {reason}.")
    items = tuple(known[name] for name in names)
    _check_load(troop, items)
    worn = (*troop.armour, *filter(None, (item.as_armour for item in items)))
    return replace(
        troop,
        items=items,
        rules=(*(rule for item in items for rule in item.rules), *troop.rules),
        melee=next(filter(None, (item.as_weapon for item in items)), troop.melee),
        armour=tuple({piece.worn: piece for piece in worn}.values()),
    )


def _objection(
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


def _check_load(troop: Troop, items: Sequence[MagicItem]) -> None:
    for kind, count in Counter(item.kind for item in items).items():
        if count > 1:
            both = " and ".join(item.name for item in items if item.kind == kind)
            raise BadInput(f"{troop.name} may have one {kind}, and has {both}.")
    spent = sum(item.points for item in items)
    if spent > (allowance := ALLOWANCES.get(troop.category, USUAL_ALLOWANCE)):
        raise BadInput(
            f"{troop.name} may have {allowance} points of magic items, and has {spent:g}."
        )


def check_items_are_unique(entries: Iterable[Entry]) -> None:
    owners: dict[str, str] = {}
    for entry in entries:
        for item in entry.troop.items:
            if (owner := owners.setdefault(item.name, entry.name)) != entry.name:
                raise BadInput(
                    f"An army has only one {item.name}, and both {owner} and {entry.name} take it."
                )
