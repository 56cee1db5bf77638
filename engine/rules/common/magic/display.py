"""Magic on the cards and on the table."""

from collections.abc import Iterator
from dataclasses import replace

from engine.armies.lists import Role
from engine.armies.magic import SpellKind
from engine.armies.troops import TroopType
from engine.core.cards import Card, Note
from engine.core.game import Game
from engine.core.marks import Area, Caption, Mark, Tone
from engine.core.modules import Module
from engine.core.props import Ambience
from engine.core.units import Unit
from engine.rules.common.magic.belongings import is_used_up
from engine.rules.common.magic.lasting import casts_on, in_force, vortexes_of
from engine.rules.common.magic.protection import toughness_with_magic
from engine.rules.common.magic.status import Cast, casting_of, spell_of
from engine.rules.common.magic.vortexes import centre_of, ring_of
from engine.rules.common.magic.wizards import wizards_in
from engine.rules.common.profiles import Figures
from engine.table.geometry import Inches

display = Module("magic_display")

HALO: Inches = 0.3
"""The width of each band that a spell draws round a unit."""


def _tone(game: Game, cast: Cast) -> Tone:
    return "legal" if spell_of(game, cast).kind is SpellKind.AUGMENT else "illegal"


def _spells_in_force(game: Game, unit: Unit) -> Iterator[Note]:
    for cast in casts_on(unit):
        spell = spell_of(game, cast)
        span = "for a turn" if spell.lasts == "a turn" else spell.lasts
        text = f"{spell.name}, {span}: {spell.effect(casting_of(game, cast))}"
        yield Note(text, _tone(game, cast))


def _spells_known(game: Game, unit: Unit) -> Iterator[Note]:
    for wizard in wizards_in(game, unit):
        wizardry = wizard.model.troop.wizard
        assert wizardry is not None
        known = ", ".join(spell.name for spell in wizard.spells) or wizardry.lore.name
        who = "Level" if wizard.id == unit.id else f"{wizard.name}, level"
        yield Note(f"{who} {wizard.level} wizard: {known}.", "accent")


def _items(game: Game, unit: Unit) -> Iterator[Note]:
    for model in unit.models:
        if model.is_character or model.role is Role.STANDARD:
            owner = "" if model.home == unit.id else f"{game.any_unit(model.home).possessive} "
            for item in model.troop.items:
                effect = "used up." if is_used_up(game, model, item.id) else item.effect
                yield Note(f"{owner}{item.name}: {effect}")


def under_magic(game: Game, figures: Figures) -> Figures:
    """A chariot's card has the Strength of its impact, which no spell on its crew changes."""
    unit, troop = figures.unit, figures.troop
    if in_force(game, unit, "unseen-fetters"):
        figures = figures.with_value("M", figures.values["M"] / 2)
    if (blades := in_force(game, unit, "kindled-blades")) and troop.type is not TroopType.CHARIOT:
        figures = figures.plus("S", blades.amount)
    if fury := in_force(game, unit, "borrowed-fury"):
        figures = figures.plus("A", fury.amount)
    return figures.plus("T", toughness_with_magic(game, unit, troop, 0))


@display.adjusts(Card)
def describe_magic(game: Game, card: Card) -> Card:
    unit = card.unit
    notes = (*_spells_in_force(game, unit), *_spells_known(game, unit), *_items(game, unit))
    states = (spell_of(game, cast).name for cast in casts_on(unit))
    return replace(card, states=(*card.states, *states), notes=(*notes, *card.notes))


@display.adjusts(Ambience)
def show_spells_in_play(game: Game, ambience: Ambience) -> Ambience:
    marks: list[Mark] = []
    for unit in game.units():
        if casts := casts_on(unit):
            for band, cast in enumerate(casts, start=1):
                marks.append(Area(unit.hull.grown(band * HALO).corners, _tone(game, cast)))
            names = ", ".join(spell_of(game, cast).name for cast in casts)
            marks.append(Caption(unit.pose.point(0, 1 + HALO), names, _tone(game, casts[-1])))
    for cast, _ in vortexes_of(game):
        marks += ring_of(game, cast), Caption(centre_of(cast), spell_of(game, cast).name, "illegal")
    return replace(ambience, marks=(*ambience.marks, *marks))
