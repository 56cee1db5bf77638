"""What the log-bridge scripts share: the two kinds of bridge, and where each piece has got to."""

from collections.abc import Iterable, Sequence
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

CHAIN = 1.0
"""The widest gap between neighbours in a party."""
LOAD_LENGTH = 5.0


class Kind(NamedTuple):
    name: str
    turns: int
    """For one worker."""
    bearers: int
    """The fewest who can lift it."""
    helpers_per_inch: int
    width: float
    look: Literal["timber", "planks"]
    carry_rule: str


KindId = Literal["log", "bridge"]
KINDS: dict[KindId, Kind] = {
    "log": Kind("log", 3, 2, 1, 1.0, "timber", "gap.carry-log"),
    "bridge": Kind("bridge", 6, 4, 2, 2.0, "planks", "gap.carry-bridge"),
}


class Piece(NamedTuple):
    """A log or a bridge, on the bank or across the river."""

    number: int
    kind: KindId
    pose: Pose
    """Its end nearest the far bank, looking that way."""
    length: float = LOAD_LENGTH

    @property
    def shape(self) -> Shape:
        return rectangle(self.pose, KINDS[self.kind].width, self.length)

    def prop(self, caption: str = "") -> Prop:
        return Prop(KINDS[self.kind].look, self.pose, KINDS[self.kind].width, self.length, caption)


class Loads(Memory, of=timber):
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
    return Shape.union(feature.shape for feature in game.table.of(Terrain.WATER, Terrain.RIVER))


def loads(game: Game) -> tuple[Piece, ...]:
    return (game.recall(Loads) or Loads()).pieces


def set_load(game: Game, number: int, piece: Piece | None) -> None:
    others = tuple(load for load in loads(game) if load.number != number)
    game.remember(Loads(others if piece is None else (*others, piece)))


def members(game: Game, party: Party) -> list[Unit]:
    return [unit for unit in game.units(builder(game)) if unit.id in party.units]


def unfit(game: Game, unit: Unit) -> str | None:
    """Why a model can neither work nor carry just now."""
    if unit.troop.type is TroopType.WAR_MACHINE:
        return f"{unit.name} is a machine."
    if has_fallen(unit) or unit.has(Fleeing):
        return f"{unit.name} is {'fleeing' if unit.has(Fleeing) else 'down'}."
    return f"{unit.name} is in close combat." if is_engaged(game, unit) else None


def chained_to(anchor: Shape, reach: float, models: Iterable[Unit]) -> Sequence[Unit]:
    """Those within reach of something, and all who are linked to them by gaps of an inch."""
    models = list(models)
    chain = [unit for unit in models if unit.outline.is_within(reach, anchor)]
    for link in chain:
        chain += [u for u in models if u not in chain and u.outline.is_within(CHAIN, link.outline)]
    return chain
