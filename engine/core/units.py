"""Units and their models."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple, NewType, TypeVar

from engine.armies.lists import Role
from engine.armies.troops import Profile, Troop
from engine.core.records import Coded, Status
from engine.table.formations import MM_PER_INCH, Block, Slot
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.shapes import Shape, rectangle

SideId = NewType("SideId", str)
UnitId = NewType("UnitId", str)
ModelId = NewType("ModelId", str)
S = TypeVar("S", bound=Status)


@dataclass(frozen=True, slots=True)
class Model:
    id: ModelId
    home: UnitId
    """The unit that it was mustered in, which a character keeps when he joins another."""
    troop: Annotated[Troop, Coded()]
    role: Role = Role.TROOPER
    wounds_lost: int = 0

    @property
    def profile(self) -> Profile:
        return self.troop.profile

    @property
    def wounds(self) -> int:
        return self.troop.profile.wounds - self.wounds_lost

    @property
    def is_character(self) -> bool:
        return self.troop.is_character


class Whereabouts(StrEnum):
    RESERVE = "reserve"
    TABLE = "table"
    JOINED = "joined"
    """A character whose model is in another unit."""
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class Platform:
    """Something that a unit stands on, which moves with it and takes up room."""

    look: str
    margin: Inches
    size: tuple[Inches, Inches] | None = None
    """The width and depth inside the margin. None follows the unit's own."""


@dataclass(frozen=True, slots=True)
class Placement:
    pose: Pose
    files: int


class Stand(NamedTuple):
    """A model in its place."""

    model: Model
    slot: Slot
    base: Shape


@dataclass(frozen=True)
class Unit:
    """Not slotted, so that each version of a unit can remember its own geometry."""

    id: UnitId
    side: SideId
    name: str
    troop: Annotated[Troop, Coded()]
    size: int
    """Models at full strength, not counting characters who join."""
    points: float
    models: tuple[Model, ...]
    """In order of rank, which is also the order of their places in the block."""
    files: int
    pose: Pose
    spacing: Inches = 0.0
    whereabouts: Whereabouts = Whereabouts.RESERVE
    platform: Platform | None = None
    statuses: tuple[Annotated[Status, Coded()], ...] = ()

    @property
    def is_on_table(self) -> bool:
        return self.whereabouts is Whereabouts.TABLE

    @property
    def is_character(self) -> bool:
        """A character who is not in a unit of troops."""
        return self.troop.is_character

    @cached_property
    def characters(self) -> tuple[Model, ...]:
        return tuple(model for model in self.models if model.troop.is_character)

    @cached_property
    def troopers(self) -> tuple[Model, ...]:
        """The unit's own models, without the characters who have joined it."""
        return tuple(model for model in self.models if model.home == self.id)

    def includes(self, role: Role) -> bool:
        return any(model.role is role for model in self.models)

    def status(self, kind: type[S]) -> S | None:
        for status in self.statuses:
            if isinstance(status, kind):
                return status
        return None

    def has(self, *kinds: type[Status]) -> bool:
        return any(isinstance(status, kinds) for status in self.statuses)

    @cached_property
    def block(self) -> Block:
        width, depth = self.troop.base_mm
        count = len(self.models) or 1
        return Block(
            self.pose,
            min(self.files, count),
            count,
            width / MM_PER_INCH,
            depth / MM_PER_INCH,
            self.spacing,
            self.troop.round_base,
        )

    @cached_property
    def outline(self) -> Shape:
        """The ground that its ranks cover."""
        return self.block.outline

    @cached_property
    def hull(self) -> Shape:
        """The room that it takes up: its platform, or else its outline."""
        if self.platform is None:
            return self.outline
        block, margin = self.block, self.platform.margin
        width, depth = self.platform.size or (block.width, block.depth)
        return rectangle(self.pose.stepped(0, margin), width + 2 * margin, depth + 2 * margin)

    @cached_property
    def centre(self) -> Point:
        return self.outline.centre

    @property
    def stands(self) -> list[Stand]:
        block = self.block
        return [
            Stand(m, slot, block.base(slot))
            for m, slot in zip(self.models, block.slots, strict=False)
        ]

    @property
    def placement(self) -> Placement:
        return Placement(self.pose, self.files)

    def placed(self, placement: Placement) -> "Unit":
        return replace(self, pose=placement.pose, files=placement.files)

    def at(self, pose: Pose) -> "Unit":
        return replace(self, pose=pose)

    def centred(
        self, centre: Point, facing: Degrees | None = None, files: int | None = None
    ) -> Placement:
        """The placement that puts the middle of the unit on a point."""
        block = self.block._replace(files=min(files or self.files, len(self.models)))
        pose = Pose(*centre, self.pose.facing if facing is None else facing % 360)
        return Placement(pose.stepped(0, block.depth / 2), files or self.files)

    def gap(self, other: "Unit") -> Inches:
        return self.outline.gap(other.outline)

    def does(self, verb: str, singular: str = "") -> str:
        """The name with its verb agreeing: "Knights charge", "Giant charges"."""
        return f"{self.name} {self.verb(verb, singular)}"

    def verb(self, plural: str, singular: str = "") -> str:
        if self.size > 1:
            return plural
        first, space, rest = plural.partition(" ")
        irregular = {"are": "is", "have": "has", "do": "does", "go": "goes", "were": "was"}
        if first.endswith("y") and first[-2] not in "aeiou":
            first = f"{first[:-1]}ie"
        ending = "es" if first.endswith(("s", "sh", "ch")) else "s"
        return singular or irregular.get(first, first + ending) + space + rest

    @property
    def possessive(self) -> str:
        return f"{self.name}'" if self.name.endswith("s") else f"{self.name}'s"


def in_rank_order(models: tuple[Model, ...]) -> tuple[Model, ...]:
    order = list(Role)
    return tuple(sorted(models, key=lambda model: order.index(model.role)))
