"""Whose turn and which phase it is, and who would win now. The phases make room for the rest."""

from collections.abc import Sequence

from pygame import FRect

from engine.core.cards import Meter
from engine.core.coaching import Part
from engine.core.game import Game
from engine.core.props import Ambience
from engine.core.turns import phase_name, standing, turn_order
from engine.ui import theme
from engine.ui.widgets.buttons import EDGE, FAINT, PILL, side_pill
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import HEADING, QUIET, SMALL, Style

MARGIN = 22
GAP = 14
PILL_HEIGHT = 32
TITLE_WIDTH = 280
TURN_WIDTH = 170
SIDE_WIDTH = 170
PHASE_WIDTH = 170
PHASE_PADDING = 14
LIT_PADDING = 26
DOT, DOT_WIDTH = 6, 14
"""A phase that has no room for its name."""
METER_BAR = 44
STANDING_WIDTH = 230
"""What the standing usually needs."""
LONGEST_SCORE = 30
"""A reason of so few letters is a running score, and is shown large."""
_PHASE = Style("bold", 15, theme.DIM)
_TITLE = HEADING._replace(size=27)
_SMALL_TITLE = HEADING._replace(size=20)
_TURN = QUIET._replace(size=16)
_SCORE = Style("bold", 17, theme.ACCENT)
_FINE = SMALL._replace(size=13)
_READING = Style("bold", 14)

Lines = Sequence[tuple[str, Style]]


def draw_top_bar(canvas: Canvas, room: FRect, game: Game) -> dict[Part, FRect]:
    """Returns where its parts are."""
    ambience, scenario = game.adjusted(Ambience()), game.setup.scenario
    line = FRect(0, room.centery - PILL_HEIGHT / 2, SIDE_WIDTH, PILL_HEIGHT)
    line.left = _draw_title(canvas, room, game, ambience.clock or _turn(game)) + GAP
    side = scenario.sides[game.state.side]
    left, right = side_pill(canvas, side, side.name, line).right + GAP, room.right - GAP
    names, now = _phases(game)
    lines, meters = _standing(game), _meters_width(canvas, ambience.meters)
    wanted = max(canvas.width(text, style) for text, style in lines)
    widths = _phase_widths(canvas, names, now, right - left - meters - wanted - GAP)
    phases = FRect(left, line.top, sum(widths), line.height)
    for index, (name, width) in enumerate(zip(names, widths, strict=True)):
        is_past = now is None or index < now
        _draw_phase(canvas, FRect(left, line.top, width, line.height), name, index == now, is_past)
        left += width
    _draw_meters(canvas, FRect(left, room.top, meters, room.height), ambience.meters)
    left += meters + GAP
    corner = FRect(left, room.top, right - left, room.height)
    _draw_standing(canvas, corner, lines)
    goals = (f"{side.name}: {side.goal}" for side in scenario.sides.values() if side.goal)
    canvas.explain(corner, "\n".join(goals))
    words = FRect(right - wanted, room.top, wanted, room.height).clip(corner)
    return {"phases": phases, "standing": words.inflate(0, -GAP)}


def _turn(game: Game) -> str:
    turn, most = game.state.turn, turn_order(game).turns
    return f"Turn {turn}" + f" of {most}" * bool(most) if turn else "Before battle"


def _draw_title(canvas: Canvas, room: FRect, game: Game, turn: str) -> float:
    """The turn stands beside it, or beneath it in a narrow bar. Returns where they end."""
    title = game.setup.scenario.title
    line = FRect(room.left + MARGIN, room.top, TITLE_WIDTH, room.height)
    if _is_roomy(canvas, room, game):
        line.left = canvas.text(title, _TITLE, line).right + 20
        return canvas.text(turn, _TURN, line).right + 6
    upper = canvas.text(title, _SMALL_TITLE, line.move(0, -9))
    return max(upper.right, canvas.text(turn, SMALL, line.move(0, 13)).right)


def _is_roomy(canvas: Canvas, room: FRect, game: Game) -> bool:
    """Judged by a turn's phases and the widest side, so that it does not come and go."""
    scenario, phases = game.setup.scenario, game.rules.rule_set.phases
    words = sum(canvas.width(phase.name, _PHASE) + LIT_PADDING for phase in phases)
    title = min(canvas.width(scenario.title, _TITLE), TITLE_WIDTH)
    side = max(canvas.width(side.name, PILL) for side in scenario.sides.values())
    fixed = TURN_WIDTH + STANDING_WIDTH + 2 * MARGIN + 4 * GAP
    return title + min(side, SIDE_WIDTH) + words + fixed <= room.width


