"""Small things that several of the campaign's tabs draw."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pygame import Color, FRect

from engine.campaigns.clerk import Note
from engine.campaigns.state import CampaignState
from engine.ui import theme
from engine.ui.screens.campaigns.desk import AnyDesk
from engine.ui.screens.campaigns.dice import draw_face
from engine.ui.widgets.buttons import LINK, RADIUS, Button
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.column import Column
from engine.ui.widgets.lettering import BODY, SMALL, Style
from engine.ui.widgets.scroll import Scroll

T = TypeVar("T")
Drawing = Callable[[Column], object]
INSET = 16
DIE, DIE_STEP, MOST_DICE = 22, 25, 8
RULE_WIDTH = 190
GOLDEN_ANGLE = 137.5
BADGE = Style("bold", 15, theme.GROUND)


def colour_of(state: CampaignState, name: str | None) -> Color:
    """Each player's own, by the order of joining."""
    if name is None or name not in state.players:
        return theme.DIM
    return Color.from_hsva((14 + GOLDEN_ANGLE * list(state.players).index(name)) % 360, 50, 88, 100)


def draw_badge(canvas: Canvas, state: CampaignState, name: str, line: FRect) -> FRect:
    """A player's initial, at the left of a line. Returns the rest of the line."""
    size = min(line.height, 30)
    disc = FRect(line.left, line.centery - size / 2, size, size)
    canvas.box(disc, colour_of(state, name), size / 2)
    canvas.text(name[:1].upper(), BADGE, disc, "centre")
    return line.move(size + 10, 0).clip(line)


def draw_rule_link(canvas: Canvas, desk: AnyDesk, rule: str, line: FRect, lead: str = "") -> None:
    title = desk.title_of(rule)
    style = SMALL.coloured(LINK.lerp("white", 0.4) if canvas.hovers(line) else LINK)
    if canvas.shows(rect := canvas.text(lead + title, style, line)):
        canvas.add(Control(f"Rule: {title}", rect, partial(desk.read, rule)))


def draw_note(column: Column, desk: AnyDesk, note: Note, most: int | None = None) -> None:
    """Its words, then its dice and its rule at the right."""
    canvas, dice = column.canvas, note.dice
    line = FRect(column.left, column.top, column.width, BODY.line)
    rule = line.move_to(width=RULE_WIDTH).move_to(right=line.right)
    draw_rule_link(canvas, desk, note.rule, rule)
    left = rule.left - INSET - DIE_STEP * min(len(dice), MOST_DICE)
    width, bottom = left - line.left - INSET, line.bottom
    for index, face in enumerate(dice[: None if most is None else MOST_DICE]):
        row, place = divmod(index, MOST_DICE)
        die = FRect(left + place * DIE_STEP, line.top + row * DIE_STEP, DIE, DIE)
        draw_face(canvas, die, face)
        canvas.explain(die, "\n".join(f"For {throw.purpose}" for throw in note.throws))
        bottom = die.bottom
    column.top = max(bottom, canvas.paragraph(note.text, BODY, line.topleft, width, most)) + 4


def draw_card(column: Column, draw: Drawing, edge: Color | None = None) -> FRect:
    """As tall as what is drawn on it."""
    return draw_cards(column, [(draw, edge)])


def draw_cards(column: Column, cards: Sequence[tuple[Drawing, Color | None]]) -> FRect:
    """Side by side, each with its edge, and all as tall as the tallest."""
    canvas, width = column.canvas, (column.width + INSET) / len(cards) - INSET

    def contents(draw: Drawing, left: float, top: float) -> float:
        draw(inner := Column(canvas, column.focus, left + INSET, width - 2 * INSET, top + 12))
        return inner.top + 8

    row = column.take(max(canvas.measure(partial(contents, draw, 0)) for draw, _ in cards))
    for index, (draw, edge) in enumerate(cards):
        rect = FRect(row.left + index * (width + INSET), row.top, width, row.height)
        canvas.box(rect, theme.CARD, RADIUS, edge)
        contents(draw, rect.left, rect.top)
    return row


def small(buttons: Sequence[Button]) -> list[Button]:
    return [replace(button, size=14) for button in buttons]


class Leaves:
    """A long list, the latest first, shown a leaf at a time."""

    def __init__(self, length: int, scroll: Scroll) -> None:
        self._length, self._scroll = length, scroll
        self._first = 0

    def of(self, things: Sequence[T]) -> Sequence[T]:
        if self._first >= len(things):
            self._first = 0
        return things[self._first : self._first + self._length]

    def buttons(self, count: int) -> list[Button]:
        later, earlier = self._first - self._length, self._first + self._length
        turns = (("Later", later), ("Earlier", earlier))
        return [Button(way, partial(self._turn, to)) for way, to in turns if 0 <= to < count]

    def _turn(self, first: int) -> None:
        self._first, self._scroll.offset = first, 0
