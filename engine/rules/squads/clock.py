"""Things that last for a time. The clock ticks once as each phase begins."""

from dataclasses import replace

from engine.core.game import Game
from engine.core.modules import Module, Phase
from engine.core.records import Memory
from engine.core.turns import turn_order
from engine.core.units import SideId, Unit, UnitId
from engine.rules.common.phases import DEPLOYMENT
from engine.rules.squads.phases import FIRST, MOVEMENT, TURN
from engine.rules.squads.queries import Grants
from engine.rules.squads.status import Effect, Effects, Timed

clock = Module("clock")

FOR_GOOD = 10**9


class Deployed(Memory, of=clock):
    after_turn: int


def battle_turn(game: Game) -> int:
    """The game turn, counted from the last deployment."""
    deployed = game.recall(Deployed)
    return game.state.turn - (0 if deployed is None else deployed.after_turn)


def _tick(game: Game, turn: int, side: SideId, phase: Phase) -> int:
    return (2 * turn + (side != turn_order(game).first)) * len(TURN) + TURN.index(phase)


def now(game: Game) -> int:
    state = game.state
    for phase in TURN:
        if phase.id == state.phase:
            return _tick(game, state.turn, state.side, phase)
    return 2 * (state.turn + 1) * len(TURN) - 1


def next_start(game: Game, side: SideId, phase: Phase) -> int:
    tick = _tick(game, game.state.turn, side, phase)
    return tick if tick > now(game) else tick + 2 * len(TURN)


def end_of_phase(game: Game) -> int:
    return now(game) + 1


def end_of_next_turn(game: Game, side: SideId) -> int:
    return next_start(game, side, MOVEMENT) + len(TURN)


def effects_on(unit: Unit) -> tuple[Effect, ...]:
    status = unit.status(Effects)
    return () if status is None else status.effects


def grant(game: Game, unit_id: UnitId, ends: int, *rules: str) -> Unit:
    kept = (effect for effect in effects_on(game.any_unit(unit_id)) if effect.rule not in rules)
    return game.mark(unit_id, Effects((*kept, *(Effect(rule, ends) for rule in rules))))


def revoke(game: Game, unit_id: UnitId, rule: str) -> None:
    kept = (effect for effect in effects_on(game.any_unit(unit_id)) if effect.rule != rule)
    game.mark(unit_id, Effects(tuple(kept)))


@clock.adjusts(Grants)
def effects_in_force(game: Game, query: Grants) -> Grants:
    if not (effects := effects_on(query.unit)):
        return query
    return replace(query, rules=(*query.rules, *(effect.rule for effect in effects)))


@clock.during(DEPLOYMENT, order=FIRST)
async def wind_up(game: Game) -> None:
    game.remember(Deployed(game.state.turn))


@clock.step
async def wear_off(game: Game) -> None:
    tick = now(game)
    for unit in game.units():
        if over := [type(s) for s in unit.statuses if isinstance(s, Timed) and s.ends <= tick]:
            game.unmark(unit.id, *over)
        for effect in effects_on(unit):
            if effect.ends <= tick:
                revoke(game, unit.id, effect.rule)


clock.runs_in(TURN, wear_off, order=FIRST - 1)
