"""The log. It keeps each entry's height, and draws only the entries in view."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter

from pygame import FRect

from engine.core.dice import Roll
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.props import TurnName
from engine.core.scenario import Scenario
from engine.storage.rulebook import Rulebook
from engine.ui import theme
from engine.ui.umpire.look import UMPIRE, ring_die
from engine.ui.widgets.buttons import EDGE, LINK, flow, side_colour
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.dice import draw_die
from engine.ui.widgets.lettering import BODY, RUBRIC, SMALL
from engine.ui.widgets.scroll import NOTCH, Scroll
from engine.ui.widgets.still import StillPanel

INDENT = 14
ENTRY_GAP = 13
TURN_HEADING = 28
DIE = 21
DIE_GAP = 3
ROLL_GAP = 12
ROLL_LABEL_WIDTH = 150
_TEXT = BODY._replace(size=15.5)
_RULE = SMALL._replace(size=13, colour=LINK)
_ROLL = SMALL._replace(size=13)
_COMMA = re.compile(r", (?![^(]*\))")
"""Outside brackets."""
_PART = re.compile(r"(.*?)(?: \((.*)\))?")
"""Such as "hit 4+ (long range)"."""


class Log:
    def __init__(
        self,
        scenario: Scenario,
        book: Rulebook,
        read: Callable[[str], None],
        name_turn: Callable[[LogEntry], str],
    ) -> None:
        self.scroll = Scroll()
        self._name_turn = name_turn
        self._scenario = scenario
        self._book = book
        self._read = read
        self._measured: list[tuple[LogEntry, float]] = []
        self._measured_for = 0.0, 0.0
        self._still: StillPanel[None] = StillPanel()

    def draw(self, canvas: Canvas, room: FRect, entries: Sequence[LogEntry]) -> None:
        grew = len(entries) > len(self._measured)
        follows = grew or self.scroll.offset >= self.scroll.most
        self._measure(canvas, room, entries)
        total = sum(map(itemgetter(1), self._measured))
        if follows:
            self.scroll.offset = total
        top = self.scroll.show(canvas, room, total)
        rows = partial(self._draw_rows, canvas, room, entries, top)
        self._still.draw(canvas, room, (top, tuple(entries)), rows)

    def _draw_rows(
        self, canvas: Canvas, room: FRect, entries: Sequence[LogEntry], top: float
    ) -> None:
        first, is_at_end = 0, self.scroll.offset >= self.scroll.most
        for _, height in self._measured[:-1]:
            # An entry is shown from its beginning, unless it is too tall to be read that way.
            is_tall = height > room.height - NOTCH * (not is_at_end)
            if top >= room.top - 1 or (is_tall and top + height > room.top):
                break
            first, top = first + 1, top + height
        top = min(top, room.top)
        with canvas.within(room):
            for index in range(first, len(entries)):
                if top >= room.bottom:
                    break
                self._draw_row(canvas, room, entries, index, top)
                top += self._measured[index][1]

    def _measure(self, canvas: Canvas, room: FRect, entries: Sequence[LogEntry]) -> None:
        measured = self._measured
        if self._measured_for != (canvas.scale, room.width):
            self._measured_for = canvas.scale, room.width
            measured.clear()
        del measured[len(entries) :]
        while measured and measured[-1][0] is not entries[len(measured) - 1]:
            measured.pop()
        for index in range(len(measured), len(entries)):
            height = canvas.measure(partial(self._draw_row, canvas, room, entries, index))
            measured.append((entries[index], height))

    def _draw_row(
        self, canvas: Canvas, room: FRect, entries: Sequence[LogEntry], index: int, top: float
    ) -> float:
        entry, earlier = entries[index], entries[index - 1]
        if entry.turn and (index == 0 or (earlier.turn, earlier.side) != (entry.turn, entry.side)):
            line = FRect(room.left, top, room.width, TURN_HEADING - 8)
            parts = self._name_turn(entry), self._scenario.sides[entry.side].name
            heading = " · ".join(filter(None, parts)).upper()
            end = canvas.text(heading, RUBRIC, line).right + 10
            canvas.box(FRect(end, line.centery, max(0, room.right - end), 1.3), EDGE)
            top += TURN_HEADING
        left, width = room.left + INDENT, room.width - INDENT
        rule = self._book.rule(entry.rule)
        working = " · ".join(filter(None, ("" if rule is None else rule.title, _detail(entry))))
        style = _TEXT.coloured(UMPIRE) if entry.is_umpires else _TEXT
        bottom = canvas.paragraph(entry.text, style, (left, top), width)
        bottom = canvas.paragraph(working, _ROLL if rule is None else _RULE, (left, bottom), width)
        if entry.rolls:
            bottom = _draw_rolls(canvas, entry.rolls, FRect(left, bottom + 4, width, DIE))
        rect = FRect(room.left, top, room.width, bottom - top)
        is_lit = rule is not None and canvas.hovers(rect)
        colour = side_colour(None if entry.actor is None else self._scenario.sides[entry.actor])
        colour = UMPIRE if entry.is_umpires else colour
        if rect.clip(room).height >= _TEXT.line - 1:
            canvas.box(FRect(rect.topleft, (3, rect.height)), theme.ACCENT if is_lit else colour, 1)
        if rule is not None:
            canvas.add(Control(entry.text, rect, partial(self._read, rule.id)))
        return bottom + ENTRY_GAP


def turn_name(game: Game, entry: LogEntry) -> str:
    """Setting up again, between one round and the next, belongs to no turn."""
    if any(phase.id == entry.phase for phase in game.rules.rule_set.opening):
        return ""
    return game.adjusted(TurnName(entry.turn, f"Turn {entry.turn}")).text


def _detail(entry: LogEntry) -> str:
    """Its working, less what the labels of its dice say already."""
    labels = {roll.label for roll in entry.rolls}
    parts = (
        match[2] or "" if (match := _PART.fullmatch(part)) and match[1] in labels else part
        for part in _COMMA.split(entry.detail)
    )
    return ", ".join(filter(None, parts))


def _draw_rolls(canvas: Canvas, rolls: Sequence[Roll], row: FRect) -> float:
    """Dice stay beside their label, which starts a new row if they will not all fit on this."""
    left, top = row.topleft
    for name, handfuls in groupby(rolls, key=lambda roll: roll.label):
        dice = [
            (roll.faces[index], roll.counted[index], roll.kind, index < roll.fixed)
            for roll in handfuls
            for index, _ in sorted(enumerate(roll.counted), key=lambda die: not die[1])
        ]
        label = min(canvas.width(name, _ROLL), ROLL_LABEL_WIDTH) + 7 if name else 0
        if left > row.left and left + label + len(dice) * (DIE + DIE_GAP) > row.right:
            left, top = row.left, top + DIE + DIE_GAP + 1
        canvas.text(name, _ROLL, FRect(left, top, ROLL_LABEL_WIDTH, DIE))
        left += label
        rects = flow([DIE] * len(dice), (left, top), row.right - left, DIE, DIE_GAP)
        for (face, is_counted, kind, is_fixed), rect in zip(dice, rects, strict=True):
            if is_fixed and canvas.shows(rect):
                ring_die(canvas, rect)
            draw_die(canvas, rect, face, is_counted, kind)
            left, top = rect.right + ROLL_GAP, rect.top
    return top + DIE
