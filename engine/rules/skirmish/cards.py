"""A model's card, and how it is drawn."""

from dataclasses import replace

from engine.core.cards import Appearance, Card, Meter
from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.magic.protection import armour_under_spells
from engine.rules.common.profiles import kit_tags, stat_line
from engine.rules.skirmish.forces import is_machine, leader_of
from engine.rules.skirmish.ground import is_engaged
from engine.rules.skirmish.status import Fleeing, Hidden, KnockedDown, Stunned
from engine.rules.skirmish.wounds import armour_of

cards = Module("cards")


@cards.adjusts(Card)
def describe_model(game: Game, card: Card) -> Card:
    unit, troop = card.unit, card.unit.troop
    most = troop.profile.wounds
    meters = (
        Meter("Wounds", m.wounds, most, f"{m.wounds} of {most}")
        for m in unit.models
        if most > 1 or not m.wounds
    )
    return replace(
        card,
        subtitle=f"{troop.name} · {troop.type.lower()} · {unit.points:g} pts",
        stats=stat_line(game, unit, troop, armour_under_spells(game, unit, armour_of(game, unit))),
        states=(*card.states, *["In combat"] * (unit.is_on_table and is_engaged(game, unit))),
        tags=kit_tags(troop, *["leader"] * (unit.id == leader_of(game, unit.side))),
        meters=(*meters, *card.meters),
    )


@cards.adjusts(Appearance)
def postures(game: Game, look: Appearance) -> Appearance:
    unit = look.unit
    look = replace(look, veiled=unit.has(Hidden), quiet=not is_machine(unit.troop))
    if unit.has(Stunned):
        return replace(look, posture="senseless")
    if unit.has(KnockedDown):
        return replace(look, posture="prone")
    return replace(look, posture="fleeing") if unit.has(Fleeing) else look