def _phases(game: Game) -> tuple[list[str], int | None]:
    """Their names, and which is in play."""
    state, rule_set = game.state, game.rules.rule_set
    is_opening = not state.turn or any(phase.id == state.phase for phase in rule_set.opening)
    phases = rule_set.opening if is_opening else rule_set.phases
    now = (i for i, p in enumerate(phases) if p.id == state.phase and state.verdict is None)
    return [phase_name(game, phase, state.side) for phase in phases], next(now, None)


def _phase_widths(canvas: Canvas, names: list[str], now: int | None, room: float) -> list[float]:
    """Past phases shrink to dots until the rest fit, and then those furthest ahead."""
    widths = [
        min(canvas.width(name, _PHASE), PHASE_WIDTH)
        + (LIT_PADDING if index == now else PHASE_PADDING)
        for index, name in enumerate(names)
    ]
    at = len(names) if now is None else now
    for index in (*range(at), *range(len(names) - 1, at, -1)):
        if sum(widths) > room:
            widths[index] = DOT_WIDTH
    spare = max(0, room - sum(widths)) / max(1, len(names))
    return [w if w == DOT_WIDTH else w + min(spare, LIT_PADDING - PHASE_PADDING) for w in widths]


def _draw_phase(canvas: Canvas, rect: FRect, name: str, is_now: bool, is_past: bool) -> None:
    ink = theme.GROUND if is_now else FAINT if is_past else theme.DIM
    if is_now:
        canvas.box(rect, theme.ACCENT, PILL_HEIGHT / 2)
    if rect.width > DOT_WIDTH:
        canvas.text(name, _PHASE.coloured(ink), rect.inflate(2 - PHASE_PADDING, 0), "centre")
    else:
        canvas.box(FRect(0, 0, DOT, DOT).move_to(center=rect.center), ink, DOT / 2)
        canvas.explain(rect, name)


def _meters_width(canvas: Canvas, meters: Sequence[Meter]) -> float:
    if not meters:
        return 0
    labels = max(canvas.width(meter.label, SMALL) for meter in meters)
    return labels + METER_BAR + max(canvas.width(m.text, _READING) for m in meters) + 2 * GAP


def _draw_meters(canvas: Canvas, room: FRect, meters: Sequence[Meter]) -> None:
    """One above another."""
    labels = max((canvas.width(meter.label, SMALL) for meter in meters), default=0)
    for meter, line in zip(meters, _rows(room, len(meters)), strict=True):
        canvas.text(meter.label, SMALL, line.move(GAP, 0))
        bar = FRect(line.left + labels + 1.5 * GAP, line.centery - 4, METER_BAR, 8)
        canvas.text(meter.text, _READING, line.move_to(left=bar.right + GAP / 2))
        canvas.box(bar, EDGE, 4)
        if meter.left > 0 and meter.most > 0:
            bar.width *= min(1, meter.left / meter.most)
            canvas.box(bar, theme.ACCENT, 4)


def _rows(room: FRect, count: int) -> list[FRect]:
    height = min(19, (room.height - 4) / max(1, count))
    top = room.centery - count * height / 2
    return [FRect(room.left, top + row * height, room.width, height) for row in range(count)]


def _standing(game: Game) -> Lines:
    verdict, is_over = standing(game), game.state.verdict is not None
    lead = "Result: a draw" if is_over else "If it ended now: a draw"
    if verdict.winner is not None:
        lead = f"{game.side_name(verdict.winner)} {'won' if is_over else 'would win now'}"
    if len(verdict.reason) <= LONGEST_SCORE:
        return (verdict.reason, _SCORE), (lead, _FINE)
    return (lead, Style("medium", 15)), (verdict.reason, _FINE)


def _draw_standing(canvas: Canvas, room: FRect, lines: Lines) -> None:
    """A long reason takes two lines."""
    upper, (text, style) = lines
    first, *rest = canvas.wrap(text, style, room.width + 1) or ("",)
    shown = [upper, *((part, style) for part in (first, " ".join(rest)) if part)]
    for (text, style), row in zip(shown, _rows(room, len(shown)), strict=True):
        canvas.text(text, style, row, "right")
