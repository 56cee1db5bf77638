"""A pool of dice to spend, laid out at the head of the side panel."""

from functools import partial

import pygame
from pygame import FRect

from engine.core.asks import Spend
from engine.core.decisions import Decision
from engine.core.orders import counted
from engine.ui import theme
from engine.ui.play.flow import Flow
from engine.ui.widgets.buttons import FAINT, RAISED
from engine.ui.widgets.canvas import Canvas, Control, Spot
from engine.ui.widgets.lettering import QUIET, STRONG, Style

DIE = 46
GAP = 8
INSET = 16
LAST_KEY = 10
"""It is the 0 key."""


def dice(number: int) -> str:
    return counted(number, "die", "dice")


class Pool:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._decision: Decision | None = None
        self._resting_at: Spot | None = None
        """Where the pointer was when the question came. It points at no die until it moves."""

    def draw(self, canvas: Canvas, room: FRect) -> float:
        """Returns its bottom, which is the top of the room if there are no dice to spend."""
        if (decision := self._flow.decision) is not self._decision:
            self._decision, self._resting_at = decision, canvas.pointer
        if canvas.pointer != self._resting_at:
            self._resting_at = None
        offers = () if decision is None else decision.offers
        offer = next((o for o in offers if isinstance(o.ask, Spend) and not o.refusal), None)
        if decision is None or offer is None or not isinstance(ask := offer.ask, Spend):
            return room.top
        inner = room.inflate(-2 * INSET, -2 * INSET)
        cells = _cells(ask.most, inner)
        pointed = next((number for number, cell in cells.items() if canvas.hovers(cell)), None)
        taken = pointed if pointed and self._resting_at is None else ask.best
        refusal = ask.check(taken)
        text = refusal or f"{dice(taken)} · {ask.preview(taken).text}"
        # The words stand beneath the dice, so that a longer line never moves a die.
        top = cells[ask.most].bottom + GAP
        height = canvas.height(text, STRONG, inner.width)
        height += canvas.height(decision.hint, QUIET, inner.width) if decision.hint else 0
        panel = FRect(room.topleft, (room.width, top + height + INSET - room.top))
        canvas.box(panel, theme.CARD, 14, theme.ACCENT)
        style = STRONG.coloured(theme.ILLEGAL if refusal else theme.INK)
        top = canvas.paragraph(text, style, (inner.left, top), inner.width)
        if decision.hint:
            canvas.paragraph(decision.hint, QUIET, (inner.left, top), inner.width)
        for number, cell in cells.items():
            is_allowed, is_lit = ask.check(number) is None, number <= taken and refusal is None
            face = cell.inflate(-GAP, -GAP)
            canvas.box(face, theme.ACCENT if is_lit else RAISED, face.width / 4.5)
            ink = theme.GROUND if is_lit else theme.INK if is_allowed else FAINT
            canvas.text(str(number), Style("bold", face.width * 0.44, ink), face, "centre")
            spend = partial(self._flow.give, offer.answer(number)) if is_allowed else None
            key = pygame.K_0 + number % LAST_KEY if number <= LAST_KEY else None
            canvas.add(Control(dice(number), cell, spend, key))
        return panel.bottom


def _cells(most: int, room: FRect) -> dict[int, FRect]:
    """A large pool has smaller dice, in rows of ten."""
    across = min(most, LAST_KEY)
    step = min(DIE + GAP, (room.width + GAP) / across)
    first = FRect(room.left - GAP / 2, room.top - GAP / 2, step, step)
    return {n + 1: first.move(n % across * step, n // across * step) for n in range(most)}
