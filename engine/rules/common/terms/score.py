"""What each side has scored: for kills, for ground held, and for units that have got away."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.core.game import Game
from engine.core.modules import Module, Permission
from engine.core.records import Memory
from engine.core.terms import Objective, Victory
from engine.core.units import Model, SideId, Unit, Whereabouts
from engine.table.shapes import Shape

score = Module("terms")


class MayHold(Permission):
    """Whether a unit in an objective's zone counts towards holding it."""

    objective: str


@dataclass(frozen=True, slots=True)
class Gain:
    side: SideId
    objective: str
    points: int
    escaped: float | None = None
    """The army points of the unit that left, if one did."""


class Banked(Memory, of=score):
    gains: tuple[Gain, ...] = ()


def victory_of(game: Game) -> Victory:
    return game.setup.scenario.victory or Victory()


def objectives_of(game: Game, *kinds: str) -> dict[str, Objective]:
    return {key: o for key, o in game.setup.scenario.objectives.items() if o.kind in kinds}


def gains_of(game: Game, side: SideId) -> list[Gain]:
    return [gain for gain in (game.recall(Banked) or Banked()).gains if gain.side == side]


def bank(game: Game, gain: Gain) -> None:
    game.remember(Banked((*(game.recall(Banked) or Banked()).gains, gain)))


def has_got_away(game: Game, side: SideId) -> bool:
    return any(gain.escaped is not None for gain in gains_of(game, side))


def value_of(game: Game, models: Iterable[Model]) -> float:
    """Each model is worth an equal share of the unit that it was mustered in."""
    return sum(home.points / home.size for home in (game.any_unit(m.home) for m in models))


def units_in(game: Game, zone: Shape) -> list[Unit]:
    """Those with any part of a base in it."""
    return [unit for unit in game.units_near(zone) if _is_in(unit, zone)]


def _is_in(unit: Unit, zone: Shape) -> bool:
    if not unit.outline.overlaps(zone):
        return False
    return not unit.is_loose or any(stand.base.overlaps(zone) for stand in unit.stands)


def holder_of(game: Game, key: str) -> SideId | None:
    return game.worked_out(_holder, key)


def _holder(game: Game, key: str) -> SideId | None:
    zone = game.table.zone(game.setup.scenario.objectives[key].zone)
    there = [unit for unit in units_in(game, zone) if game.allows(MayHold(unit, key))]
    strengths = {
        side: round(sum(value_of(game, unit.models) for unit in there if unit.side == side), 2)
        for side in dict.fromkeys(unit.side for unit in there)
    }
    strongest = [side for side, points in strengths.items() if points == max(strengths.values())]
    return strongest[0] if len(strongest) == 1 else None


def scorer_of(game: Game, key: str) -> SideId | None:
    """Its holder, unless it is not his to score."""
    side = holder_of(game, key)
    return side if side is not None and game.setup.scenario.objectives[key].is_for(side) else None


def kills_of(game: Game, side: SideId) -> int:
    """Those that have got away keep their models, and so are not counted."""
    units = (u for u in game.state.units.values() if u.whereabouts is not Whereabouts.JOINED)
    alive = {model.id for unit in units for model in unit.models}
    army = game.setup.mustered(game.opponent(side))
    return round(sum(u.points * sum(m.id not in alive for m in u.models) / u.size for u in army))


def objective_points(game: Game, side: SideId) -> Iterator[tuple[str, int]]:
    """What each of its objectives would bring a side if the game ended now."""
    for key, objective in game.setup.scenario.objectives.items():
        if objective.kind == "hold" and objective.is_for(side):
            yield objective.title, (objective.points or 0) * (holder_of(game, key) == side)
        elif objective.is_for(side):
            yield objective.title, sum(g.points for g in gains_of(game, side) if g.objective == key)


def awards_of(game: Game, side: SideId) -> tuple[tuple[str, int], ...]:
    return game.worked_out(_awards, side)


def _awards(game: Game, side: SideId) -> tuple[tuple[str, int], ...]:
    kills = [("Enemy destroyed", kills_of(game, side))] if victory_of(game).kills else []
    return (*objective_points(game, side), *kills)


def totals_of(game: Game) -> dict[SideId, float]:
    sides = game.setup.scenario.sides
    return {side: sum(points for _, points in awards_of(game, side)) for side in sides}
