"""What a spell can be cast at: a unit or, for a vortex, a spot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.armies.magic import SpellKind
from engine.core.asks import Aim, Nearest, Preview, Target
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring, inches
from engine.core.orders import counted
from engine.core.units import SideId, Unit, UnitId
from engine.rules.common.magic.hits import HARMFUL, barrage_of, caught_in, template_on
from engine.rules.common.magic.lasting import cast_on
from engine.rules.common.magic.queries import MayConjure, MayTarget
from engine.rules.common.magic.status import Cast, casting_of, spell_of
from engine.rules.common.magic.vortexes import area_of, ring_of
from engine.rules.common.magic.wizards import Wizard
from engine.rules.common.templates import units_beneath
from engine.table.geometry import TOUCH, Inches, Point
from engine.table.shapes import Shape

ROUNDING: Inches = 1
"""More than a round base can stick out of the outline that is drawn round it."""
NEAREST_ENEMIES = 4
"""How many a vortex is tried against, when a spot is suggested."""


def _too_far(gap: Inches, reach: Inches) -> str | None:
    if gap <= reach + TOUCH:
        return None
    return f"Out of range: {inches(gap)} away, and it reaches {inches(reach)}."


def _reach_of(base: Shape, reach: Inches) -> tuple[Mark, ...]:
    return (Ring(base.centre, reach + (base.bounds[2] - base.bounds[0]) / 2),)


def _covers(game: Game, area: Shape) -> str:
    caught = sum(len(caught_in(unit, area)) for unit in units_beneath(game, area))
    return f"covers {counted(caught, 'model')}"


def _endangers(game: Game, wizard: Wizard, area: Shape) -> str | None:
    """Ruling: a spell's template is never put down on friends."""
    friend = next((u for u in units_beneath(game, area) if u.side == wizard.unit.side), None)
    if friend is not None:
        return f"That would endanger {friend.name}."
    return game.refusal(MayConjure(wizard.unit, area))


def _nearest_the_enemy(game: Game, side: SideId) -> tuple[UnitId, ...]:
    enemies = [enemy.centre for enemy in game.units(game.opponent(side))]

    def safety(friend: Unit) -> Inches:
        return min(map(friend.centre.distance, enemies), default=0)

    return tuple(friend.id for friend in sorted(game.units(side), key=safety))


def _candidates(game: Game, wizard: Wizard, kind: SpellKind, reach: Inches) -> Sequence[UnitId]:
    """The nearest enemies, or the friends who are nearest to an enemy."""
    if kind is SpellKind.AUGMENT:
        return game.worked_out(_nearest_the_enemy, wizard.unit.side)
    return Nearest(wizard.unit, game.enemies(wizard.unit), lambda: reach + ROUNDING)


def targets_for(game: Game, wizard: Wizard, cast: Cast, odds: str) -> Target:
    spell, casting, base = spell_of(game, cast), casting_of(game, cast), wizard.stand.base

    def refuse(target_id: UnitId) -> str | None:
        target = game.unit(target_id)
        if reason := _too_far(base.gap(target.outline), casting.range):
            return reason
        if cast_on(target, spell.id) is not None:
            return f"{target.does('are')} under {spell.name} already."
        if reason := game.refusal(MayTarget(wizard.unit, wizard, spell, target)):
            return reason
        area = template_on(game, cast, target)
        return None if area is None else _endangers(game, wizard, area)

    def describe(target_id: UnitId) -> Preview:
        target, words = game.unit(target_id), [spell.name]
        marks: list[Mark] = [Line((base.centre, target.centre), "accent", dashed=True)]
        if (area := template_on(game, cast, target)) is not None:
            words.append(_covers(game, area))
            marks.append(Ring(target.centre, casting.template / 2, "accent", filled=True))
        elif spell.kind in HARMFUL:
            barrage = barrage_of(game, cast, target)
            on = "" if barrage.picked is None else f" on {game.any_unit(barrage.picked.home).name}"
            words.append(f"{barrage.hits} hits{on}")
        return Preview(" · ".join((*words, odds)), tuple(marks), "accent")

    ids = _candidates(game, wizard, spell.kind, casting.range)
    return Target(ids, refuse, describe, lambda: _reach_of(base, casting.range))


class Conjure(Aim):
    """Where a vortex appears."""

    def __init__(self, game: Game, wizard: Wizard, cast: Cast, odds: str) -> None:
        self.game, self.wizard, self.cast, self.odds = game, wizard, cast, odds
        self.base, self.reach = wizard.stand.base, casting_of(game, cast).range

    def check(self, value: Point) -> str | None:
        if not self.game.table.shape.holds(value):
            return "That is off the table."
        return _too_far(self.base.gap(Shape.spot(value)), self.reach) or _endangers(
            self.game, self.wizard, area_of(self.game, replace(self.cast, spot=value))
        )

    def suggestions(self, random: Random | None) -> Iterator[Point]:
        """On an enemy or as near to one as it reaches, and then anywhere ahead."""
        here, unit = self.base.centre, self.wizard.unit
        enemies = sorted(self.game.enemies(unit), key=unit.gap)[:NEAREST_ENEMIES]
        for enemy in enemies if random is None else random.sample(enemies, len(enemies)):
            distance = min(here.distance(enemy.centre), self.reach)
            yield here.towards(here.bearing(enemy.centre), distance)
        for share in (1, 0.7, 0.4):
            for turn in (0, 40, -40):
                yield here.towards(self.wizard.unit.pose.facing + turn, share * self.reach)

    def preview(self, value: Point) -> Preview:
        cast = replace(self.cast, spot=value)
        words = spell_of(self.game, cast).name, _covers(self.game, area_of(self.game, cast))
        ring = replace(ring_of(self.game, cast), tone="accent")
        return Preview(" · ".join((*words, self.odds)), (ring,), "accent")

    def marks(self) -> tuple[Mark, ...]:
        return _reach_of(self.base, self.reach)
