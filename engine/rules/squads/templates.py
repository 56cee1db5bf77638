"""Laying a flame template or a blast marker where it does most harm."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from engine.core.dice import TWO_D6
from engine.core.game import Game
from engine.core.units import Model, Unit, UnitId
from engine.rules.common.rolls import scatter_die
from engine.rules.squads.status import Swooping
from engine.table.crowds import Crowd, Mask
from engine.table.discs import Disc
from engine.table.geometry import Degrees, Inches, Point

TEMPLATE_LENGTH: Inches = 8
NOZZLE, MOUTH = 0.12, 1.25
"""The radii of the template's narrow and wide ends."""
_SHARES = np.linspace(0, 1, 24)


class Cover(NamedTuple):
    """A template or a marker as it lies: the circles that make it up."""

    circles: Crowd

    def touches(self, unit: Unit) -> Mask:
        return np.asarray(unit.crowd.gaps(self.circles).min(axis=1) < 0)

    def hits(self, units: Iterable[Unit]) -> dict[UnitId, int]:
        counts = {u.id: int(self.touches(u).sum()) for u in units if not u.has(Swooping)}
        return {unit: count for unit, count in counts.items() if count}


def teardrop(base: Disc, bearing: Degrees) -> Cover:
    start = base.centre.towards(bearing, base.radius + NOZZLE + 0.01)
    end = base.centre.towards(bearing, base.radius + TEMPLATE_LENGTH - MOUTH)
    centres = np.array(start) + _SHARES[:, None] * (np.array(end) - np.array(start))
    return Cover(Crowd(centres, NOZZLE + _SHARES * (MOUTH - NOZZLE)))


def marker(centre: Point, diameter: Inches) -> Cover:
    return Cover(Crowd.of([Disc(centre, diameter / 2)]))


def _best(game: Game, unit: Unit, target: Unit, covers: Sequence[Cover]) -> Cover | None:
    """The one that covers most of the target, of those that touch no friend."""
    friends = Crowd.joined([u.crowd for u in game.units(unit.side) if not u.has(Swooping)])
    for cover in sorted(covers, key=lambda cover: -int(cover.touches(target).sum())):
        if cover.touches(target).any() and friends.gaps(cover.circles).min(initial=1) >= 0:
            return cover
    return None


def aim_template(game: Game, unit: Unit, model: Model, target: Unit, seen: Mask) -> Cover | None:
    near = (m for m, s in zip(target.models, seen, strict=True) if s)
    aims = [m.disc.centre for m in near if m.disc.gap(model.disc) < TEMPLATE_LENGTH]
    bearings = [model.disc.centre.bearing(aim) + turn for aim in aims for turn in (0, -8, 8)]
    return _best(game, unit, target, [teardrop(model.disc, bearing) for bearing in bearings])


def aim_blast(game: Game, unit: Unit, target: Unit, diameter: Inches, among: Mask) -> Point | None:
    centres = (m.disc.centre for m, s in zip(target.models, among, strict=True) if s)
    cover = _best(game, unit, target, [marker(centre, diameter) for centre in centres])
    return None if cover is None else cover.circles.centre


def scatter(game: Game, point: Point, less: int = 0, may_reroll: bool = False) -> Point:
    """Where something aimed at a point comes down."""
    is_hit, direction = scatter_die(game)
    if is_hit:
        return point
    drift = max(0, game.roll(TWO_D6, "distance") - less)
    if drift and may_reroll:
        return scatter(game, point, less)
    return point.towards(direction, drift)
