"""All that a computer player is given, and the form of its thinking."""

from collections.abc import Callable, Generator
from functools import cached_property
from random import Random
from typing import TypeAlias

from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.lookahead import Daydream, Horizon, imagine
from engine.core.match import Match
from engine.core.views import seen_by


class Seat:
    """One decision, as the side that must answer it sees the game."""

    def __init__(self, match: Match) -> None:
        if match.decision is None:
            raise ValueError("the game is over")
        self.decision: Decision = match.decision
        self._match = match

    @cached_property
    def game(self) -> Game:
        """Without the seed, the dice to come or the other side's secrets."""
        return seen_by(self._match.game, self.decision.side)

    @cached_property
    def random(self) -> Random:
        """From the seed and the count of decisions, so that a resumed game repeats."""
        return Random(f"{self._match.setup.seed}/{self._match.state.decisions}")

    def imagine(self, seed: int, horizon: Horizon) -> Daydream | None:
        """A copy of the game to try answers on, with dice of its own."""
        return imagine(self._match, seed, horizon)


Thinking: TypeAlias = Generator[None, None, Answer]
"""Pauses after each short piece of work, so that the window can draw a frame."""
Bot: TypeAlias = Callable[[Seat], Thinking]
