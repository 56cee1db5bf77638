"""The tools for templates and notes."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from engine.core.umpire.aids import PutPin, Unpin, who_is_under
from engine.core.umpire.pins import LONGEST_NOTE, Note, Template
from engine.table.geometry import Degrees, Point, Pose
from engine.table.shapes import Shape
from engine.ui.board.overlay import Overlay
from engine.ui.shell import Screen, Shell
from engine.ui.umpire.hand import UmpiresHand
from engine.ui.umpire.held import AimedTemplate, HeldPin
from engine.ui.umpire.tool import Rows, Tool
from engine.ui.widgets.buttons import Button, main_button
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.field import Field
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

SLACK = 5
NOTE_WIDTH = 620
REMOVE_WIDTH = 96
_NORTH = Pose(0, 0, 90)
_TEMPLATES = (
    ('3" blast', Template("blast", _NORTH, 3)),
    ('5" blast', Template("blast", _NORTH, 5)),
    ("Flame", Template("flame", _NORTH, 8)),
    ("Line", Template("line", _NORTH, 12)),
)


class _PinTool(Tool):
    @abstractmethod
    def _number_under_pointer(self) -> int | None: ...

    def _under_pointer(self) -> HeldPin | None:
        number = self._number_under_pointer()
        return None if number is None else HeldPin(self.hand.game.state.desk.pins[number], number)

    def delete(self) -> None:
        if (number := self._number_under_pointer()) is not None:
            self.hand.rule(Unpin(pin=number))

    def _draw_entry(self, rows: Rows, number: int, title: str, words: str) -> None:
        remove = Button("Remove", self.ruling(Unpin(pin=number)), size=15)
        remove.draw(rows.canvas, rows.labelled(title, REMOVE_WIDTH))
        if words:
            rows.words(words)


class TemplateTool(_PinTool):
    name = "Template"
    hint = "Click to lay a blast. Drag to aim a flame or a line. Drag one that is laid to move it."

    def __init__(self, hand: UmpiresHand) -> None:
        super().__init__(hand)
        self._chosen = _TEMPLATES[0][1]

    def press(self, point: Point, singly: bool) -> None:
        if not singly and (laid := self._under_pointer()) is not None:
            self.hand.grab(laid, point)
        elif self._chosen.form == "blast":
            self.hand.rule(HeldPin(self._chosen).ruling(point))
        else:
            self.hand.grab(AimedTemplate(HeldPin(self._chosen).at(point)), point, is_new=True)

    def overlay(self) -> Overlay:
        game, point = self.hand.game, self.hand.view.point
        if (laid := self._under_pointer()) is not None:
            return laid.overlay(game, laid.home)
        return Overlay() if point is None else HeldPin(self._chosen).overlay(game, point)

    def turn(self, angle: Degrees) -> None:
        if (laid := self._under_pointer()) is not None:
            laid.turn = angle
            self.hand.rule(laid.ruling(laid.home))

    def draw(self, rows: Rows) -> None:
        draw_chooser(rows.canvas, rows.row(), _TEMPLATES, self._chosen, self._choose)
        game = self.hand.game
        for number, pin in enumerate(game.state.desk.pins):
            if isinstance(pin, Template):
                under = game.worked_out(who_is_under, pin)
                self._draw_entry(rows, number, pin.name, under)

    def _choose(self, template: Template) -> None:
        self._chosen = template

    def _number_under_pointer(self) -> int | None:
        view = self.hand.view
        if view.point is None:
            return None
        spot, slack = Shape.spot(view.point), view.inches(SLACK)
        pins = reversed(list(enumerate(self.hand.game.state.desk.pins)))
        near = (n for n, p in pins if isinstance(p, Template) and p.shape.is_within(slack, spot))
        return next(near, None)


class NoteTool(_PinTool):
    name = "Note"
    hint = "Click the table to pin a note. Drag a note to move it, or click it to reword it."

    def __init__(self, hand: UmpiresHand, shell: Shell) -> None:
        super().__init__(hand)
        self._shell = shell

    def press(self, point: Point, singly: bool) -> None:
        if (held := self._under_pointer()) is not None and isinstance(held.pin, Note):
            self.hand.grab(held, point, on_click=partial(self._write, held.pin, held.number))
        elif self.hand.game.table.shape.holds(point):
            self._write(Note(point, ""), None)

    def draw(self, rows: Rows) -> None:
        rows.words("Click the table where the note belongs.")
        for number, pin in enumerate(self.hand.game.state.desk.pins):
            if isinstance(pin, Note):
                self._draw_entry(rows, number, pin.text, "")

    def _write(self, note: Note, number: int | None) -> None:
        def pin(text: str) -> None:
            self.hand.rule(PutPin(pin=Note(note.at, text), instead_of=number))

        self._shell.open(NoteSheet(self._shell, note.text, pin))

    def _number_under_pointer(self) -> int | None:
        """The note nearest the middle of the label that the pointer is on."""
        view, pins = self.hand.view, self.hand.game.state.desk.pins
        if view.pointer is None or view.point is None:
            return None
        for label in (area for area in view.board.captions if area.collidepoint(view.pointer)):
            middle, reach = view.camera.to_table(label.center), view.inches(label.height * 3)
            gaps = [(p.at.distance(middle), n) for n, p in enumerate(pins) if isinstance(p, Note)]
            if gaps and min(gaps)[0] <= reach + view.inches(label.width / 2):
                return min(gaps)[1]
        return None


class NoteSheet(Screen):
    def __init__(self, shell: Shell, text: str, pin: Callable[[str], None]) -> None:
        super().__init__(shell)
        self._field = Field("What the players should remember", text, LONGEST_NOTE)
        self._pin = pin

    def handle(self, event: pygame.Event) -> bool:
        self._field.handle(event)
        return False

    def draw(self, canvas: Canvas) -> None:
        pin = main_button("Pin it", self._finish if self._field.text.strip() else None)
        buttons = [Button("Cancel", self.close), pin]
        room = draw_sheet(canvas, "The umpire's note", NOTE_WIDTH, BUTTON_HEIGHT, buttons)
        self._field.draw(canvas, FRect(room.topleft, (room.width, BUTTON_HEIGHT)))

    def _finish(self) -> None:
        self.close()
        self._pin(self._field.text.strip())
