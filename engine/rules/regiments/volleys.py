"""Working out a volley: who can shoot, how many shots, and what they need."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.armies.equipment import MissileWeapon
from engine.armies.lists import Role
from engine.core.game import Game
from engine.core.units import Model, Unit
from engine.rules.common.charts import chance_to_hit, to_hit_at_range
from engine.rules.common.equipment import ARMOUR_PIERCING, QUICK_TO_FIRE, missile_strength
from engine.rules.regiments.queries import Concealment, FiringRanks, Hit, Shot
from engine.rules.regiments.sight import blindness, cover_of, files_that_see
from engine.rules.regiments.status import Moved, Reformed
from engine.table.formations import Slot
from engine.table.geometry import Inches

SHOOTING_RANKS = 2
VOLLEY_FIRE = "Volley Fire"
STANDING_AND_SHOOTING = "stand and shoot"


class Salvo(NamedTuple):
    """Shots that all need the same score."""

    shot: Shot
    shots: int
    needed: int
    reasons: tuple[str, ...]
    """For each penalty."""


def has_moved(unit: Unit) -> bool:
    return unit.has(Moved, Reformed)


def aim(
    game: Game,
    unit: Unit,
    model: Model,
    weapon: MissileWeapon,
    target: Unit,
    reacting: bool = False,
) -> Shot:
    """A shot with every penalty but those for range and for multiple shots."""
    cover = cover_of(game, target, unit)
    penalties = (
        ("moved", has_moved(unit) and QUICK_TO_FIRE not in weapon.rules),
        (STANDING_AND_SHOOTING, reacting),
        ("hard cover" if cover is Concealment.HARD else "soft cover", cover),
    )
    strength = missile_strength(model.troop, weapon)
    hit = Hit("missile", strength, piercing=ARMOUR_PIERCING in weapon.rules)
    applying = tuple((why, int(cost)) for why, cost in penalties if cost)
    return game.adjusted(Shot(unit, model, target, weapon, hit, applying))


def salvo_of(shot: Shot, skill: int, gap: Inches) -> Salvo:
    """One model's shots.

    Ruling: a weapon with multiple shots uses them whenever that should score more hits.
    """

    def firing(shots: int) -> Salvo:
        further = (("long range", gap > shot.weapon.range / 2), ("multiple shots", shots > 1))
        costs = {why: cost for why, cost in (*shot.penalties, *further) if cost}
        return Salvo(shot, shots, to_hit_at_range(skill, -sum(costs.values())), tuple(costs))

    if shot.weapon.shots == 1:
        return firing(1)
    choices = firing(1), firing(shot.weapon.shots)
    return max(choices, key=lambda salvo: salvo.shots * chance_to_hit(salvo.needed))


def _shooters(game: Game, unit: Unit, reacting: bool) -> list[tuple[Model, Slot]]:
    firing = game.adjusted(FiringRanks(unit, SHOOTING_RANKS))
    armed = [(model, slot) for model, slot in unit.places if model.troop.missile is not None]
    shooters = [(model, slot) for model, slot in armed if slot.rank < firing.ranks]
    weapon = unit.troop.missile
    volleys = firing.volleys and weapon is not None and VOLLEY_FIRE in weapon.rules
    if volleys and not reacting and not has_moved(unit):
        for rank in range(firing.ranks, unit.block.ranks):
            row = [(model, slot) for model, slot in armed if slot.rank == rank]
            shooters += row[: (len(row) + 1) // 2]
    return shooters[: firing.most_models]


def with_a_shot(
    game: Game, unit: Unit, target: Unit, reacting: bool = False
) -> Iterator[tuple[Model, MissileWeapon, Inches]]:
    """Each model that can shoot at a target, its weapon, and how far it has to shoot."""
    if blindness(game, unit, target):
        return
    seeing = files_that_see(game, unit, target)
    for model, slot in _shooters(game, unit, reacting):
        if (weapon := model.troop.missile) is not None and seeing[slot.file]:
            gap = (unit.outline if unit.is_indoors else unit.block.base(slot)).gap(target.outline)
            if gap <= weapon.range or reacting:
                yield model, weapon, gap


def volley_at(game: Game, unit: Unit, target: Unit, reacting: bool = False) -> list[Salvo]:
    """Empty if nobody can shoot at this target."""
    shots: dict[str, Shot] = {}
    salvoes: dict[tuple[str, int], Salvo] = {}
    for model, weapon, gap in with_a_shot(game, unit, target, reacting):
        if model.home not in shots:
            shots[model.home] = aim(game, unit, model, weapon, target, reacting)
        skill = model.profile.ballistic_skill + (model.role is Role.CHAMPION)
        salvo = salvo_of(shots[model.home], skill, gap)
        if (alike := salvoes.get((model.home, salvo.needed))) is not None:
            salvo = salvo._replace(shots=alike.shots + salvo.shots)
        salvoes[model.home, salvo.needed] = salvo
    return [salvoes[key] for key in sorted(salvoes)]
