"""Whose turn and which phase it is, and who would win now."""

from pygame import FRect

from engine.core.game import Game
from engine.core.turns import phase_name, standing, turn_order
from engine.ui import theme
from engine.ui.widgets.buttons import FAINT, PILL, side_pill
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL, Style

PILL_HEIGHT = 32
TITLE_WIDTH = 220
SIDE_WIDTH = 170
PHASE_WIDTH = 130
STANDING_WIDTH = 230
"""Kept for the standing. The title is left out if it would take any of this."""
FIXED_WIDTH = 250
"""The turn, and all the gaps."""
LONGEST_SCORE = 30
"""A reason of so few letters is a running score, and is shown large."""
_PHASE = Style("bold", 15, theme.DIM)
_TITLE = HEADING._replace(size=27)
_TURN = QUIET._replace(size=16)
_SCORE = Style("bold", 17, theme.ACCENT)


def draw_top_bar(canvas: Canvas, room: FRect, game: Game) -> None:
    state, scenario, rule_set = game.state, game.setup.scenario, game.rules.rule_set
    line = FRect(room.left + 22, room.centery - PILL_HEIGHT / 2, TITLE_WIDTH, PILL_HEIGHT)
    if _has_room_for_the_title(canvas, room, game):
        line.left = canvas.text(scenario.title, _TITLE, line).right + 20
    turn = f"Turn {state.turn} of {turn_order(game).turns}" if state.turn else "Before battle"
    line.left = canvas.text(turn, _TURN, line).right + 20
    side, line.width = scenario.sides[state.side], SIDE_WIDTH
    left = side_pill(canvas, side, side.name, line).right + 24
    phases = rule_set.phases if state.turn else rule_set.opening
    is_past = True
    for phase in phases:
        name = phase_name(game, phase, state.side)
        rect = FRect(left, line.top, _phase_width(canvas, name), line.height)
        style = _PHASE.coloured(FAINT) if is_past else _PHASE
        if phase.id == state.phase and state.verdict is None:
            canvas.box(rect, theme.ACCENT, PILL_HEIGHT / 2)
            style, is_past = _PHASE.coloured(theme.GROUND), False
        canvas.text(name, style, rect.inflate(-24, 0), "centre")
        left = rect.right
    _draw_standing(canvas, FRect(left + 16, room.top, room.right - left - 30, room.height), game)


def _phase_width(canvas: Canvas, name: str) -> float:
    return min(canvas.width(name, _PHASE), PHASE_WIDTH) + 26


def _has_room_for_the_title(canvas: Canvas, room: FRect, game: Game) -> bool:
    """Judged by a turn's phases and the widest side, so that it does not come and go."""
    scenario = game.setup.scenario
    phases = sum(_phase_width(canvas, phase.name) for phase in game.rules.rule_set.phases)
    title = min(canvas.width(scenario.title, _TITLE), TITLE_WIDTH)
    side = max(canvas.width(side.name, PILL) for side in scenario.sides.values())
    return title + min(side, SIDE_WIDTH) + phases + STANDING_WIDTH + FIXED_WIDTH <= room.width


def _draw_standing(canvas: Canvas, room: FRect, game: Game) -> None:
    verdict = standing(game)
    outcome = "a draw" if verdict.winner is None else f"{game.side_name(verdict.winner)} wins"
    lead = f"{'If it ended now' if game.state.verdict is None else 'Result'}: {outcome}"
    line = FRect(room.left, room.centery - 19, room.width, 19)
    lines = [(lead, Style("medium", 15)), (verdict.reason, SMALL._replace(size=13))]
    if len(verdict.reason) <= LONGEST_SCORE:
        lines = [(verdict.reason, _SCORE), (lead, SMALL._replace(size=13))]
    for index, (text, style) in enumerate(lines):
        canvas.text(text, style, line.move(0, index * line.height), "right")
    goals = (
        f"{side.name}: {side.goal}" for side in game.setup.scenario.sides.values() if side.goal
    )
    canvas.explain(room, "\n".join(goals))
