"""The rulebook: its contents and a search on the left, its rules on the right."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.storage.rulebook import Rule, Rulebook
from engine.ui import theme
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import RADIUS, RAISED, Button, shared
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.field import Field
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, RUBRIC, Style
from engine.ui.widgets.scroll import NOTCH, Scroll
from engine.ui.widgets.sheet import BUTTON_HEIGHT, draw_sheet

WIDTH = 1240
CONTENTS_WIDTH = 330
GUTTER = 44
ENTRY = 32
INSET = 22
RULE_GAP = 12
_PROSE = BODY._replace(size=17)
_SECTION = Style("bold", 16)


class RulebookScreen(Screen):
    def __init__(self, shell: Shell, book: Rulebook, rule_id: str = "") -> None:
        super().__init__(shell)
        self._book = book
        self._search = Field("Search the rules")
        self._contents = Scroll()
        self._page = Scroll()
        self._section = 0
        self._marked: Rule | None = None
        self._is_turning = False
        """Whether the marked rule is still to be scrolled to, once the page has been measured."""
        if (rule := book.rule(rule_id)) is not None:
            self._turn_to(rule)

    def handle(self, event: pygame.Event) -> bool:
        sought, pointer = self._search.text, self.shell.pointer
        self._search.handle(event)
        if self._search.text != sought:
            self._page.offset = self._contents.offset = 0
        if event.type == pygame.KEYDOWN:
            self._page.move({pygame.K_UP: -NOTCH, pygame.K_DOWN: NOTCH}.get(event.key, 0))
            self._page.page({pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}.get(event.key, 0))
        return self._contents.handle(event, pointer) or self._page.handle(event, pointer)

    def draw(self, canvas: Canvas) -> None:
        room = draw_sheet(canvas, "Rulebook", WIDTH, canvas.rect.height, [])
        Button("Close", self.close).draw(canvas, FRect(room.right - 100, room.top - 62, 100, 40))
        self._search.draw(canvas, FRect(room.topleft, (CONTENTS_WIDTH, BUTTON_HEIGHT)))
        contents = FRect(room.left, room.top + BUTTON_HEIGHT + 14, CONTENTS_WIDTH, room.height)
        page = room.move(CONTENTS_WIDTH + GUTTER, 0).clip(room)
        rules = self._rules()
        self._draw_contents(canvas, contents.clip(room), rules)
        heights = [canvas.measure(partial(_draw_rule, canvas, rule, page)) for rule in rules]
        if self._is_turning and self._marked in rules:
            self._page.offset = sum(h + RULE_GAP for h in heights[: rules.index(self._marked)])
        self._is_turning = False
        top = self._page.show(canvas, page, sum(heights) + RULE_GAP * (len(rules) - 1))
        if not rules:
            canvas.paragraph("No rule has all of those words.", QUIET, page.topleft, page.width)
        with canvas.within(page):
            for rule, height in zip(rules, heights, strict=True):
                edge = theme.ACCENT if rule is self._marked else None
                canvas.box(FRect(page.left, top, page.width, height), theme.CARD, RADIUS, edge)
                top = _draw_rule(canvas, rule, page, top) + RULE_GAP

    def _rules(self) -> Sequence[Rule]:
        """The open section's, or those that the search finds, with matching titles first."""
        sections = self._book.sections
        if not (words := self._search.text.casefold().split()):
            return sections[self._section].rules if sections else ()
        found = (r for s in sections for r in s.rules if all(w in _wording(r) for w in words))
        return sorted(found, key=lambda rule: -sum(w in rule.title.casefold() for w in words))

    def _draw_contents(self, canvas: Canvas, room: FRect, rules: Sequence[Rule]) -> None:
        entries = [
            (rule.title, rule is self._marked, 1, partial(self._turn_to, rule)) for rule in rules
        ]
        if not self._search.text.strip():
            sections = [
                (section.title, index == self._section, 0, partial(self._open_section, index))
                for index, section in enumerate(self._book.sections)
            ]
            entries = [*sections[: self._section + 1], *entries, *sections[self._section + 1 :]]
            below_top = self._section * ENTRY - self._contents.offset
            if self._is_turning and not 0 <= below_top < room.height - ENTRY * len(rules):
                self._contents.offset = self._section * ENTRY
        top = self._contents.show(canvas, room, len(entries) * ENTRY)
        with canvas.within(room):
            for index, (title, is_open, depth, action) in enumerate(entries):
                rect = FRect(room.left, top + index * ENTRY, room.width, ENTRY)
                if canvas.hovers(rect):
                    canvas.box(rect, theme.CARD, RADIUS)
                canvas.add(Control(title, rect, action))
                style = QUIET if depth else _SECTION
                style = style.coloured(theme.ACCENT) if is_open else style
                canvas.text(title, style, rect.inflate(-24 - 16 * depth, 0).move(8 * depth, 0))

    def _open_section(self, index: int) -> None:
        self._section, self._marked, self._page.offset = index, None, 0

    def _turn_to(self, rule: Rule) -> None:
        self._section = next(i for i, s in enumerate(self._book.sections) if rule in s.rules)
        self._marked, self._is_turning = rule, True


def _wording(rule: Rule) -> str:
    cells = (cell for row in rule.table for cell in row)
    return " ".join((rule.id, rule.title, *rule.text, *rule.rulings, *cells)).casefold()


def _draw_rule(canvas: Canvas, rule: Rule, page: FRect, top: float) -> float:
    left, width = page.left + INSET, page.width - 2 * INSET
    line = FRect(left, top + 16, width, 34)
    canvas.text(rule.title, HEADING, line)
    top = line.bottom + 4
    for paragraph in rule.text:
        top = canvas.paragraph(paragraph, _PROSE, (left, top), width) + 8
    if rule.table:
        top = _draw_table(canvas, rule.table, FRect(left, top + 2, width, 0)) + 12
    for ruling in rule.rulings:
        inner = width - 110
        box = FRect(left, top, width, canvas.height(ruling, BODY, inner) + 16)
        canvas.box(box, theme.CARD.lerp(theme.ACCENT, 0.1), 6)
        label = FRect(left + 14, top + 8, 80, BODY.line)
        canvas.text("RULING", RUBRIC.coloured(theme.ACCENT), label)
        canvas.paragraph(ruling, BODY, label.topright, inner)
        top = box.bottom + 6
    return top + 12


def _draw_table(canvas: Canvas, rows: Sequence[Sequence[str]], room: FRect) -> float:
    """Narrow columns get all that they need, and the wide ones share the rest and wrap."""
    widths = [
        max(canvas.width(c, _SECTION) for c in column) + 30 for column in zip(*rows, strict=True)
    ]
    widths, top = shared(widths, room.width), room.top
    for index, row in enumerate(rows):
        style = BODY if index else _SECTION
        cells = list(zip(row, widths, strict=True))
        height = (
            max((canvas.height(cell, style, width - 24) for cell, width in cells), default=0) + 10
        )
        shade = theme.PANEL if index == 0 else RAISED if index % 2 == 0 else theme.CARD
        canvas.box(FRect(room.left, top, sum(widths), height), shade, 4)
        left = room.left
        for cell, width in cells:
            canvas.paragraph(cell, style, (left + 12, top + 5), width - 24)
            left += width
        top += height
    return top
