"""The units that are still to be placed. Loose models of one kind share a chip."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pygame import FRect

from engine.core.cards import caption_of
from engine.core.game import Game
from engine.core.units import Unit, UnitId, Whereabouts
from engine.reports.kinds import in_kinds, kind_name
from engine.reports.pieces import piece_of
from engine.ui import theme
from engine.ui.play.hand import Hand
from engine.ui.widgets.buttons import RADIUS, RAISED
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import Style
from engine.ui.widgets.scroll import Scroll

CHIP = 34
GAP = 5
ICON = 24
MOST_ROWS = 8
STACK_TIP = "Drag to set them all down together, or click to place them one by one."


class Tray:
    def __init__(self, hand: Hand) -> None:
        self.scroll = Scroll()
        self.hovered: UnitId | None = None
        self._hand = hand
        self._places: dict[UnitId, int] = {}
        """Each chip keeps its place while the others go."""
        self._places_for: object = None

    def chips(self, game: Game) -> list[list[Unit]]:
        """The units of each place, which is empty once they are all on the table."""
        able = (game.state.units.get(unit) for unit in self._hand.selection.able)
        stacks = in_kinds(u for u in able if u is not None and u.whereabouts is Whereabouts.RESERVE)
        if not stacks:
            return []
        if (occasion := (game.state.turn, game.state.phase, stacks[0][0].side)) != self._places_for:
            self._places, self._places_for = {}, occasion
        places, filled = self._places, {}
        for stack in stacks:
            known = (places[unit.id] for unit in stack if unit.id in places)
            place = next(known, max(places.values(), default=-1) + 1)
            places.update(dict.fromkeys((unit.id for unit in stack), place))
            filled[place] = stack
        return [filled.get(place, []) for place in range(max(places.values()) + 1)]

    def draw(self, canvas: Canvas, room: FRect, game: Game, stacks: Sequence[list[Unit]]) -> float:
        """Returns where it ends."""
        self.hovered, step, rows = None, CHIP + GAP, ceil(len(stacks) / 2)
        view = FRect(room.topleft, (room.width, min(rows, MOST_ROWS) * step))
        top, width = self.scroll.show(canvas, view, rows * step), (room.width - GAP) / 2
        with canvas.within(view):
            for index, stack in enumerate(stacks):
                row, column = divmod(index, 2)
                rect = FRect(room.left + column * (width + GAP), top + row * step, width, CHIP)
                if stack:
                    self._draw_chip(canvas, rect, game, stack)
                else:
                    canvas.box(rect, theme.PANEL, RADIUS, theme.CARD)
        return view.bottom

    def _draw_chip(self, canvas: Canvas, rect: FRect, game: Game, stack: list[Unit]) -> None:
        hand, is_hovered, ids = self._hand, canvas.hovers(rect), [unit.id for unit in stack]
        if is_hovered:
            self.hovered = ids[0]
        edge = theme.ACCENT if hand.selection.unit in ids else None
        canvas.box(rect, RAISED if is_hovered else theme.CARD, RADIUS, edge)
        piece = hand.view.dyer.piece(piece_of(game, stack[-1]))
        icon = hand.view.board.icon(piece, round(ICON * canvas.scale))
        canvas.picture(icon, (rect.left + 6 + ICON / 2, rect.centery))
        is_stack = len(stack) > 1
        name = f"{kind_name(stack)} ×{len(stack)}" if is_stack else caption_of(stack[0])
        canvas.text(name, Style("medium", 14), rect.move(ICON + 14, 0).clip(rect.inflate(-8, 0)))
        canvas.add(Control(name, rect, partial(hand.lift, ids)), STACK_TIP * is_stack)
