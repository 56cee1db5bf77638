"""Drawing a playtest's totals, which may still be growing."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.core.orders import counted
from engine.core.scenario import Scenario
from engine.playtest.batch import Ticket
from engine.playtest.intervals import Estimate
from engine.playtest.records import GameRecord
from engine.playtest.summary import judgement, label, worded
from engine.playtest.tally import DRAW, RunTally, Tally
from engine.ui import theme
from engine.ui.widgets.buttons import RADIUS, RAISED, side_colour
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import BODY, QUIET, RUBRIC, SMALL, STRONG, Style

CARD_HEIGHT = 128
CARD_GAP = 14
ROW = 32
RUN_ROW = 38
HEADING = 28
_RATE = Style("bold", 36)


class Results:
    def __init__(self, canvas: Canvas, scenario: Scenario, tally: Tally, shown: int) -> None:
        self._canvas, self._tally, self._shown = canvas, tally, shown
        self._run = tally.runs[shown]
        self._names = {side_id: side.name for side_id, side in scenario.sides.items()}
        first, second = ((id_, (s.name, side_colour(s))) for id_, s in scenario.sides.items())
        self._outcomes = dict([first, (DRAW, ("Draws", theme.DIM)), second])

    def draw_rates(self, room: FRect) -> float:
        """A card for each result, and then what they come to. Returns where it ends."""
        run, width = self._run, (room.width - 2 * CARD_GAP) / 3
        for index, (result, (name, colour)) in enumerate(self._outcomes.items()):
            card = FRect(room.left + index * (width + CARD_GAP), room.top, width, CARD_HEIGHT)
            self._draw_card(card, name, colour, run.results[result], run.rate(result))
        swept = label(self._tally.batch.runs[self._shown])
        verdict = f"With {swept}. " * bool(swept) + judgement(run, self._names)
        line = FRect(room.left, room.top + CARD_HEIGHT + 14, room.width, ROW)
        self._canvas.text(verdict if run.finished else "No game has finished yet.", STRONG, line)
        return line.bottom

    def draw_details(self, show: Callable[[int], object], view: FRect, top: float) -> float:
        tally, run = self._tally, self._run
        if tally.failures:
            top = self._draw_failure(tally.failures[0], view, top) + 16
        if tally.batch.sweeps:
            top = self._draw_heading("RUNS, ON THE SAME SEEDS", view, top)
            for index in range(len(tally.runs)):
                self._draw_run(index, FRect(view.left, top, view.width, RUN_ROW), show)
                top += RUN_ROW
            top += 16
        if tally.batch.swaps_seats:
            scores = [
                (
                    f"{kind.capitalize()}, with the army of {self._names[seat]}",
                    worded(run.score(seat)),
                )
                for seat, kind in tally.batch.players.items()
            ]
            top = self._draw_rows("ON EITHER SIDE, WITH DRAWS AS HALF", scores, view, top) + 16
        if not run.finished:
            return top
        figures = [("Turns", run.turns), *run.figures.items()]
        means = [(name, f"{spread.mean:,.1f}") for name, spread in figures]
        return self._draw_rows("IN AN AVERAGE GAME", means, view, top)

    def draw_games(
        self,
        games: Sequence[GameRecord],
        watch: Callable[[Ticket], object],
        view: FRect,
        top: float,
    ) -> float:
        if not games:
            return top
        canvas, top = self._canvas, self._draw_heading("LATEST GAMES: CLICK TO WATCH", view, top)
        for game in games:
            row, top = FRect(view.left, top, view.width, ROW), top + ROW
            if not canvas.shows(row):
                continue
            if canvas.hovers(row):
                canvas.box(row, RAISED, RADIUS)
            seed = str(game.ticket.seed)
            canvas.add(Control(seed, row, partial(watch, game.ticket)), game.error or game.reason)
            name, colour = self._outcomes[game.winner or DRAW]
            if game.error or game.winner is None:
                name, colour = ("Failed", theme.ILLEGAL) if game.error else ("Draw", colour)
            canvas.text(seed, QUIET, FRect(row.left + 10, row.top, 100, ROW))
            canvas.box(FRect(row.left + 118, row.centery - 5, 10, 10), colour, 2)
            canvas.text(name, BODY, FRect(row.left + 136, row.top, 110, ROW))
            canvas.text(game.error or game.reason, SMALL, row.move(252, 0).clip(row))
        return top

    def _draw_failure(self, game: GameRecord, view: FRect, top: float) -> float:
        top = self._draw_heading(f"WHY SEED {game.ticket.seed} FAILED", view, top)
        text = f"{game.error}\nIts traceback is in errors/, beside the report."
        at, style = (view.left + 10, top), BODY.coloured(theme.ILLEGAL)
        return self._canvas.paragraph(text, style, at, view.width - 20)

    def _draw_card(
        self, card: FRect, name: str, colour: pygame.Color, games: int, rate: Estimate
    ) -> None:
        canvas, inner = self._canvas, card.inflate(-40, -24)
        canvas.box(card, theme.CARD, RADIUS)
        canvas.box(FRect(inner.left, inner.top + 8, 12, 12), colour, 2)
        canvas.text(name, STRONG, FRect(inner.left + 22, inner.top, inner.width - 22, 28))
        line = FRect(inner.left, inner.top + 32, inner.width, 48)
        track = FRect(inner.left, inner.bottom - 14, inner.width, 8)
        canvas.box(track, theme.GROUND, 4)
        if not self._run.finished:
            canvas.text("–", _RATE.coloured(theme.DIM), line)
            return
        canvas.text(f"{rate.value:.0%}", _RATE, line)
        note = f"{rate.low:.0%} to {rate.high:.0%} · {counted(games, 'game')}"
        canvas.text(note, QUIET, line.move(110, 6).clip(line), "right")
        low, value, high = (track.left + track.width * x for x in (rate.low, rate.value, rate.high))
        canvas.box(FRect(low, track.top, high - low, track.height), colour, 4)
        canvas.box(FRect(value - 1, track.top - 4, 2, track.height + 8), theme.INK)

    def _draw_run(self, index: int, row: FRect, show: Callable[[int], object]) -> None:
        canvas, run, name = (
            self._canvas,
            self._tally.runs[index],
            label(self._tally.batch.runs[index]),
        )
        if index == self._shown or canvas.hovers(row):
            canvas.box(row, RAISED if canvas.hovers(row) else theme.CARD, RADIUS)
        canvas.add(Control(name, row, partial(show, index)))
        canvas.text(name, BODY, FRect(row.left + 10, row.top, 230, row.height))
        bar = FRect(row.left + 296, row.centery - 7, 260, 14)
        self._draw_split(run, bar)
        if run.finished:
            first, second = (f"{run.rate(side).value:.0%}" for side in run.sides)
            canvas.text(first, QUIET, FRect(bar.left - 54, row.top, 46, row.height), "right")
            canvas.text(second, QUIET, FRect(bar.right + 8, row.top, 46, row.height))
        if index == self._tally.fairest:
            tag = FRect(row.right - 80, row.top, 70, row.height)
            canvas.text("fairest", QUIET.coloured(theme.ACCENT), tag, "right")

    def _draw_split(self, run: RunTally, bar: FRect) -> None:
        self._canvas.box(bar, theme.GROUND, 3)
        counts = {result: run.results[result] for result in self._outcomes}
        left, total = bar.left, sum(counts.values())
        for result, (_, colour) in self._outcomes.items():
            if counts[result]:
                width = bar.width * counts[result] / total
                self._canvas.box(FRect(left, bar.top, max(1, width - 2), bar.height), colour, 3)
                left += width

    def _draw_rows(
        self, title: str, rows: Sequence[tuple[str, str]], view: FRect, top: float
    ) -> float:
        top = self._draw_heading(title, view, top)
        for name, value in rows:
            row, top = FRect(view.left + 10, top, view.width - 20, ROW), top + ROW
            end = self._canvas.text(value, BODY, row, "right")
            self._canvas.box(FRect(row.left, row.bottom - 1, row.width, 1.3), theme.CARD)
            row.width = end.left - row.left - 16
            self._canvas.text(name, BODY, row)
        return top

    def _draw_heading(self, title: str, view: FRect, top: float) -> float:
        self._canvas.text(title, RUBRIC, FRect(view.left, top, view.width, HEADING))
        return top + HEADING
