"""What the nexus does to Daemons within its reach, and to psykers near it."""

from dataclasses import replace
from functools import cache

from engine.api import Disc, Game, Module, Profile, Status, Unit, UnitId, nearest_on
from engine.api.squads import (
    DAEMON,
    MALEFIC,
    MOVEMENT,
    SANCTIC,
    Advanced,
    Characteristics,
    PerilsRisk,
    Saves,
    Snares,
    Swooping,
    crash,
    fellows,
    unit_has_rule,
)

from .books import nexus_of
from .nexus import NexusRoll, Reach, daemons_on_table, gap_to_nexus, is_in_reach

weakening = Module("weakening")

SANCTUM = 6
NO_SAVE = 7


class Weakened(Status, of=weakening):
    tag = "Weakened by the nexus"
    badge = "weakened"


@cache
def sapped(profile: Profile) -> Profile:
    """One less of WS, BS, S and T, but never below 1. What was 0 stays 0."""
    names = ("weapon_skill", "ballistic_skill", "strength", "toughness")
    return profile._replace(**{n: v - 1 for n in names if (v := getattr(profile, n)) > 1})


def _stands_in_reach(game: Game, unit: Unit) -> bool:
    return any(is_in_reach(game, model.disc) for model in unit.models)


@weakening.on(NexusRoll)
async def reach_out(game: Game, event: NexusRoll) -> None:
    for unit in daemons_on_table(game):
        game.unmark(unit.id, Weakened)
    game.then(weaken_all_in_reach)


@weakening.during(MOVEMENT, order=30)
async def weaken_all_in_reach(game: Game) -> None:
    """Also after the moves, when a character within reach may have joined a unit beyond it."""
    for unit in daemons_on_table(game):
        if _stands_in_reach(game, unit):
            game.then(weaken, unit.id)


@weakening.on(Advanced)
async def notice_trespass(game: Game, event: Advanced) -> None:
    unit = game.unit(event.unit)
    radius = unit.models[-1].disc.radius
    closest = (Disc(nearest_on(*trail, nexus_of(game)), radius) for trail in event.trails)
    has_entered = _stands_in_reach(game, unit) or any(is_in_reach(game, base) for base in closest)
    if has_entered and unit_has_rule(game, unit, DAEMON):
        game.then(weaken, unit.id)


@weakening.step
async def weaken(game: Game, unit_id: UnitId) -> None:
    if not (unit := game.unit(unit_id)).has(Weakened):
        unit = game.mark(unit_id, Weakened())
        detail = "no daemonic save; −1 WS, BS, S and T"
        game.record("eidolan.nexus-weakens", unit.does("are weakened"), about=unit, detail=detail)
    if unit.has(Swooping):
        crash(game, unit, "eidolan.nexus-grounds", f"The nexus drags {unit.name} from the sky")


@weakening.adjusts(Characteristics)
def weaker(game: Game, query: Characteristics) -> Characteristics:
    return replace(query, profile=sapped(query.profile)) if query.unit.has(Weakened) else query


@weakening.adjusts(Saves)
def no_daemonic_save(game: Game, saves: Saves) -> Saves:
    return replace(saves, invulnerable=NO_SAVE) if saves.unit.has(Weakened) else saves


@weakening.adjusts(Snares)
def no_flying_over(game: Game, query: Snares) -> Snares:
    if (reach := game.recall(Reach)) is None or not unit_has_rule(game, query.unit, DAEMON):
        return query
    return replace(query, circles=(*query.circles, (nexus_of(game), reach.inches)))


def _nearest_caster(game: Game, risk: PerilsRisk) -> Disc:
    """A brotherhood is one psyker, and is as near as its nearest member."""
    bases = (model.disc for model in fellows(game, risk.unit, risk.model))
    return min(bases, key=lambda base: gap_to_nexus(game, base), default=risk.model.disc)


@weakening.adjusts(PerilsRisk)
def malefic_powers(game: Game, risk: PerilsRisk) -> PerilsRisk:
    is_at_home = risk.discipline == MALEFIC and game.has_rule(risk.model, DAEMON)
    if not is_at_home or not is_in_reach(game, _nearest_caster(game, risk)):
        return risk
    text = "In reach of the nexus, a Daemon risks Perils as a mortal would"
    return replace(risk, on="doubles", note=("eidolan.nexus-malefic", text))


@weakening.adjusts(PerilsRisk)
def sanctic_powers(game: Game, risk: PerilsRisk) -> PerilsRisk:
    if risk.discipline != SANCTIC or gap_to_nexus(game, _nearest_caster(game, risk)) > SANCTUM:
        return risk
    text = "So near the nexus, only two sixes bring Perils"
    return replace(risk, on="sixes", note=("eidolan.nexus-sanctic", text))


@weakening.adjusts(PerilsRisk)
def worse_risk(game: Game, risk: PerilsRisk) -> PerilsRisk:
    is_on_fours = risk.on == "doubles" and game.option("perils", "doubles") == "fours"
    return replace(risk, on="fours") if is_on_fours else risk
