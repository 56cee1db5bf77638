"""Plays the sounds, if there is anything to play them on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from threading import Thread

import numpy as np
import pygame

from engine.ui.sound.cues import Cue
from engine.ui.sound.synthesis import RATE, Seconds, synthesise

TAKES = 4
VOICES = 2
BUFFER = 1024
"""Samples."""
BREATH: Seconds = 0.2
"""After a sound, only a weightier one may begin this soon."""
ECHO: Seconds = 0.35
"""And the same one again must wait this long."""
STANDARD_ERROR = 2


class Speaker:
    """This one is silent: it serves screenshots and benchmarks."""

    def __init__(self) -> None:
        self._last = Cue.DICE
        self._since: Seconds = ECHO

    def wake(self) -> None:
        """Sounds may soon be wanted."""

    def close(self) -> None:
        """No more will be."""

    def tick(self, seconds: Seconds) -> None:
        self._since += seconds

    def play(self, cue: Cue, volume: int) -> None:
        """One that comes too soon after another is dropped, since a late sound would mislead."""
        wait = 0 if cue > self._last else ECHO if cue is self._last else BREATH
        if volume and self._since >= wait:
            self._last, self._since = cue, 0.0
            self._emit(cue, (volume / 100) ** 1.5)

    def _emit(self, cue: Cue, gain: float) -> None:
        return


class SoundCard(Speaker):
    def __init__(self) -> None:
        super().__init__()
        self._opening: Thread | None = None
        self._takes: dict[Cue, Iterator[pygame.Sound]] = {}

    def wake(self) -> None:
        """A driver may take its time to answer, so the window does not wait for it."""
        if self._opening is None:
            self._opening = Thread(target=self._open, name="sound", daemon=True)
            self._opening.start()

    def close(self) -> None:
        if self._opening is not None:
            self._opening.join()
        if self._takes:
            self._takes = {}
            pygame.mixer.quit()

    def _open(self) -> None:
        try:
            with _hushed():
                pygame.mixer.init(RATE, -16, 1, BUFFER, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return
        pygame.mixer.set_num_channels(VOICES)
        self._takes = {cue: cycle([_sound(cue, seed) for seed in range(TAKES)]) for cue in Cue}

    def _emit(self, cue: Cue, gain: float) -> None:
        """While every voice is busy, the mixer drops it."""
        if cue in self._takes:
            sound = next(self._takes[cue])
            sound.set_volume(gain)
            sound.play()


def _sound(cue: Cue, seed: int) -> pygame.Sound:
    samples = synthesise(cue, seed) * np.iinfo(np.int16).max
    return pygame.Sound(buffer=samples.astype(np.int16).tobytes())


@contextmanager
def _hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints straight to standard error."""
    usual = None
    with suppress(OSError), Path(os.devnull).open("wb") as nowhere:  # There may be none.
        usual = os.dup(STANDARD_ERROR)
        os.dup2(nowhere.fileno(), STANDARD_ERROR)
    try:
        yield
    finally:
        if usual is not None:
            os.dup2(usual, STANDARD_ERROR)
            os.close(usual)
