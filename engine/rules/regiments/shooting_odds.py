"""What a volley or a war machine's shot is likely to do."""

from collections.abc import Sequence
from fractions import Fraction

from engine.core.forecasts import Working
from engine.core.game import Game
from engine.core.state import Call
from engine.core.units import Unit, UnitId
from engine.rules.common.odds.chances import chance_to_roll, chance_unsaved, chances_of_shot
from engine.rules.common.odds.rehearsals import Rehearsal, rehearse_losses
from engine.rules.common.odds.spreads import Spread
from engine.rules.common.odds.wording import Losses, Measure, measure_for
from engine.rules.regiments.casualties import armour_needed, defence_of, wound_needed
from engine.rules.regiments.characters import exposed_characters, guard_of
from engine.rules.regiments.panic import panic
from engine.rules.regiments.volleys import Salvo, volley_at


def chance_per_shot(to_hit: int, to_wound: int, *saves: int, poisoned: bool = False) -> Fraction:
    """Of an unsaved wound."""
    ordinary, certain = chances_of_shot(to_hit, poisoned)
    return (ordinary * chance_to_roll(to_wound) + certain) * chance_unsaved(*saves)


def _wounds(game: Game, target: Unit, salvo: Salvo) -> Spread:
    shot = salvo.shot
    defence = defence_of(game, target, target.troopers[-1], shot.hit)
    scores = wound_needed(defence, shot.hit), armour_needed(defence, shot.hit), defence.ward
    return Spread.of_tries(
        salvo.shots, chance_per_shot(salvo.needed, *scores, poisoned=shot.poisoned)
    )


def _is_plain(game: Game, target: Unit, volley: Sequence[Salvo]) -> bool:
    """Every hit falls on the rank and file, and costs at most one wound."""
    hits = (salvo.shot.hit for salvo in volley)
    is_shared = target.is_ridden or exposed_characters(target) or guard_of(game, target)
    return not is_shared and not any(hit.wounds or hit.killing_blow for hit in hits)


def salvo_odds(game: Game, volley: Sequence[Salvo], target: Unit, order: Call) -> Working:
    """`order` is the step that would roll them."""
    if not _is_plain(game, target, volley):
        yield from rehearsed_shot(game, order, target.id)
        return
    wounds = sum((_wounds(game, target, salvo) for salvo in volley), Spread())
    most = sum(model.wounds for model in target.troopers)
    yield Losses(wounds.mapped(lambda count: min(count, most)), measure_for(target))


def volley_odds(game: Game, unit_id: UnitId, target_id: UnitId, order: Call) -> Working:
    target = game.unit(target_id)
    yield from salvo_odds(game, volley_at(game, game.unit(unit_id), target), target, order)


def rehearsed_shot(game: Game, order: Call, target_id: UnitId | None = None) -> Working:
    """Misfires count, and panic does not. With no target, it is the wounds on all enemies."""
    stage = Rehearsal.of(game, order)
    if target_id is None:
        side = game.opponent(game.state.side)
        yield from rehearse_losses(stage, side, Measure("wounds"), panic.steps)
        return
    target = game.unit(target_id)
    homes = [model.home for model in target.models]
    yield from rehearse_losses(stage, target.side, measure_for(target), panic.steps, homes)
