"""Ward saves that magic gives, and those against it."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.rules.common.magic.protection import MAGIC_RESISTANCE, ward_against
from engine.rules.regiments.queries import Defence

wards = Module("wards")

wards.enforces(MAGIC_RESISTANCE)


@wards.adjusts(Defence)
def magical_wards(game: Game, defence: Defence) -> Defence:
    if (hit := defence.hit) is None:
        return defence
    ward = ward_against(
        game, defence.unit, defence.model, defence.ward, hit.kind == "spell", hit.flaming
    )
    return defence if ward == defence.ward else replace(defence, ward=ward)
