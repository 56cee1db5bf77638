"""Toughness that cannot be wounded."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.regiments.queries import Defence
from engine.rules.regiments.status import ShruggedOff

toughness = Module("seventh_toughness")

BEYOND_WOUNDING = 4
"""Toughness this much above Strength."""


@toughness.adjusts(Defence)
def too_tough(game: Game, defence: Defence) -> Defence:
    hit = defence.hit
    is_proof = hit is not None and defence.toughness >= hit.strength + BEYOND_WOUNDING
    return replace(defence, is_proof=True) if is_proof else defence


@toughness.on(ShruggedOff)
async def tell_of_toughness(game: Game, event: ShruggedOff) -> None:
    unit = game.any_unit(event.unit)
    text = f"Strength {event.strength} cannot wound {unit.name}"
    game.record("seventh.wound", text, about=unit, detail=f"Toughness {event.toughness}")
