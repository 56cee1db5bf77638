"""The verdict, how the score is made up, what each army lost, and any battle that follows."""

from functools import partial
from secrets import randbelow

import pygame
from pygame import FRect

from engine.core.battles import Sequel, result_of, sequel_to
from engine.core.match import Match
from engine.core.reports import Report
from engine.core.state import Verdict
from engine.core.units import SideId
from engine.reports.losses import Tally, tallies_of
from engine.storage.posting import correspondent
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import FRESH_SEEDS, Sitting
from engine.ui import theme
from engine.ui.lesson.starting import games_after
from engine.ui.play.report_rows import Columns
from engine.ui.screens.printing import show_battle_report
from engine.ui.screens.replay.screen import open_replay
from engine.ui.screens.sending import SEND, send_game
from engine.ui.screens.setup.screen import SetupScreen
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import RADIUS, Button, main_button, side_colour
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import BODY, HEADING, QUIET
from engine.ui.widgets.scroll import Scroll
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 1100
COLUMN_GAP = 28
ROW = 28
CARD_HEAD = 86
BAR_WIDTH = 130
COUNT_WIDTH = 150
_REASON = BODY._replace(size=19)


class ResultScreen(Screen):
    def __init__(self, shell: Shell, sitting: Sitting, verdict: Verdict) -> None:
        super().__init__(shell)
        self._sitting = sitting
        self._verdict = verdict
        self._scroll = Scroll()
        game = sitting.match.game
        self._tallies = {
            side: sorted(tallies_of(game, side), key=_gravity) for side in game.setup.armies
        }
        self._report: Report | None = shell.guard(lambda: result_of(game).report, None)
        self._sequel: Sequel | None = shell.guard(partial(sequel_to, game), None)
        self._after_a_lesson = games_after(shell, game.setup.scenario)

    def handle(self, event: pygame.Event) -> bool:
        return self._scroll.handle(event, self.shell.pointer)

    def draw(self, canvas: Canvas) -> None:
        game, winner = self._sitting.match.game, self._verdict.winner
        buttons = [
            Button("View the table", self.close),
            Button("Replay", partial(open_replay, self.shell, self._sitting)),
            Button("Battle report", partial(show_battle_report, self.shell, self._sitting)),
            Button("Play again", partial(self.shell.leave, self._play_again)),
            Button(
                self.shell.home_label,
                partial(self.shell.leave, self.shell.home),
                "plain" if self._sequel or self._after_a_lesson else "accent",
            ),
        ]
        buttons += self._after_a_lesson[-1:]
        if (campaign := self._sitting.campaign) is not None:
            back = partial(self.shell.leave, partial(self.shell.show_campaign, campaign))
            buttons[-2:] = [main_button("Back to the campaign", back)]
        elif (sequel := self._sequel) is not None:
            go_on = partial(self.shell.leave, partial(self._go_on_to, sequel))
            buttons.append(Button(sequel.label, go_on, "accent"))
        if (side := correspondent(self._sitting.players)) is not None:
            send = partial(send_game, self.shell, self._sitting, side)
            buttons[1] = Button(SEND, send, tip="So that they see how it ended.")
        height = canvas.measure(partial(self._draw_armies, canvas, 0))
        title = "A draw" if winner is None else f"{game.side_name(winner)} won"
        room = draw_sheet(canvas, title, WIDTH, height, buttons)
        top = self._scroll.show(canvas, room, height)
        with canvas.within(room):
            self._draw_armies(canvas, room.left, top)

    def _play_again(self) -> None:
        sitting = self._sitting
        setup = sitting.match.setup.model_copy(update={"seed": randbelow(FRESH_SEEDS)})
        self.shell.play(Sitting(sitting.folder, Match(setup, sitting.match.rules), sitting.players))

    def _go_on_to(self, sequel: Sequel) -> None:
        folder = find_scenario(sequel.battle.scenario)
        players = {new: self._sitting.players[old] for old, new in sequel.sides.items()}
        setup = SetupScreen(self.shell, [folder])
        setup.lead_into(sequel, players)
        self.shell.open(setup)

    def _draw_report(self, canvas: Canvas, report: Report, left: float, top: float) -> float:
        """Its sections stand two abreast, as the armies do."""
        top = canvas.paragraph(f"{report.title}. {report.summary}", QUIET, (left, top), WIDTH) + 6
        width, sections = (WIDTH - COLUMN_GAP) / 2, [s for s in report.sections if s.rows]
        for first in range(0, len(sections), 2):
            top = 20 + max(
                Columns(canvas, section, {}, width).draw(left + place * (width + COLUMN_GAP), top)
                for place, section in enumerate(sections[first : first + 2])
            )
        return top

    def _draw_armies(self, canvas: Canvas, left: float, top: float) -> float:
        armies, reason = self._tallies, self._verdict.reason
        sentence = f"{reason[:1].upper()}{reason[1:].rstrip('.')}."
        top = canvas.paragraph(sentence, _REASON, (left, top), WIDTH) + 20
        if self._sequel is not None:
            text = f"A battle follows. {self._sequel.summary}"
            top = canvas.paragraph(text, BODY.coloured(theme.ACCENT), (left, top - 12), WIDTH) + 20
        if self._report is not None:
            top = self._draw_report(canvas, self._report, left, top - 12)
        rows = max(map(len, armies.values()))
        card = FRect(left, top, (WIDTH - COLUMN_GAP) / 2, CARD_HEAD + rows * ROW + 16)
        for index, side in enumerate(armies):
            self._draw_army(canvas, side, card.move(index * (card.width + COLUMN_GAP), 0))
        return card.bottom

    def _draw_army(self, canvas: Canvas, side_id: SideId, card: FRect) -> None:
        side, tallies = self._sitting.match.setup.scenario.sides[side_id], self._tallies[side_id]
        has_won = side_id == self._verdict.winner
        canvas.box(card, theme.CARD, RADIUS, theme.ACCENT if has_won else None)
        line = FRect(card.left + 24, card.top + 16, card.width - 48, 34)
        canvas.text(side.name, HEADING, line)
        models, lost = sum(t.models for t in tallies), sum(t.lost for t in tallies)
        points, away = sum(t.points_lost for t in tallies), sum(t.away for t in tallies)
        summary = f"{lost} of {models} models out of action"
        summary += f", worth {points:,.0f} points" * bool(points)
        canvas.text(summary + f" · {away} got away" * bool(away), QUIET, line.move(0, 30))
        for index, tally in enumerate(tallies):
            top, left = card.top + CARD_HEAD + index * ROW, tally.models - tally.lost
            count = FRect(line.right - COUNT_WIDTH, top, COUNT_WIDTH, ROW)
            bar = FRect(count.left - BAR_WIDTH, count.centery - 4, BAR_WIDTH, 8)
            name = FRect(line.left, top, bar.left - line.left - 12, ROW)
            canvas.text(tally.name, BODY if left else BODY.coloured(theme.DIM), name)
            canvas.box(bar, theme.GROUND, 4)
            for number, colour in ((left, side_colour(side)), (tally.away, theme.LEGAL)):
                if number:
                    width = BAR_WIDTH * number / tally.models
                    canvas.box(FRect(bar.topleft, (width, bar.height)), colour, 4)
            style = QUIET if left else QUIET.coloured(theme.ILLEGAL)
            canvas.text(_worded(tally), style, count, "right")


def _gravity(tally: Tally) -> tuple[bool, float, bool]:
    """The dearest losses come first, and the unscathed last."""
    return not tally.lost, -tally.points_lost, not tally.away


def _worded(tally: Tally) -> str:
    if tally.models == 1:
        return "lost" if tally.lost else "got away" if tally.away else "survives"
    lost = f"{tally.lost} of {tally.models} lost" if tally.lost else "none lost"
    return f"{tally.away} away, {tally.lost} lost" if tally.away else lost
