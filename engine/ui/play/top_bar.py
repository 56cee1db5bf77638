"""Whose turn and which phase it is, and who would win now."""

from pygame import FRect

from engine.core.cards import Meter
from engine.core.game import Game
from engine.core.props import Ambience
from engine.core.turns import phase_name, standing, turn_order
from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, FAINT, PILL, side_pill
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL, Style

PILL_HEIGHT = 32
TITLE_WIDTH = 280
SIDE_WIDTH = 170
PHASE_WIDTH = 130
METER_WIDTH = 160
CLOCK_WIDTH = 100
"""What a clock takes beyond the number of a turn."""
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
    ambience = game.adjusted(Ambience())
    if _has_room_for_the_title(canvas, room, game, bool(ambience.clock or ambience.meters)):
        line.left = canvas.text(scenario.title, _TITLE, line).right + 20
    line.left = canvas.text(ambience.clock or _turn(game), _TURN, line).right + 20
    side, line.width = scenario.sides[state.side], SIDE_WIDTH
    left = side_pill(canvas, side, side.name, line).right + 24
    is_opening = not state.turn or any(phase.id == state.phase for phase in rule_set.opening)
    phases = rule_set.opening if is_opening else rule_set.phases
    widths = sum(_phase_width(canvas, phase_name(game, phase, state.side)) for phase in phases)
    meters = len(ambience.meters) * (METER_WIDTH + 18)
    if meters and left + widths + meters + STANDING_WIDTH > room.right:
        phases = tuple(phase for phase in phases if phase.id == state.phase)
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
    for meter in ambience.meters:
        _draw_meter(canvas, FRect(left + 18, line.top, METER_WIDTH, line.height), meter)
        left += METER_WIDTH + 18
    _draw_standing(canvas, FRect(left + 16, room.top, room.right - left - 30, room.height), game)


def _turn(game: Game) -> str:
    turn, most = game.state.turn, turn_order(game).turns
    return f"Turn {turn}" + f" of {most}" * bool(most) if turn else "Before battle"


def _draw_meter(canvas: Canvas, room: FRect, meter: Meter) -> None:
    line = FRect(room.left, room.top - 2, room.width, 20)
    line.width = canvas.text(meter.text, Style("bold", 14), line, "right").left - line.left - 6
    canvas.text(meter.label, SMALL, line)
    bar = FRect(room.left, room.bottom - 10, room.width, 8)
    canvas.box(bar, EDGE, 4)
    if meter.left > 0 and meter.most > 0:
        bar.width *= min(1, meter.left / meter.most)
        canvas.box(bar, theme.ACCENT, 4)


def _phase_width(canvas: Canvas, name: str) -> float:
    return min(canvas.width(name, _PHASE), PHASE_WIDTH) + 26


def _has_room_for_the_title(canvas: Canvas, room: FRect, game: Game, is_busy: bool) -> bool:
    """Judged by a turn's phases and the widest side, so that it does not come and go."""
    scenario = game.setup.scenario
    phases = sum(_phase_width(canvas, phase.name) for phase in game.rules.rule_set.phases)
    title = min(canvas.width(scenario.title, _TITLE), TITLE_WIDTH)
    side = max(canvas.width(side.name, PILL) for side in scenario.sides.values())
    more = (METER_WIDTH + CLOCK_WIDTH) * is_busy
    return (
        title + min(side, SIDE_WIDTH) + phases + more + STANDING_WIDTH + FIXED_WIDTH <= room.width
    )


def _draw_standing(canvas: Canvas, room: FRect, game: Game) -> None:
    verdict = standing(game)
    is_over = game.state.verdict is not None
    lead = "Result: a draw" if is_over else "If it ended now: a draw"
    if verdict.winner is not None:
        lead = f"{game.side_name(verdict.winner)} {'won' if is_over else 'would win now'}"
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
