"""Spells that hamper a unit's moving or shooting, in whatever rule set it moves and shoots."""

from engine.core.game import Game
from engine.core.modules import Permission
from engine.core.units import Unit, UnitId
from engine.rules.common.magic.lasting import cast_on, in_force, vortexes_of
from engine.rules.common.magic.spells import SMOKE, bed_of_coals
from engine.rules.common.magic.vortexes import blunder_in
from engine.table.geometry import Inches


def lost_in_smoke(game: Game, query: Permission) -> str | None:
    return SMOKE if in_force(game, query.unit, "choking-smoke") else None


def under_fetters(game: Game, unit: Unit, movement: Inches) -> Inches:
    return movement / 2 if in_force(game, unit, "unseen-fetters") else movement


def may_tread_on_magic(game: Game, unit_id: UnitId) -> bool:
    return bool(vortexes_of(game)) or cast_on(game.any_unit(unit_id), "bed-of-coals") is not None


def see_what_it_trod_on(game: Game, unit_id: UnitId) -> None:
    """After it has moved."""
    game.then(bed_of_coals, unit_id)
    game.then(blunder_in, unit_id)
