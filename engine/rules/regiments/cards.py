"""A regiment's card."""

from dataclasses import replace

from engine.armies.lists import Role
from engine.core.cards import Card, Meter
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.common.profiles import kit_tags, stat_line
from engine.rules.regiments.casualties import defence_of
from engine.rules.regiments.characters import guests

cards = Module("cards")


def _subtitle(unit: Unit) -> str:
    troop = unit.troop
    parts = [f"{troop.category} {troop.type.lower()}"]
    if unit.size > 1:
        full = unit.size + len(guests(unit))
        parts += [f"{len(unit.models)} of {full}", f"{unit.block.files} wide"]
    return " · ".join((*parts, f"{unit.points:g} pts"))


def _tags(game: Game, unit: Unit) -> tuple[str, ...]:
    command = [
        model.role.value
        for model in unit.models
        if model.role not in (Role.TROOPER, Role.CHARACTER)
    ]
    joined = [game.any_unit(model.home).name for model in guests(unit)]
    return kit_tags(unit.troop, *joined, *command)


@cards.adjusts(Card)
def describe_regiment(game: Game, card: Card) -> Card:
    unit = card.unit
    model = (unit.troopers or game.at_full_strength(unit.id).models)[-1]
    meters = [
        Meter(
            "Wounds" if m.home == unit.id else game.any_unit(m.home).name,
            m.wounds,
            m.profile.wounds,
            f"{m.wounds} of {m.profile.wounds} wounds",
        )
        for m in unit.models
        if m.profile.wounds > 1 and (m.wounds_lost or m.is_character or unit.size == 1)
    ]
    return replace(
        card,
        subtitle=_subtitle(unit),
        stats=stat_line(game, unit, model.troop, defence_of(game, unit, model).armour),
        tags=_tags(game, unit),
        meters=(*card.meters, *meters),
    )
