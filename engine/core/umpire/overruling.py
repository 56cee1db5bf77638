"""Fitting an edit into a game that is waiting in the middle of a step.

The step may have read the table already, and its question tells of the table as it was. So, the
first of these that will do:

1. The step has done nothing yet. It starts again after the edit.
2. It would have done just the same if the edit had come first. It is played again that way.
3. Its question still holds. The edit goes into its journal.
4. The rest of it is dropped, and the log says so.
"""

from dataclasses import replace

from engine.core.decisions import Decision
from engine.core.log import Moment
from engine.core.position import UnitGone
from engine.core.runner import Answered, Runner, edited
from engine.core.state import State
from engine.core.umpire.edit import news_of
from engine.core.umpire.edits import AnyEdit, Edited, Ruling, SkipStep
from engine.core.watchdog import is_authors

SKIP = "umpire.skip"


def overruled(now: Runner, ruling: Ruling) -> Runner:
    """A new runner, whose game's moments are those of the ruling and all that followed from it."""
    assert now.decision is not None
    question = "a secret choice" if now.decision.is_secret else now.decision.prompt
    again = _replayed(now, now.checkpoint)
    told, again.game.moments = again.game.moments, []
    if isinstance(ruling, SkipStep):
        again.skip(SKIP, "The umpire skips a step", question)
        return again
    after, moments = edited(now.game, now.game.state, ruling)
    if after.verdict is not None:
        return _started(now, after, moments)
    if _has_done_nothing(now):
        return _started(now, after.changed(agenda=now.checkpoint.agenda), moments)
    if ruling.touches_play and (first := _with_edit_first(now, ruling, told, after)) is not None:
        first.game.moments = moments
        return first
    again.give(Edited(ruling))
    if ruling.touches_play and not _still_holds(again, now.game.state):
        again.skip(SKIP, "After the umpire's change, the rest of the step is dropped", question)
    return again


def _started(like: Runner, checkpoint: State, moments: list[Moment]) -> Runner:
    runner = Runner(like.game.setup, like.game.rules, checkpoint)
    runner.game.moments += moments
    runner.start()
    return runner


def _replayed(now: Runner, checkpoint: State) -> Runner:
    runner = _started(now, checkpoint, [])
    runner.follow(now.journal)
    return runner


def _has_done_nothing(now: Runner) -> bool:
    if any(isinstance(item, Answered) for item in now.journal):
        return False
    start = now.checkpoint
    game = _started(now, start, []).game
    return not game.moments and game.state == start.changed(agenda=start.agenda[1:])


def _with_edit_first(now: Runner, edit: AnyEdit, told: list[Moment], after: State) -> Runner | None:
    """None unless that leads to the same log, the same table and the same question."""
    try:
        runner = _replayed(now, edited(now.game, now.checkpoint, edit)[0])
    except Exception:  # noqa: BLE001 - a trial: the step cannot be played that way
        return None
    is_same = (
        [moment.entry for moment in runner.game.moments] == [moment.entry for moment in told]
        and _topic(runner.decision) == _topic(now.decision)
        and _in_any_order(runner.game.state) == _in_any_order(after)
    )
    return runner if is_same else None


def _topic(decision: Decision | None) -> object:
    return decision and (decision.side, decision.rule, decision.subject, decision.dice)


def _in_any_order(state: State) -> State:
    """Statuses are kept in the order that they were given, which means nothing."""
    units = {
        unit.id: unit.changed(statuses=tuple(sorted(unit.statuses, key=lambda s: s.saved_as)))
        for unit in state.units.values()
    }
    return replace(state, units=units)


def _still_holds(runner: Runner, before: State) -> bool:
    """No unit that it is about has moved or lost models, and its default can still be given."""
    decision, after = runner.decision, runner.game.state
    assert decision is not None
    news = news_of(before, after)
    upset = {*news.moved, *news.removed} | {
        unit
        for unit in news.units
        if unit in before.units and before.units[unit].models != after.units[unit].models
    }
    try:
        named = {decision.subject, *(u for o in decision.offers for u in (o.unit, *o.against))}
        if upset & named:
            return False
        decision.work_out_all()
        for offer in decision.offers:
            offer.suggest()
        return decision.check(decision.default) is None
    except Exception as fault:
        if is_authors(fault) and not isinstance(fault, UnitGone):
            raise
        return False  # The question no longer makes sense.
