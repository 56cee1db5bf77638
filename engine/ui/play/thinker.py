"""Lets a computer player think between frames, so that it never holds one up."""

from time import perf_counter

from engine.bots.players import think
from engine.bots.seats import Thinking
from engine.core.decisions import Answer, Decision
from engine.core.match import Match

SLICE = 0.006
"""Seconds in each frame after which no further piece of work is begun."""


class Thinker:
    def __init__(self) -> None:
        self._kind = ""
        self._decision: Decision | None = None
        self._thinking: Thinking | None = None
        self._answer: Answer | None = None

    def work(self, kind: str, match: Match) -> Answer | None:
        """Think for a moment more. None until it knows what to answer."""
        if kind != self._kind or match.decision is not self._decision:
            self._kind, self._decision = kind, match.decision
            self._thinking = self._answer = None
        if self._answer is None:
            # It is put aside meanwhile, so that thinking which fails is begun afresh.
            thinking, self._thinking = self._thinking or think(kind, match), None
            end = perf_counter() + SLICE
            try:
                next(thinking)
                while perf_counter() < end:
                    next(thinking)
            except StopIteration as done:
                self._answer = done.value
            else:
                self._thinking = thinking
        return self._answer
