"""The order of play: opening phases, then each side's turn, then the verdict."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Phase
from engine.core.props import Ambience
from engine.core.records import Lasts, Query
from engine.core.state import Verdict
from engine.core.units import SideId

turns = Module("game")


class TurnOrder(Query):
    first: SideId
    turns: int
    """0 is no limit."""


def turn_order(game: Game) -> TurnOrder:
    scenario = game.setup.scenario
    turns = int(game.option(scenario.length)) if scenario.length else 0
    return game.adjusted(TurnOrder(scenario.first, turns))


def phase_name(game: Game, phase: Phase, side: SideId) -> str:
    return game.setup.scenario.sides[side].phase_names.get(phase.id, phase.name)


def standing(game: Game) -> Verdict:
    """The verdict, or what it would be if the game ended now."""
    if game.state.verdict is not None:
        return game.state.verdict
    scorer = game.rules.scorer
    return (
        Verdict(None, "Nothing decides this game", "game.end") if scorer is None else scorer(game)
    )


def hand_over(game: Game, side: SideId) -> None:
    """Make it a side's go within an opening phase, as when armies deploy in turn."""
    game.state = game.state.changed(side=side)


def finish(game: Game, verdict: Verdict) -> None:
    game.state = game.state.changed(verdict=verdict, agenda=())
    outcome = "A draw" if verdict.winner is None else f"{game.side_name(verdict.winner)} won"
    game.record(verdict.rule, f"{outcome}: {verdict.reason}", about=verdict.winner)


def start_afresh(game: Game) -> None:
    """Drop all that is left of this turn, and run the opening phases again for a new round."""
    game.state = game.state.changed(agenda=())
    for phase in game.rules.rule_set.opening:
        game.then(run_phase, phase.id)
    game.then(close_game_turn)
    game.then(next_turn)


def count_turn(game: Game) -> None:
    """Move the count on without playing a turn, for a scenario that only keeps the books."""
    game.state = game.state.changed(turn=game.state.turn + 1)


@turns.adjusts(Ambience)
def show_the_umpires_pins(game: Game, ambience: Ambience) -> Ambience:
    if not (pins := game.state.desk.pins):
        return ambience
    return replace(ambience, marks=(*ambience.marks, *(pin.mark for pin in pins)))


@turns.step
async def close_game_turn(game: Game) -> None:
    hand_over(game, game.opponent(turn_order(game).first))


@turns.step
async def begin(game: Game) -> None:
    for phase in game.rules.rule_set.opening:
        game.then(run_phase, phase.id)
    game.then(next_turn)


@turns.step
async def next_turn(game: Game) -> None:
    _expire(game, Lasts.TURN)
    order, state = turn_order(game), game.state
    if state.turn > 0 and state.side == order.first:
        game.state = state.changed(side=game.opponent(order.first))
    elif state.turn < order.turns or not order.turns:
        game.state = state.changed(turn=state.turn + 1, side=order.first)
    else:
        finish(game, standing(game))
        return
    for phase in game.rules.rule_set.phases:
        game.then(run_phase, phase.id)
    game.then(next_turn)


@turns.step
async def run_phase(game: Game, phase: str) -> None:
    _expire(game, Lasts.PHASE)
    game.state = game.state.changed(phase=phase)
    for hook in game.rules.phase_hooks:
        if hook.phase.id == phase and hook.of is None:
            game.then(hook.step)
        elif hook.phase.id == phase:
            game.then(run_for_each, hook.step.name)


@turns.step
async def run_for_each(game: Game, step: str) -> None:
    """Pick the units only when the hook's moment comes, after the hooks before it have run."""
    hook = next(hook for hook in game.rules.phase_hooks if hook.step.name == step)
    for unit in game.units(game.state.side):
        if hook.of is not None and hook.of(game, unit):
            game.then(hook.step, unit.id)


def _expire(game: Game, span: Lasts) -> None:
    for unit in game.state.units.values():
        if over := [type(status) for status in unit.statuses if status.lasts is span]:
            game.unmark(unit.id, *over)
