"""Moves into base contact: charges and piling in."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from engine.core.game import Game
from engine.core.units import Model, ModelId, Unit
from engine.rules.squads.contact import (
    AGAINST_THE_LINE,
    COHERENCY,
    OVER_THE_LINE,
    over_the_line,
    touches,
)
from engine.rules.squads.footwork import ASTRIDE, STILL, STRAYED, Footwork, Plan
from engine.rules.squads.ground import lies_on
from engine.table.crowds import SLACK, Crowd, Numbers, Spots, compass, distances, point_of, rings
from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape

NEAREST_FOES = 6
"""How many enemy models one model considers."""
SPOTS_ROUND_A_BASE = 24
ALONG_A_LINE: Inches = 0.1
"""Between the places that are tried beside a defence line."""


class Stride(NamedTuple):
    """One model's part in a move."""

    model: Model
    spot: Point
    length: Inches

    @property
    def base(self) -> Disc:
        return Disc(self.spot, self.model.disc.radius)


@lru_cache(maxsize=16)
def _beside(lines: Shape, radius: Inches) -> Spots:
    """Places where a base stands against a defence line."""
    rim = lines.geometry.buffer(radius + SLACK).boundary
    return shapely.get_coordinates(None if lines.is_empty else rim.segmentize(ALONG_A_LINE))


