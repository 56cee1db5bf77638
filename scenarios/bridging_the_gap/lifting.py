"""Picking a log or a bridge up."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine.api import (
    MOVES,
    Game,
    Module,
    Order,
    Party,
    Pick,
    Pose,
    Preview,
    Unit,
    counted,
    inches,
    is_monstrous,
    spiral,
)
from engine.api.skirmish import crowding, disc_of, going_for, ground_for, pose_at, spend_movement

from .bearers import (
    HasBorne,
    Unburdened,
    bearers_of,
    carry_left,
    carrying_speed,
    lifting_power,
)
from .timber import (
    KINDS,
    LEEWAY,
    Bearing,
    Piece,
    Working,
    builder,
    loads,
    members,
    no_room_for,
    set_load,
    unfit,
)

lifting = Module("lifting")

WITHIN_REACH = 2.0
SHUFFLE = 4.0
"""The furthest that a load is shifted, so that its bearers have room to stand along it."""
NO_ROOM = "There is no room to stand along it."


class Lift(NamedTuple):
    """A load and its bearers, as they stand once it is lifted."""

    load: Piece
    team: list[Unit]
    shifted: float


def _line_up(game: Game, load: Piece, team: Sequence[Unit], reach: float) -> Lift | None:
    """Ruling: bearers step to their places along the load for nothing, but not over water."""
    bearers = {unit.id for unit in team}
    others = [unit for unit in game.units() if unit.id not in bearers]
    goings = [going_for(game, ground_for(game, unit), wades=False) for unit in team]
    widest = max(disc_of(unit).radius for unit in team)
    spacing = max((load.length - 2 * widest) / max(len(team) - 1, 1), widest + LEEWAY)
    rests = [
        ((KINDS[load.kind].width / 2 + disc_of(unit).radius) * (-1) ** place, place * spacing)
        for place, unit in enumerate(team)
    ]
    for spot in spiral(load.pose.position, reach):
        pose = Pose(*spot, load.pose.facing)
        # The last in the file is the likeliest to be off the table.
        if not goings[-1].holds(pose.point(rests[-1][0], -widest - rests[-1][1])):
            continue
        centres = [pose.point(aside, -widest - back) for aside, back in rests]
        if not no_room_for(game, shifted := load._replace(pose=pose)) and all(
            going.is_clear(unit.centre, centre) and not crowding(game, unit, centre, others)
            for unit, going, centre in zip(team, goings, centres, strict=True)
        ):
            stances = zip(team, centres, strict=True)
            placed = [unit.at(pose_at(unit, centre, pose.facing)) for unit, centre in stances]
            return Lift(shifted, placed, spot.distance(load.pose.position))
    return None


def _too_few(load: Piece, team: Sequence[Unit]) -> str:
    needed = KINDS[load.kind].bearers
    return f"Too few bearers: a {load.kind} needs {needed}." * (lifting_power(team) < needed)


def _as_many_as_fit(
    game: Game, load: Piece, holding: list[Unit], joining: list[Unit], is_free: bool
) -> Lift | None:
    """Ruling: if there is no room for all, the furthest stand aside. A free lift is no carry."""
    nearest = sorted(joining, key=lambda unit: unit.outline.gap(load.shape))
    for count in range(len(joining), 0, -1):
        team = holding + [unit for unit in joining if unit in nearest[:count]]
        if _too_few(load, team):
            break
        reach = SHUFFLE if is_free else min(SHUFFLE, carry_left(game, load, team))
        if (lift := _line_up(game, load, team, reach)) is not None:
            return lift
    return None


def _cannot_lift(game: Game, unit: Unit) -> str | None:
    if unit.has(Unburdened):
        return f"{unit.name} has already borne a load this turn."
    return f"{unit.name} is carrying already." if unit.has(Bearing) else unfit(game, unit)


def _can_reach(game: Game, unit: Unit, load: Piece) -> bool:
    """A long file of bearers reaches beyond the load's end, so beside a bearer will do."""
    holds = (load.shape, *(bearer.outline for bearer in bearers_of(game, load)))
    return any(unit.outline.is_within(WITHIN_REACH, hold) for hold in holds)


