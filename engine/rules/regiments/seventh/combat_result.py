"""Ranks that are counted before the blows, and what else wins a combat."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module
from engine.core.records import Lasts, Status
from engine.core.units import Unit
from engine.rules.regiments.combat_result import bonus_for_depth, full_ranks, outflankers
from engine.rules.regiments.engagement import foes
from engine.rules.regiments.ground import stands_in
from engine.rules.regiments.queries import CombatScore, Footing
from engine.rules.regiments.seventh.unit_strength import (
    TELLING_STRENGTH,
    total_strength,
    unit_strength,
)
from engine.rules.regiments.status import RoundBegins
from engine.table.terrain import Terrain

combat_result = Module("seventh_combat_result")

FULL_RANK = 5

combat_result.supersedes("regiments.combat-result", by="seventh.combat-result")


class RanksCounted(Status, of=combat_result):
    lasts = Lasts.PHASE
    bonus: int


@combat_result.adjusts(Footing)
def five_wide_and_never_steadfast(game: Game, footing: Footing) -> Footing:
    ranks = min(footing.ranks, full_ranks(footing.unit, FULL_RANK))
    return replace(footing, ranks=ranks, may_be_steadfast=False)


def _outflanker(game: Game, unit: Unit) -> Unit | None:
    enemies = outflankers(game, unit)
    return next((enemy for enemy in enemies if unit_strength(enemy) >= TELLING_STRENGTH), None)


@combat_result.on(RoundBegins)
async def count_ranks(game: Game, event: RoundBegins) -> None:
    """Ruling: whether an enemy is strong enough to cancel them is judged now too."""
    unit = game.unit(event.unit)
    bonus, outflanker = bonus_for_depth(game, unit), _outflanker(game, unit)
    is_assault = any(each.is_indoors for each in (unit, *foes(game, unit)))
    game.mark(unit.id, RanksCounted(0 if outflanker else bonus))
    if not bonus or is_assault:
        return
    if outflanker is None:
        game.record("seventh.ranks", f"{unit.does('count')} +{bonus} for ranks", about=unit)
    else:
        text = f"{outflanker.does('cancel')} {unit.possessive} ranks"
        detail = f"unit strength {unit_strength(outflanker)} in the flank or rear"
        game.record("seventh.ranks", text, about=outflanker, detail=detail)


def _looks_down(game: Game, unit: Unit) -> bool:
    """Ruling: it is mostly on a hill, and no enemy that it fights is."""
    below = [not stands_in(game, enemy, Terrain.HILL) for enemy in foes(game, unit)]
    return bool(below) and all(below) and stands_in(game, unit, Terrain.HILL)


@combat_result.adjusts(CombatScore)
def numbers_and_high_ground(game: Game, score: CombatScore) -> CombatScore:
    sources = dict(score.sources)
    if "ranks" not in sources:  # As in an assault on a building, where only wounds score.
        return score
    counted = (unit.status(RanksCounted) for unit in score.units)
    sources["ranks"] = max((ranks.bonus for ranks in counted if ranks is not None), default=0)
    sources["outnumbering"] = total_strength(score.units) > total_strength(score.enemies)
    sources["high ground"] = any(_looks_down(game, unit) for unit in score.units)
    sources["charge"] = sources["downhill"] = 0
    return replace(score, sources=sources)
