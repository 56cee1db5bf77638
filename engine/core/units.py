"""Units and their models."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Annotated, Any, NamedTuple, NewType, TypeVar

from engine.armies.lists import Role
from engine.armies.troops import Profile, Troop
from engine.core.records import Coded, Status
from engine.core.words import said_of_one
from engine.table.crowds import Crowd
from engine.table.discs import Disc
from engine.table.formations import MM_PER_INCH, Block, Slot
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.lazy import cached_property
from engine.table.shapes import Shape, circle, rectangle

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
    at: Point | None = None
    """The middle of its round base, if it stands loose and not in ranks."""
    name: str = ""
    statuses: tuple[Annotated[Status, Coded()], ...] = ()
    """They go with it from unit to unit, and last until a rule takes them away."""

    def status(self, kind: type[S]) -> S | None:
        for status in self.statuses:
            if isinstance(status, kind):
                return status
        return None

    def marked(self, status: Status) -> "Model":
        return replace(self, statuses=(*self.unmarked(type(status)).statuses, status))

    def unmarked(self, kind: type[Status]) -> "Model":
        return replace(self, statuses=tuple(s for s in self.statuses if not isinstance(s, kind)))

    @property
    def title(self) -> str:
        return self.name or self.troop.name

    @property
    def disc(self) -> Disc:
        """A loose model's base."""
        return Disc(self.at or Point(0.0, 0.0), self.troop.base_mm[0] / MM_PER_INCH / 2)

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
    encloses: bool = False
    """The unit is inside it, as in a building, and its ranks are spread to fill it."""


@dataclass(frozen=True, slots=True)
class Placement:
    pose: Pose
    files: int
    model: ModelId | None = None
    """The one loose model that shifts as the pose does, while the rest stay."""


class Stand(NamedTuple):
    """A model in its place."""

    model: Model
    slot: Slot
    base: Shape


