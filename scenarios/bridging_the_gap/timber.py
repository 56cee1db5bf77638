"""What the log-bridge scripts share: the two kinds of bridge, and where each piece has got to."""

from functools import lru_cache
from typing import Literal, NamedTuple

from engine.api import (
    Game,
    Memory,
    Module,
    Party,
    Pose,
    Prop,
    Shape,
    SideId,
    Status,
    Terrain,
    TroopType,
    Unit,
    rectangle,
)
from engine.api.skirmish import Fleeing, has_fallen, is_engaged

timber = Module("timber")

LOAD_LENGTH = 5.0
LEEWAY = 0.05
"""A distance too small to argue about."""


class Kind(NamedTuple):
    turns: int
    """To make it, for one worker."""
    bearers: int
    """The fewest who can lift it."""
    helpers_per_inch: int
    width: float
    look: Literal["timber", "planks"]
    carry_rule: str


KindId = Literal["log", "bridge"]
KINDS: dict[KindId, Kind] = {
    "log": Kind(
        turns=3, bearers=2, helpers_per_inch=1, width=1, look="timber", carry_rule="gap.carry-log"
    ),
    "bridge": Kind(
        turns=6,
        bearers=4,
        helpers_per_inch=2,
        width=2,
        look="planks",
        carry_rule="gap.carry-bridge",
    ),
}

# Ways are found much faster over shapes that stay the same objects.
_rectangle = lru_cache(maxsize=256)(rectangle)
_union = lru_cache(maxsize=8)(Shape.union)


class Piece(NamedTuple):
    """A log or a bridge: a load while it is on the bank, and a span once it is across."""

    number: int
    kind: KindId
    pose: Pose
    """Its end nearest the far bank, looking that way."""
    length: float = LOAD_LENGTH
    carried: float = 0.0
    """The movement spent on it this turn, by any bearers."""

    @property
    def shape(self) -> Shape:
        return _rectangle(self.pose, KINDS[self.kind].width, self.length)

    def slid(self, direction: float, distance: float) -> "Piece":
        return self._replace(pose=self.pose.slid(direction, distance))

    def prop(self, caption: str = "") -> Prop:
        return Prop(KINDS[self.kind].look, self.pose, KINDS[self.kind].width, self.length, caption)


class Loads(Memory, of=timber):
    pieces: tuple[Piece, ...] = ()


class Spans(Memory, of=timber):
    pieces: tuple[Piece, ...] = ()


class Bearing(Status, of=timber):
    tag = "Bearer"
    load: int


class Working(Status, of=timber):
    tag = "At work"
    job: int


def builder(game: Game) -> SideId:
    return SideId(game.role("builder"))


def river_of(game: Game) -> Shape:
    """From bank to bank, fords and all."""
    return _union(tuple(feature.shape for feature in game.table.of(Terrain.WATER, Terrain.RIVER)))


def loads(game: Game) -> tuple[Piece, ...]:
    return (game.recall(Loads) or Loads()).pieces


def spans(game: Game) -> tuple[Piece, ...]:
    return (game.recall(Spans) or Spans()).pieces


def set_load(game: Game, number: int, piece: Piece | None) -> None:
    others = tuple(load for load in loads(game) if load.number != number)
    game.remember(Loads(others if piece is None else (*others, piece)))


def no_room_for(game: Game, load: Piece) -> str | None:
    """Ruling: a load stays on the table, and is not left on another."""
    if not game.table.holds(load.shape):
        return f"The {load.kind} would be off the table."
    others = (other for other in loads(game) if other.number != load.number)
    under = next((other for other in others if load.shape.overlaps(other.shape)), None)
    return None if under is None else f"A {under.kind} is lying there."


def members(game: Game, party: Party) -> list[Unit]:
    return [unit for unit in game.units(builder(game)) if unit.id in party.units]


def unfit(game: Game, unit: Unit) -> str | None:
    """Why a model can neither work nor carry just now."""
    if unit.troop.type is TroopType.WAR_MACHINE:
        return f"{unit.name} is a machine."
    if has_fallen(unit) or unit.has(Fleeing):
        return f"{unit.name} is {'fleeing' if unit.has(Fleeing) else 'down'}."
    return f"{unit.name} is in close combat." if is_engaged(game, unit) else None
