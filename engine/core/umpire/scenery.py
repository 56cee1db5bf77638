"""Moving terrain, and the things that modules put on the table."""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any, Literal, NamedTuple

from pydantic import NonNegativeInt, ValidationError

from engine.core.game import Game
from engine.core.marks import Ring, inches
from engine.core.props import Ambience, props_of
from engine.core.records import Secret
from engine.core.umpire.edit import Edit, on_the_table
from engine.errors import IllegalAnswer
from engine.table.geometry import Degrees, Point, Pose
from engine.table.shapes import Shape, rectangle
from engine.table.terrain import Feature, Shifted

SAME_SPOT = 1e-6


class Shift(Edit):
    """Something is turned about its middle, which is then put on a point."""

    to: Point
    turn: Degrees = 0.0

    def carried(self, shape: Shape, point: Point) -> Point:
        return Pose(*self.to, self.turn).point(*Pose(*shape.centre, 0).local(point))

    def _record(self, game: Game, name: str, shape: Shape) -> None:
        distance = shape.centre.distance(self.to)
        deed = f"moves {name} {inches(distance)}" if round(distance, 1) else f"turns {name}"
        game.record("umpire.move", f"The umpire {deed}")


def terrain_name(feature: Feature) -> str:
    return f"the {(feature.name or feature.look or feature.kind).lower().removeprefix('the ')}"


class MoveTerrain(Shift):
    kind: Literal["move terrain"] = "move terrain"
    feature: NonNegativeInt
    """Its place among the table's."""

    def carry_out(self, game: Game) -> None:
        if self.feature >= len(game.table.features):
            raise IllegalAnswer("There is no such piece of terrain.")
        on_the_table(game, self.to)
        feature = game.table.features[self.feature]
        try:
            laid = self._terrain(game, self._fields(feature))
            game.setup.table.with_features(laid)
        except ValidationError:
            raise IllegalAnswer(f"There is no way to lay {terrain_name(feature)} there.") from None
        game.lay_terrain(laid)
        self._record(game, terrain_name(feature), feature.shape)

    def _terrain(self, game: Game, moved: dict[str, Any]) -> tuple[Feature, ...]:
        shifted = {f.instead_of: f for f in game.state.terrain if isinstance(f, Shifted)}
        laid = [f for f in game.state.terrain if not isinstance(f, Shifted)]
        if (index := self.feature - len(game.setup.table.features)) >= 0:
            laid[index] = Feature(**moved)
        else:
            shifted[self.feature] = Shifted(**moved, instead_of=self.feature)
        return (*laid, *shifted.values())

    def _fields(self, feature: Feature) -> dict[str, Any]:
        moved = {name: getattr(feature, name) for name in Feature.model_fields}
        for name in ("corners", "course"):
            if moved[name] is not None:
                moved[name] = tuple(self.carried(feature.shape, point) for point in moved[name])
        if feature.at is not None:
            moved |= {"at": self.to, "angle": (feature.angle + self.turn) % 360}
        if isinstance(feature.current, float):
            moved["current"] = (feature.current + self.turn) % 360
        return moved


class Thing(NamedTuple):
    name: str
    shape: Shape
    anchor: Pose | Point
    """Its place, as a module remembers it."""


def things_of(game: Game) -> list[Thing]:
    """The props and hazards whose pose or middle is in a module's memory."""
    kept: list[Pose | Point] = []

    def note(place: Pose | Point) -> Pose | Point:
        kept.append(place)
        return place

    for memory in game.state.memories:
        if not isinstance(memory, Secret):
            _rewritten(memory, note)
    return [
        Thing(name, shape, anchor)
        for name, shape, pose in _shown(game)
        if (anchor := _anchor(kept, shape, pose)) is not None
    ]


def _shown(game: Game) -> Iterator[tuple[str, Shape, Pose | None]]:
    for prop in props_of(game):
        yield f"the {prop.look}", rectangle(prop.pose, prop.width, prop.depth), prop.pose
    for mark in game.adjusted(Ambience()).marks:
        if isinstance(mark, Ring) and mark.filled:
            yield "the marker", Shape.disc(mark.centre, mark.radius), None


def _anchor(kept: list[Pose | Point], shape: Shape, pose: Pose | None) -> Pose | Point | None:
    middles = (at for at in kept if shape.centre.distance(Point(at.x, at.y)) < SAME_SPOT)
    return pose if pose in kept else next(middles, None)


def _rewritten(value: Any, change: Callable[[Pose | Point], Pose | Point]) -> Any:
    if isinstance(value, Pose | Point):
        return change(value)
    if isinstance(value, tuple):
        items = (_rewritten(item, change) for item in value)
        return type(value)(*items) if hasattr(value, "_fields") else tuple(items)
    if isinstance(value, dict):
        return {key: _rewritten(item, change) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        parts = {f.name: getattr(value, f.name) for f in fields(value) if f.init}
        changed = {
            name: new for name, old in parts.items() if (new := _rewritten(old, change)) != old
        }
        return replace(value, **changed) if changed else value
    return value


class MoveThing(Shift):
    kind: Literal["move thing"] = "move thing"
    thing: NonNegativeInt
    """Its place among `things_of`."""

    def carry_out(self, game: Game) -> None:
        if self.thing >= len(things := things_of(game)):
            raise IllegalAnswer("There is no such thing to move.")
        on_the_table(game, self.to)
        name, shape, old = things[self.thing]
        spot = self.carried(shape, Point(old.x, old.y))
        new = Pose(*spot, (old.facing + self.turn) % 360) if isinstance(old, Pose) else spot
        memories = (
            m if isinstance(m, Secret) else _rewritten(m, lambda at: new if at == old else at)
            for m in game.state.memories
        )
        game.state = game.state.changed(memories=tuple(memories))
        self._record(game, name, shape)
