"""Sampled odds: the real steps, played many times on a copy of the game with dice of its own.

Every module takes part, so a rehearsal knows no rule. Each question gets its default answer.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeVar

from engine.core.dice import Cup
from engine.core.forecasts import Odds, Working
from engine.core.game import Game
from engine.core.position import UnitGone
from engine.core.records import Event, Secret
from engine.core.runner import MOST_STEPS
from engine.core.state import Call, State
from engine.core.turns import turns
from engine.core.units import SideId
from engine.rules.common.odds.spreads import Spread
from engine.rules.common.odds.wording import SLAIN, Chances, Losses, Measure

T = TypeVar("T")
E = TypeVar("E", bound=Event)

SEED = 0x0DD5 << 40
MILESTONES = (25, 50, 100, 200, 400)
"""The odds are told afresh after so many rehearsals. 400 are within 5 points, 19 times in 20."""


class Rehearsal(Game):
    """A game that keeps its events, and that nobody sees."""

    def __init__(self, game: Game, state: State, events: Sequence[Event] = ()) -> None:
        super().__init__(game.setup, game.rules, state)
        self.events = list(events)

    @staticmethod
    def of(game: Game, *calls: Call) -> "Rehearsal":
        """Without the dice to come, the steps to come, or anybody's secrets."""
        known = tuple(memory for memory in game.state.memories if not isinstance(memory, Secret))
        return Rehearsal(game, replace(game.state, dice=Cup(SEED), agenda=calls, memories=known))

    def announce(self, event: Event) -> None:
        self.events.append(event)
        super().announce(event)

    def seen(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def play(self, omit: Collection[str] = ()) -> Iterator[None]:
        """Run all that is queued but the steps named, and yield after each.

        It stops short of a step that would end the game, or begin a new round of it.
        """
        self.end_step()
        for _ in range(MOST_STEPS):
            if not self.state.agenda:
                return
            call = self.state.agenda[0]
            self.state = replace(self.state, agenda=self.state.agenda[1:])
            if call.step in omit:
                continue
            before = self.state
            self._run(call)
            if self.state.verdict or any(due.step in turns.steps for due in self.state.agenda):
                self.state = replace(before, agenda=())
            yield
        raise RuntimeError(f"a rehearsal ran {MOST_STEPS} steps without ending")

    def _run(self, call: Call) -> None:
        running, answer = self.rules.steps[call.step].run(self, *call.args), None
        with suppress(StopIteration, UnitGone):
            while True:
                answer = running.send(answer).default
        self.end_step()


def _rehearse(
    stage: Rehearsal,
    omit: Collection[str],
    outcome: Callable[[Rehearsal], T],
    summary: Callable[[Sequence[T]], Odds],
) -> Working:
    stage.end_step()
    outcomes: list[T] = []
    for index in range(1, MILESTONES[-1] + 1):
        dice = Cup(SEED + index)
        trial = Rehearsal(stage, replace(stage.state, dice=dice), stage.events)
        for _ in trial.play(omit):
            if trial.state.dice == dice:  # What comes before the first roll is played only once.
                stage = Rehearsal(trial, trial.state, trial.events)
            yield None
        outcomes.append(outcome(trial))
        if index in MILESTONES:
            yield summary(outcomes)


def rehearse_chances(
    stage: Rehearsal,
    wording: str,
    outcome: Callable[[Rehearsal], tuple[bool, ...]],
    omit: Collection[str] = (),
) -> Working:
    def summary(outcomes: Sequence[tuple[bool, ...]]) -> Chances:
        shares = (Fraction(sum(each), len(each)) for each in zip(*outcomes, strict=True))
        return Chances(wording, tuple(shares), is_sampled=True)

    return _rehearse(stage, omit, outcome, summary)


def rehearse_losses(
    stage: Rehearsal,
    side: SideId,
    measure: Measure,
    omit: Collection[str] = (),
    homes: Collection[str] | None = None,
) -> Working:
    """What a side loses: in all, or of the models that were mustered in `homes`."""
    left = partial(_strength, side, measure, homes)
    before = left(stage)
    return _rehearse(
        stage,
        omit,
        lambda trial: max(before - left(trial), 0),
        lambda lost: Losses(Spread.of_samples(lost), measure, is_sampled=True),
    )


def _strength(side: SideId, measure: Measure, homes: Collection[str] | None, game: Game) -> int:
    models = (m for u in game.units(side) for m in u.models if homes is None or m.home in homes)
    return sum(1 if measure.noun == SLAIN else model.wounds for model in models)
