"""Drives the steps on the agenda until one of them needs an answer."""

from dataclasses import dataclass

from pydantic import with_config

from engine.core.decisions import Answer, Decision
from engine.core.dice import Cup
from engine.core.game import Game
from engine.core.modules import Running
from engine.core.position import UnitGone
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import Call, State
from engine.table.data import STRICT

MOST_STEPS = 100_000
"""Between two decisions. More than this is a rule that queues itself for ever."""


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Answered:
    rule: str
    """The decision's, so that a changed rule cannot take the answer for another question's."""
    answer: Answer


Journal = tuple[Answered | Cup, ...]
"""What came from outside since the checkpoint: answers, and changes to the dice."""


class Runner:
    """A step in progress cannot be copied, so it is rebuilt from its checkpoint and journal."""

    def __init__(self, setup: Setup, rules: Rules, checkpoint: State) -> None:
        self.game = Game(setup, rules, checkpoint)
        self.checkpoint = checkpoint
        self.journal: Journal = ()
        self.decision: Decision | None = None
        self._step: Running | None = None

    def start(self) -> None:
        self._run(None)

    def give(self, item: Answered | Cup) -> None:
        self.journal += (item,)
        state = self.game.state
        if isinstance(item, Cup):
            self.game.state = state.changed(dice=item)
        else:
            self.game.state = state.changed(decisions=state.decisions + 1)
            self._run(item.answer)

    def _take_call(self) -> Call | None:
        """Take the next step off the agenda. None ends the game."""
        state = self.game.state
        if state.verdict is not None or not state.agenda:
            return None
        self.game.state = state.changed(agenda=state.agenda[1:])
        return state.agenda[0]

    def _run(self, answer: Answer | None) -> None:
        game = self.game
        for _ in range(MOST_STEPS):
            if self._step is None:
                self.checkpoint, self.journal, answer = game.state, (), None
                if (call := self._take_call()) is None:
                    self.decision = None
                    return
                self._step = game.rules.steps[call.step].run(game, *call.args)
            try:
                self.decision = self._step.send(answer)
            except (StopIteration, UnitGone):
                self._step = None
                game.end_step()
            else:
                return
        raise RuntimeError(
            f"{MOST_STEPS} steps ran with no decision; next is {game.state.agenda[0].step}"
        )
