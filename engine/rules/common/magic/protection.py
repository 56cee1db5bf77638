"""What spells and items do to a model's Toughness and saves, and Magic Resistance."""

from engine.armies.troops import HIGHEST_VALUE, Troop
from engine.core.game import Game
from engine.core.units import Model, Unit
from engine.rules.common.magic.belongings import item_of
from engine.rules.common.magic.lasting import in_force

MAGIC_RESISTANCE = "Magic Resistance"


def resistance_of(game: Game, unit: Unit) -> int:
    """Ruling: the best in a unit protects every model in it."""
    holders: tuple[Unit | Model, ...] = (unit, *unit.characters)
    traits = (game.trait(holder, MAGIC_RESISTANCE) for holder in holders)
    return max((int(trait or 1) for trait in traits if trait is not None), default=0)


def ward_against(
    game: Game, unit: Unit, model: Model, ward: int, is_spell: bool, is_flaming: bool
) -> int:
    if (shield := in_force(game, unit, "shield-of-dawn")) is not None:
        ward = min(ward, shield.amount)
    if is_flaming and (helm := item_of(model.troop, "salamander-helm")) is not None:
        ward = min(ward, helm.amount)
    return ward - resistance_of(game, unit) if is_spell else ward


def toughness_with_magic(game: Game, unit: Unit, troop: Troop, toughness: int) -> int:
    boons = in_force(game, unit, "oaken-hide"), item_of(troop, "girdle-of-the-bear")
    return min(toughness + sum(boon.amount for boon in boons if boon is not None), HIGHEST_VALUE)


def armour_under_spells(game: Game, unit: Unit, armour: int) -> int:
    rust = in_force(game, unit, "creeping-rust")
    return armour if rust is None else armour + rust.amount
