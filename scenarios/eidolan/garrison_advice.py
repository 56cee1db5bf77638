"""How the computer holds the temple."""

from dataclasses import replace

from engine.api import Advice, Answer, Decision, Game, Goal, Goals, Module, Row, Unit
from engine.api.squads import OFFICER, damage_of, mastery, unit_has_rule

from .books import garrison, men, nexus_of, soldiers, squad_name, wounded_squad
from .vehicles import repair_jobs
from .weakening import SANCTUM

holding = Module("garrison_advice")

PERIMETER = 9
"""The nexus reaches further than this nine times in ten, so whoever charges is weakened."""
INSIDE_THE_TEMPLE = 3
REMNANT = 3
"""A squad is a remnant when it is down to one in so many."""


def _is_frail(game: Game, unit: Unit) -> bool:
    """It adds little to the fight, and the temple stands for as long as anybody does."""
    is_remnant = REMNANT * len(unit.models) <= unit.size
    return is_remnant or unit.id == wounded_squad(game)


def _leads(game: Game, unit: Unit) -> bool:
    """Orders reach all the walls from the middle, and Sanctic powers are safest there."""
    return unit_has_rule(game, unit, OFFICER) or all(mastery(game, model) for model in unit.models)


@holding.adjusts(Goals)
def round_the_nexus(game: Game, query: Goals) -> Goals:
    if query.side != garrison(game):
        return query
    units = [unit for unit in game.state.units.values() if unit.side == query.side and unit.models]
    frail = [unit for unit in units if _is_frail(game, unit)]
    leaders = [unit for unit in units if not _is_frail(game, unit) and _leads(game, unit)]
    nexus = nexus_of(game)
    goals = [Goal(nexus, PERIMETER, sum(m.troop.points for u in units for m in u.models))]
    for within, named in ((INSIDE_THE_TEMPLE, frail), (SANCTUM - 1, leaders)):
        if named:
            worth = sum(unit.points for unit in named)
            goals.append(Goal(nexus, within, worth, tuple(unit.id for unit in named)))
    return replace(query, goals=(*query.goals, *goals))


def _repair_merits(game: Game) -> dict[str, float]:
    """A gun first, then the last hull point of a vehicle, and the dearest vehicle before others."""
    before = {soldier.model.id: soldier.model for soldier in soldiers(game, "fit")}
    merits = {}
    for job, vehicle in repair_jobs(game).items():
        was, mended = before[vehicle.model.id], vehicle.model
        guns = len(damage_of(was).weapons_lost) - len(damage_of(mended).weapons_lost)
        hull = (mended.wounds - was.wounds) / mended.wounds
        merits[job] = mended.troop.points * (guns + hull)
    return merits


def _posting_merits(game: Game) -> dict[str, float]:
    """A rifleman does most in the squad with most other rifles, which gets the orders."""
    merits: dict[str, float] = {}
    for soldier in men(game, "fit"):
        if not soldier.is_unposted:
            squad = squad_name(game, soldier)
            merits[squad] = merits.get(squad, 0) + 1
    return merits


def _changes(decision: Decision, row: Row, merits: dict[str, float], taken: list[str]) -> Advice:
    offers = [offer for key in row.offers if (offer := decision.offer(key))]
    free = [offer for offer in offers if offer.label not in taken] or offers
    best = max(free, key=lambda offer: merits.get(offer.label, 0))
    taken.append(best.label)
    if not best.is_chosen:
        yield best.answer()


@holding.advises("eidolan.casualty-roll")
def between_rounds(game: Game, decision: Decision) -> Advice:
    sections = decision.report.sections if decision.report else ()
    repairs: list[str] = []
    for row in (row for section in sections for row in section.rows if row.offers):
        if row.dice:
            yield from _changes(decision, row, _repair_merits(game), repairs)
        else:
            yield from _changes(decision, row, _posting_merits(game), [])
    yield Answer("done")
