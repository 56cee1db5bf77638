"""Planks float for a turn where a raft went down. They are in nobody's way."""

from dataclasses import replace

from engine.api import Game, Memory, Module, Prop, Props, Unit

wreckage = Module("wreckage")


class Wrecks(Memory, of=wreckage):
    turn: int
    """The last in which they are to be seen."""
    props: tuple[Prop, ...]


def _floating(game: Game) -> tuple[Prop, ...]:
    wrecks = game.recall(Wrecks)
    return () if wrecks is None or game.state.turn > wrecks.turn else wrecks.props


def leave_a_wreck(game: Game, unit: Unit) -> None:
    front_left, front_right, rear_right, _ = unit.hull.corners
    size = front_left.distance(front_right), front_right.distance(rear_right)
    planks = Prop("wreckage", unit.pose, *size)
    game.remember(Wrecks(game.state.turn + 1, (*_floating(game), planks)))


@wreckage.adjusts(Props)
def floating_planks(game: Game, table: Props) -> Props:
    return replace(table, props=(*table.props, *_floating(game)))
