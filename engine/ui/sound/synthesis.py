"""Makes each sound from noise and sine waves. A seed gives one take of it."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from engine.ui.sound.cues import Cue

Wave = NDArray[np.float64]
Seconds = float
Hertz = float

RATE = 32_000
FADE_IN: Seconds = 0.002
FADE_OUT: Seconds = 0.06
LOUDNESS = 0.06
"""Root mean square, of full scale, over a sound's loudest tenth of a second."""
HIGHEST_PEAK = 0.3
BAR_MODES = (1.0, 2.76, 5.4)
"""The overtones of a struck bar, as multiples of its lowest."""


def synthesise(cue: Cue, seed: int) -> Wave:
    wave = _RECIPES[cue](np.random.default_rng((cue, seed)))
    time = np.arange(len(wave)) / RATE
    wave *= np.minimum(1, np.minimum(time / FADE_IN, time[::-1] / FADE_OUT))
    energy, tenth = np.cumsum(wave**2), RATE // 10
    loudest = np.sqrt(np.max(energy[tenth:] - energy[:-tenth]) / tenth)
    return wave * float(min(LOUDNESS / loudest, HIGHEST_PEAK / np.max(np.abs(wave))))


def _dice(chance: Generator) -> Wave:
    """Three dice bounce on a board, each bounce sooner and softer than the last."""
    wave = _silence(0.42)
    for _ in range(3):
        pitch, at, gap = chance.uniform(1300, 2300), chance.uniform(0, 0.05), 0.11
        for bounce in range(4):
            tick = _noise(chance, 0.04, pitch * 0.7, pitch * 1.5) * _struck(0.04, 0.004)
            board = _tone(0.04, chance.uniform(280, 420)) * _struck(0.04, 0.007)
            _lay(wave, at, (tick + board) * 0.62**bounce)
            at, gap = at + gap * chance.uniform(0.7, 1.1), gap * 0.68
    return wave


def _water(chance: Generator) -> Wave:
    """A swell, and bubbles, whose pitch rises as they near the surface."""
    swell = np.sin(np.pi * np.linspace(0, 1, _samples(0.7)) ** 0.55) ** 2
    wave: Wave = _noise(chance, 0.7, 250, 1400) * swell * 0.14
    for at in chance.uniform(0.04, 0.52, 11):
        bubble = _tone(0.1, chance.uniform(380, 1000), glide=6) * _struck(0.1, 0.016, rise=0.004)
        _lay(wave, at, bubble * chance.uniform(0.3, 1))
    return wave


def _melee(chance: Generator) -> Wave:
    """Three blows: a thud on a shield, and a ring of steel."""
    wave = _silence(0.55)
    for at in (0, chance.uniform(0.08, 0.13), chance.uniform(0.2, 0.27)):
        pitch = chance.uniform(720, 1050)
        blow = _noise(chance, 0.28, 130, 700) * _struck(0.28, 0.018)
        for mode in BAR_MODES:
            blow += _tone(0.28, pitch * mode) * _struck(0.28, 0.05 / mode**0.5) / mode**0.6
        _lay(wave, at, blow * chance.uniform(0.6, 1))
    return wave


def _guns(chance: Generator) -> Wave:
    """A ragged volley, some way off."""
    wave = _noise(chance, 0.55, 100, 500) * _struck(0.55, 0.12, rise=0.04) * 0.25
    for at in (0, *chance.uniform(0.03, 0.2, 3)):
        crack = _noise(chance, 0.25, 500, 2600) * _struck(0.25, 0.009)
        body = _noise(chance, 0.25, 120, 600) * _struck(0.25, 0.03)
        _lay(wave, at, (crack + body) * chance.uniform(0.5, 1))
    return wave


def _cannon(chance: Generator) -> Wave:
    """A falling thump and a rumble, with enough above them for small speakers."""
    thump = _tone(0.8, chance.uniform(85, 110), glide=-0.6) * _struck(0.8, 0.1)
    rumble = _noise(chance, 0.8, 70, 380) * _struck(0.8, 0.16, rise=0.008)
    return thump + rumble + _noise(chance, 0.8, 300, 1500) * _struck(0.8, 0.035) * 0.7


_RECIPES: dict[Cue, Callable[[Generator], Wave]] = {
    Cue.DICE: _dice,
    Cue.WATER: _water,
    Cue.MELEE: _melee,
    Cue.GUNS: _guns,
    Cue.CANNON: _cannon,
}


def _samples(length: Seconds) -> int:
    return round(length * RATE)


def _silence(length: Seconds) -> Wave:
    return np.zeros(_samples(length))


def _time(length: Seconds) -> Wave:
    return np.arange(_samples(length), dtype=np.float64) / RATE


def _struck(length: Seconds, decay: Seconds, rise: Seconds = 0.0006) -> Wave:
    """An envelope that swells and dies away, and is nothing at both ends."""
    time = _time(length)
    envelope: Wave = (1 - np.exp(-time / rise)) * np.exp(-time / decay) * (1 - time / length)
    return envelope


def _tone(length: Seconds, pitch: Hertz, glide: float = 0) -> Wave:
    """`glide` is the share of its pitch that it gains in a second."""
    time = _time(length)
    return np.sin(2 * np.pi * pitch * (time + glide * time**2 / 2))


def _noise(chance: Generator, length: Seconds, low: Hertz, high: Hertz) -> Wave:
    """Mostly between two pitches, and of unit strength."""
    count = _samples(length)
    pitch = np.fft.rfftfreq(count, 1 / RATE)
    band = (pitch / low) ** 2 / np.hypot(1, (pitch / low) ** 2) / np.hypot(1, (pitch / high) ** 3)
    wave = np.fft.irfft(np.fft.rfft(chance.normal(size=count)) * band, count)
    return wave / float(wave.std())


def _lay(wave: Wave, at: Seconds, part: Wave) -> None:
    room = wave[_samples(at) :][: len(part)]
    room += part[: len(room)]
