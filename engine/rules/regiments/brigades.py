"""Moving several regiments with one drag."""

from collections.abc import Container, Iterator
from itertools import islice
from random import Random

from engine.core.asks import Lead, Party, Preview
from engine.core.game import Game
from engine.core.modules import Module, Order
from engine.core.orders import counted
from engine.core.units import Placement, Unit, UnitId
from engine.rules.common.phases import MOVES
from engine.rules.regiments.gaits import manoeuvre_of
from engine.rules.regiments.movement import move, move_order
from engine.table.geometry import Point

brigades = Module("brigades")


def _able(game: Game, among: Container[UnitId] | None = None) -> Iterator[Unit]:
    units = (unit for unit in game.units(game.state.side) if among is None or unit.id in among)
    return (unit for unit in units if move_order(game, unit).refusal is None)


def _best_move(game: Game, unit: Unit, centre: Point) -> Placement | None:
    """A character dragged with others never joins a unit by accident."""
    manoeuvre = manoeuvre_of(game, unit)
    placement = manoeuvre.nearest(unit.centred(centre))
    return None if placement is None or manoeuvre.host_at(placement) else placement


class MoveTogether(Lead):
    """Each unit moves as if it had been dragged the same way, the foremost first."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def goals(self, party: Party) -> list[tuple[Unit, Point]]:
        first = self.game.state.units.get(party.units[0])
        if first is None or party.goal is None:
            return []
        direction, distance = first.centre.bearing(party.goal), first.centre.distance(party.goal)
        horizon = first.centre.towards(direction, self.game.table.width + self.game.table.depth)
        units = sorted(
            _able(self.game, party.units), key=lambda unit: unit.centre.distance(horizon)
        )
        return [(u, u.centre.towards(direction, distance)) for u in units]

    def _outcome(self, party: Party) -> Iterator[tuple[Unit, Placement, Game]]:
        trial = self.game.snapshot()
        for unit, goal in self.goals(party):
            if (placement := _best_move(trial, unit, goal)) is not None:
                yield unit, placement, trial
                trial.change(unit.id, pose=placement.pose)

    def check(self, value: Party) -> str | None:
        return None if any(self._outcome(value)) else "None of them can move that way."

    def suggestions(self, random: Random | None) -> Iterator[Party]:
        if random is not None and len(able := list(_able(self.game))) > 1:
            first, second = random.sample(able, 2)
            goal = first.centre.towards(first.pose.facing, random.uniform(2, 8))
            yield Party((first.id, second.id), goal)

    def preview(self, value: Party) -> Preview:
        ghosts, marching = [], 0
        for unit, placement, trial in self._outcome(value):
            manoeuvre = manoeuvre_of(trial, unit)
            marching += (leg := manoeuvre.leg_to(placement)) is not None and manoeuvre.is_march(leg)
            ghosts.append(unit.placed(placement))
        text = counted(len(ghosts), "unit") + f" · {marching} marching" * bool(marching)
        return Preview(text, (), "accent" if marching else "legal", tuple(ghosts))


@brigades.commands(MOVES)
def move_together_order(game: Game) -> Iterator[Order]:
    if len(list(islice(_able(game), 2))) > 1:
        yield Order("move-group", "Move together", MoveTogether(game), step=move_together)


@brigades.step
async def move_together(game: Game, party: Party) -> None:
    for unit, goal in MoveTogether(game).goals(party):
        game.then(keep_station, unit.id, goal)


@brigades.step
async def keep_station(game: Game, unit_id: UnitId, goal: Point) -> None:
    """Worked out afresh, since a unit ahead of it may have failed its test to march."""
    unit = game.unit(unit_id)
    if move_order(game, unit).refusal is None and (placement := _best_move(game, unit, goal)):
        game.then(move, unit_id, unit_id, placement)
