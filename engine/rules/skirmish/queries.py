"""The numbers and permissions that the skirmish rules ask for. Modules adjust them."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.armies.troops import Part
from engine.core.dice import Dice
from engine.core.modules import Permission, Step
from engine.core.records import Query
from engine.core.units import SideId, Unit, UnitId
from engine.rules.common.deployment import LooseDeployment
from engine.table.geometry import Inches
from engine.table.shapes import Shape


class DeploymentArea(LooseDeployment):
    pass


class Trigger(NamedTuple):
    """Ground on which a move stops while a step runs. The move then goes on, if the model does."""

    key: str
    """Each fires at most once in a move."""
    area: Shape
    step: Step[[UnitId]]
    warning: str
    """Shown before the move is made."""
    detour: Inches = 0
    """How far out of its way a model will go to keep off it."""
    risk: float = 0
    """The chance that the model is lost there."""
    is_exit: bool = False
    """The step takes the model off the table, so it needs no room to stand there."""


class Ground(Query):
    """What the table is to one model."""

    unit: Unit
    crossings: tuple[Shape, ...] = ()
    """Where it can cross deep water."""
    triggers: tuple[Trigger, ...] = ()
    barred: tuple[tuple[Shape, str], ...] = ()
    """Crossings that it may not use, each with the reason."""


class Pace(Query):
    unit: Unit
    inches: Inches


class MayMove(Permission):
    pass


class MayRun(Permission):
    pass


class MayCharge(Permission):
    pass


class MayShoot(Permission):
    pass


class MayBeTargeted(Permission):
    """By shooting."""


class MayBeCharged(Permission):
    pass


class MayLoseNerve(Permission):
    """To Fear, or to being all alone."""


class RoutTest(Query):
    side: SideId
    applies: bool = True


@dataclass(frozen=True, slots=True)
class Hit:
    strength: int
    in_melee: bool = False
    wounds: Dice | None = None
    """For each that is not saved. None is one."""
    piercing: bool = False
    ignores_armour: bool = False
    killing_blow: bool = False
    finishes: bool = False
    """Any wound puts the target out of action."""
    is_spell: bool = False
    flaming: bool = False


class Defence(Query):
    unit: Unit
    hit: Hit
    toughness: int
    armour: int
    ward: int


class Blow(Query):
    unit: Unit
    part: Part | None
    """The steed that strikes. None is the model itself."""
    enemy: Unit
    attacks: int
    needed: int
    hit: Hit
    rerolls_misses: bool = False
    poisoned: bool = False


class Haste(Query):
    """Where a model comes in the order of blows: the highest first, then by Initiative."""

    unit: Unit
    rank: int
