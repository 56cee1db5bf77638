"""A quick animation of what has just happened, from one moment to the next."""

from collections.abc import Sequence

from engine.core.game import Game
from engine.core.log import Moment
from engine.core.marks import Mark
from engine.core.state import State
from engine.core.units import UnitId, Whereabouts
from engine.reports.pieces import piece_of
from engine.reports.scene import Scene, scene_of, setting_of
from engine.ui.board.beats import Beat, Pieces, Seconds, beat_of, set_in

LONGEST: Seconds = 3.0


class Playback:
    def __init__(self, game: Game, before: State, moments: Sequence[Moment]) -> None:
        """Run from the state `before`, through the moments, to the game as it now stands."""
        self._count = len(moments)
        self._final = scene_of(game)
        self._beats: list[Beat] = []
        state, pieces = before, _pieces(game, before, None, {})
        stops = [(m.state, m.entry.paths, m.entry.marks) for m in moments]
        setting = setting_of(Game(game.setup, game.rules, before))
        for later, paths, marks in (*stops, (game.state, {}, ())):
            after = _pieces(game, later, state, pieces)
            laid = setting_of(Game(game.setup, game.rules, later))
            beat = beat_of(pieces, after, paths, marks, _losses(state, later))
            self._beats.append(set_in(beat, setting, laid))
            state, pieces, setting = later, after, laid
        if self._beats[-1].before == self._beats[-1].after:
            self._beats.pop()
        self._haste = max(1.0, sum(beat.length for beat in self._beats) / LONGEST)
        self._index = 0
        self._time: Seconds = 0.0

    @property
    def finished(self) -> bool:
        return self._index == len(self._beats)

    @property
    def shown(self) -> int:
        """How many of the moments have begun."""
        return min(self._index + 1, self._count)

    @property
    def scene(self) -> Scene:
        return self._final if self.finished else self._beats[self._index].scene(self._time)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return () if self.finished else self._beats[self._index].marks_at(self._time)

    def advance(self, seconds: Seconds) -> None:
        self._time += seconds * self._haste
        while not self.finished and self._time >= (length := self._beats[self._index].length):
            self._time -= length
            self._index += 1

    def skip(self) -> None:
        self._index = len(self._beats)


def _pieces(game: Game, state: State, earlier: State | None, known: Pieces) -> Pieces:
    """The pieces in a state. Those known from an earlier one are kept if they cannot differ."""
    then = Game(game.setup, game.rules, state)
    same = earlier.units if earlier is not None and earlier.memories is state.memories else {}
    return {
        unit.id: known[unit.id] if same.get(unit.id) is unit else piece_of(then, unit)
        for unit in then.units()
    }


def _losses(before: State, after: State) -> dict[UnitId, str]:
    """Models or wounds lost. One who changes units or leaves in one piece is no casualty."""
    if before.units is after.units:
        return {}
    living = {
        model.id: model
        for unit in after.units.values()
        if unit.whereabouts is not Whereabouts.JOINED
        for model in unit.models
    }
    losses = {}
    for unit in before.units.values():
        if unit.is_on_table and after.units.get(unit.id) is not unit:
            hurt = sum(m.wounds - living[m.id].wounds for m in unit.models if m.id in living)
            slain = [model for model in unit.models if model.id not in living]
            if (count := hurt + sum(model.wounds for model in slain)) > 0:
                losses[unit.id] = f"−{count}"
    return losses
