"""The umpire's pointer: it picks things up, carries them and puts them down."""

from collections.abc import Callable

from engine.core.game import Game
from engine.core.umpire.edits import Ruling
from engine.errors import IllegalAnswer
from engine.table.geometry import Degrees, Point
from engine.ui.board.overlay import Overlay
from engine.ui.play.flow import Flow
from engine.ui.play.hand import SHORTEST_DRAG
from engine.ui.play.view import View
from engine.ui.umpire.held import Held
from engine.ui.widgets.canvas import Action


class UmpiresHand:
    def __init__(self, view: View, flow: Flow, tell: Callable[[str], None]) -> None:
        self.view = view
        self.flow = flow
        self.held: Held | None = None
        self._tell = tell
        self._grabbed_at: Point | None = None
        """None for something that follows the pointer until a click puts it down."""
        self._has_moved = False
        self._on_click: Action | None = None

    @property
    def game(self) -> Game:
        return self.flow.match.game

    def rule(self, ruling: Ruling) -> None:
        self.let_go()
        try:
            self.flow.overrule(ruling)
        except IllegalAnswer as refusal:
            self._tell(str(refusal))

    def grab(
        self, held: Held, at: Point, is_new: bool = False, on_click: Action | None = None
    ) -> None:
        """It is put down when the button is released, if it `is_new` or has been moved."""
        self.held, self._grabbed_at, self._has_moved = held, at, is_new
        self._on_click = on_click

    def release(self) -> None:
        if self.held is None or self._grabbed_at is None:
            return
        is_click = not self._has_moved
        self.put_down()
        if is_click and self._on_click is not None:
            self._on_click()

    def take(self, held: Held) -> None:
        self.held, self._grabbed_at, self._has_moved = held, None, True

    def let_go(self) -> bool:
        held, self.held = self.held, None
        return held is not None

    def move(self) -> None:
        if self._grabbed_at is not None and (point := self.view.point) is not None:
            self._has_moved |= point.distance(self._grabbed_at) >= self.view.inches(SHORTEST_DRAG)

    def adjust(self, turn: Degrees = 0, files: int = 0) -> None:
        if self.held is not None:
            self.held.turn += turn
            self.held.widening += files

    def put_down(self) -> None:
        held, to = self.held, self._goal
        self.let_go()
        if held is not None and to is not None:
            self.rule(held.ruling(to))

    def overlay(self) -> Overlay | None:
        held, to = self.held, self._goal
        return None if held is None or to is None else held.overlay(self.game, to)

    @property
    def _goal(self) -> Point | None:
        """None while putting it down would change nothing."""
        held, point, start = self.held, self.view.point, self._grabbed_at
        if held is None or point is None:
            return None
        if start is None:
            return point
        if not self._has_moved:
            return held.home if held.turn % 360 or held.widening else None
        return Point(held.home.x + point.x - start.x, held.home.y + point.y - start.y)
