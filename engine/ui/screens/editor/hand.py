"""What the pointer and the keys do on the table."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import pygame

from engine.errors import BadInput
from engine.storage.scenario_draft import pieces, shaping
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.rewriting import Document
from engine.storage.scenario_draft.shaping import Handle, Snap
from engine.table.geometry import Degrees, Point
from engine.table.regions import Region
from engine.ui.play.lens import Lens
from engine.ui.screens.editor.picking import SLACK, Picker
from engine.ui.screens.editor.tools import Tool
from engine.ui.widgets.canvas import Action
from engine.ui.widgets.field import COMMAND

SNAPS = {'1"': Snap(1, 15), '½"': Snap(0.5, 5), "Off": Snap(0.05, 1)}
DRAG = 5
"""Layout units: any less is a click."""
TURN_STEP, FINE_TURN_STEP = 15, 3
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, 1),
    pygame.K_DOWN: (0, -1),
}


@dataclass
class Grip:
    """From a press of the button until its release."""

    start: Point
    handle: Handle | None
    """None while a tool is in hand."""
    digs: bool = False
    """Whether a mere click selects the next piece beneath."""
    has_moved: bool = False


class Ghost(NamedTuple):
    piece: Region | None
    objection: str = ""


class Hand(Picker):
    def __init__(self, draft: ScenarioDraft, lens: Lens) -> None:
        super().__init__(draft, lens)
        self.snap_name = '½"'
        self.tool: Tool | None = None
        self.grip: Grip | None = None
        self.ghost: Ghost | None = None
        self.refusal = ""
        """Why the last thing tried was not done."""
        self._last_press: Point | None = None
        self._mods = 0
        self._is_carrying = False

    @property
    def snap(self) -> Snap:
        return SNAPS["Off" if self._mods & pygame.KMOD_ALT else self.snap_name]

    def take(self, tool: Tool) -> None:
        """It can be carried to the table with the button held, or clicked there."""
        is_held = self.tool is not None and self.tool.title == tool.title
        self.let_go()
        if not is_held:
            self.tool, self._is_carrying, self.draft.selected = tool, True, None

    def let_go(self) -> bool:
        """Returns whether anything was in hand."""
        had_any = self.tool is not None or self.grip is not None
        self.tool = self.grip = self.ghost = None
        self.refusal = ""
        return had_any

    def rest(self) -> None:
        self.grip, self._mods, self._is_carrying = None, 0, False
        self.ghost = None

    def handle(self, event: pygame.Event) -> bool:
        """Whether the event is spent."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._mods = event.mod
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.rest()
        if (action := self._action_for(event)) is not None:
            self.refusal = ""
            self.attempt(action)
        if action is not None or event.type == pygame.MOUSEMOTION:
            self._follow()
        return action is not None

    def attempt(self, action: Action) -> None:
        """A slip of the hand earns a line in the bottom bar, and no dialog."""
        try:
            action()
        except BadInput as error:
            self.refusal = str(error)

    def _action_for(self, event: pygame.Event) -> Action | None:
        point = self.lens.point
        if event.type == pygame.KEYDOWN:
            return self._key_action(event.key, event.mod)
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            return self._release if self.grip is not None or self._is_carrying else None
        if event.type != pygame.MOUSEBUTTONDOWN or point is None:
            return None
        if event.button == pygame.BUTTON_LEFT:
            return partial(self._press, point, getattr(event, "clicks", 1) > 1)
        return partial(self._press_right, point) if event.button == pygame.BUTTON_RIGHT else None

    def _key_action(self, key: int, mod: int) -> Action | None:
        draft, place, tool = self.draft, self.draft.selected, self.tool
        step = FINE_TURN_STEP if mod & pygame.KMOD_SHIFT else TURN_STEP
        keys: dict[int, Action] = {}
        if tool is not None or place is not None:
            keys = {pygame.K_q: partial(self.turn, step), pygame.K_e: partial(self.turn, -step)}
        if tool is not None and tool.points:
            keys |= {pygame.K_RETURN: self._end_course, pygame.K_BACKSPACE: tool.points.pop}
        if place is not None:
            keys |= {arrow: partial(self._nudge, *way) for arrow, way in ARROWS.items()}
            keys |= dict.fromkeys((pygame.K_DELETE, pygame.K_BACKSPACE), self._delete)
            keys[pygame.K_RIGHTBRACKET] = partial(pieces.restack, draft, place, 1)
            keys[pygame.K_LEFTBRACKET] = partial(pieces.restack, draft, place, -1)
        if mod & COMMAND:
            keys = {} if place is None else {pygame.K_d: partial(pieces.duplicate, draft, place)}
        return keys.get(key) if self.grip is None else None

    def turn(self, by: Degrees) -> None:
        if self.tool is not None:
            self.tool.turn += by
        elif self.piece is not None:
            self._amend(shaping.turned(self.piece, by), "turn")

    def _nudge(self, east: int, north: int) -> None:
        if self.piece is not None:
            step = SNAPS["Off"].inches * 2 if self._mods & pygame.KMOD_SHIFT else self.snap.inches
            self._amend(shaping.moved(self.piece, east * step, north * step), "nudge")

    def _delete(self) -> None:
        if self.draft.selected is not None:
            pieces.remove(self.draft, self.draft.selected)

    def _amend(self, changes: Document, run: str = "") -> None:
        if (place := self.draft.selected) is not None:
            pieces.amend(self.draft, place, changes, (run, place) if run else None)

    def _press(self, point: Point, is_double: bool) -> None:
        last, self._last_press = self._last_press, point
        if self.tool is not None:
            self.grip, self._last_press = Grip(point, None), None
        elif (handle := self.handle_at(point)) is not None and handle.kind != "move":
            self.grip = Grip(point, handle)
        else:
            here = self.places_at(point)
            is_again = last is not None and last.distance(point) <= self.lens.inches(SLACK)
            keeps = self.draft.selected in here and (is_again or not self._lies_beneath(here[0]))
            if handle is None and not keeps:
                self.draft.selected = here[0] if here else None
            if self.draft.selected is not None:
                self.grip = Grip(point, Handle("move", point), keeps and is_again and not is_double)

    def _press_right(self, point: Point) -> None:
        handle = self.handle_at(point)
        if self.tool is not None and len(self.tool.points) > 1:
            self._end_course()
        elif self.let_go() or handle is None or self.piece is None:
            return
        elif handle.kind == "point":
            self._amend(shaping.without_point(self.piece, handle.number))

    def _release(self) -> None:
        grip, point, self._is_carrying = self.grip, self._pointer, False
        try:
            if self.tool is not None and (grip is not None or self.lens.point is not None):
                self._use(self.tool, point)
            elif grip is not None and grip.handle is not None and grip.has_moved:
                self._amend(self._pulled(grip.handle, grip.start, point))
            elif grip is not None and grip.digs:
                here, selected = self.places_at(grip.start), self.draft.selected
                after = here.index(selected) + 1 if selected in here else 0
                self.draft.selected = here[after % len(here)] if here else None
        finally:
            self.grip = None

    def _use(self, tool: Tool, point: Point) -> None:
        table = self.draft.table
        if not tool.is_course:
            self._put_down(tool, self._made(tool, point))
            return
        points = tool.course_to(self.snap.point(point), table)
        if len(points) > 1:
            pieces.tried(self._made(tool, point), table)
        is_repeat, tool.points = points == tool.points, points
        is_at_edge = points[-1].x in (0, table.width) or points[-1].y in (0, table.depth)
        if is_repeat or is_at_edge:
            self._end_course()

    def _end_course(self) -> None:
        if self.tool is not None and len(self.tool.points) > 1:
            self._put_down(self.tool, self.tool.made(self.draft.table, self.tool.points[-1]))

    def _put_down(self, tool: Tool, values: Document) -> None:
        tool.put_down(self.draft, values)
        tool.points = []
        if self._mods & pygame.KMOD_SHIFT:
            self.draft.selected = None
        else:
            self.tool = None

    @property
    def _pointer(self) -> Point:
        """In inches, even off the view."""
        return self.lens.camera.to_table(self.lens.pointer or (0, 0))

    def _made(self, tool: Tool, point: Point) -> Document:
        table, grip = self.draft.table, self.grip

        def on_table(spot: Point) -> Point:
            x, y = self.snap.point(spot)
            return Point(min(max(x, 0), table.width), min(max(y, 0), table.depth))

        start = on_table(grip.start) if grip is not None and grip.has_moved else None
        return tool.made(table, on_table(point), start)

    def _pulled(self, handle: Handle, start: Point, point: Point) -> Document:
        to = Point(handle.at.x + point.x - start.x, handle.at.y + point.y - start.y)
        return {} if self.piece is None else shaping.pulled(self.piece, handle, to, self.snap)

    def _follow(self) -> None:
        """Work out what letting go here would make."""
        grip, tool, point, place = self.grip, self.tool, self._pointer, self.draft.selected
        if grip is not None:
            grip.has_moved |= point.distance(grip.start) >= self.lens.inches(DRAG)
        last, self.ghost = self.ghost, None
        try:
            if tool is not None and (grip is not None or self.lens.point is not None):
                values = self._made(tool, point)
                if not tool.is_course or len(values["course"]) > 1:
                    self.ghost = Ghost(pieces.tried(values, self.draft.table))
            elif grip is not None and grip.has_moved and grip.handle and place is not None:
                changes = self._pulled(grip.handle, grip.start, point)
                self.ghost = Ghost(pieces.changed(self.draft, place, changes))
        except BadInput as error:
            self.ghost = Ghost(None if last is None else last.piece, str(error))
