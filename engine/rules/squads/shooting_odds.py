"""What a squad's fire is likely to do."""

from collections.abc import Sequence
from fractions import Fraction

from engine.armies.datasheets import NO_VALUE
from engine.core.forecasts import Working
from engine.core.game import Game
from engine.core.state import Call
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.chances import SIX, chance_to_roll, chance_unsaved
from engine.rules.common.odds.rehearsals import Rehearsal, rehearse_losses
from engine.rules.common.odds.spreads import Spread
from engine.rules.common.odds.wording import Losses, Measure, measure_for
from engine.rules.squads.attacks import AUTOMATIC, pooled, wound_from, wounds_on
from engine.rules.squads.guns import Firing, Fusillade, Mode
from engine.rules.squads.morale import morale
from engine.rules.squads.queries import Attack, Reroll
from engine.rules.squads.traits import is_vehicle
from engine.rules.squads.volleys import exposure_to
from engine.rules.squads.wounds import Defence, Exposure, defence_of


def _throws_per_die(needed: int, reroll: Reroll) -> Fraction:
    """How many times a die is thrown, on average."""
    return 1 + {"none": Fraction(0), "ones": SIX, "all": 1 - chance_to_roll(needed)}[reroll]


def chance_to_hit(attack: Attack) -> Fraction:
    if attack.hits_on == AUTOMATIC:
        return Fraction(1)
    chance = chance_to_roll(attack.hits_on) * _throws_per_die(attack.hits_on, attack.reroll_hits)
    if attack.reroll_hits == "none":
        chance += SIX * chance_to_roll(max(attack.second_chance, attack.hits_on))
    return chance


def _chance_unsaved(defence: Defence) -> Fraction:
    saved = chance_to_roll(defence.save[0]) * (1 + SIX * defence.rerolls_ones)
    return (1 - saved) * chance_unsaved(NO_VALUE if defence.dies_outright else defence.feel_no_pain)


def _chance_per_shot(game: Game, attack: Attack, exposure: Exposure) -> Fraction | None:
    """Of costing the target one wound. None if that depends on who is struck."""
    target, needed, total = attack.target, wounds_on(game, attack), Fraction(0)
    faces = [wound_from(attack, face) for face in range(needed, NO_VALUE)]
    for wound in dict.fromkeys(faces):
        defence = defence_of(game, target, target.models[0], wound, exposure)
        others = (defence_of(game, target, model, wound, exposure) for model in target.models[1:])
        costs_more = defence.dies_outright and any(model.wounds > 1 for model in target.models)
        if costs_more or defence.is_doubled or any(other != defence for other in others):
            return None
        total += faces.count(wound) * SIX * _chance_unsaved(defence)
    return chance_to_hit(attack) * total * _throws_per_die(needed, attack.reroll_wounds)


def _is_steady(fusillade: Fusillade, firings: Sequence[Firing], is_first: bool) -> bool:
    """These guns of one kind can reach every model, and shoot alike whoever has fallen."""
    weapon, unit = firings[0].weapon, fusillade.unit
    reach = [fusillade.open_to(firing.model, weapon) for firing in firings]
    if weapon.template or weapon.blast:
        return False
    if is_first:
        return all(map(any, zip(*reach, strict=True)))
    gaps = fusillade.gaps[[unit.models.index(firing.model) for firing in firings]]
    is_near = gaps <= weapon.range / 2
    has_one_rate = weapon.kind != "rapid fire" or (is_near.all(1) == is_near.any(1)).all()
    return bool(has_one_rate) and all(mask.all() for mask in reach)


def _exact_wounds(fusillade: Fusillade) -> Spread | None:
    """None unless it is all one which models are struck."""
    game, target, firings, wounds = fusillade.game, fusillade.target, fusillade.best(), Spread()
    is_mixed = len({(m.profile.wounds, m.profile.toughness) for m in target.models}) > 1
    if is_vehicle(target) or is_mixed:
        return None
    for index, name in enumerate(dict.fromkeys(firing.weapon.name for firing in firings)):
        alike = [firing for firing in firings if firing.weapon.name == name]
        if not _is_steady(fusillade, alike, is_first=not index):
            return None
        for attack, shots in pooled((fusillade.attack(f), f.shots) for f in alike):
            if (chance := _chance_per_shot(game, attack, exposure_to(fusillade, alike))) is None:
                return None
            wounds += Spread.of_tries(shots, chance)
    most = sum(model.wounds for model in target.models)
    return wounds.mapped(lambda count: min(count, most))


def measure_of(target: Unit) -> Measure:
    if is_vehicle(target):
        return Measure("hull points", target.models[0].wounds, "wreck")
    return measure_for(target)


def volley_odds(game: Game, unit_id: UnitId, target_id: UnitId, mode: Mode, order: Call) -> Working:
    """If the target does not go to ground. `order` is the step that would roll it."""
    target = game.unit(target_id)
    if (wounds := _exact_wounds(Fusillade(game, game.unit(unit_id), target, mode))) is not None:
        yield Losses(wounds, measure_of(target))
        return
    yield None
    yield from rehearsed_fire(game, order, target_id)


def rehearsed_fire(game: Game, order: Call, target_id: UnitId) -> Working:
    target = game.unit(target_id)
    stage, homes = Rehearsal.of(game, order), [model.home for model in target.models]
    yield from rehearse_losses(stage, target.side, measure_of(target), morale.steps, homes)
