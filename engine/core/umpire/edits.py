"""Every kind of edit, as a save writes it."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, with_config

from engine.core.umpire.aids import FixDice, PutPin, RollDice, Unpin
from engine.core.umpire.scenery import MoveTerrain, MoveThing
from engine.core.umpire.states import SetState
from engine.core.umpire.unit_edits import (
    AddModel,
    ChangeWounds,
    MoveModel,
    MoveUnit,
    RemoveModel,
    TakeOff,
)
from engine.table.data import STRICT, Data

UnitEdit: TypeAlias = MoveUnit | MoveModel | TakeOff | AddModel | RemoveModel | ChangeWounds
AnyEdit: TypeAlias = (
    UnitEdit | SetState | MoveTerrain | MoveThing | RollDice | FixDice | PutPin | Unpin
)


class SkipStep(Data):
    """Drop the rest of the step that is asking. It ends that step, so no journal holds it."""

    kind: Literal["skip"] = "skip"


Ruling: TypeAlias = AnyEdit | SkipStep


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Edited:
    """In the journal of a step that was waiting."""

    edit: Annotated[AnyEdit, Field(discriminator="kind")]
