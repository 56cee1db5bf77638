"""Finding wizards, and what they know."""

from typing import NamedTuple

from engine.armies.magic import Spell
from engine.core.game import Game
from engine.core.units import Model, SideId, Stand, Unit, UnitId
from engine.rules.common.magic.status import Spellbook, Spellbooks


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
        return self.unit.stand_of(self.model)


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
    on_table = game.worked_out(wizards_of, game.any_unit(wizard_id).side)
    return next((wizard for wizard in on_table if wizard.id == wizard_id), None)


def write_spellbook(game: Game, wizard_id: UnitId, book: Spellbook) -> None:
    game.remember(Spellbooks({**(game.recall(Spellbooks) or Spellbooks()).books, wizard_id: book}))
