"""One set of plans for a whole phase, found again from how its moves began."""

from collections import deque
from itertools import compress
from operator import is_not

from engine.bots.regiments.plans import Plans
from engine.core.game import Game
from engine.core.units import Unit
from engine.rules.regiments.status import Moved

OUTSETS_KEPT = 4


def has_had_its_move(unit: Unit) -> bool:
    moved = unit.status(Moved)
    return moved is not None and (moved.spent > 0 or moved.marched)


def _put_back(unit: Unit) -> Unit:
    if (moved := unit.status(Moved)) is None or not has_had_its_move(unit):
        return unit
    others = tuple(status for status in unit.statuses if status is not moved)
    return unit.placed(moved.start).changed(statuses=others)


class _Outset:
    """How a side's moves began, and the plans that follow from that alone."""

    def __init__(self, game: Game) -> None:
        self._units = {unit_id: _put_back(unit) for unit_id, unit in game.state.units.items()}
        self._last_seen = game.state.units
        self.plans = Plans(
            game.snapshot(state=game.state.changed(units=self._units)), game.state.side
        )

    def led_to(self, game: Game) -> bool:
        then, units = self.plans.game, game.state.units
        is_same_game = then.rules is game.rules and then.setup is game.setup
        if not is_same_game or _occasion(then) != _occasion(game):
            return False
        changed = compress(units.values(), map(is_not, units.values(), self._last_seen.values()))
        if any(_put_back(unit) != self._units.get(unit.id) for unit in changed):
            return False
        self._last_seen = units
        return True


def _occasion(game: Game) -> tuple[object, ...]:
    state = game.state
    return state.turn, state.side, state.phase, len(state.units), state.terrain, state.memories


_recent: deque[_Outset] = deque(maxlen=OUTSETS_KEPT)


def plans_for(game: Game) -> Plans:
    """They depend only on how the moves began, so each move of a phase finds them made."""
    if (outset := next((known for known in _recent if known.led_to(game)), None)) is None:
        _recent.appendleft(outset := _Outset(game))
    return outset.plans