@dataclass(frozen=True)
class Unit:
    """Not slotted, so that each version of a unit can remember its own geometry.

    Nothing that it remembers may depend on its statuses: see `changed`.
    """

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
    fallen: tuple[Model, ...] = ()
    """Its own casualties, under rules that keep count of them."""

    def changed(self, **changes: Any) -> "Unit":
        """A quick `replace`, which keeps what is remembered if it cannot have changed."""
        if unknown := changes.keys() - _FIELDS:
            raise TypeError(f"a unit has no {', '.join(sorted(unknown))}")
        known, unit = vars(self), object.__new__(Unit)
        if changes.keys() <= {"statuses"}:
            vars(unit).update(known, **changes)
        else:
            kept = _FIELDS_AND_MEMBERS if changes.keys() <= {"pose", "files"} else _FIELDS
            vars(unit).update({name: known[name] for name in kept if name in known}, **changes)
        return unit

    @property
    def is_loose(self) -> bool:
        """Each model has its own place. The pose then gives only a facing and a handle."""
        return bool(self.models) and self.models[0].at is not None

    @cached_property
    def _disc(self) -> Disc:
        radius = self.troop.base_mm[0] / MM_PER_INCH / 2
        return Disc(self.pose.point(0, -radius), radius)

    @cached_property
    def crowd(self) -> Crowd:
        """A loose unit's bases, in the order of its models."""
        return Crowd.of([model.disc for model in self.models])

    def model(self, model_id: ModelId) -> Model | None:
        return next((model for model in self.models if model.id == model_id), None)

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

    @cached_property
    def guests(self) -> tuple[Model, ...]:
        """The characters who have joined it."""
        return tuple(model for model in self.models if model.home != self.id)

    @cached_property
    def troops(self) -> tuple[Troop, ...]:
        """Each kind of model in it, once."""
        return tuple(dict.fromkeys(model.troop for model in self.models))

    @cached_property
    def wounds(self) -> int:
        """That its models have left."""
        return sum(model.wounds for model in self.models)

    @cached_property
    def points_left(self) -> float:
        """A wounded model counts for its share."""
        return sum(m.troop.points * m.wounds / max(m.profile.wounds, 1) for m in self.models)

    @property
    def is_ridden(self) -> bool:
        """A monster with its rider, who is a model of his own on the same base."""
        return self.troop.is_steed and len(self.models) > 1

    @property
    def is_indoors(self) -> bool:
        return self.platform is not None and self.platform.encloses

    @cached_property
    def _roles(self) -> frozenset[Role]:
        return frozenset(model.role for model in self.models)

    def includes(self, role: Role) -> bool:
        return role in self._roles

    def status(self, kind: type[S] | tuple[type[S], ...]) -> S | None:
        for status in self.statuses:
            if isinstance(status, kind):
                return status
        return None

    def has(self, *kinds: type[Status]) -> bool:
        for status in self.statuses:  # noqa: SIM110 - `any` costs three times as much.
            if isinstance(status, kinds):
                return True
        return False

    @cached_property
    def block(self) -> Block:
        width, depth = self.troop.base_mm
        count = 1 if self.troop.is_steed else len(self.models) or 1
        files = min(self.files, count)
        if self.platform is not None and self.platform.encloses and self.platform.size:
            across, deep = self.platform.size
            return Block(self.pose, files, count, across / files, deep / -(-count // files))
        return Block(
            self.pose,
            files,
            count,
            width / MM_PER_INCH,
            depth / MM_PER_INCH,
            self.spacing,
            self.troop.round_base,
        )

    @cached_property
    def outline(self) -> Shape:
        """The ground that its ranks cover, or that lies between its loose models."""
        return self.crowd.outline if self.is_loose else self.block.outline

    @cached_property
    def hull(self) -> Shape:
        """The room that it takes up: its platform, or else its outline."""
        if self.platform is None:
            return self.outline
        block, margin = self.block, self.platform.margin
        width, depth = self.platform.size or (block.width, block.depth)
        return rectangle(self.pose.stepped(0, margin), width + 2 * margin, depth + 2 * margin)

    @cached_property
    def bounds(self) -> tuple[Inches, Inches, Inches, Inches]:
        """West, south, east and north of both its ranks and its hull."""
        if self.platform is None:
            return self.outline.bounds
        wests, souths, easts, norths = zip(self.outline.bounds, self.hull.bounds, strict=True)
        return min(wests), min(souths), max(easts), max(norths)

    @cached_property
    def centre(self) -> Point:
        return self.crowd.centre if self.is_loose else self.outline.centre

    @property
    def stands(self) -> list[Stand]:
        if self.is_loose:
            return [Stand(m, Slot(0, i), self._loose_base(m)) for i, m in enumerate(self.models)]
        return [Stand(model, slot, self.block.base(slot)) for model, slot in self.places]

    @property
    def places(self) -> list[tuple[Model, Slot]]:
        """Where each model is in the ranks: `stands`, without the work of making their bases."""
        slots = self.block.slots * len(self.models) if self.is_ridden else self.block.slots
        return list(zip(self.models, slots, strict=False))

    def stand_of(self, model: Model) -> Stand:
        index = [other.id for other in self.models].index(model.id)
        if self.is_loose:
            return Stand(model, Slot(0, index), self._loose_base(model))
        model, slot = self.places[index]
        return Stand(model, slot, self.block.base(slot))

    def _loose_base(self, model: Model) -> Shape:
        centre, radius = model.disc
        return circle(Pose(*centre, self.pose.facing).stepped(0, radius), 2 * radius)

    @property
    def placement(self) -> Placement:
        return Placement(self.pose, self.files)

    def placed(self, placement: Placement) -> "Unit":
        if not self.is_loose:
            is_there = placement.pose is self.pose and placement.files == self.files
            return self if is_there else self.changed(pose=placement.pose, files=placement.files)
        east, north = placement.pose.x - self.pose.x, placement.pose.y - self.pose.y
        models = tuple(
            replace(model, at=Point(model.disc.centre.x + east, model.disc.centre.y + north))
            if placement.model in (None, model.id)
            else model
            for model in self.models
        )
        return self.changed(pose=self.pose if placement.model else placement.pose, models=models)

    def at(self, pose: Pose) -> "Unit":
        return self.placed(Placement(pose, self.files))

    def centred(
        self, centre: Point, facing: Degrees | None = None, files: int | None = None
    ) -> Placement:
        """The placement that puts the middle of the unit on a point."""
        if self.is_loose:
            pose = self.pose.slid(self.centre.bearing(centre), self.centre.distance(centre))
            return Placement(pose if facing is None else pose._replace(facing=facing), self.files)
        block = self.block._replace(files=min(files or self.files, len(self.models)))
        pose = Pose(*centre, self.pose.facing if facing is None else facing % 360)
        return Placement(pose.stepped(0, block.depth / 2), files or self.files)

    def gap(self, other: "Unit") -> Inches:
        if self.is_loose and other.is_loose:
            return max(0.0, float(self.crowd.gaps(other.crowd).min()))
        return self.outline.gap(other.outline)

    def does(self, verb: str, singular: str = "") -> str:
        """The name with its verb agreeing: "Knights charge", "Giant charges"."""
        return f"{self.name} {self.verb(verb, singular)}"

    def verb(self, plural: str, singular: str = "") -> str:
        return plural if self.size > 1 else singular or said_of_one(plural)

    @property
    def possessive(self) -> str:
        return f"{self.name}'" if self.name.endswith("s") else f"{self.name}'s"


_FIELDS = dict.fromkeys(field.name for field in fields(Unit)).keys()
_OF_ITS_MODELS = "characters", "troopers", "guests", "troops", "wounds", "points_left", "_roles"
_FIELDS_AND_MEMBERS = (*_FIELDS, *_OF_ITS_MODELS)
"""With all that a unit remembers of its models, wherever it stands."""


def disc_of(unit: Unit) -> Disc:
    return unit._disc


def in_rank_order(models: tuple[Model, ...]) -> tuple[Model, ...]:
    order = list(Role)
    return tuple(sorted(models, key=lambda model: order.index(model.role)))
