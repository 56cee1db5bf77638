"""Drives the steps on the agenda until one of them needs an answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from traceback import extract_tb

from pydantic import with_config

from engine.core.decisions import Answer, Decision
from engine.core.dice import Cup
from engine.core.game import Game
from engine.core.log import Moment
from engine.core.modules import Running
from engine.core.position import UnitGone
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import Call, State
from engine.core.turns import turns
from engine.core.umpire.edit import Edit, news_of
from engine.core.umpire.edits import Edited
from engine.core.watchdog import MOST_ANSWERS, Endless, Misstep, Stuck, is_authors
from engine.errors import IllegalAnswer
from engine.table.data import STRICT

LAPSE = "umpire.lapse"
MOST_STEPS = 100_000
"""Between two decisions. More than this is a rule that queues itself for ever."""


@with_config(STRICT)
@dataclass(frozen=True, slots=True)
class Answered:
    rule: str
    """The decision's, so that a changed rule cannot take the answer for another question's."""
    answer: Answer


Journal = tuple[Answered | Cup | Edited, ...]
"""What came from outside since the checkpoint: answers, changes to the dice, an umpire's edits."""


class Runner:
    """A step in progress cannot be copied, so it is rebuilt from its checkpoint and journal."""

    def __init__(self, setup: Setup, rules: Rules, checkpoint: State) -> None:
        self.game = Game(setup, rules, checkpoint)
        self.checkpoint = checkpoint
        self.journal: Journal = ()
        self.decision: Decision | None = None
        self.running: Callable[..., Running] | None = None
        """The latest step's function, to name in a fault."""
        self._step: Running | None = None

    def start(self) -> None:
        self._run(None)

    def give(self, item: Answered | Cup | Edited) -> None:
        self.journal += (item,)
        game, state = self.game, self.game.state
        if isinstance(item, Answered):
            if self._step is not None and len(self.journal) > MOST_ANSWERS:
                self._step.throw(Endless("asked", MOST_ANSWERS))
            game.state = state.changed(decisions=state.decisions + 1)
            self._run(item.answer)
        elif isinstance(item, Cup):
            game.state = state.changed(dice=item)
        else:
            game.state, moments = edited(game, state, item.edit)
            game.moments += moments

    def follow(self, journal: Journal) -> None:
        """Give each item, until one no longer fits the game."""
        for item in journal:
            asked = self.decision
            if isinstance(item, Answered) and (
                asked is None or asked.rule != item.rule or asked.check(item.answer) is not None
            ):
                return
            try:
                self.give(item)
            except IllegalAnswer:
                return

    def skip(self, rule: str, text: str, detail: str) -> None:
        """Drop the rest of the waiting step. What it has done or queued already stands."""
        assert self._step is not None
        self._step.close()
        self.game.state = _with_a_ruling(self.game.state, touches_play=True)
        self.game.record(rule, text, detail=detail)
        self._end_step()
        self._run(None)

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
                self.running = game.rules.steps[call.step].run
                self._step = self.running(game, *call.args)
            try:
                self.decision = self._step.send(answer)
            except (StopIteration, UnitGone):
                self._end_step()
            except Exception as fault:
                if not self._is_excused(fault):
                    raise
                text = "A rule cannot go on from the table as the umpire left it, and is dropped"
                game.record(LAPSE, text, detail=_account_of(fault, self.checkpoint.agenda[0]))
                self._end_step()
            else:
                return
        complaint = f"{MOST_STEPS} steps ran with no decision, and may loop for ever"
        waiting = "".join(f"; next is {call.step}" for call in game.state.agenda[:1])
        raise Misstep(complaint + waiting, self.running)

    def _end_step(self) -> None:
        self._step = None
        try:
            self.game.end_step()
        except RuntimeError as error:
            raise Misstep(str(error), self.running) from None

    def _is_excused(self, fault: Exception) -> bool:
        """No rule can foresee all that an umpire may do, and none may hold up the game for it.

        But authors set scenes as the umpire to try their scripts, and must see those fail.
        """
        state = self.game.state
        is_overruled = state.desk.last_change == (state.turn, state.side)
        keeps_the_turns = self.checkpoint.agenda[0].step in turns.steps
        must_be_shown = isinstance(fault, Stuck) or is_authors(fault)
        return is_overruled and not keeps_the_turns and not must_be_shown


def _account_of(fault: Exception, call: Call) -> str:
    where = extract_tb(fault.__traceback__)[-1]
    cause = f"{type(fault).__name__} {fault}".strip()
    return f"{call.step}: {cause} ({Path(where.filename).name}, line {where.lineno})"


def edited(like: Game, state: State, edit: Edit) -> tuple[State, list[Moment]]:
    """A state after an edit and the modules' reactions to it, with what they logged."""
    aside = Runner(like.setup, like.rules, state.changed(agenda=()))
    game = aside.game
    edit.carry_out(game)
    if edit.touches_play:
        game.announce(news_of(state, game.state))
    game.end_step()
    aside.start()
    while (asked := aside.decision) is not None:
        aside.give(Answered(asked.rule, asked.default))
    agenda = state.agenda if game.state.verdict is None else ()
    after = game.state.changed(agenda=agenda, decisions=state.decisions)
    return _with_a_ruling(after, edit.touches_play), game.moments


def _with_a_ruling(state: State, touches_play: bool) -> State:
    """It counts as a decision."""
    last_change = (state.turn, state.side) if touches_play else state.desk.last_change
    desk = replace(state.desk, last_change=last_change)
    return state.changed(decisions=state.decisions + 1, desk=desk)
