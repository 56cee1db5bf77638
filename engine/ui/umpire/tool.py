"""What each of the umpire's tools is, and the rows that their panels are made of."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from pygame import FRect

from engine.core.umpire.edits import Ruling
from engine.table.geometry import Degrees, Point
from engine.ui.board.overlay import Overlay
from engine.ui.umpire.hand import UmpiresHand
from engine.ui.widgets.buttons import GAP, Button, flow
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.chooser import draw_stepper
from engine.ui.widgets.lettering import BODY, QUIET, RUBRIC

ROW = 34
CHIP = 28
SPACE = 6
STEPPER = 180


class Rows:
    """Draws down a panel, one row after another."""

    def __init__(self, canvas: Canvas, room: FRect, top: float) -> None:
        self.canvas = canvas
        self.top = top
        self._room = room

    def row(self, height: float = ROW) -> FRect:
        rect = FRect(self._room.left, self.top, self._room.width, height)
        self.top += height + SPACE
        return rect

    def heading(self, text: str) -> None:
        self.top += SPACE
        self.canvas.text(text.upper(), RUBRIC, self.row(18))

    def words(self, text: str) -> None:
        at = self._room.left, self.top
        self.top = self.canvas.paragraph(text, QUIET, at, self._room.width) + SPACE

    def buttons(self, *buttons: Button) -> None:
        row = self.row()
        step = (row.width + GAP) / len(buttons)
        for index, button in enumerate(buttons):
            button.draw(self.canvas, FRect(row.left + index * step, row.top, step - GAP, ROW))

    def chips(self, buttons: Sequence[Button]) -> None:
        widths = (button.width(self.canvas) - 12 for button in buttons)
        rects = flow(widths, (self._room.left, self.top), self._room.width, CHIP, 5)
        for button, rect in zip(buttons, rects, strict=True):
            button.draw(self.canvas, rect)
            self.top = rect.bottom + SPACE

    def labelled(self, label: str, width: float) -> FRect:
        """Returns the room for a control, at the right."""
        row = self.row()
        self.canvas.text(label, BODY, FRect(row.topleft, (row.width - width - GAP, ROW)))
        return FRect(row.right - width, row.top, width, ROW)

    def stepper(self, label: str, value: str, down: Action | None, up: Action | None) -> None:
        rect = self.labelled(label, STEPPER)
        draw_stepper(self.canvas, rect, value, Button("−", down), Button("+", up))


class Tool(ABC):
    name: str
    hint: str

    def __init__(self, hand: UmpiresHand) -> None:
        self.hand = hand

    def ruling(self, ruling: Ruling) -> Action:
        return partial(self.hand.rule, ruling)

    @abstractmethod
    def draw(self, rows: Rows) -> None: ...

    def press(self, point: Point, singly: bool) -> None:
        """On the table, with an empty hand. `singly` is with Ctrl or Alt held."""
        return

    def overlay(self) -> Overlay:
        """While the hand is empty."""
        return Overlay()

    def turn(self, angle: Degrees) -> None:
        """The same."""
        return

    def delete(self) -> None:
        return

    def deselect(self) -> bool:
        return False
