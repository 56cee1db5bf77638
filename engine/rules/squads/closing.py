"""Moves into base contact: charges and piling in."""

from collections.abc import Collection, Sequence

import numpy as np

from engine.core.game import Game
from engine.core.units import Model, ModelId, Unit
from engine.rules.squads.contact import COHERENCY, OVER_THE_LINE
from engine.rules.squads.footwork import STILL, STRAYED, Footwork, Plan
from engine.rules.squads.ground import lies_on
from engine.table.crowds import SLACK, Crowd, Spots, compass, distances, point_of
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.wayfinding import Disc

NEAREST_FOES = 6
"""How many enemy models one model considers."""
SPOTS_ROUND_A_BASE = 16


class Closing:
    def __init__(self, game: Game, unit: Unit, foes: Sequence[Unit]) -> None:
        self.unit, self.foes = unit, foes
        self.feet = Footwork(game, unit, foes=[foe.id for foe in foes])
        self.enemy = Crowd.joined([foe.crowd for foe in foes])

    def _against(self, model: Model, enemy: Crowd) -> Spots:
        """Places in contact with the nearest enemy models, the straight way in among them."""
        start, radius = model.disc
        nearest = np.argsort(enemy.gaps_to(start), kind="stable")[:NEAREST_FOES]
        centres, reach = enemy.centres[nearest], (enemy.radii[nearest] + radius)[:, None]
        back = np.array(start) - centres
        back /= np.maximum(np.hypot(*back.T), 1e-9)[:, None]
        around = centres[:, None] + reach[..., None] * compass(SPOTS_ROUND_A_BASE)
        return np.concatenate((centres + reach * back, around.reshape(-1, 2)))

    def _contact(
        self, model: Model, enemy: Crowd, within: Inches, mates: Sequence[Disc]
    ) -> tuple[Point, Inches] | None:
        spots = self.feet.room(self._against(model, enemy), model.disc.radius, mates)
        return self.feet.best_of(model, spots, distances(spots, model.disc.centre), within)

    def _mates(self, model: Model, spots: dict[ModelId, Point]) -> list[Disc]:
        others = (other for other in self.unit.models if other.id != model.id)
        return [Disc(spots.get(m.id, m.disc.centre), m.disc.radius) for m in others]

    def _nearest_first(self, enemy: Crowd) -> list[Model]:
        order = np.argsort(self.unit.crowd.gaps(enemy).min(axis=1), kind="stable")
        return [self.unit.models[index] for index in order]

    def shortest(self, within: Inches) -> tuple[Model, Point, Inches] | None:
        """The model that can touch the first foe soonest, where it would stand, and how far."""
        enemy = self.foes[0].crowd
        best = None
        for model in self._nearest_first(enemy):
            if float(enemy.gaps_to(model.disc.centre).min()) - model.disc.radius > within:
                break
            if found := self._contact(model, enemy, within, self._mates(model, {})):
                best, within = (model, *found), found[1] - 2 * SLACK
        return best

    def charge(self, within: Inches) -> Plan | None:
        """The nearest model goes in first. Then one goes to each further foe, and the rest."""
        if (first := self.shortest(within)) is None:
            return None
        spots, walked = {first[0].id: first[1]}, {first[0].id: first[2]}
        for foe in self.foes[1:]:
            for model in (m for m in self._nearest_first(foe.crowd) if m.id not in spots):
                if found := self._contact(model, foe.crowd, within, self._mates(model, spots)):
                    spots[model.id], walked[model.id] = found
                    break
        return self._follow([m.id for m in self.unit.models], within, spots, walked)

    def pile_in(self, movers: Collection[ModelId], within: Inches) -> Plan:
        return self._follow(movers, within, {}, {})

    def _follow(
        self,
        movers: Collection[ModelId],
        within: Inches,
        spots: dict[ModelId, Point],
        walked: dict[ModelId, Inches],
    ) -> Plan:
        for model in self._nearest_first(self.enemy):
            gap = float(self.enemy.gaps_to(model.disc.centre).min()) - model.disc.radius
            if model.id in spots or model.id not in movers or gap <= TOUCH:
                continue
            if gap <= OVER_THE_LINE and self._mans_the_line(model):
                continue
            mates = self._mates(model, spots)
            found = self._contact(model, self.enemy, within, mates) if gap <= within else None
            if (found := found or self._nearer(model, within, mates)) and found[1] > STILL:
                spots[model.id], walked[model.id] = found
        return self.feet.plan(spots, walked)

    def _mans_the_line(self, model: Model) -> bool:
        """It already fights over a defence line."""
        lines, (centre, radius) = self.feet.ground.defence_lines, model.disc
        near = self.enemy.near(centre, radius + OVER_THE_LINE)
        own = lies_on(lines, np.array([centre]), radius + TOUCH)[0]
        return bool(own and lies_on(lines, near.centres, near.radii + TOUCH).any())

    def _nearer(
        self, model: Model, within: Inches, mates: Sequence[Disc]
    ) -> tuple[Point, Inches] | None:
        centre, radius = model.disc
        aim = point_of(self.enemy.centres[self.enemy.gaps_to(centre).argmin()])
        spots = self.feet.room(self.feet.spots_near(model, aim, within), radius, mates)
        strays = bool(mates) * (Crowd.of(mates).clearance(spots, radius) > COHERENCY + within / 4)
        scores = self.enemy.clearance(spots, radius) + STRAYED * strays
        return self.feet.best_of(model, spots, scores, within)
