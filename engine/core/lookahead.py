"""Copies of a game to play on in imagination, which know no more than one side does."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from typing import TypeAlias
from zlib import crc32

from engine.core.dice import Cup
from engine.core.match import Match
from engine.core.runner import Answered, Runner
from engine.core.state import Call
from engine.core.turns import next_turn, run_phase
from engine.core.views import known_to

Horizon: TypeAlias = Sequence[Collection[str]]
"""For this player's turn and each that follows, the ids of the phases to leave out."""


class Daydream(Runner):
    """It ends at its horizon. Each step has dice of its own, so that two daydreams of one seed
    roll alike wherever they do the same thing, and differ only by what was chosen.
    """

    steps = 0
    """How many it has run: a measure of work that is the same on every machine."""
    _seed: int | None = None

    def drift_off(self, seed: int, horizon: Horizon) -> None:
        self._seed, self._horizon, self._seen = seed, list(horizon), Counter[str]()
        self.give(Cup(seed))

    def _take_call(self) -> Call | None:
        self.steps += 1
        if self._seed is None:
            return super()._take_call()
        while (call := super()._take_call()) is not None:
            if call.step == next_turn.name and not self._turn_over():
                return None
            if call.step != run_phase.name or call.args[0] not in self._horizon[0]:
                name = f"{call.step} {[arg for arg in call.args if isinstance(arg, str | tuple)]}"
                self._seen[name] += 1
                dice = Cup(crc32(f"{self._seed} {name} {self._seen[name]}".encode()))
                self.game.state = self.game.state.changed(dice=dice)
                break
        return call

    def _turn_over(self) -> bool:
        """Returns whether there is another to play."""
        self._seen.clear()
        assert self._seed is not None
        self._seed, self._horizon = self._seed + 1, self._horizon[1:]
        return bool(self._horizon)


def imagine(match: Match, seed: int, horizon: Horizon) -> Daydream | None:
    """The game at its waiting decision, with other dice to come.

    The step in progress is played again with the dice already seen, and without the other side's
    secrets: a rule that needs one asks for it afresh. None if that leads to another decision.
    """
    if (asked := match.decision) is None:
        return None
    bookmark = match.bookmark
    start = replace(bookmark.checkpoint, memories=known_to(bookmark.checkpoint, asked.side))
    dream = Daydream(match.setup.unseeded, match.rules, start)
    dream.start()
    for item in bookmark.journal:
        if isinstance(item, Answered):
            if (decision := dream.decision) is None or decision.rule != item.rule:
                return None
            if decision.is_secret and decision.side != asked.side:
                item = Answered(item.rule, decision.sample(Random(seed)))
        dream.give(item)
    if dream.decision is None or dream.decision.rule != asked.rule:
        return None
    dream.drift_off(seed, horizon)
    return dream
