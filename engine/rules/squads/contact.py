"""Who touches whom, who is locked in combat, and who has strayed from his squad."""

from collections.abc import Sequence

import numpy as np

from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.squads.ground import crosses, ground_of, lies_on
from engine.rules.squads.status import FallingBack, Swooping
from engine.rules.squads.traits import fights
from engine.table.crowds import Mask
from engine.table.geometry import TOUCH, Inches

COHERENCY: Inches = 2
KEEP_OFF: Inches = 1
"""From enemies, except in a charge."""
OVER_THE_LINE: Inches = 0.8
"""The widest gap at which two bases can still touch opposite sides of a defence line."""
AGAINST_THE_LINE: Inches = 0.15


def is_coherent(unit: Unit) -> bool:
    return len(unit.models) < 2 or len(unit.crowd.groups(COHERENCY)) == 1


def touching(game: Game, unit: Unit, other: Unit) -> Mask:
    """A row for each of the unit's models, and a column for each of the other's."""
    gaps = unit.crowd.gaps(other.crowd)
    touches: Mask = gaps <= TOUCH
    if gaps.min() > OVER_THE_LINE or (lines := ground_of(game).defence_lines).is_empty:
        return touches
    own, theirs = (
        lies_on(lines, u.crowd.centres, u.crowd.radii + AGAINST_THE_LINE) for u in (unit, other)
    )
    for row, column in np.argwhere((gaps <= OVER_THE_LINE) & own[:, None] & theirs & ~touches):
        ends = unit.models[row].disc.centre, other.models[column].disc.centre
        touches[row, column] = crosses(lines, *ends)
    return touches


def is_within(unit: Unit, inches: Inches, other: Unit) -> bool:
    return unit.outline.is_near(other.outline, inches + 0.1) and unit.gap(other) <= inches + TOUCH


def in_contact(game: Game, unit: Unit) -> list[Unit]:
    """The enemies that it touches."""
    if unit.has(Swooping):
        return []
    near = (e for e in game.enemies(unit) if unit.outline.is_near(e.outline, KEEP_OFF))
    return [e for e in near if not e.has(Swooping) and touching(game, unit, e).any()]


def is_locked(game: Game, unit: Unit) -> bool:
    if not unit.is_on_table or not fights(game, unit) or unit.has(FallingBack):
        return False
    return any(fights(game, enemy) for enemy in in_contact(game, unit))


def engaged(game: Game, unit: Unit, enemy: Unit) -> Mask:
    """The models that touch an enemy, or stand within 2" of a comrade who does."""
    front = touching(game, unit, enemy).any(axis=1)
    return np.asarray((unit.crowd.gaps(unit.crowd)[:, front] <= COHERENCY + TOUCH).any(axis=1))


def nearest_first(unit: Unit, others: Sequence[Unit]) -> list[Unit]:
    return sorted(others, key=unit.gap)
