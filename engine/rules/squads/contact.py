"""Who touches whom, who is locked in combat, and who has strayed from his squad."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial

import numpy as np

from engine.core.game import Game
from engine.core.units import Unit, UnitId
from engine.core.words import listed
from engine.rules.squads.ground import crosses, ground_of, lies_on
from engine.rules.squads.status import FallingBack, Swooping
from engine.rules.squads.traits import fights
from engine.table.crowds import Crowd, Mask, point_of
from engine.table.geometry import TOUCH, Inches

COHERENCY: Inches = 2
KEEP_OFF: Inches = 1
"""From enemies, except in a charge."""
OVER_THE_LINE: Inches = 0.8
"""The widest gap at which two bases can still touch opposite sides of a defence line."""
AGAINST_THE_LINE: Inches = 0.15


def is_coherent(unit: Unit) -> bool:
    return len(unit.models) < 2 or _is_one_chain(unit.crowd)


@lru_cache(maxsize=256)
def _is_one_chain(crowd: Crowd) -> bool:
    return len(crowd.groups(COHERENCY)) == 1


@lru_cache(maxsize=2048)
def _gap(bases: Crowd, others: Crowd) -> Inches:
    return max(0.0, float(bases.gaps(others).min()))


def gap_between(unit: Unit, other: Unit) -> Inches:
    """As `Unit.gap`, but remembered for as long as neither moves."""
    return _gap(unit.crowd, other.crowd) if unit.is_loose and other.is_loose else unit.gap(other)


def over_the_line(game: Game, bases: Crowd, others: Crowd) -> Mask:
    """For each pair, whether the two stand against opposite sides of a defence line."""
    pairs: Mask = bases.gaps(others) <= OVER_THE_LINE
    if not pairs.any():
        return pairs
    lines = ground_of(game).defence_lines
    own, theirs = (lies_on(lines, c.centres, c.radii + AGAINST_THE_LINE) for c in (bases, others))
    pairs &= own[:, None] & theirs
    for row, column in np.argwhere(pairs):
        ends = point_of(bases.centres[row]), point_of(others.centres[column])
        pairs[row, column] = crosses(lines, *ends)
    return pairs


def touches(game: Game, bases: Crowd, others: Crowd) -> Mask:
    return (bases.gaps(others) <= TOUCH) | over_the_line(game, bases, others)


def touching(game: Game, unit: Unit, other: Unit) -> Mask:
    """A row for each of the unit's models, and a column for each of the other's."""
    return touches(game, unit.crowd, other.crowd)


def is_within(unit: Unit, inches: Inches, other: Unit) -> bool:
    return (
        unit.outline.is_near(other.outline, inches + 0.1)
        and gap_between(unit, other) <= inches + TOUCH
    )


def in_contact(game: Game, unit: Unit) -> list[Unit]:
    """The enemies that it touches."""
    if unit.has(Swooping):
        return []
    near = (e for e in game.enemies(unit) if unit.outline.is_near(e.outline, KEEP_OFF))
    return [e for e in near if not e.has(Swooping) and _touch(game, unit, e)]


def _touch(game: Game, unit: Unit, other: Unit) -> bool:
    gap = _gap(unit.crowd, other.crowd)
    return gap <= TOUCH or (gap <= OVER_THE_LINE and bool(touching(game, unit, other).any()))


def is_locked(game: Game, unit: Unit) -> bool:
    if not unit.is_on_table or not fights(game, unit) or unit.has(FallingBack):
        return False
    return any(fights(game, enemy) for enemy in in_contact(game, unit))


def engaged(game: Game, unit: Unit, enemy: Unit) -> Mask:
    """The models that touch an enemy, or stand within 2" of a comrade who does."""
    front = touching(game, unit, enemy).any(axis=1)
    return np.asarray((unit.crowd.gaps(unit.crowd)[:, front] <= COHERENCY + TOUCH).any(axis=1))


def nearest_first(unit: Unit, others: Sequence[Unit]) -> list[Unit]:
    return sorted(others, key=partial(gap_between, unit))


def parts_of(unit: Unit) -> list[UnitId]:
    """A squad, and then the characters who have joined it and may outlive it."""
    return list(dict.fromkeys((unit.id, *(model.home for model in unit.models))))


def names_of(units: Iterable[Unit]) -> str:
    return listed(unit.name for unit in units)
