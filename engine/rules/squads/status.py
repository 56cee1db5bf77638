"""What can be true of a squad or of one of its models, and the events that others react to."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.core.dice import Dice
from engine.core.modules import Module
from engine.core.records import Event, Lasts, Memory, Status
from engine.core.units import Model, ModelId, UnitId
from engine.table.geometry import Inches, Point

squads = Module("squads")

Footing = Literal["slowed", "dangerous", "lands", "stalls", "free"]
"""What difficult terrain does to a move. `lands` is dangerous only where it starts and ends."""


@dataclass(frozen=True, slots=True)
class Gait:
    """One way of moving. Its distance is rolled if it has `dice`."""

    key: str
    label: str
    rule: str
    inches: Inches = 0.0
    dice: Dice | None = None
    footing: Footing = "free"
    leaps: bool = False
    """It goes over other models."""


class Timed(Status, of=squads):
    ends: int
    """The tick of the clock at which it wears off."""


class Effect(NamedTuple):
    """A special rule that a unit has for a time."""

    rule: str
    ends: int


class Effects(Status, of=squads):
    effects: tuple[Effect, ...]


class Underway(Status, of=squads):
    """A move that has begun in this phase. Its models may go on until they have used it up."""

    lasts = Lasts.PHASE
    gait: Gait
    inches: Inches
    walked: dict[ModelId, Inches]
    is_slowed: bool = False
    tested: tuple[ModelId, ...] = ()
    """Those that have already risked dangerous terrain."""


class Moved(Status, of=squads):
    lasts = Lasts.TURN
    models: tuple[ModelId, ...]
    inches: Inches
    gait: str


class Ran(Status, of=squads):
    lasts = Lasts.TURN
    tag = "Has run"


class Arrived(Status, of=squads):
    lasts = Lasts.TURN
    tag = "Has just arrived"


class Fired(Status, of=squads):
    lasts = Lasts.TURN
    tag = "Has fired"
    target: UnitId | None
    encumbered: bool = False
    """It fired something that it cannot charge after."""


class TriedCharge(Status, of=squads):
    lasts = Lasts.TURN


class Charged(Status, of=squads):
    lasts = Lasts.TURN
    tag = "Charged"
    targets: tuple[UnitId, ...]
    is_disordered: bool = False
    is_slowed: bool = False
    """It crossed difficult terrain."""
    is_blunted: bool = False
    """It met defensive grenades."""


class FallingBack(Status, of=squads):
    tag = "Falling back"
    badge = "falling back"


class Regrouped(Status, of=squads):
    lasts = Lasts.TURN
    tag = "Has just regrouped"


class GoneToGround(Timed, of=squads):
    tag = "Gone to ground"
    badge = "gone to ground"


class Swooping(Status, of=squads):
    tag = "Swooping"
    badge = "swooping"


class Shaken(Timed, of=squads):
    tag = "Shaken"
    badge = "shaken"


class Stunned(Timed, of=squads):
    tag = "Stunned"
    badge = "stunned"


class Bloodied(Status, of=squads):
    """It has lost wounds in this phase."""

    lasts = Lasts.PHASE
    before: tuple[Model, ...]

    def wounds_lost(self, model: Model) -> int:
        """What a model had already lost when the phase began."""
        return next((m.wounds_lost for m in self.before if m.id == model.id), model.wounds_lost)


class Injury(NamedTuple):
    source: str
    """In a player's words: "Plaguebearers, Plaguesword"."""
    kinds: tuple[str, ...]
    """The special rules that came with it, such as "Flame" and "Instant Death"."""
    wounds: int
    turn: int


class Injuries(Status, of=squads):
    """Of a model."""

    injuries: tuple[Injury, ...]


class Damage(Status, of=squads):
    """Of a vehicle's model."""

    is_immobile: bool = False
    weapons_lost: tuple[str, ...] = ()
    end: Literal["", "wrecked", "exploded"] = ""


class Wrecks(Memory, of=squads):
    hulks: tuple[tuple[Point, Inches], ...]
    """The middle and the radius of each."""


class Advanced(Event, of=squads):
    """A unit has moved in any way at all, or has arrived."""

    unit: UnitId
    gait: str
    trails: tuple[tuple[Point, Point], ...]
    """Where each model that moved set out from, and where it stopped."""


class Suffered(Event, of=squads):
    """A unit has lost wounds or hull points, and perhaps models."""

    unit: UnitId
    kinds: tuple[str, ...]


class Exploded(Event, of=squads):
    unit: UnitId


class FightBegins(Event, of=squads):
    units: tuple[UnitId, ...]


class LostCombat(Event, of=squads):
    unit: UnitId
    margin: int
