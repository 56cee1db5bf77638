"""Works out the odds that are on show between frames, so that they never hold one up."""

from dataclasses import dataclass
from time import perf_counter

from engine.core.forecasts import Forecast, Working
from engine.core.game import Game
from engine.core.state import State

SLICE = 0.006
"""Seconds in each frame after which no further piece of work is begun."""
MOST_KEPT = 64


@dataclass(slots=True)
class _Job:
    working: Working
    text: str = ""


class Forecaster:
    def __init__(self) -> None:
        self._state: State | None = None
        self._jobs: dict[Forecast, _Job] = {}
        self._shown: tuple[Game, _Job] | None = None

    @property
    def is_looking(self) -> bool:
        return self._shown is not None

    def look_away(self) -> None:
        self._shown = None

    def line(self, game: Game, forecast: Forecast) -> str:
        """What is known so far, which may be nothing. Work on it goes on until `look_away`."""
        if game.state is not self._state or len(self._jobs) > MOST_KEPT:
            self._state, self._jobs = game.state, {}
        if forecast not in self._jobs:
            self._jobs[forecast] = _Job(forecast.begin(game))
        self._shown = game, self._jobs[forecast]
        return self._jobs[forecast].text

    def tick(self) -> bool:
        """Returns whether the line has changed."""
        if self._shown is None or self._shown[0].state is not self._state:
            return False
        job, end = self._shown[1], perf_counter() + SLICE
        before = job.text
        for odds in job.working:
            job.text = job.text if odds is None else odds.text
            if perf_counter() >= end:
                break
        return job.text != before
