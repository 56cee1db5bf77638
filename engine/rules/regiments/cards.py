"""A regiment's card."""

from dataclasses import replace

from engine.armies.lists import Role
from engine.armies.troops import CHARACTERISTICS
from engine.core.cards import Card, Meter
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Unit
from engine.rules.common.charts import NO_SAVE
from engine.rules.regiments.casualties import defence_of
from engine.rules.regiments.characters import guests
from engine.rules.regiments.troop_types import movement_of

cards = Module("cards")


def _subtitle(unit: Unit) -> str:
    troop = unit.troop
    parts = [f"{troop.category} {troop.type.lower()}"]
    if unit.size > 1:
        parts += [f"{len(unit.troopers)} of {unit.size}", f"{unit.block.files} wide"]
    return " · ".join((*parts, f"{unit.points:g} pts"))


def _tags(game: Game, unit: Unit) -> tuple[str, ...]:
    troop = unit.troop
    kit = [
        item.name
        for item in (troop.melee, troop.missile, troop.artillery, *troop.armour)
        if item is not None
    ]
    command = [
        model.role.value
        for model in unit.models
        if model.role not in (Role.TROOPER, Role.CHARACTER)
    ]
    joined = [game.any_unit(model.home).name for model in guests(unit)]
    tags = (*joined, *command, *kit, *troop.rules)
    return tuple(dict.fromkeys(tag[0].upper() + tag[1:] for tag in tags))


@cards.adjusts(Card)
def describe_regiment(game: Game, card: Card) -> Card:
    unit = card.unit
    model = (unit.troopers or game.setup.muster(unit.id).models)[-1]
    profile = model.profile._replace(movement=movement_of(model.troop))
    armour = defence_of(game, unit, model).armour
    stats = [
        (name, str(value or "–")) for name, value in zip(CHARACTERISTICS, profile, strict=True)
    ]
    stats.append(("Sv", "–" if armour >= NO_SAVE else f"{armour}+"))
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
        stats=tuple(stats),
        tags=_tags(game, unit),
        meters=(*card.meters, *meters),
    )
