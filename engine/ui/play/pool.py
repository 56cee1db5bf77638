"""A pool of dice to spend, laid out at the foot of the table."""

from functools import partial

import pygame
from pygame import FRect

from engine.core.asks import Spend
from engine.core.decisions import Decision
from engine.core.orders import counted
from engine.ui import theme
from engine.ui.play.flow import Flow
from engine.ui.widgets.buttons import FAINT, RAISED
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import STRONG, Style

DIE = 48
GAP = 8
INSET = 20
HEIGHT = 118
LEAST_WIDTH = 440
LAST_KEY = 10
"""It is the 0 key."""


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def draw_pool(canvas: Canvas, room: FRect, flow: Flow, decision: Decision) -> FRect | None:
    """Returns what it covers, if the decision has dice to spend."""
    offer = next((o for o in decision.offers if isinstance(o.ask, Spend) and not o.refusal), None)
    if offer is None or not isinstance(ask := offer.ask, Spend):
        return None
    step = min(DIE + GAP, (room.width - 4 * INSET) / max(ask.most, 1))
    panel = FRect(0, 0, max(LEAST_WIDTH, ask.most * step + 2 * INSET), HEIGHT)
    panel.midbottom = room.centerx, room.bottom - 12
    canvas.box(panel, theme.PANEL, 14, theme.ACCENT)
    first = FRect(panel.centerx - ask.most * step / 2, panel.top + 52, step, DIE)
    cells = {number: first.move((number - 1) * step, 0) for number in range(1, ask.most + 1)}
    pointed = next((number for number, cell in cells.items() if canvas.hovers(cell)), None)
    taken = pointed or ask.best
    refusal = ask.check(taken)
    text = refusal or f"{dice(taken)} · {ask.preview(taken).text}"
    style = STRONG.coloured(theme.ILLEGAL if refusal else theme.INK)
    canvas.text(text, style, FRect(panel.left, panel.top + 12, panel.width, 30), "centre")
    for number, cell in cells.items():
        is_allowed, is_lit = ask.check(number) is None, number <= taken and refusal is None
        face = FRect(0, 0, step - GAP, step - GAP).move_to(center=cell.center)
        canvas.box(face, theme.ACCENT if is_lit else RAISED, face.width / 4.5)
        ink = theme.GROUND if is_lit else theme.INK if is_allowed else FAINT
        canvas.text(str(number), Style("bold", face.width * 0.44, ink), face, "centre")
        spend = partial(flow.give, offer.answer(number)) if is_allowed else None
        key = pygame.K_0 + number % LAST_KEY if number <= LAST_KEY else None
        canvas.add(Control(dice(number), cell, spend, key))
    return panel
