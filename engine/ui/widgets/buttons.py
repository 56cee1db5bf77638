"""Buttons, pills and tips."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import pygame
from pygame import FRect

from engine.core.scenario import Side
from engine.ui import theme
from engine.ui.widgets.canvas import Action, Canvas, Control, Spot
from engine.ui.widgets.lettering import BODY, Style

GAP = 8
PADDING = 16
RADIUS = 8
TIP_WIDTH = 420
RAISED = theme.CARD.lerp(theme.INK, 0.07)
EDGE = theme.CARD.lerp(theme.INK, 0.14)
FAINT = theme.DIM.lerp(theme.PANEL, 0.4)
CHOSEN_INK = theme.ACCENT.lerp("white", 0.55)
"""As light as plain ink, so that without colour a chosen thing does not look greyed."""
LINK = pygame.Color("#7fb2e5")
PILL = Style("bold", 16)
_KEY = Style("medium", 14)
_KEYCAP = Style("bold", 12)
KEYCAP = 20

Look = Literal["plain", "accent", "chosen"]


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: Action | None
    """None greys it, and `tip` should then say why."""
    look: Look = "plain"
    key: int | None = None
    key_name: str = ""
    """Shown after the label."""
    tip: str = ""
    size: float = 16
    keycap: str = ""
    """Shown on a key before the label, where it cannot be taken for part of it."""

    @property
    def style(self) -> Style:
        if self.action is None:
            return Style("medium", self.size, FAINT)
        if self.look == "accent":
            return Style("bold", self.size, theme.GROUND)
        return Style("medium", self.size, CHOSEN_INK if self.look == "chosen" else theme.INK)

    def width(self, canvas: Canvas) -> float:
        keys = self._key_width(canvas) + KEYCAP * bool(self.keycap)
        return canvas.width(self.label, self.style) + keys + 2 * PADDING

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        if not canvas.shows(rect):
            return
        fill = theme.ACCENT if self.look == "accent" else RAISED
        if self.action is None:
            fill = theme.CARD.lerp(theme.PANEL, 0.4)
        elif canvas.hovers(rect):
            fill = fill.lerp("white", 0.2 if self.look == "accent" else 0.08)
        if self.look == "chosen":
            fill = fill.lerp(theme.ACCENT, 0.13)
        canvas.box(rect, fill, RADIUS, theme.ACCENT if self.look == "chosen" else None)
        canvas.add(Control(self.label, rect, self.action, self.key), self.tip)
        room = rect.inflate(-PADDING, 0)
        room.width -= self._key_width(canvas)
        if self.keycap:
            self._draw_keycap(canvas, FRect(room.left, room.centery - KEYCAP / 2, KEYCAP, KEYCAP))
            room = room.move(KEYCAP + GAP, 0).clip(room)
        label = canvas.text(self.label, self.style, room, "left" if self.keycap else "centre")
        if self.key_name:
            room.left = label.right + GAP
            canvas.text(self.key_name, _KEY.coloured(self.style.colour.lerp(fill, 0.35)), room)

    def _draw_keycap(self, canvas: Canvas, rect: FRect) -> None:
        ink = FAINT if self.action is None else theme.DIM
        canvas.box(rect.move(0, 1), ink.lerp(theme.GROUND, 0.45), 4)
        face = rect.inflate(-2, -3).move(0, -0.5)
        canvas.box(face, theme.PANEL, 3)
        canvas.text(self.keycap, _KEYCAP.coloured(ink.lerp(self.style.colour, 0.5)), face, "centre")

    def _key_width(self, canvas: Canvas) -> float:
        return canvas.width(self.key_name, _KEY) + GAP if self.key_name else 0


def main_button(label: str, action: Action | None) -> Button:
    """The one that Enter takes."""
    return Button(label, action, "accent", pygame.K_RETURN, "⏎")


def shared(wanted: Sequence[float], room: float) -> list[float]:
    """Widths that fit the room. The narrow keep theirs, and the wide share what is left."""
    widths = list(wanted)
    for done, index in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        widths[index] = min(widths[index], room / (len(widths) - done))
        room -= widths[index]
    return widths


def button_row(canvas: Canvas, buttons: Sequence[Button], room: FRect) -> float:
    """Draw them against the right of the room, the widest elided to fit. Returns their left."""
    gaps = GAP * (len(buttons) - 1)
    widths = shared([button.width(canvas) for button in buttons], room.width - gaps)
    first = left = room.right - sum(widths) - gaps
    for button, width in zip(buttons, widths, strict=True):
        button.draw(canvas, FRect(left, room.top, width, room.height))
        left += width + GAP
    return first


def flow(widths: Iterable[float], at: Spot, width: float, height: float, gap: float) -> list[FRect]:
    """Places for things set side by side, starting a new row when one is full."""
    rects = []
    left, top = at
    for wanted in widths:
        if left > at[0] and left + wanted > at[0] + width:
            left, top = at[0], top + height + gap
        rects.append(FRect(left, top, min(wanted, width), height))
        left += wanted + gap
    return rects


def side_colour(side: Side | None) -> pygame.Color:
    if side is None:
        return theme.DIM
    return pygame.Color((*theme.dyes(side.shade), side.colour)[0])


def side_wash(side: Side) -> pygame.Color:
    """A ground in the side's colour that ink can be read on."""
    return side_colour(side).lerp(theme.GROUND, 0.72)


def side_pill(canvas: Canvas, side: Side, text: str, room: FRect) -> FRect:
    rect = FRect(room.topleft, (min(room.width, canvas.width(text, PILL) + 44), room.height))
    canvas.box(rect, side_wash(side), rect.height / 2, side_colour(side))
    canvas.text(text, PILL, rect.inflate(-24, 0), "centre")
    return rect


def draw_tip(canvas: Canvas) -> None:
    """Whatever explains the thing under the pointer, kept inside the window."""
    tips = dict.fromkeys(tip.text for tip in reversed(canvas.tips) if canvas.hovers(tip.rect))
    if not tips or canvas.pointer is None:
        return
    text, style = "\n".join(tips), BODY._replace(size=15)
    lines = canvas.wrap(text, style, TIP_WIDTH)
    width = max((canvas.width(line, style) for line in lines), default=0)
    x, y = canvas.pointer
    rect = FRect(x + 12, y + 22, width + 24, len(lines) * style.line + 16)
    if rect.bottom > canvas.rect.bottom:
        rect.bottom = y - 22
    rect.clamp_ip(canvas.rect.inflate(-GAP, -GAP))
    canvas.box(rect, theme.GROUND, RADIUS, EDGE)
    canvas.labels = [label for label in canvas.labels if not label.rect.colliderect(rect)]
    canvas.paragraph(text, style, (rect.left + 12, rect.top + 8), TIP_WIDTH)
