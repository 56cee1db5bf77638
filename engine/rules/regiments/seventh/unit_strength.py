"""Unit strength: the weight of numbers that several rules compare."""

from collections.abc import Iterable
from dataclasses import replace

from engine.armies.troops import TroopType
from engine.core.cards import Card, Note
from engine.core.game import Game
from engine.core.modules import Module
from engine.core.units import Model, Unit

strength = Module("seventh_unit_strength")

TELLING_STRENGTH = 5
"""Enough to cancel ranks, to cut down fugitives and to hold ground."""
STRENGTHS = {
    TroopType.INFANTRY: 1,
    TroopType.WAR_BEAST: 1,
    TroopType.CAVALRY: 2,
    TroopType.MONSTROUS_INFANTRY: 3,
    TroopType.MONSTROUS_BEAST: 3,
    TroopType.MONSTROUS_CAVALRY: 4,
    TroopType.CHARIOT: 4,
}


def _strength_of(model: Model) -> int:
    """Ruling: a monster counts the Wounds that it began with, and a machine its living crew."""
    if model.troop.type is TroopType.WAR_MACHINE:
        return model.wounds
    return STRENGTHS.get(model.troop.type, model.profile.wounds)


def unit_strength(unit: Unit) -> int:
    return sum(map(_strength_of, unit.models))


def total_strength(units: Iterable[Unit]) -> int:
    return sum(map(unit_strength, units))


@strength.adjusts(Card)
def show_unit_strength(game: Game, card: Card) -> Card:
    if not card.unit.models:
        return card
    return replace(card, notes=(Note(f"Unit strength {unit_strength(card.unit)}."), *card.notes))
