"""Things other than units that modules put on the table, or above it."""

from typing import Literal, NamedTuple

from engine.core.cards import Meter
from engine.core.game import Game
from engine.core.marks import Mark
from engine.core.records import Query
from engine.table.geometry import Inches, Pose
from engine.table.terrain import Feature


class Prop(NamedTuple):
    look: Literal["timber", "planks", "wreckage", "die", "hulk", "flag", "terrain"]
    """A trunk; trunks side by side; scattered planks; a die used as a counter; a dead vehicle;
    an objective's flag; or a `feature` that has not yet been laid."""
    pose: Pose
    """The middle of its front edge. Timber lies along the facing."""
    width: Inches
    depth: Inches
    caption: str = ""
    face: int = 0
    """What a die shows. 0 is blank."""
    feature: Feature | None = None
    """As it would lie round the table's origin, with the prop facing north."""
    colour: str = ""
    """Of a flag, as #rrggbb."""


class Props(Query):
    """A module shows its things by adding them here, from what it remembers."""

    props: tuple[Prop, ...] = ()


class Ambience(Query):
    marks: tuple[Mark, ...] = ()
    """They stay on the table from decision to decision, under the units."""
    is_night: bool = False
    clock: str = ""
    """What the top bar says in place of the number of the turn."""
    meters: tuple[Meter, ...] = ()
    """Shown in the top bar."""


class TurnName(Query):
    """What the log calls a turn, which may be long past."""

    turn: int
    text: str


def props_of(game: Game) -> tuple[Prop, ...]:
    return game.adjusted(Props()).props
