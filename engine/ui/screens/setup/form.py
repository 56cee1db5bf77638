"""Drawing a plan: a card for each side, and the scenario's options."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from operator import setitem

from pygame import FRect

from engine.armies.sizes import SIZES, size_option
from engine.bots.players import HUMAN, PLAYER_SUMMARIES, TACTICIAN
from engine.core.options import Option
from engine.core.units import SideId
from engine.ui import theme
from engine.ui.screens.setup.plan import Plan, worded
from engine.ui.screens.setup.terms import draw_terms
from engine.ui.widgets.buttons import GAP, RADIUS, Button, side_colour
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.chooser import draw_chooser, draw_stepper
from engine.ui.widgets.lettering import BODY, HEADING, QUIET, RUBRIC, SMALL

WIDTH = 1240
COLUMN_GAP = 28
HALF = (WIDTH - COLUMN_GAP) / 2
ROW = 44
CHOOSER_HEIGHT = 36
PLAYER_GAP = 4
PLAYER_NOTE = 28
OPTION_WIDTH = 230
LABEL = 124
SIZE_WIDTH = 186
SIZE_STEP = 5
ALONE = f"To play against the computer, choose {TACTICIAN.capitalize()} for one side."
_SUMMARY = BODY._replace(size=18)


class Form:
    def __init__(
        self, canvas: Canvas, plan: Plan, kinds: Sequence[str], read: Callable[[str], object]
    ) -> None:
        """`kinds` are the players on offer, and `read` shows a rule."""
        self._canvas, self._plan, self._kinds, self._read = canvas, plan, kinds, read
        self._scenario = plan.folder.scenario

    def draw(self, left: float, top: float) -> float:
        """Returns where it ends."""
        canvas, plan, scenario = self._canvas, self._plan, self._scenario
        top = canvas.paragraph(scenario.summary, _SUMMARY, (left, top), WIDTH) + 16
        for name, choices in plan.pairings.items():
            bar, pick = FRect(left, top, WIDTH, CHOOSER_HEIGHT), partial(plan.pick_pairing, name)
            self._draw_title(scenario.options[name], bar.move_to(width=LABEL))
            draw_chooser(canvas, bar.move(LABEL, 0).clip(bar), choices, plan.options[name], pick)
            top += ROW + 6
        goals = max(canvas.height(side.goal, BODY, HALF - 48) for side in scenario.sides.values())
        card = FRect(left, top, HALF, goals + 190 + PLAYER_NOTE)
        for index, side in enumerate(scenario.sides):
            self._draw_side(side, card.move(index * (HALF + COLUMN_GAP), 0))
        top = self._draw_options(left, card.bottom)
        return draw_terms(canvas, scenario, plan.borrowed, (left, top), WIDTH)

    def _draw_side(self, side_id: SideId, card: FRect) -> None:
        canvas, side = self._canvas, self._scenario.sides[side_id]
        canvas.box(card, theme.CARD, RADIUS)
        canvas.box(card.move_to(width=5), side_colour(side), 2)
        inner = card.inflate(-48, -32)
        canvas.text(side.name, HEADING, inner.move_to(size=(inner.width - SIZE_WIDTH - GAP, 34)))
        self._draw_size(side_id, FRect(inner.right - SIZE_WIDTH, inner.top, SIZE_WIDTH, 30))
        canvas.paragraph(side.goal, BODY, (inner.left, inner.top + 38), inner.width)
        label = FRect(inner.left, inner.bottom - 106 - PLAYER_NOTE, 80, CHOOSER_HEIGHT)
        chooser = FRect(label.topright, (inner.width - label.width, CHOOSER_HEIGHT))
        canvas.text("Played by", QUIET, label)
        self._draw_players(side_id, chooser)
        self._draw_player_note(side_id, chooser.move(0, CHOOSER_HEIGHT).move_to(height=PLAYER_NOTE))
        down = CHOOSER_HEIGHT + PLAYER_NOTE + 2
        canvas.text("Army", QUIET, label.move(0, down))
        self._plan.line_up.draw(canvas, side_id, chooser.move(0, down))

    def _draw_players(self, side: SideId, row: FRect) -> None:
        """Each as wide as its name needs: in equal shares they would not all fit."""
        canvas, players = self._canvas, self._plan.players
        buttons = [
            Button(
                kind.capitalize(),
                partial(setitem, players, side, kind),
                "chosen" if kind == players[side] else "plain",
                tip=PLAYER_SUMMARIES[kind] * (kind != players[side]),
                size=14,
            )
            for kind in self._kinds
        ]
        widths, left = [button.width(canvas) for button in buttons], row.left
        spare = (row.width + PLAYER_GAP - sum(widths)) / len(buttons)
        for button, width in zip(buttons, widths, strict=True):
            button.draw(canvas, FRect(left, row.top, width + spare - PLAYER_GAP, row.height))
            left += width + spare

    def _draw_player_note(self, side: SideId, line: FRect) -> None:
        players = self._plan.players
        if set(players.values()) == {HUMAN} and side == list(players)[-1]:
            self._canvas.text(ALONE, SMALL.coloured(theme.ACCENT), line)
        else:
            self._canvas.text(PLAYER_SUMMARIES[players[side]], SMALL, line)

    def _draw_size(self, side: SideId, rect: FRect) -> None:
        name, plan = size_option(side), self._plan
        size, (low, high) = int(plan.options[name]), self._scenario.options[name].range or SIZES
        smaller, larger = (
            Button(sign, None if to == size else partial(plan.pick_option, name, to), tip=tip)
            for sign, to, tip in (
                ("↓", max(low, size - SIZE_STEP), "Fewer models in each unit"),
                ("↑", min(high, size + SIZE_STEP), "More models in each unit"),
            )
        )
        draw_stepper(self._canvas, rect, f"Size {size}%", smaller, larger)

    def _draw_options(self, left: float, top: float) -> float:
        drawn = (*self._plan.pairings, *map(size_option, self._scenario.sides))
        if names := [name for name in self._scenario.options if name not in drawn]:
            top = self._canvas.paragraph("OPTIONS", RUBRIC, (left, top + 18), HALF) + 6
        for index, name in enumerate(names):
            row, column = divmod(index, 2)
            rect = FRect(left + column * (HALF + COLUMN_GAP), top + row * ROW, HALF, ROW)
            self._draw_option(name, rect)
        return top + ceil(len(names) / 2) * ROW

    def _draw_option(self, name: str, row: FRect) -> None:
        canvas, option = self._canvas, self._scenario.options[name]
        self._draw_title(option, row.move_to(width=row.width - OPTION_WIDTH - 12))
        rect = FRect(0, 0, OPTION_WIDTH, CHOOSER_HEIGHT).move_to(midright=row.midright)
        pick, value = partial(self._plan.pick_option, name), self._plan.options[name]
        if option.range is None:
            draw_chooser(canvas, rect, [(worded(c), c) for c in option.choices], value, pick)
        else:
            number, (low, high) = int(value), option.range
            fewer = partial(pick, number - 1) if number > low else None
            more = partial(pick, number + 1) if number < high else None
            draw_stepper(canvas, rect, str(number), Button("−", fewer), Button("+", more))

    def _draw_title(self, option: Option, room: FRect) -> None:
        canvas, title = self._canvas, FRect(room)
        title.height = min(2 * BODY.line, canvas.height(option.title, BODY, room.width))
        title.width, title.centery = min(room.width, canvas.width(option.title, BODY)), room.centery
        canvas.paragraph(option.title, BODY, title.topleft, room.width, most=2)
        if option.rule:
            read = partial(self._read, option.rule)
            canvas.add(Control(option.title, title.clip(room), read), "Click to read the rule.")