class Closing:
    """One move of a squad towards its foes, worked out a model at a time."""

    def __init__(self, game: Game, unit: Unit, foes: Sequence[Unit]) -> None:
        self.game, self.unit, self.foes = game, unit, foes
        self.feet = Footwork(game, unit, foes=[foe.id for foe in foes])
        self.enemy = Crowd.joined([foe.crowd for foe in foes])
        self._bases = {model.id: model.disc for model in unit.models}
        self._strides: list[Stride] = []
        self._settled: list[ModelId] = []
        """Those that have moved or will not, with whom the rest keep in coherency."""

    def lead(self, within: Inches) -> Stride | None:
        """The shortest way for any model to touch the first foe."""
        enemy, best = self.foes[0].crowd, None
        gaps = self.unit.crowd.gaps(enemy).min(axis=1)
        for index in np.argsort(gaps, kind="stable"):
            if gaps[index] - (OVER_THE_LINE if self._mans_a_line else TOUCH) > within:
                break
            model = self.unit.models[index]
            spots = self._places(model, enemy, within)
            # A shorter allowance makes the search try tighter turns.
            while np.isfinite(lengths := self.feet.ways(model, spots, within)).any():
                best = Stride(model, point_of(spots[lengths.argmin()]), float(lengths.min()))
                within = best.length - 2 * SLACK
        return best

    def has_a_short_way(self, within: Inches) -> bool:
        """A quick test of the straight way in. If it fails, `lead` may still find another."""
        enemy = self.foes[0].crowd
        gaps = self.unit.crowd.gaps(enemy)
        row, column = np.unravel_index(gaps.argmin(), gaps.shape)
        if not 0 < (gap := float(gaps[row, column])) <= within:
            return False
        model = self.unit.models[row]
        start = model.disc.centre
        spot = np.array([start.towards(start.bearing(point_of(enemy.centres[column])), gap)])
        return bool(np.isfinite(self.feet.ways(model, self._room(model, spot), within)).any())

    def charge(self, lead: Stride, within: Inches) -> Plan:
        """The rest follow in coherency, making first for any foe that nobody has reached."""
        self._take(lead)
        for model in self._in_turn():
            tries = (self._reach_out(model, foe.crowd, within) for foe in self.foes[1:])
            stride = next(filter(None, tries), None) or self._contact(model, self.enemy, within)
            self._take(stride or self._nearer(model, self.enemy, within))
        return self._plan()

    def pile_in(self, movers: Collection[ModelId], within: Inches) -> Plan:
        """Those who already touch an enemy stay where they are."""
        front = touches(self.game, self.unit.crowd, self.enemy).any(axis=1)
        pairs = zip(self.unit.models, np.asarray(front), strict=True)
        self._settled = [model.id for model, is_in in pairs if is_in or model.id not in movers]
        for model in self._in_turn():
            stride = self._contact(model, self.enemy, within, may_stray=True)
            self._take(stride or self._nearer(model, self.enemy, within))
        return self._plan()

    def _take(self, stride: Stride) -> None:
        self._bases[stride.model.id] = stride.base
        self._strides.append(stride)
        self._settled.append(stride.model.id)

    def _plan(self) -> Plan:
        moves = [stride for stride in self._strides if stride.length > STILL]
        return self.feet.plan(
            {move.model.id: move.spot for move in moves},
            {move.model.id: move.length for move in moves},
        )

    def _in_turn(self) -> Iterator[Model]:
        """Of the models that stood next to one that has settled, the nearest to the enemy."""
        models, crowd = self.unit.models, self.unit.crowd
        apart, to_go = crowd.gaps(crowd), crowd.gaps(self.enemy).min(axis=1)
        while not (done := np.array([model.id in self._settled for model in models])).all():
            is_cut_off = apart[:, done].min(axis=1, initial=np.inf) > COHERENCY + SLACK
            yield models[np.where(done, np.inf, to_go + STRAYED * is_cut_off).argmin()]

    def _room(self, model: Model, spots: Spots) -> Spots:
        mates = [base for mate, base in self._bases.items() if mate != model.id]
        return self.feet.room(spots, model.disc.radius, mates)

    def _places(self, model: Model, enemy: Crowd, within: Inches) -> Spots:
        """Free places in contact with the nearest enemy models, the straight way in among them."""
        start, radius = model.disc
        nearest = np.argsort(enemy.gaps_to(start), kind="stable")[:NEAREST_FOES]
        near = Crowd(enemy.centres[nearest], enemy.radii[nearest])
        reach = (near.radii + radius)[:, None]
        back = np.array(start) - near.centres
        back /= np.maximum(np.hypot(*back.T), 1e-9)[:, None]
        around = near.centres[:, None] + reach[..., None] * compass(SPOTS_ROUND_A_BASE)
        across = self._across(model, near, within)
        spots = np.concatenate((near.centres + reach * back, around.reshape(-1, 2), across))
        return self._room(model, spots[distances(spots, start) <= within + SLACK])

    def _across(self, model: Model, enemy: Crowd, within: Inches) -> Spots:
        """Places that face them over a defence line."""
        start, radius = model.disc
        beside = _beside(self.feet.ground.defence_lines, radius)
        if not self._mans_a_line:
            return beside[:0]
        beside = beside[distances(beside, start) <= within + SLACK]
        beside = beside[~enemy.grown(OVER_THE_LINE + TOUCH).leaves_room(beside, radius)]
        facing = over_the_line(self.game, Crowd(beside, np.full(len(beside), radius)), enemy)
        return np.asarray(beside[facing.any(axis=1)])

    @cached_property
    def _mans_a_line(self) -> bool:
        lines, enemy = self.feet.ground.defence_lines, self.enemy
        return bool(lies_on(lines, enemy.centres, enemy.radii + AGAINST_THE_LINE).any())

    def _straying(self, model: Model, spots: Spots) -> Numbers:
        """How far out of coherency each place is."""
        if not self._settled:
            return np.zeros(len(spots))
        settled = Crowd.of([self._bases[mate] for mate in self._settled])
        return np.maximum(settled.clearance(spots, model.disc.radius) - COHERENCY, 0)

    def _best(self, model: Model, spots: Spots, scores: Numbers, within: Inches) -> Stride | None:
        astride = lies_on(self.feet.ground.barriers, spots, model.disc.radius - SLACK)
        scores = scores + ASTRIDE * astride + STRAYED * self._straying(model, spots)
        found = self.feet.best_of(model, spots, scores, within)
        return None if found is None else Stride(model, *found)

    def _contact(
        self, model: Model, enemy: Crowd, within: Inches, may_stray: bool = False
    ) -> Stride | None:
        centre, radius = model.disc
        if enemy.gaps_to(centre).min() - radius - OVER_THE_LINE > within:
            return None
        spots = self._places(model, enemy, within)
        if not len(spots):
            return None
        spots = spots if may_stray else spots[self._straying(model, spots) == 0]
        return self._best(model, spots, distances(spots, centre), within)

    def _reach_out(self, model: Model, foe: Crowd, within: Inches) -> Stride | None:
        """Touch a foe that nobody has yet, or be a link in the chain for a comrade who can."""
        there = Crowd.of([self._bases[mate] for mate in self._settled])
        to_come = Crowd.of([base for m, base in self._bases.items() if m not in self._settled])
        if touches(self.game, there, foe).any() or to_come.gaps(foe).min() > within:
            return None
        stride = self._contact(model, foe, within) or self._nearer(model, foe, within)
        is_nearest = Crowd.of([stride.base]).gaps(foe).min() < there.gaps(foe).min()
        return stride if is_nearest else None

    def _nearer(self, model: Model, enemy: Crowd, within: Inches) -> Stride:
        centre, radius = model.disc
        aim = point_of(enemy.centres[enemy.gaps_to(centre).argmin()])
        mates = (self._bases[mate] for mate in self._settled)
        in_touch = [rings(at, [size + radius + COHERENCY - SLACK], 24) for at, size in mates]
        spots = np.concatenate((self.feet.spots_near(model, aim, within), *in_touch))
        spots = self._room(model, spots[distances(spots, centre) <= within + SLACK])
        stride = self._best(model, spots, enemy.clearance(spots, radius), within)
        return stride or Stride(model, centre, 0.0)
