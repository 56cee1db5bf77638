"""Whose turn and which phase it is, and who would win now."""

from pygame import FRect

from engine.core.game import Game
from engine.core.turns import phase_name, standing, turn_order
from engine.ui import theme
from engine.ui.widgets.buttons import FAINT, side_pill
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL, Style

PILL_HEIGHT = 32
TITLE_WIDTH = 220
SIDE_WIDTH = 170
PHASE_WIDTH = 130
_PHASE = Style("bold", 15, theme.DIM)


def draw_top_bar(canvas: Canvas, room: FRect, game: Game) -> None:
    state, scenario = game.state, game.setup.scenario
    line = FRect(room.left + 22, room.centery - PILL_HEIGHT / 2, TITLE_WIDTH, PILL_HEIGHT)
    line.left = canvas.text(scenario.title, HEADING._replace(size=27), line).right + 20
    turn = f"Turn {state.turn} of {turn_order(game).turns}" if state.turn else "Before battle"
    line.left = canvas.text(turn, QUIET._replace(size=16), line).right + 20
    side, line.width = scenario.sides[state.side], SIDE_WIDTH
    left = side_pill(canvas, side, side.name, line).right + 24
    rule_set = game.rules.rule_set
    phases = rule_set.phases if state.turn else rule_set.opening
    is_past = True
    for phase in phases:
        name = phase_name(game, phase, state.side)
        rect = FRect(left, line.top, min(canvas.width(name, _PHASE), PHASE_WIDTH) + 26, line.height)
        style = _PHASE.coloured(FAINT) if is_past else _PHASE
        if phase.id == state.phase and state.verdict is None:
            canvas.box(rect, theme.ACCENT, PILL_HEIGHT / 2)
            style, is_past = _PHASE.coloured(theme.GROUND), False
        canvas.text(name, style, rect.inflate(-24, 0), "centre")
        left = rect.right
    _draw_standing(canvas, FRect(left + 16, room.top, room.right - left - 30, room.height), game)


def _draw_standing(canvas: Canvas, room: FRect, game: Game) -> None:
    verdict = standing(game)
    outcome = "a draw" if verdict.winner is None else f"{game.side_name(verdict.winner)} wins"
    lead = f"{'If it ended now' if game.state.verdict is None else 'Result'}: {outcome}"
    line = FRect(room.left, room.centery - 19, room.width, 19)
    canvas.text(lead, Style("medium", 15), line, "right")
    canvas.text(verdict.reason, SMALL._replace(size=13), line.move(0, line.height), "right")
    goals = (
        f"{side.name}: {side.goal}" for side in game.setup.scenario.sides.values() if side.goal
    )
    canvas.explain(room, "\n".join(goals))
