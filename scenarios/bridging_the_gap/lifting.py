"""Picking a log or a bridge up: how many it takes, and how fast they can then go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from engine.api import (
    MOVES,
    Game,
    Lasts,
    Module,
    Order,
    Party,
    Permission,
    Pick,
    Preview,
    Props,
    Status,
    Unit,
    counted,
    inches,
    is_monstrous,
    spiral,
)
from engine.api.skirmish import (
    END_OF_TURN,
    MayCharge,
    MayMove,
    MayShoot,
    Removed,
    crowding,
    disc_of,
    going_for,
    ground_for,
    pose_at,
)

from .timber import (
    KINDS,
    Bearing,
    KindId,
    Piece,
    Working,
    builder,
    chained_to,
    loads,
    members,
    set_load,
    unfit,
)

lifting = Module("lifting")

WITHIN_REACH = 1.0
SHUFFLE = 4.0
"""How far a load may be shifted so that its bearers have room to stand along it."""
LEEWAY = 0.05


def lifting_power(bearers: Sequence[Unit]) -> int:
    """A monstrous creature counts as two."""
    return sum(1 + is_monstrous(unit.troop) for unit in bearers)


def carrying_speed(game: Game, kind: KindId, bearers: Sequence[Unit]) -> float:
    """Half rate, plus an inch for each spare set of hands, up to a march. 0 with too few."""
    spare = lifting_power(bearers) - KINDS[kind].bearers
    if spare < 0:
        return 0.0
    slowest = min(unit.troop.profile.movement for unit in bearers)
    half_rate = slowest / 2 if game.option("carry_rate", "half_move") == "half_move" else slowest
    return min(half_rate + spare // KINDS[kind].helpers_per_inch, slowest * 2)


def bearers_of(game: Game, load: Piece) -> list[Unit]:
    holding = (u for u in game.units(builder(game)) if u.status(Bearing) == Bearing(load.number))
    return [unit for unit in holding if unfit(game, unit) is None]


def load_of(game: Game, unit: Unit) -> Piece | None:
    return next(
        (load for load in loads(game) if unit.status(Bearing) == Bearing(load.number)), None
    )


def release(game: Game, load: Piece) -> None:
    for unit in game.units(builder(game)):
        if unit.status(Bearing) == Bearing(load.number):
            game.unmark(unit.id, Bearing)


class HasBorne(Status, of=lifting):
    """It has carried this turn, and so cannot shoot even if it has put the load down."""

    lasts = Lasts.TURN


@lifting.forbids(MayMove, MayShoot, MayCharge)
def hands_full(game: Game, query: Permission) -> str | None:
    if query.unit.has(Bearing):
        return "It is carrying, and the bearers move as one."
    return (
        "It has been carrying."
        if isinstance(query, MayShoot) and query.unit.has(HasBorne)
        else None
    )


def _lined_up(game: Game, load: Piece, bearers: Sequence[Unit]) -> tuple[Piece, list[Unit]] | None:
    """Ruling: bearers step to their places along the load for nothing."""
    others = [unit for unit in game.units() if unit not in bearers]
    widest = max(disc_of(unit).radius for unit in bearers)
    step = max((load.length - 2 * widest) / max(len(bearers) - 1, 1), widest + LEEWAY)
    for spot in spiral(load.pose.position, SHUFFLE):
        shifted, placed = load._replace(pose=load.pose._replace(x=spot.x, y=spot.y)), []
        for index, unit in enumerate(bearers):
            side = (KINDS[load.kind].width / 2 + disc_of(unit).radius) * (-1) ** index
            centre = shifted.pose.point(side, -widest - index * step)
            if not going_for(game, ground_for(game, unit), False).holds(centre) or crowding(
                game, unit, centre, others
            ):
                break
            placed.append(unit.at(pose_at(unit, centre, load.pose.facing)))
        else:
            return shifted, placed
    return None


class PickUp(Pick):
    """Those selected take the load over, together with any who hold it already."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def team_for(self, party: Party) -> tuple[Piece, list[Unit]] | None:
        game, joining = self.game, members(self.game, party)
        for load in sorted(
            loads(game), key=lambda load: min(u.outline.gap(load.shape) for u in joining)
        ):
            team = [unit for unit in bearers_of(game, load) if unit not in joining] + joining
            if all(unit in chained_to(load.shape, WITHIN_REACH, team) for unit in joining):
                return load, team
        return None

    def check(self, value: Party) -> str | None:
        game, joining = self.game, members(self.game, value)
        if len(joining) < len(value.units):
            return "Select only your own models."
        if reason := next(filter(None, (unfit(game, unit) for unit in joining)), None):
            return reason
        if all(unit.has(Bearing) for unit in joining):
            return "They are carrying already."
        if (found := self.team_for(value)) is None:
            return f"They must be within {inches(WITHIN_REACH)} of the timber, or in a chain to it."
        load, team = found
        if lifting_power(team) < (needed := KINDS[load.kind].bearers):
            return f"Too few bearers: a {load.kind} needs {needed}."
        return (
            "There is no room to stand along it." if _lined_up(game, load, team) is None else None
        )

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        free = [
            u
            for u in self.game.units(builder(self.game))
            if not u.has(Bearing) and not unfit(self.game, u)
        ]
        for load in loads(self.game):
            if near := chained_to(load.shape, WITHIN_REACH, free):
                yield Party(tuple(unit.id for unit in near))

    def preview(self, value: Party) -> Preview:
        if (found := self.team_for(value)) is None:
            return Preview()
        load, team = found
        speed = inches(carrying_speed(self.game, load.kind, team))
        return Preview(f"{counted(len(team), 'bearer')}: {speed} a turn")


