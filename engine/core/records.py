"""The small immutable classes that modules declare: statuses, memories, events and queries."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from engine.table.data import STRICT

if TYPE_CHECKING:
    from engine.core.modules import Module


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """Each subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Record(Frozen):
    """Saved under its module's name and its own, as in `class Hidden(Status, of=ambush)`."""

    __pydantic_config__ = STRICT
    saved_as: ClassVar[str]

    def __init_subclass__(cls, of: "Module | None" = None) -> None:
        super().__init_subclass__()
        if of is not None:
            cls.saved_as = f"{of.name}.{cls.__name__}"
            of.records[cls.saved_as] = cls
        elif cls.__module__ != __name__:
            raise TypeError(
                f"{cls.__name__} must name its module: class {cls.__name__}(..., of=module)"
            )


class Lasts(Enum):
    PHASE = auto()
    TURN = auto()
    """Until the end of this player's turn."""
    GAME = auto()
    """Until a rule takes it away."""


class Status(Record):
    """Something that is true of one unit. A unit has at most one of each class."""

    lasts: ClassVar[Lasts] = Lasts.GAME
    tag: ClassVar[str] = ""
    """Shown on the unit's card."""
    badge: ClassVar[str] = ""
    """Shown on the table, after the unit's name."""


class Memory(Record):
    """Something that a module keeps about the game as a whole."""


class Secret(Memory):
    """A memory that only its `keeper`, a side, may see. Keep it out of steps and the log."""

    keeper: str


class Event(Record):
    """Something that happened. Modules react to it, and its fields go into the log."""


class Query(Frozen):
    """A number or permission that the rules ask for, and that modules may adjust."""


class Coded:
    """Marks a field that only the game's `Codec`, passed as context, can write and read."""

    def __get_pydantic_core_schema__(self, source: Any, _: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda saved, info: info.context.read(source, saved),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda value, info: info.context.write(value), info_arg=True
            ),
        )
