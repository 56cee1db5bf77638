"""A decision's report, laid over the table."""

from collections import defaultdict
from functools import partial

import pygame
from pygame import FRect

from engine.core.decisions import Decision
from engine.core.reports import Report
from engine.ui import theme
from engine.ui.play.flow import Flow
from engine.ui.play.report_rows import Columns
from engine.ui.widgets.buttons import EDGE, Button
from engine.ui.widgets.canvas import Canvas, Spot
from engine.ui.widgets.lettering import BODY, TITLE
from engine.ui.widgets.scroll import Scroll

WIDEST = 1300
MARGIN = 14
INSET = 28
SECTION_GAP = 12
_SUMMARY = BODY._replace(size=17, colour=theme.DIM)
_PAGES = {pygame.K_PAGEUP: -1.0, pygame.K_PAGEDOWN: 1.0, pygame.K_UP: -0.1, pygame.K_DOWN: 0.1}


def keys_in(report: Report | None) -> set[str]:
    """Of the offers whose buttons stand in its rows."""
    sections = () if report is None else report.sections
    return {key for section in sections for row in section.rows for key in row.offers}


class ReportPanel:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._scrolls: defaultdict[str, Scroll] = defaultdict(Scroll)
        """By title, so that a report keeps its place while it is filled in, or left for another."""
        self._put_aside: Decision | None = None

    @property
    def report(self) -> Report | None:
        """The one that covers the table."""
        decision = self._flow.decision
        return None if decision is None or decision is self._put_aside else decision.report

    @property
    def switch(self) -> list[Button]:
        """The button that puts the report aside or brings it back, if there is a report."""
        decision = self._flow.decision
        if decision is None or decision.report is None:
            return []
        label = "Look at the table" if self.report is not None else "Back to the report"
        return [Button(label, self._turn_over, key=pygame.K_v, key_name="V")]

    def handle(self, event: pygame.Event, pointer: Spot | None) -> bool:
        if (report := self.report) is None:
            return False
        scroll = self._scrolls[report.title]
        if event.type == pygame.KEYDOWN and event.key in _PAGES:
            scroll.page(_PAGES[event.key])
            return True
        return scroll.handle(event, pointer)

    def draw(self, canvas: Canvas, room: FRect) -> None:
        decision, report = self._flow.decision, self.report
        if decision is None or report is None:
            return
        canvas.veil(room)
        width = min(WIDEST, room.width - 2 * MARGIN) - 2 * INSET
        left, buttons = room.centerx - width / 2, self._buttons(decision)
        sections = [Columns(canvas, s, buttons, width) for s in report.sections if s.rows]

        def draw_sections(top: float) -> float:
            for section in sections:
                top = section.draw(left, top) + SECTION_GAP
            return top

        head = 76 + canvas.height(report.summary, _SUMMARY, width)
        height = canvas.measure(draw_sections)
        tall = min(room.height - 2 * MARGIN, head + height + MARGIN)
        panel = FRect(left - INSET, room.top + MARGIN, width + 2 * INSET, tall)
        canvas.box(panel, theme.PANEL, 14, EDGE)
        canvas.text(report.title, TITLE, FRect(left, panel.top + 18, width, 44))
        canvas.paragraph(report.summary, _SUMMARY, (left, panel.top + 64), width)
        view = FRect(left, panel.top + head, width, tall - head - MARGIN)
        top = self._scrolls[report.title].show(canvas, view, height)
        with canvas.within(view):
            draw_sections(top)

    def _turn_over(self) -> None:
        self._put_aside = None if self.report is None else self._flow.decision

    def _buttons(self, decision: Decision) -> dict[str, Button]:
        keys = keys_in(decision.report)
        return {
            offer.key: Button(
                offer.label,
                None if offer.refusal else partial(self._flow.give, offer.answer()),
                "chosen" if offer.is_chosen else "plain",
                tip=offer.refusal or offer.hint,
                size=14,
            )
            for offer in decision.offers
            if offer.key in keys
        }
