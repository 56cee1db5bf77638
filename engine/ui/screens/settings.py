"""The player's settings. Each change shows at once, and is kept."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle

import pygame
from pygame import FRect

from engine.storage.settings import DEFAULTS, SCALES, Value
from engine.ui import theme
from engine.ui.screens.dialog import CLOSE, Dialog
from engine.ui.shell import Screen, Shell
from engine.ui.sound.cues import Cue
from engine.ui.widgets.buttons import EDGE, GAP, PILL, RADIUS, Button, Look, main_button
from engine.ui.widgets.canvas import Canvas, scale_for
from engine.ui.widgets.chooser import draw_chooser
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import SMALL, STRONG
from engine.ui.widgets.sheet import draw_sheet
from engine.ui.widgets.slider import Slider

WIDTH = 900
WORDS = 340
ROW = 88
CONTROL = 42
SCALE_NOTE = 18
SAMPLE = 48
TROUBLE = 64
VOLUME_STEP = 10
USUAL_SIDES = "#3f74b5", "#e8603f"
FOLLOWS = "100% grows with the window."
_LIMIT = SMALL.coloured(theme.ACCENT)
_WINDOWS = ("In a window", False), ("Full screen", True)
_SPEEDS = ("Slow", "slow"), ("Normal", "normal"), ("Fast", "fast"), ("Instant", "instant")
_PALETTES = ("Standard", "standard"), ("Red-green", "red-green"), ("Blue-yellow", "blue-yellow")


def open_settings(shell: Shell) -> None:
    shell.open(SettingsScreen(shell))


def trouble_dialog(shell: Shell, trouble: str) -> Dialog:
    outcome = "The game runs as usual, but changes to its settings last only until you quit."
    if not shell.preferences.is_unreadable:
        return Dialog(shell, "Your settings cannot be saved", f"{trouble}\n\n{outcome}")
    text = (
        f"{trouble}\n\n{outcome} The file has been left as it is. Mend it, or start a new one, "
        "and the old one will be kept beside it."
    )
    afresh = Button("Start a new file", partial(_start_afresh, shell))
    return Dialog(shell, "Your settings cannot be read", text, [afresh], CLOSE)


def _start_afresh(shell: Shell) -> None:
    if (old := shell.preferences.start_afresh()) is not None:
        shell.open(Dialog(shell, "You have a new settings file", f"The old one is now {old}"))


class SettingsScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._preferences = shell.preferences
        self._focus = Focus()
        self._volume = Slider(self._slide, self._keep_volume)
        self._cues = cycle(Cue)
        shell.speaker.wake()

    def handle(self, event: pygame.Event) -> bool:
        return self._volume.handle(event) or self._focus.handle(event)

    def rest(self) -> None:
        self._volume.let_go()

    def close(self) -> None:
        self.rest()
        super().close()

    def draw(self, canvas: Canvas) -> None:
        preferences, now = self._preferences, self._preferences.now
        restore = None if now == DEFAULTS else preferences.restore_defaults
        buttons = [Button("Restore defaults", restore), main_button("Done", self.close)]
        height = 5 * ROW + SCALE_NOTE + SAMPLE + TROUBLE * bool(preferences.trouble)
        room = draw_sheet(canvas, "Settings", WIDTH, height, buttons)
        foot, canvas.controls = canvas.controls, []  # So that Tab comes to these last.
        rows = [room.move(0, n * ROW + SCALE_NOTE * (n > 0)).move_to(height=ROW) for n in range(5)]
        beside = _draw_row(canvas, rows[0], "Interface scale", "Smaller gives the table more room.")
        self._draw_scales(canvas, beside)
        beside = _draw_row(canvas, rows[1], "Display", "F11 switches on any screen.")
        self._choose(canvas, beside, "full_screen", _WINDOWS, now.full_screen)
        beside = _draw_row(canvas, rows[2], "Animation speed", "Any key skips an animation.")
        self._choose(canvas, beside, "animation", _SPEEDS, now.animation)
        beside = _draw_row(canvas, rows[3], "Volume", "Dice, water, guns and melee.")
        self._draw_volume(canvas, beside)
        beside = _draw_row(canvas, rows[4], "Colours", "Choose the pair that you find hard to see.")
        self._choose(canvas, beside, "palette", _PALETTES, now.palette)
        _draw_sample(canvas, beside.move(0, CONTROL + 14))
        if preferences.trouble:
            at, style = (room.left, room.bottom - TROUBLE + 16), SMALL.coloured(theme.ILLEGAL)
            words = f"Changes last only until you quit. {preferences.trouble}"
            canvas.paragraph(words, style, at, room.width, most=3)
        canvas.controls += foot
        self._focus.follow(canvas, (), ())

    def _draw_scales(self, canvas: Canvas, room: FRect) -> None:
        size, now = canvas.surface.size, self._preferences.now.scale
        step = (room.width + GAP) / len(SCALES)
        for index, percent in enumerate(SCALES):
            why_not = _objection_to(percent, size)
            pick = None if why_not else partial(self._change, "scale", percent)
            look: Look = "chosen" if percent == now else "plain"
            rect = room.move(index * step, 0).move_to(width=step - GAP)
            Button(f"{percent}%", pick, look, tip=why_not, size=15).draw(canvas, rect)
        limit, line = _scale_limit(canvas), room.move(0, CONTROL + 6).move_to(height=22)
        note = FOLLOWS + " A larger window has more choices." * any(
            _objection_to(p, size) for p in SCALES
        )
        canvas.text(limit or note, _LIMIT if limit else SMALL, line)

    def _choose(
        self,
        canvas: Canvas,
        room: FRect,
        name: str,
        choices: Sequence[tuple[str, Value]],
        current: Value,
    ) -> None:
        draw_chooser(canvas, room, choices, current, lambda to: self._change(name, to))

    def _change(self, name: str, value: Value) -> None:
        self._preferences.change(**{name: value})

    def _draw_volume(self, canvas: Canvas, room: FRect) -> None:
        volume, end = self._preferences.now.volume, room.move_to(width=CONTROL + GAP)
        figure = room.move_to(width=64, right=room.right)
        less = partial(self._step, -VOLUME_STEP) if volume > 0 else None
        more = partial(self._step, VOLUME_STEP) if volume < 100 else None
        Button("−", less).draw(canvas, end)
        Button("+", more).draw(canvas, plus := end.move_to(right=figure.left))
        track = FRect(end.right, room.top, plus.left - end.right, room.height)
        self._volume.draw(canvas, track.inflate(-2 * GAP, 0), volume / 100)
        canvas.text(f"{volume}%" if volume else "Off", PILL, figure, "right")

    def _step(self, by: int) -> None:
        self._preferences.try_out(volume=min(max(self._preferences.now.volume + by, 0), 100))
        self._keep_volume()

    def _slide(self, share: float) -> None:
        self._preferences.try_out(volume=5 * round(share * 20))

    def _keep_volume(self) -> None:
        self._preferences.keep()
        self.shell.speaker.play(next(self._cues), self._preferences.now.volume)


def _objection_to(percent: int, size: tuple[int, int]) -> str:
    """Why this step from the usual scale would change nothing in a window of this size."""
    nearer = percent + SCALES.step * ((percent < DEFAULTS.scale) - (percent > DEFAULTS.scale))
    if nearer == percent or scale_for(size, percent) != scale_for(size, nearer):
        return ""
    is_large = percent > nearer
    return "This window has no room for it." if is_large else "Too small to read in this window."


def _scale_limit(canvas: Canvas) -> str:
    size, asked = canvas.surface.size, canvas.percent
    given = round(100 * canvas.scale / scale_for(size))
    if given < asked:
        return f"This window has room for only {given}%."
    return f"Here, {given}% is the least that can be read." if given > asked else ""


def _draw_row(canvas: Canvas, row: FRect, title: str, note: str) -> FRect:
    """Returns the room for its control."""
    canvas.box(row.move_to(height=1), EDGE)
    canvas.text(title, STRONG, FRect(row.left, row.top + 20, WORDS - GAP, 26))
    canvas.text(note, SMALL, FRect(row.left, row.top + 46, WORDS - GAP, 22))
    return FRect(row.left + WORDS, row.centery - CONTROL / 2, row.width - WORDS, CONTROL)


def _draw_sample(canvas: Canvas, room: FRect) -> None:
    light, dark = (*theme.dyes("light"), USUAL_SIDES[0]), (*theme.dyes("dark"), USUAL_SIDES[1])
    samples = {
        "One side": pygame.Color(light[0]),
        "The other": pygame.Color(dark[0]),
        "Legal": theme.LEGAL,
        "Illegal": theme.ILLEGAL,
    }
    canvas.box(room, theme.GROUND, RADIUS)
    step = room.width / len(samples)
    for index, (name, colour) in enumerate(samples.items()):
        swatch = FRect(room.left + index * step + 16, room.centery - 11, 22, 22)
        canvas.box(swatch, colour, 5)
        words = FRect(swatch.right + GAP, room.top, step - 46, room.height)
        canvas.text(name, SMALL._replace(size=15, colour=theme.INK), words)
