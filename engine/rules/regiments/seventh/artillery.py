"""Guessed ranges, partial hits and the stone thrower."""

from dataclasses import replace

from engine.core.dice import D6
from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.regiments.queries import PartlyCovered, Ranging, Stone

artillery = Module("seventh_artillery")

RULE = "seventh.artillery"
PARTIAL_HIT = 4
STONE_THROWER = "stone thrower"
STONE_STRENGTH, CENTRE_STRENGTH = 4, 8

artillery.supersedes("regiments.stone-thrower", by=RULE)


@artillery.adjusts(Ranging)
def guess_the_range(game: Game, ranging: Ranging) -> Ranging:
    return replace(ranging, error=D6, rule=RULE)


@artillery.adjusts(PartlyCovered)
def partial_hits(game: Game, partly: PartlyCovered) -> PartlyCovered:
    return replace(partly, needed=PARTIAL_HIT)


@artillery.adjusts(Stone)
def crushing_stones(game: Game, stone: Stone) -> Stone:
    """Ruling: other weapons that throw stones keep their Strength. A mortar is unchanged."""
    if stone.weapon.misfire != STONE_THROWER:
        return stone
    direct, glancing = (
        replace(hit, wounds=D6, ignores_armour=True) for hit in (stone.direct, stone.glancing)
    )
    if stone.weapon.name == STONE_THROWER:
        direct = replace(direct, strength=CENTRE_STRENGTH)
        glancing = replace(glancing, strength=STONE_STRENGTH)
    return replace(stone, direct=direct, glancing=glancing)
