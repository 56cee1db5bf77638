"""A unit's card."""

from functools import partial

from pygame import FRect

from engine.core.cards import Card, Meter
from engine.core.scenario import Side
from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, RADIUS, flow, side_colour
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import HEADING, SMALL, Style
from engine.ui.widgets.scroll import Scroll

INSET = 19
TAG_HEIGHT = 24
MOST_TAG_ROWS = 4
METER_WIDTH = 96
MOST_SEGMENTS = 8
_STAT = Style("bold", 19)
_TAG = Style("regular", 13)


def draw_card(canvas: Canvas, room: FRect, card: Card, side: Side, scroll: Scroll) -> float:
    """Returns where it ends."""
    contents = partial(_draw_contents, canvas, card, room.left + INSET, room.width - 2 * INSET)
    height = canvas.measure(contents)
    rect = FRect(room.topleft, (room.width, min(room.height, height)))
    canvas.box(rect, theme.CARD, RADIUS)
    canvas.box(FRect(rect.topleft, (5, rect.height)), side_colour(side), 2)
    top = scroll.show(canvas, rect, height)
    with canvas.within(rect):
        contents(top)
    return rect.bottom


def _draw_contents(canvas: Canvas, card: Card, left: float, width: float, top: float) -> float:
    canvas.text(card.unit.name, HEADING, FRect(left, top + 10, width, 34))
    top = canvas.paragraph(card.subtitle, SMALL, (left, top + 44), width, most=2) + 6
    for index, (name, value) in enumerate(card.stats):
        cell = FRect(left - 6, top, (width + 12) / len(card.stats), 22)
        cell.left += index * cell.width
        canvas.text(name, SMALL._replace(size=13), cell, "centre")
        style = _STAT if canvas.width(value, _STAT) < cell.width - 4 else _STAT._replace(size=14)
        canvas.text(value, style, cell.move(0, 23), "centre")
    top = _draw_tags(canvas, card, FRect(left, top + 54 * bool(card.stats), width, TAG_HEIGHT))
    for meter in card.meters:
        top = _draw_meter(canvas, meter, FRect(left, top, width, 26))
    for note in card.notes:
        style = SMALL.coloured(theme.TONES[note.tone])
        top = canvas.paragraph(note.text, style, (left, top), width) + 3
    return top + 10


def _draw_tags(canvas: Canvas, card: Card, row: FRect) -> float:
    tags = [*card.states, *card.tags]
    for count in range(len(tags), -1, -1):
        shown = tags[:count] + [f"+{len(tags) - count}"] * (count < len(tags))
        widths = (canvas.width(tag, _TAG) + 20 for tag in shown)
        rects = flow(widths, row.topleft, row.width, row.height, 5)
        if len({rect.top for rect in rects}) <= MOST_TAG_ROWS:
            break
    for index, (tag, rect) in enumerate(zip(shown, rects, strict=True)):
        is_state = index < len(card.states)
        if not canvas.shows(rect):
            continue
        canvas.box(rect, theme.CARD.lerp(theme.ACCENT, 0.2) if is_state else EDGE, TAG_HEIGHT / 2)
        canvas.text(
            tag, _TAG.coloured(theme.ACCENT) if is_state else _TAG, rect.inflate(-16, 0), "centre"
        )
    if count < len(tags):
        canvas.explain(rects[-1], ", ".join(tags[count:]))
    return rects[-1].bottom + 8 if rects else row.top


def _draw_meter(canvas: Canvas, meter: Meter, line: FRect) -> float:
    left = (
        canvas.text(meter.label, SMALL, line.scale_by(0.35, 1).move_to(left=line.left)).right + 12
    )
    bar = FRect(left, line.centery - 4, METER_WIDTH, 8)
    if 0 < meter.most <= MOST_SEGMENTS:
        step = METER_WIDTH / meter.most
        for index in range(meter.most):
            segment = FRect(left + index * step, bar.top, step - 3, bar.height)
            canvas.box(segment, theme.LEGAL if index < meter.left else EDGE, 4)
    elif meter.most:
        canvas.box(bar, EDGE, 4)
        canvas.box(FRect(bar.topleft, (METER_WIDTH * meter.left / meter.most, 8)), theme.LEGAL, 4)
    canvas.text(meter.text, SMALL, line.move(bar.right + 10 - line.left, 0).clip(line))
    return line.bottom
