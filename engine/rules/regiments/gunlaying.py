"""Aiming a cannon or a stone thrower at a spot on the table."""

from collections.abc import Iterator
from random import Random

from engine.armies.equipment import Artillery
from engine.core.asks import Aim, Preview
from engine.core.forecasts import Forecast
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.modules import Step
from engine.core.units import Unit, UnitId
from engine.rules.regiments.queries import Ranging
from engine.rules.regiments.shooting_odds import rehearsed_shot
from engine.rules.regiments.sight import sees_spot
from engine.rules.regiments.status import Engaged
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.table.sight import sight_points

OVERSHOOTS = (2, 4, 6, 8, 10)
USUAL_OVERSHOOT: Inches = 6
MUZZLE: Inches = 0.5
"""The nearest that a cannon can be aimed beyond its own base."""


class Lay(Aim):
    def __init__(
        self, game: Game, machine: Unit, weapon: Artillery, fire: Step[[UnitId, Point]]
    ) -> None:
        self.game, self.machine, self.weapon, self._fire = game, machine, weapon, fire

    def _past(self, spot: Point, further: Inches) -> Point:
        return spot.towards(self.machine.centre.bearing(spot), further)

    def check(self, value: Point) -> str | None:
        """Ruling: a cannon may not be aimed where its ball could strike friends or a combat."""
        game, weapon = self.game, self.weapon
        distance = self.machine.outline.gap(Shape.spot(value))
        if not game.table.shape.holds(value):
            return "That is off the table."
        if distance > weapon.range:
            return f"Out of range: it reaches {inches(weapon.range)}."
        if not distance or distance < weapon.minimum_range:
            return f"Too close: it needs {inches(max(weapon.minimum_range, MUZZLE))}."
        if weapon.fires == "ball":
            danger = Shape.line(
                self._past(value, OVERSHOOTS[0]), self._past(value, 2 * OVERSHOOTS[-1])
            )
        else:
            danger = Shape.disc(value, weapon.template / 2)
        for unit in game.units_near(danger):
            if (unit.side == self.machine.side or unit.has(Engaged)) and danger.overlaps(
                unit.outline
            ):
                return f"That would endanger {unit.name}{', in combat' * unit.has(Engaged)}."
        if weapon.fires == "ball" and not sees_spot(game, self.machine, value):
            return "The crew cannot see that spot."
        return None

    def spots_for(self, target: Unit) -> Iterator[Point]:
        """Where a practised crew would aim to hit a unit, best first."""
        machine = self.machine
        for point in sight_points(target.outline):
            spot = target.centre.between(point, 0.8)
            if self.weapon.fires == "ball":
                room = machine.outline.gap(Shape.spot(spot)) - MUZZLE
                spot = self._past(spot, -min(USUAL_OVERSHOOT, room))
            yield spot

    def best_for(self, target: Unit) -> Point | None:
        return next((spot for spot in self.spots_for(target) if self.check(spot) is None), None)

    def suggestions(self, random: Random | None) -> Iterator[Point]:
        enemies = sorted(self.game.enemies(self.machine), key=self.machine.gap)
        for enemy in enemies if random is None else random.sample(enemies, min(3, len(enemies))):
            spot = next(self.spots_for(enemy))
            yield spot if random is None else spot.towards(random.uniform(0, 360), random.random())

    def preview(self, value: Point, target: UnitId | None = None) -> Preview:
        """The odds are of harm to the target or, without one, to any enemy."""
        odds = Forecast.of(rehearsed_shot, self._fire.call(self.machine.id, value), target)
        line = Line((self.machine.centre, value), "accent", dashed=True)
        distance = inches(self.machine.outline.gap(Shape.spot(value)))
        guess = self._guess()
        if self.weapon.fires == "ball":
            falls = (
                Ring(self._past(value, over), 0.3, "accent", filled=True) for over in OVERSHOOTS
            )
            return Preview(
                f"Aim at {distance} · {guess or 'the ball comes down on one of the marks'}",
                (line, *falls),
                "accent",
                odds=odds,
            )
        seen = sees_spot(self.game, self.machine, value)
        template = Ring(value, self.weapon.template / 2, "accent", filled=True)
        scatter = (guess or "on target 1 time in 3") if seen else "unseen, so even a Hit drifts"
        return Preview(f"{distance} · {scatter}", (line, template), "accent", odds=odds)

    def _guess(self) -> str | None:
        if (error := self.game.adjusted(Ranging(self.machine)).error) is None:
            return None
        return f"a guess, out by up to {inches(error.most - error.total((1,) * error.count))}"

    def marks(self) -> tuple[Mark, ...]:
        reaches = (self.weapon.minimum_range, self.weapon.range)
        return tuple(
            Ring(self.machine.centre, reach + self.machine.block.depth / 2)
            for reach in reaches
            if reach
        )
