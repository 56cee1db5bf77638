"""How many it takes to bear a load, how fast they go, and what they cannot do meanwhile."""

from collections.abc import Sequence
from dataclasses import replace

from engine.api import (
    Game,
    Lasts,
    Module,
    Permission,
    Props,
    Status,
    TroopType,
    Unit,
    inches,
    is_monstrous,
    movement_of,
)
from engine.api.skirmish import (
    END_OF_TURN,
    ChargeArrived,
    Charged,
    Felled,
    Halted,
    MayCharge,
    MayMove,
    MayRun,
    MayShoot,
    Moved,
    Pace,
    Removed,
    crew_of,
)

from .timber import KINDS, Bearing, KindId, Piece, builder, loads, set_load, unfit

bearers = Module("bearers")


class HasBorne(Status, of=bearers):
    """It has lifted or carried this turn."""

    lasts = Lasts.TURN


class Unburdened(Status, of=bearers):
    """It has borne a load this turn and is now free of it. It can move this far in all."""

    lasts = Lasts.TURN
    inches: float


def lifting_power(team: Sequence[Unit]) -> int:
    """A monstrous creature counts as two."""
    return sum(2 if is_monstrous(unit.troop) else 1 for unit in team)


def carrying_speed(game: Game, kind: KindId, team: Sequence[Unit]) -> float:
    """Half rate, plus an inch for each spare set of hands, up to a march. 0 with too few."""
    spare = lifting_power(team) - KINDS[kind].bearers
    if spare < 0:
        return 0.0
    slowest = min(game.adjusted(Pace(unit, movement_of(unit.troop))).inches for unit in team)
    march = 2 * slowest
    rate = slowest if game.option("carry_rate", "half_move") == "half_move" else march
    return min(rate / 2 + spare // KINDS[kind].helpers_per_inch, march)


def _spent(unit: Unit) -> float:
    return (unit.status(Moved) or Moved()).spent


def held_up(team: Sequence[Unit]) -> str | None:
    """Ruling: if one bearer cannot move, none can."""
    stuck = next((unit for unit in team if unit.has(Halted, Charged)), None)
    return None if stuck is None else f"{stuck.name} can move no more this turn."


def carry_left(game: Game, load: Piece, team: Sequence[Unit]) -> float:
    """Ruling: what the load or any bearer has moved this turn comes off the carry."""
    used = max((load.carried, *map(_spent, team)))
    return 0.0 if held_up(team) else max(0.0, carrying_speed(game, load.kind, team) - used)


def _bears(unit: Unit, load: Piece) -> bool:
    return (bearing := unit.status(Bearing)) is not None and bearing.load == load.number


def bearers_of(game: Game, load: Piece) -> list[Unit]:
    return [u for u in game.units(builder(game)) if _bears(u, load)]


def load_of(game: Game, unit: Unit) -> Piece | None:
    held = (load for load in loads(game) if _bears(unit, load))
    return next(held, None)


def release(game: Game, load: Piece) -> None:
    """Ruling: those who have borne it this turn have only the rest of the carry to move with."""
    team = bearers_of(game, load)
    left = carry_left(game, load, team)
    for unit in team:
        game.unmark(unit.id, Bearing)
        if unit.has(HasBorne):
            game.mark(unit.id, Unburdened(_spent(unit) + left))


@bearers.adjusts(Pace)
def the_rest_of_the_carry(game: Game, pace: Pace) -> Pace:
    unburdened = pace.unit.status(Unburdened)
    return pace if unburdened is None else replace(pace, inches=unburdened.inches)


@bearers.forbids(MayRun)
def no_more_than_that(game: Game, query: Permission) -> str | None:
    return "It has only what was left of the carry." if query.unit.has(Unburdened) else None


@bearers.forbids(MayMove, MayCharge)
def move_as_one(game: Game, query: Permission) -> str | None:
    return "It is carrying. Drag one bearer to move them all." if query.unit.has(Bearing) else None


@bearers.forbids(MayShoot)
def hands_full(game: Game, query: Permission) -> str | None:
    unit = query.unit
    if unit.troop.type is TroopType.WAR_MACHINE:
        is_busy = any(crewman.has(Bearing, HasBorne) for crewman in crew_of(game, unit))
        return "Its crew has been carrying." if is_busy else None
    return "It has been carrying." if unit.has(Bearing, HasBorne) else None


@bearers.step
async def drop_what_is_too_heavy(game: Game) -> None:
    """Ruling: a bearer who is felled or caught in a fight lets go."""
    for load in loads(game):
        for unit in bearers_of(game, load):
            if reason := unfit(game, unit):
                game.unmark(unit.id, Bearing)
                text = f"{unit.name} lets go of the {load.kind}"
                game.record(KINDS[load.kind].carry_rule, text, about=unit, detail=reason)
        if (team := bearers_of(game, load)) and lifting_power(team) < KINDS[load.kind].bearers:
            release(game, load)
            text = f"With too few bearers, the {load.kind} is dropped"
            game.record(KINDS[load.kind].carry_rule, text, about=builder(game))


@bearers.on(Felled)
async def a_bearer_may_be_down(game: Game, _: Felled) -> None:
    game.then(drop_what_is_too_heavy)


@bearers.on(Removed)
async def a_bearer_may_be_lost(game: Game, _: Removed) -> None:
    game.then(drop_what_is_too_heavy)


@bearers.on(ChargeArrived)
async def a_bearer_may_be_caught(game: Game, _: ChargeArrived) -> None:
    game.then(drop_what_is_too_heavy)


@bearers.during(END_OF_TURN, order=5)
async def a_fresh_carry_next_turn(game: Game) -> None:
    for load in loads(game):
        if load.carried:
            set_load(game, load.number, load._replace(carried=0.0))


@bearers.adjusts(Props)
def the_loads(game: Game, table: Props) -> Props:
    props = []
    for load in loads(game):
        speed = carrying_speed(game, load.kind, bearers_of(game, load))
        state = f"{inches(speed)} a turn" if speed else f"needs {KINDS[load.kind].bearers} bearers"
        props.append(load.prop(f"{load.kind.capitalize()}: {state}"))
    return replace(table, props=(*table.props, *props))
