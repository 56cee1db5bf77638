"""The buttons that move a replay along, and their keys."""

from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.ui import theme
from engine.ui.screens.replay.projector import SPEEDS, Projector
from engine.ui.widgets.buttons import FAINT, GAP, RADIUS, RAISED, Button
from engine.ui.widgets.canvas import SUPERSAMPLING, Action, Canvas, Control
from engine.ui.widgets.chooser import draw_stepper

WIDTH, PLAY_WIDTH, SPEED_WIDTH = 42, 64, 156
ICON = 16
_Outline = tuple[tuple[float, float], ...]
"""In a square of side 1."""


def _arrow(left: float, right: float, half: float = 0.4) -> _Outline:
    return (left, 0.5 - half), (right, 0.5), (left, 0.5 + half)


def _bar(left: float, right: float) -> _Outline:
    return (left, 0.1), (right, 0.1), (right, 0.9), (left, 0.9)


_EVENT = (_arrow(0.3, 0.75, 0.3),)
_PHASE = _arrow(0.08, 0.52, 0.3), _arrow(0.52, 0.96, 0.3)
_TURN = _arrow(0, 0.34, 0.3), _arrow(0.33, 0.67, 0.3), _arrow(0.66, 1, 0.3)
_END = _arrow(0.12, 0.72), _bar(0.72, 0.88)
_PLAY = (_arrow(0.18, 0.98, 0.5),)
_PAUSE = _bar(0.14, 0.4), _bar(0.6, 0.86)


class _Key(NamedTuple):
    label: str
    keys: str
    icon: tuple[_Outline, ...]
    way: int
    action: Action


def press(projector: Projector, key: int, shift: bool) -> bool:
    """Returns whether the key is one of these."""
    ways = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
    actions: dict[int, Action] = {
        **{
            k: partial(projector.step_phase if shift else projector.step, w)
            for k, w in ways.items()
        },
        pygame.K_UP: partial(projector.step_phase, -1),
        pygame.K_DOWN: partial(projector.step_phase, 1),
        pygame.K_PAGEUP: partial(projector.step_turn, -1),
        pygame.K_PAGEDOWN: partial(projector.step_turn, 1),
        pygame.K_HOME: partial(projector.go, 0),
        pygame.K_END: partial(projector.go, projector.reel.last),
        pygame.K_SPACE: projector.play_or_pause,
        pygame.K_LEFTBRACKET: partial(projector.change_speed, -1),
        pygame.K_RIGHTBRACKET: partial(projector.change_speed, 1),
    }
    if key in actions:
        actions[key]()
    return key in actions


def draw_transport(canvas: Canvas, line: FRect, projector: Projector) -> float:
    """Returns where it ends."""
    left = line.left
    for key in _keys(projector):
        rect = FRect(left, line.top, WIDTH if key.way else PLAY_WIDTH, line.height)
        is_at_its_end = projector.at == {-1: 0, 1: projector.reel.last}.get(key.way)
        _draw_key(canvas, rect, key, can_press=not is_at_its_end)
        left = rect.right + GAP / 2
    speed, rect = projector.speed, FRect(left + 1.5 * GAP, line.top, SPEED_WIDTH, line.height)
    slower = partial(projector.change_speed, -1) if speed > SPEEDS[0] else None
    faster = partial(projector.change_speed, 1) if speed < SPEEDS[-1] else None
    buttons = Button("−", slower, tip="Slower: ["), Button("+", faster, tip="Faster: ]")
    draw_stepper(canvas, rect, f"{speed:g}×", *buttons)
    return rect.right


def _keys(projector: Projector) -> list[_Key]:
    label, icon = ("Pause", _PAUSE) if projector.is_playing else ("Play", _PLAY)
    return [
        _Key("Start", "Home", _END, -1, partial(projector.go, 0)),
        _Key("Previous turn", "Page Up", _TURN, -1, partial(projector.step_turn, -1)),
        _Key("Previous phase", "↑", _PHASE, -1, partial(projector.step_phase, -1)),
        _Key("Previous event", "←", _EVENT, -1, partial(projector.step, -1)),
        _Key(label, "Space", icon, 0, projector.play_or_pause),
        _Key("Next event", "→", _EVENT, 1, partial(projector.step, 1)),
        _Key("Next phase", "↓", _PHASE, 1, partial(projector.step_phase, 1)),
        _Key("Next turn", "Page Down", _TURN, 1, partial(projector.step_turn, 1)),
        _Key("End", "End", _END, 1, partial(projector.go, projector.reel.last)),
    ]


def _draw_key(canvas: Canvas, rect: FRect, key: _Key, can_press: bool) -> None:
    fill, ink = (RAISED, theme.INK) if key.way else (theme.ACCENT, theme.GROUND)
    if not can_press:
        fill, ink = theme.CARD.lerp(theme.PANEL, 0.4), FAINT
    elif canvas.hovers(rect):
        fill = fill.lerp("white", 0.08 if key.way else 0.2)
    canvas.box(rect, fill, RADIUS)
    size = round(ICON * canvas.scale * (1.25 if key.icon is _TURN else 1))
    canvas.picture(_icon(key.icon, key.way < 0, size, tuple(ink)), rect.center)
    control = Control(key.label, rect, key.action if can_press else None)
    canvas.add(control, f"{key.label}: {key.keys}" if key.label != key.keys else key.label)


@lru_cache(maxsize=64)
def _icon(
    outlines: tuple[_Outline, ...], is_mirrored: bool, size: int, ink: tuple[int, ...]
) -> pygame.Surface:
    large = size * SUPERSAMPLING
    surface = pygame.Surface((large, large), pygame.SRCALPHA)
    surface.fill((*ink[:3], 0))
    for outline in outlines:
        pygame.draw.polygon(surface, ink, [(x * large, y * large) for x, y in outline])
    small = pygame.transform.smoothscale(surface, (size, size))
    return pygame.transform.flip(small, is_mirrored, False)
