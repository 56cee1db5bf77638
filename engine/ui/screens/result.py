"""The verdict, and what each army lost."""

from collections import Counter
from functools import partial
from secrets import randbelow

import pygame
from pygame import FRect

from engine.core.match import Match
from engine.core.state import Verdict
from engine.core.units import SideId, Whereabouts
from engine.storage.sitting import FRESH_SEEDS, Sitting
from engine.ui import theme
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import RADIUS, Button, side_colour
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, HEADING, QUIET
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 1100
COLUMN_GAP = 28
ROW = 28
CARD_HEAD = 86
BAR_WIDTH = 130
COUNT_WIDTH = 96
_REASON = BODY._replace(size=19)


class ResultScreen(Screen):
    def __init__(self, shell: Shell, sitting: Sitting, verdict: Verdict) -> None:
        super().__init__(shell)
        self._sitting = sitting
        self._verdict = verdict
        self._scroll = Scroll()
        self._survivors = Counter(
            model.home
            for unit in sitting.match.state.units.values()
            if unit.whereabouts in (Whereabouts.TABLE, Whereabouts.RESERVE)
            for model in unit.models
        )

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, self.shell.pointer)

    def draw(self, canvas: Canvas) -> None:
        game, winner = self._sitting.match.game, self._verdict.winner
        buttons = [
            Button("View the table", self.close),
            Button("Play again", self._play_again),
            Button("Main menu", self.shell.home, "accent"),
        ]
        height = canvas.measure(partial(self._draw_armies, canvas, 0))
        title = "A draw" if winner is None else f"{game.side_name(winner)} wins"
        room = draw_sheet(canvas, title, WIDTH, height, buttons)
        top = self._scroll.show(canvas, room, height)
        with canvas.within(room):
            self._draw_armies(canvas, room.left, top)

    def _play_again(self) -> None:
        sitting = self._sitting
        setup = sitting.match.setup.model_copy(update={"seed": randbelow(FRESH_SEEDS)})
        self.shell.play(Sitting(sitting.folder, Match(setup, sitting.match.rules), sitting.players))

    def _draw_armies(self, canvas: Canvas, left: float, top: float) -> float:
        armies, reason = self._sitting.match.setup.armies, self._verdict.reason
        top = canvas.paragraph(f"{reason.rstrip('.')}.", _REASON, (left, top), WIDTH) + 20
        rows = max(len(army.units) for army in armies.values())
        card = FRect(left, top, (WIDTH - COLUMN_GAP) / 2, CARD_HEAD + rows * ROW + 16)
        for index, side in enumerate(armies):
            self._draw_army(canvas, side, card.move(index * (card.width + COLUMN_GAP), 0))
        return card.bottom

    def _draw_army(self, canvas: Canvas, side_id: SideId, card: FRect) -> None:
        setup = self._sitting.match.setup
        side, survivors = setup.scenario.sides[side_id], self._survivors
        entries = {id_: entry for id_, (owner, entry) in setup.entries.items() if owner == side_id}
        has_won = side_id == self._verdict.winner
        canvas.box(card, theme.CARD, RADIUS, theme.ACCENT if has_won else None)
        line = FRect(card.left + 24, card.top + 16, card.width - 48, 34)
        canvas.text(side.name, HEADING, line)
        models = sum(entry.models for entry in entries.values())
        lost = models - sum(survivors[id_] for id_ in entries)
        points = sum(e.points * (1 - survivors[id_] / e.models) for id_, e in entries.items())
        summary = f"Lost {lost} of {models} models, worth {points:,.0f} points"
        canvas.text(summary, QUIET, line.move(0, 30))
        for index, (unit_id, entry) in enumerate(entries.items()):
            top, left = card.top + CARD_HEAD + index * ROW, survivors[unit_id]
            count = FRect(line.right - COUNT_WIDTH, top, COUNT_WIDTH, ROW)
            bar = FRect(count.left - BAR_WIDTH, count.centery - 4, BAR_WIDTH, 8)
            name = FRect(line.left, top, bar.left - line.left - 12, ROW)
            canvas.text(entry.name, BODY if left else BODY.coloured(theme.DIM), name)
            canvas.box(bar, theme.GROUND, 4)
            if left:
                bar.width *= min(1, left / entry.models)
                canvas.box(bar, side_colour(side), 4)
                canvas.text(f"{left} of {entry.models}", QUIET, count, "right")
            else:
                canvas.text("lost", QUIET.coloured(theme.ILLEGAL), count, "right")
