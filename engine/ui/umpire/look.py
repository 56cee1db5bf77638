"""How the umpire's hand shows, in his own mode and out of it."""

from dataclasses import replace

import pygame
from pygame import FRect

from engine.core.state import State
from engine.core.umpire.pins import Template
from engine.ui.board.overlay import Overlay
from engine.ui.widgets.buttons import GAP, RADIUS
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.dice import draw_die
from engine.ui.widgets.lettering import Style

UMPIRE = pygame.Color("#c3a1ff")
WASH = pygame.Color("#251a3d")
DIE = 24
INSET = 12
_LABEL = Style("bold", 14, UMPIRE)


def ring_die(canvas: Canvas, die: FRect) -> None:
    """Before a fixed die is drawn."""
    canvas.box(die.inflate(4, 6), UMPIRE, die.width / 4 + 1)
    canvas.explain(die, "The umpire fixed this die.")


def with_templates(overlay: Overlay, state: State) -> Overlay:
    """The scene has them under the units, where ranks would hide them."""
    laid = (pin.mark for pin in state.desk.pins if isinstance(pin, Template))
    return replace(overlay, marks=(*laid, *overlay.marks)) if state.desk.pins else overlay


def draw_fixed_dice(canvas: Canvas, table: FRect, state: State) -> None:
    """They wait in a corner of the table, for both players to see."""
    if not (faces := state.dice.fixed):
        return
    label = "Next dice, fixed"
    left = canvas.width(label, _LABEL) + INSET + GAP
    rect = FRect(0, 0, left + len(faces) * (DIE + 4) + INSET - 4, DIE + 14)
    rect.bottomleft = table.left + INSET, table.bottom - INSET
    canvas.box(rect, WASH, RADIUS, UMPIRE)
    canvas.text(label, _LABEL, rect.move(INSET, 0).clip(rect))
    for index, face in enumerate(faces):
        draw_die(canvas, FRect(rect.left + left + index * (DIE + 4), rect.top + 7, DIE, DIE), face)