@lifting.commands(MOVES)
def pick_up_order(game: Game) -> Iterator[Order]:
    if game.state.side == builder(game) and loads(game):
        yield Order(
            "pick-up",
            "Pick up",
            PickUp(game),
            hint="More bearers carry it faster.",
            weight=4,
            step=pick_up,
        )


@lifting.step
async def pick_up(game: Game, party: Party) -> None:
    if (found := PickUp(game).team_for(party)) is not None:
        game.then(shoulder, found[0].number, Party(tuple(unit.id for unit in found[1])))
        game.then(drop_what_is_too_heavy)


@lifting.step
async def shoulder(game: Game, number: int, party: Party) -> None:
    """Ruling: those who finish a log or a bridge pick it up at once, if they are enough."""
    load, team = next(load for load in loads(game) if load.number == number), members(game, party)
    if (
        not (speed := carrying_speed(game, load.kind, team))
        or (lined_up := _lined_up(game, load, team)) is None
    ):
        return
    set_load(game, number, lined_up[0])
    for unit in lined_up[1]:
        game.change(unit.id, pose=unit.pose)
        game.unmark(unit.id, Working)
        game.mark(unit.id, Bearing(number))
    text = f"The {load.kind} is lifted by {counted(len(team), 'bearer')}"
    game.record(
        KINDS[load.kind].carry_rule, text, about=builder(game), detail=f"{inches(speed)} a turn"
    )
    for unit in team:
        if is_monstrous(unit.troop):
            game.record("gap.monstrous-bearer", f"{unit.name} counts as two bearers", about=unit)


@lifting.during(END_OF_TURN, order=-10)
async def drop_what_is_too_heavy(game: Game) -> None:
    """Ruling: a bearer who is felled, put to flight or caught in a fight lets go."""
    for load in loads(game):
        holding = [
            unit
            for unit in game.units(builder(game))
            if unit.status(Bearing) == Bearing(load.number)
        ]
        able = bearers_of(game, load)
        for unit in holding:
            if unit not in able:
                game.unmark(unit.id, Bearing)
        if holding and not carrying_speed(game, load.kind, able):
            release(game, load)
            text = f"With too few bearers, the {load.kind} is dropped"
            game.record(KINDS[load.kind].carry_rule, text, about=builder(game))


@lifting.on(Removed, when=lambda game, event: game.any_unit(event.unit).has(Bearing))
async def a_bearer_falls(game: Game, _: Removed) -> None:
    game.then(drop_what_is_too_heavy)


@lifting.adjusts(Props)
def the_timber(game: Game, table: Props) -> Props:
    props = []
    for load in loads(game):
        speed = carrying_speed(game, load.kind, bearers_of(game, load))
        state = f"{inches(speed)} a turn" if speed else f"needs {KINDS[load.kind].bearers} bearers"
        props.append(load.prop(f"{load.kind.capitalize()}: {state}"))
    return replace(table, props=(*table.props, *props))
