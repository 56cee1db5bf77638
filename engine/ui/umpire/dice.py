"""The tool for dice: rolling some freely, and fixing the next."""

from functools import partial
from typing import Any

import pygame
from pygame import FRect

from engine.core.umpire.aids import MOST_DICE, MOST_FIXED, FixDice, RollDice
from engine.ui import theme
from engine.ui.umpire.hand import UmpiresHand
from engine.ui.umpire.tool import Rows, Tool
from engine.ui.widgets.buttons import GAP, RADIUS, Button
from engine.ui.widgets.canvas import Control
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.dice import draw_die

DIE = 42
HANDFULS = 1, 2, 3, 5, 10, 20
_KINDS = ("D6", "d6"), ("D3", "d3"), ("Artillery", "artillery"), ("Scatter", "scatter")
_NEEDS = ("Sum", None), *((f"{face}+", face) for face in range(2, 7))


class DiceTool(Tool):
    name = "Dice"
    hint = "Space rolls. Click faces to fix the next dice that anybody rolls."

    def __init__(self, hand: UmpiresHand) -> None:
        super().__init__(hand)
        self._roll = RollDice(count=2)

    def draw(self, rows: Rows) -> None:
        roll, canvas = self._roll, rows.canvas
        draw_chooser(canvas, rows.row(), _KINDS, roll.die, partial(self._set, "die"))
        count = partial(self._set, "count")
        fewer = partial(count, roll.count - 1) if roll.count > 1 else None
        more = partial(count, roll.count + 1) if roll.count < MOST_DICE else None
        rows.stepper("How many", str(roll.count), fewer, more)
        rows.buttons(*(Button(f"×{n}", partial(count, n), size=15) for n in HANDFULS))
        if roll.die == "d6":
            draw_chooser(canvas, rows.row(), _NEEDS, roll.needed, partial(self._set, "needed"))
        rows.buttons(Button("Roll", self.ruling(roll), "accent", pygame.K_SPACE, "Space"))
        rows.heading("Fix the next dice")
        self._draw_faces(rows)

    def _set(self, name: str, value: Any) -> None:
        self._roll = self._roll.model_copy(update={name: value})

    def _draw_faces(self, rows: Rows) -> None:
        fixed, row, canvas = self.hand.game.state.dice.fixed, rows.row(DIE), rows.canvas
        has_room = len(fixed) < MOST_FIXED
        for face in range(1, 7):
            rect = FRect(row.left + 2 + (face - 1) * (DIE + GAP), row.top, DIE, DIE)
            fix = self.ruling(FixDice(faces=(*fixed, face))) if has_room else None
            if has_room and canvas.hovers(rect):
                canvas.box(rect.inflate(4, 4), theme.ACCENT, RADIUS + 2)
            draw_die(canvas, rect, face, has_room)
            canvas.add(Control(f"Fix a {face}", rect, fix))
        clear = Button("Clear", self.ruling(FixDice(faces=())) if fixed else None, size=15)
        clear.draw(canvas, row.move(6 * (DIE + GAP) + 4, 0).clip(row))
