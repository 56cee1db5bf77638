"""Finding wizards and what they know, and the dice and items that they have left."""

from dataclasses import replace
from typing import NamedTuple

from engine.armies.magic import MagicItem, Spell
from engine.armies.troops import Troop
from engine.core.game import Game
from engine.core.units import Model, SideId, Stand, Unit, UnitId
from engine.rules.common.magic.status import Pools, Spellbook, Spellbooks, UsedUp


class Wizard(NamedTuple):
    unit: Unit
    """The one that he stands in."""
    model: Model
    name: str
    level: int
    spells: tuple[Spell, ...]

    @property
    def id(self) -> UnitId:
        return self.model.home

    @property
    def stand(self) -> Stand:
        return next(stand for stand in self.unit.stands if stand.model.id == self.model.id)


def wizards_in(game: Game, unit: Unit) -> list[Wizard]:
    """One who has lost his last level is a wizard no more."""
    found = []
    for model in unit.characters:
        if (wizardry := model.troop.wizard) is not None:
            books = (game.recall(Spellbooks) or Spellbooks()).books
            level, known = books.get(model.home, Spellbook(wizardry.level, ()))
            spells = tuple(map(wizardry.lore.spell, known))
            found += [Wizard(unit, model, game.any_unit(model.home).name, level, spells)] * (
                level > 0
            )
    return found


def wizards_of(game: Game, side: SideId) -> list[Wizard]:
    """Those on the table."""
    return [wizard for unit in game.units(side) for wizard in wizards_in(game, unit)]


def find_wizard(game: Game, wizard_id: UnitId) -> Wizard | None:
    on_table = wizards_of(game, game.any_unit(wizard_id).side)
    return next((wizard for wizard in on_table if wizard.id == wizard_id), None)


def write_spellbook(game: Game, wizard_id: UnitId, book: Spellbook) -> None:
    game.remember(Spellbooks({**(game.recall(Spellbooks) or Spellbooks()).books, wizard_id: book}))


def pools_of(game: Game) -> Pools:
    return game.recall(Pools) or Pools()


def dice_for(game: Game, side: SideId, wizard: Wizard | None) -> int:
    """The side whose turn it is uses power dice, also to dispel."""
    pools = pools_of(game)
    if side != game.state.side:
        return pools.dispel
    return pools.power + (0 if wizard is None else pools.own.get(wizard.id, 0))


def spend(game: Game, side: SideId, wizard: Wizard | None, dice: int) -> None:
    """A wizard's own dice go first."""
    pools = pools_of(game)
    if side != game.state.side:
        game.remember(replace(pools, dispel=pools.dispel - dice))
        return
    if wizard is not None and (own := min(pools.own.get(wizard.id, 0), dice)):
        pools = replace(pools, own={**pools.own, wizard.id: pools.own[wizard.id] - own})
        dice -= own
    game.remember(replace(pools, power=max(pools.power - dice, 0)))


def add_power(game: Game, dice: int) -> int:
    """Returns how many there was room for."""
    pools = pools_of(game)
    added = dice if pools.most is None else min(dice, pools.most - pools.power)
    game.remember(replace(pools, power=pools.power + added))
    return added


def exhaust(game: Game, wizard: Wizard) -> None:
    game.remember(replace(pools_of(game), spent=(*pools_of(game).spent, wizard.id)))


def item_of(troop: Troop, item_id: str) -> MagicItem | None:
    return next((item for item in troop.items if item.id == item_id), None) if troop.items else None


def is_used_up(game: Game, model: Model, item_id: str) -> bool:
    return (model.home, item_id) in (game.recall(UsedUp) or UsedUp()).items


def unused_item(game: Game, model: Model, item_id: str) -> MagicItem | None:
    return None if is_used_up(game, model, item_id) else item_of(model.troop, item_id)


def use_up(game: Game, wizard_id: UnitId, item_id: str) -> None:
    game.remember(UsedUp((*(game.recall(UsedUp) or UsedUp()).items, (wizard_id, item_id))))
