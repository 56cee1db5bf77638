"""How far a charge has to go, the roll for it, and the chance of making that."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil
from typing import NamedTuple

from engine.core.dice import D6, TWO_D6, Dice
from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.squads.closing import Closing, Stride
from engine.rules.squads.contact import over_the_line
from engine.rules.squads.gaits import is_slowed, on_foot
from engine.rules.squads.keywords import walked_to_charge
from engine.rules.squads.traits import FLEET, THROUGH_COVER, all_have, has
from engine.table.crowds import Crowd
from engine.table.geometry import TOUCH

TERRAIN_PENALTY = 2
USUAL_CHARGE = 7


class Approach(NamedTuple):
    """Ruling: the model with the shortest way in decides the distance and the terrain for all."""

    lead: Stride
    is_rough: bool
    penalty: int

    @property
    def needed(self) -> int:
        """On the two dice."""
        return max(TWO_D6.count, ceil(self.lead.length - TOUCH) + self.penalty)


def approach_of(game: Game, unit: Unit, targets: Sequence[Unit]) -> Approach | None:
    """None if no roll would carry it to the first of them."""
    closing = Closing(game, unit, targets)
    if (lead := closing.lead(TWO_D6.most + TOUCH)) is None:
        return None
    plan = closing.feet.plan({lead.model.id: lead.spot}, {lead.model.id: lead.length})
    is_rough = is_slowed(game, plan) or bool(
        over_the_line(game, Crowd.of([lead.base]), targets[0].crowd).any()
    )
    is_hindered = on_foot(game, unit).footing == "slowed" and not has(game, unit, THROUGH_COVER)
    approach = Approach(lead, is_rough, TERRAIN_PENALTY * (is_rough and is_hindered))
    return approach if approach.needed <= TWO_D6.most else None


def _reroll_of(game: Game, unit: Unit) -> str:
    """What the log calls the reroll of its charge, if it has one."""
    return FLEET if all_have(game, unit, FLEET) else "reroll" * walked_to_charge(game, unit)


def _second_try(reroll: str, needed: int, high: int) -> tuple[Dice, str] | None:
    """Ruling: rerolls are taken only if the charge would fail. Fleet keeps a die worth keeping."""
    if reroll != FLEET:
        return (TWO_D6, reroll) if reroll else None
    return max(TWO_D6, D6 + high, key=lambda dice: dice.chance(needed)), reroll


def chance_to_reach(game: Game, unit: Unit, needed: int) -> Fraction:
    return _chance_to_reach(needed, _reroll_of(game, unit))


@cache
def _chance_to_reach(needed: int, reroll: str) -> Fraction:
    failures = Counter(max(f) for f in product(range(1, 7), repeat=2) if sum(f) < needed)
    return TWO_D6.chance(needed) + sum(
        Fraction(ways, 36) * again[0].chance(needed)
        for high, ways in failures.items()
        if (again := _second_try(reroll, needed, high))
    )


def roll_charge(game: Game, unit: Unit, needed: int) -> int:
    faces = game.roll_faces(TWO_D6, f"charge {needed}+")
    again = _second_try(_reroll_of(game, unit), needed, max(faces)) if sum(faces) < needed else None
    return sum(faces) if again is None else game.roll(*again)
