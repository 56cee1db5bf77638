"""What the window adds to a scene: the selection, a ghost, grips and marks."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.core.marks import Mark, Tone
from engine.core.units import UnitId
from engine.reports.pieces import Disc, Piece
from engine.table.geometry import Point


@dataclass(frozen=True, slots=True)
class Ghost:
    """A unit where it would end up."""

    piece: Piece
    tone: Tone = "legal"


@dataclass(frozen=True, slots=True)
class Overlay:
    selected: UnitId | None = None
    group: Collection[UnitId] = ()
    """All that are selected, when there are several."""
    hovered: UnitId | None = None
    model: Disc | None = None
    """The base of the one model of a squad that is pointed at."""
    able: Collection[UnitId] = ()
    """Units that can still act."""
    targets: Collection[UnitId] = ()
    """Units that may be clicked as a target."""
    ghost: Ghost | None = None
    followers: tuple[Ghost, ...] = ()
    """The other units that the same answer would move."""
    handles: tuple[Point, ...] = ()
    """Corner grips."""
    marks: tuple[Mark, ...] = ()
    box: tuple[Point, Point] | None = None
    """Opposite corners of the box that is being dragged round units."""

    @property
    def singled_out(self) -> object:
        """All of it that changes how the units themselves look, but for the one that is hovered."""
        return self.selected, set(self.group), set(self.able), set(self.targets)

    def selects(self, unit: UnitId) -> bool:
        return unit == self.selected or unit in self.group