class PickUp(Pick):
    """Those of the selection who can reach a load lift it, with any who hold it already."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def lift_for(self, party: Party) -> Lift | str:
        """What comes of the order, or why it cannot be given."""
        game, chosen = self.game, members(self.game, party)
        if len(chosen) < len(party.units):
            return "Select only your own models."
        joining = [unit for unit in chosen if not unit.has(Bearing)] or chosen

        def near(load: Piece) -> list[Unit]:
            return [unit for unit in joining if _can_reach(game, unit, load)]

        def handiness(load: Piece) -> tuple[int, float]:
            return len(near(load)), -sum(unit.outline.gap(load.shape) for unit in joining)

        load = max(loads(game), key=handiness)
        if not near(load):
            return f"None of them is within {inches(WITHIN_REACH)} of the timber."
        able = [unit for unit in near(load) if not _cannot_lift(game, unit)]
        holding, excuses = bearers_of(game, load), (_cannot_lift(game, u) for u in near(load))
        if not able or _too_few(load, holding + able):
            return next(filter(None, excuses), None) or _too_few(load, holding + able)
        return _as_many_as_fit(game, load, holding, able, is_free=False) or NO_ROOM

    def concerns(self, value: Party) -> bool:
        free = [unit for unit in members(self.game, value) if not unit.has(Bearing)]
        near = (load.shape.grown(2 * WITHIN_REACH) for load in loads(self.game))
        return any(area.touches(unit.outline) for area in near for unit in free)

    def check(self, value: Party) -> str | None:
        return lift if isinstance(lift := self.lift_for(value), str) else None

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        game = self.game
        free = [unit for unit in game.units(builder(game)) if not _cannot_lift(game, unit)]
        for load in loads(game):
            if near := tuple(unit.id for unit in free if _can_reach(game, unit, load)):
                yield Party(near)

    def preview(self, value: Party) -> Preview:
        if isinstance(lift := self.lift_for(value), str):
            return Preview()
        speed = inches(carrying_speed(self.game, lift.load.kind, lift.team))
        left_out = len(set(value.units) - {unit.id for unit in lift.team})
        text = f"{counted(len(lift.team), 'bearer')}: {speed} a turn"
        text += f", {left_out} left out" * bool(left_out)
        return Preview(text, ghosts=tuple(lift.team))


@lifting.commands(MOVES)
def pick_up_order(game: Game) -> Iterator[Order]:
    if game.state.side == builder(game) and loads(game):
        hint = "More bearers carry it faster."
        yield Order("pick-up", "Pick up", PickUp(game), hint=hint, weight=30, step=pick_up)


@lifting.step
async def pick_up(game: Game, party: Party) -> None:
    """Ruling: to shift the load while lifting it is to carry it."""
    if isinstance(lift := PickUp(game).lift_for(party), str):
        return
    for unit in lift.team if lift.shifted else ():
        spend_movement(game, unit, lift.shifted, runs=False)
    _shoulder(game, lift.load._replace(carried=lift.load.carried + lift.shifted), lift.team)


@lifting.step
async def lift_at_once(game: Game, number: int, party: Party) -> None:
    """Ruling: those who finish a log or a bridge pick it up, if they are enough and have room."""
    load, team = next(load for load in loads(game) if load.number == number), members(game, party)
    rule, too_few = KINDS[load.kind].carry_rule, _too_few(load, team)
    if too_few or (lift := _as_many_as_fit(game, load, [], team, is_free=True)) is None:
        text = f"The {load.kind} is left lying"
        game.record(rule, text, about=builder(game), detail=too_few or NO_ROOM)
        return
    _shoulder(game, lift.load, lift.team)
    if spare := len(team) - len(lift.team):
        text = f"{counted(spare, 'worker has', 'workers have')} no room to take hold"
        game.record(rule, text, about=builder(game))


def _shoulder(game: Game, load: Piece, team: Sequence[Unit]) -> None:
    set_load(game, load.number, load)
    for unit in team:
        game.change(unit.id, pose=unit.pose)
        game.unmark(unit.id, Working)
        game.mark(unit.id, Bearing(load.number))
        game.mark(unit.id, HasBorne())
    text = f"The {load.kind} is lifted by {counted(len(team), 'bearer')}"
    detail = f"{inches(carrying_speed(game, load.kind, team))} a turn"
    game.record(KINDS[load.kind].carry_rule, text, about=builder(game), detail=detail)
    for unit in team:
        if is_monstrous(unit.troop):
            game.record("gap.monstrous-bearer", f"{unit.name} counts as two bearers", about=unit)
