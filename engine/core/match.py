"""A game in progress. It always rests at a decision or at its verdict."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.core.bookmark import Bookmark
from engine.core.codec import Codec
from engine.core.decisions import Answer, Decision
from engine.core.dice import Cup
from engine.core.game import Game
from engine.core.history import History, Page, Stop
from engine.core.log import LogEntry, Moment
from engine.core.rules import Rules
from engine.core.runner import Answered, Runner
from engine.core.setup import Setup
from engine.core.state import State, Verdict
from engine.core.turns import begin, finish
from engine.core.umpire.aids import FixDice
from engine.core.umpire.edits import Ruling
from engine.core.umpire.overruling import overruled
from engine.core.units import SideId
from engine.core.watchdog import MOST_IN_A_PHASE, Misstep, Watched
from engine.errors import IllegalAnswer, ReplayDiffers, RuleFault

UNDO_RULE = "game.undo"


class _Rest(NamedTuple):
    bookmark: Bookmark
    side: SideId | None
    entries: int
    stops: int
    answer: Answer | Ruling | None
    """What was done next. None is a concession."""


class Match:
    def __init__(
        self,
        setup: Setup,
        rules: Rules,
        start: State | Bookmark | None = None,
        log: Sequence[LogEntry] = (),
        pages: Sequence[Page] = (),
    ) -> None:
        """Begin a game, or run on from a checkpoint, or resume at a bookmark."""
        self.setup = setup
        self.rules = rules
        self.codec = Codec(setup, rules)
        self.log = list(log)
        self.history = History(self.codec, self.log, pages)
        self.opening: list[Moment] = []
        """What happened before the first decision."""
        self._past: list[_Rest] = []
        self._future: list[list[Answer | Ruling]] = []
        self.is_shown = False
        """Decisions are then worked out at once, so a fault in one takes back the last answer."""
        try:
            with Watched():
                self._take_up(opening_state(setup) if start is None else start)
        except ReplayDiffers:
            raise
        except Exception as fault:
            raise RuleFault(f"{type(fault).__name__}: {fault}") from fault

    def _take_up(self, start: State | Bookmark) -> None:
        if isinstance(start, Bookmark):
            self._runner = self._replay(start)
            if not self.history:
                self._collect()
        else:
            self._runner = Runner(self.setup, self.rules, start)
            self._runner.start()
            self.opening = self._collect()

    @property
    def game(self) -> Game:
        """For reading only. Undo replaces it, so do not keep it."""
        return self._runner.game

    @property
    def state(self) -> State:
        return self._runner.game.state

    @property
    def decision(self) -> Decision | None:
        """None once the game is over."""
        return self._runner.decision

    @property
    def bookmark(self) -> Bookmark:
        runner = self._runner
        rule = "" if runner.decision is None else runner.decision.rule
        return Bookmark(runner.checkpoint, runner.journal, self.state, rule)

    def digest(self) -> str:
        return self.codec.digest(self.state)

    def answer(self, answer: Answer) -> list[Moment]:
        """Give an answer and run to the next decision. Returns what happened on the way."""
        moments = self._answer(answer)
        self._future.clear()
        return moments

    def overrule(self, ruling: Ruling) -> list[Moment]:
        """Do as the umpire says. Like an answer, it is a stop in the history and can be undone."""
        moments = self._overrule(ruling)
        self._future.clear()
        return moments

    def concede(self, side: SideId) -> list[Moment]:
        if self.decision is None:
            raise IllegalAnswer("The game is over.")
        self._past.append(self._rest(None))
        self._future.clear()
        self._runner = Runner(self.setup, self.rules, self.state)
        game = self.game
        finish(
            game, Verdict(game.opponent(side), f"{game.side_name(side)} conceded", "game.concede")
        )
        self._runner.start()
        return self._collect()

    def force_dice(self, faces: Sequence[int]) -> None:
        """Fix the next dice to be rolled."""
        self._runner.give(self.state.dice._replace(forced=tuple(faces)))

    def can_undo(self, sides: Collection[SideId] | None = None) -> bool:
        return self._last_rest(sides) is not None

    def undo_crosses_dice(self, sides: Collection[SideId] | None = None) -> bool:
        if (index := self._last_rest(sides)) is None:
            return False
        rests = self._past[index:]
        later = (*(rest.bookmark.state for rest in rests[1:]), self.state)
        return any(
            rest.bookmark.state.dice != state.dice and not isinstance(rest.answer, FixDice)
            for rest, state in zip(rests, later, strict=True)
        )

    def undo(self, sides: Collection[SideId] | None = None, fresh_dice: bool = False) -> None:
        """Go back to the last decision, or to the last that was put to one of `sides`.

        An umpire's ruling is anybody's to take back.
        """
        if (index := self._last_rest(sides)) is None:
            raise IllegalAnswer("There is nothing to undo.")
        crosses_dice = self.undo_crosses_dice(sides)
        rest, undone = self._past[index], self._past[index:]
        del self._past[index:]
        self._runner = self._replay(rest.bookmark)
        self.history.cut(rest.stops)
        self.log[rest.entries :] = [e for e in self.log[rest.entries :] if e.rule == UNDO_RULE]
        self._future.append([step.answer for step in undone if step.answer is not None])
        if fresh_dice:
            self._runner.give(self.state.dice.reshaken())
        if fresh_dice or undone[-1].answer is None:
            self._future.clear()
        if fresh_dice or crosses_dice:
            state, dice = self.state, "fresh dice" if fresh_dice else "the same dice"
            text = f"A roll is taken back, and play goes on with {dice}"
            self.log.append(
                LogEntry(state.turn, state.side, state.phase, UNDO_RULE, text, actor=rest.side)
            )

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def redo(self) -> list[Moment]:
        if not self._future:
            raise IllegalAnswer("There is nothing to redo.")
        return [
            moment
            for deed in self._future.pop()
            for moment in (self._answer(deed) if isinstance(deed, Answer) else self._overrule(deed))
        ]

    def _overrule(self, ruling: Ruling) -> list[Moment]:
        if self.decision is None:
            raise IllegalAnswer("The game is over.")
        try:
            with Watched():
                runner = overruled(self._runner, ruling)
                if self.is_shown and runner.decision is not None:
                    runner.decision.work_out_all()
        except IllegalAnswer:
            raise
        except Exception as fault:
            raise RuleFault(f"{type(fault).__name__}: {fault}") from fault
        self._past.append(self._rest(ruling))
        self._runner = runner
        return self._collect()

    def _answer(self, answer: Answer) -> list[Moment]:
        if (decision := self.decision) is None:
            raise IllegalAnswer("The game is over.")
        rest = self._rest(answer)
        try:
            with Watched():
                if (refusal := decision.check(answer)) is None:
                    self._refuse_an_endless_phase()
                    self._runner.give(Answered(decision.rule, answer))
                    if self.is_shown and self.decision is not None:
                        self.decision.work_out_all()
        except Exception as fault:
            self._runner = self._replay(rest.bookmark)
            raise RuleFault(f"{type(fault).__name__}: {fault}") from fault
        if refusal is not None:
            raise IllegalAnswer(refusal)
        self._past.append(rest)
        return self._collect()

    def _refuse_an_endless_phase(self) -> None:
        history, most = self.history, MOST_IN_A_PHASE
        if len(history) > most and history.when(-most) == history.when(-1):
            complaint = f"{most} questions were asked in one phase, which may loop for ever"
            raise Misstep(complaint, self._runner.running)

    def _rest(self, answer: Answer | Ruling | None) -> _Rest:
        return _Rest(self.bookmark, self._asked, len(self.log), len(self.history), answer)

    @property
    def _asked(self) -> SideId | None:
        return None if self.decision is None else self.decision.side

    def _last_rest(self, sides: Collection[SideId] | None) -> int | None:
        for index in reversed(range(len(self._past))):
            rest = self._past[index]
            if sides is None or rest.side in sides or isinstance(rest.answer, Ruling):
                return index
        return None

    def _collect(self) -> list[Moment]:
        moments, self.game.moments = self.game.moments, []
        self.log.extend(moment.entry for moment in moments)
        self.history.add(Stop(self.bookmark, self._asked, len(self.log), tuple(moments)))
        return moments

    def _replay(self, bookmark: Bookmark) -> Runner:
        runner = Runner(self.setup, self.rules, bookmark.checkpoint)
        runner.start()
        runner.follow(bookmark.journal)
        waiting = "" if runner.decision is None else runner.decision.rule
        if (runner.game.state, waiting) != (bookmark.state, bookmark.rule):
            raise ReplayDiffers("The rules have changed since this game was saved in mid-action.")
        runner.game.moments.clear()
        return runner


def opening_state(setup: Setup) -> State:
    units = {unit_id: setup.muster(unit_id) for unit_id in setup.entries}
    return State(units, Cup(setup.seed), (begin.call(),), setup.scenario.first)
