"""What the umpire has picked up: how it looks on its way, and the edit that puts it down."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from engine.core.game import Game
from engine.core.marks import Area, Caption, Line, Mark, inches
from engine.core.umpire.aids import PutPin, who_is_under
from engine.core.umpire.edits import Ruling
from engine.core.umpire.pins import Note, Pin, Template
from engine.core.umpire.scenery import MoveTerrain, MoveThing
from engine.core.umpire.unit_edits import MoveModel, MoveUnit
from engine.core.units import Model, Unit
from engine.reports.pieces import piece_of
from engine.table.geometry import Degrees, Inches, Point, Pose
from engine.table.shapes import Shape
from engine.ui.board.overlay import Ghost, Overlay

CAPTION_GAP: Inches = 1.5
SHORTEST_LINE: Inches = 0.5


@dataclass
class Held(ABC):
    turn: Degrees = field(default=0.0, kw_only=True)
    widening: int = field(default=0, kw_only=True)

    @property
    @abstractmethod
    def home(self) -> Point:
        """Where its middle lay."""

    @abstractmethod
    def ruling(self, to: Point) -> Ruling: ...

    @abstractmethod
    def overlay(self, game: Game, to: Point) -> Overlay: ...


def _tape(start: Point, end: Point) -> tuple[Mark, ...]:
    if not round(distance := start.distance(end), 1):
        return ()
    return Line((start, end), "accent", True), Caption(start.between(end), inches(distance))


@dataclass
class HeldUnit(Held):
    unit: Unit

    @property
    def home(self) -> Point:
        return self.unit.centre

    def ruling(self, to: Point) -> MoveUnit:
        unit = self.unit
        files = max(1, unit.files + self.widening) if self.widening else None
        facing = (unit.pose.facing + self.turn) % 360
        return MoveUnit(unit=unit.id, centre=to, facing=facing, files=files)

    def overlay(self, game: Game, to: Point) -> Overlay:
        ghost = Ghost(piece_of(game, self.ruling(to).outcome(game)), "accent")
        tape = _tape(self.home, to) if self.unit.is_on_table else ()
        return Overlay(self.unit.id, ghost=ghost, marks=tape)


@dataclass
class HeldModel(Held):
    unit: Unit
    model: Model

    @property
    def home(self) -> Point:
        return self.model.disc.centre

    def ruling(self, to: Point) -> MoveModel:
        return MoveModel(unit=self.unit.id, model=self.model.id, to=to)

    def overlay(self, game: Game, to: Point) -> Overlay:
        piece = piece_of(game, self.ruling(to).outcome(game)).only([self.model.id])
        return Overlay(self.unit.id, ghost=Ghost(piece, "accent"), marks=_tape(self.home, to))


@dataclass
class HeldScenery(Held):
    name: str
    shape: Shape
    shift: Callable[..., MoveTerrain | MoveThing]

    @property
    def home(self) -> Point:
        return self.shape.centre

    def ruling(self, to: Point) -> MoveTerrain | MoveThing:
        return self.shift(to=to, turn=self.turn)

    def overlay(self, game: Game, to: Point) -> Overlay:
        shift = self.ruling(to)
        edge = tuple(shift.carried(self.shape, corner) for corner in self.shape.corners)
        tape = _tape(self.home, to) or (Caption(to, self.name.removeprefix("the ").capitalize()),)
        return Overlay(marks=(Area(edge, "accent"), *tape))


@dataclass
class HeldPin(Held):
    pin: Pin
    number: int | None = None
    """None for a new one."""

    @property
    def home(self) -> Point:
        return self.pin.at if isinstance(self.pin, Note) else self.pin.pose.position

    def at(self, to: Point) -> Pin:
        if isinstance(pin := self.pin, Note):
            return replace(pin, at=to)
        return replace(pin, pose=Pose(*to, (pin.pose.facing + self.turn) % 360))

    def ruling(self, to: Point) -> PutPin:
        return PutPin(pin=self.at(to), instead_of=self.number)

    def overlay(self, game: Game, to: Point) -> Overlay:
        if isinstance(pin := self.at(to), Note):
            return Overlay(marks=(pin.mark,))
        area = pin.shape
        under = [s.base for u in game.units_near(area) for s in u.stands if area.touches(s.base)]
        above = Point(area.centre.x, area.bounds[3] + CAPTION_GAP)
        told = Caption(above, who_is_under(game, pin))
        return Overlay(marks=(*(Area(base.corners, "illegal") for base in under), pin.mark, told))


@dataclass
class AimedTemplate(HeldPin):
    """A flame or a line whose start is set, and which swings round to the pointer."""

    def at(self, to: Point) -> Pin:
        pin, reach = self.pin, self.home.distance(to)
        assert isinstance(pin, Template)
        if reach < SHORTEST_LINE:
            return pin
        size = round(reach, 1) if pin.form == "line" else pin.size
        return Template(pin.form, Pose(*self.home, self.home.bearing(to) % 360), size)
