"""For a scenario's own tests: set a scene, fix the dice, play the real decisions, read the log."""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from engine.core.asks import Aim, Place
from engine.core.decisions import Answer, Decision
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.match import Match, opening_state
from engine.core.modules import Phase
from engine.core.options import OptionValue
from engine.core.state import Verdict
from engine.core.turns import run_phase, standing
from engine.core.units import SideId, Unit, UnitId, Whereabouts
from engine.errors import BadInput, UnknownName
from engine.rules.squads.footwork import standing_at
from engine.storage.scenarios import load_rules, make_setup, read_folder
from engine.storage.scripts import import_script
from engine.table.geometry import Point

__all__ = ["Scene"]

_SEED = 1
_SQUAD_FILES = 5
_SQUAD_GAP = 0.25


class Scene:
    """A scenario's table, scripts and armies, with every unit in reserve and nothing played."""

    def __init__(self, where: str | Path, /, **options: OptionValue) -> None:
        """`where` is the scenario's folder or a file in it, such as a test's `__file__`."""
        path = Path(where)
        self._folder = read_folder(path.parent if path.is_file() else path)
        setup = make_setup(self._folder, _SEED, options)
        self._stage = Game(setup, load_rules(self._folder, setup), opening_state(setup))
        self._match: Match | None = None
        self._earlier: list[LogEntry] = []
        self._placed: list[UnitId] = []

    @property
    def game(self) -> Game:
        """Read it at any time. Change it, as a step would, only while no decision waits."""
        return self._stage if self._match is None else self._match.game

    @property
    def decision(self) -> Decision | None:
        """What is being asked. None once the phases have been played out."""
        return None if self._match is None else self._match.decision

    @property
    def verdict(self) -> Verdict:
        """How the game ended, or would if it ended now."""
        return standing(self.game)

    def script(self, name: str) -> ModuleType:
        """A script as the game loaded it. An `import` could give a second copy of its classes."""
        return import_script(self._folder.path / f"{name}.py")

    def unit(self, unit: UnitId) -> Unit:
        return self.game.any_unit(unit)

    def log(self, rule: str | None = None) -> list[str]:
        """The lines so far, or those that cite one rule."""
        entries = (*self._earlier, *(() if self._match is None else self._match.log))
        return [entry.text for entry in entries if rule in (None, entry.rule)]

    def deploy(self) -> None:
        """Play deployment with the default answers. `place` then moves units that it has set up."""
        self.play(*self.game.rules.rule_set.opening, turn=0)
        while self.decision is not None:
            self.go_on()

    def place(
        self,
        name: str,
        at: tuple[float, float],
        *,
        facing: float | None = None,
        side: str | None = None,
    ) -> UnitId:
        """Put the middle of a unit at a point: the first of this name that is not yet placed."""
        if self.decision is not None:
            raise BadInput("Place units before `play`, or once its phases are over.")
        game = self.game
        owner = None if side is None else game.setup.scenario.side(side)
        units = (*game.units(owner, Whereabouts.RESERVE), *self._deployed(owner))
        if (unit := next((each for each in units if each.name == name), None)) is None:
            raise UnknownName("unit to place", name, dict.fromkeys(u.name for u in units))
        self._placed.append(unit.id)
        if game.rules.rule_set.uses_squads:
            unit = _in_open_order(unit)
        unit = unit.placed(unit.centred(Point(*map(float, at)), facing))
        return game.enlist(unit.changed(whereabouts=Whereabouts.TABLE)).id

    def play(
        self, *phases: Phase, side: str | None = None, turn: int = 1, dice: Sequence[int] = ()
    ) -> None:
        """Play these phases of one side's turn, as far as the first decision."""
        game, scenario = self.game, self.game.setup.scenario
        known = [each.id for each in (*game.rules.rule_set.opening, *game.rules.rule_set.phases)]
        for phase in phases:
            if phase.id not in known:
                raise UnknownName("phase", phase.id, known)
        state = game.state.changed(
            agenda=tuple(run_phase.call(phase.id) for phase in phases),
            side=scenario.side(side or scenario.first),
            turn=turn,
            dice=game.state.dice._replace(forced=tuple(dice)),
        )
        self._earlier += [] if self._match is None else self._match.log
        self._match = Match(game.setup, game.rules, state)
        self._expect_dice_used()

    def answer(
        self, offer: str, unit: UnitId | None = None, value: Any = None, *, dice: Sequence[int] = ()
    ) -> None:
        """Take an offer. `value` is its target or, for a move or an aim, a point as (x, y)."""
        self._give(self._answer(offer, unit, value), dice)

    def go_on(self, *, dice: Sequence[int] = ()) -> None:
        """Give the default answer, as Enter does."""
        self._give(self._asked.default, dice)

    def refusal(self, offer: str, unit: UnitId | None = None, value: Any = None) -> str | None:
        """Why that answer would be refused, or None if it is allowed."""
        return self._asked.check(self._answer(offer, unit, value))

    def _deployed(self, side: SideId | None) -> list[Unit]:
        return [unit for unit in self.game.units(side) if unit.id not in self._placed]

    @property
    def _asked(self) -> Decision:
        if self.decision is None:
            raise BadInput("Nothing is being asked: `play` has not begun, or its phases are over.")
        return self.decision

    def _answer(self, key: str, unit: UnitId | None, value: Any) -> Answer:
        """An unknown key is an error, so that a misspelling cannot pass for a refusal."""
        menu = {offer.key: offer for offer in self._asked.menu(unit)}
        if key not in menu:
            raise UnknownName("offer", key, menu or ["nothing, for this unit"])
        if type(value) in (tuple, Point) and isinstance(menu[key].ask, Aim | Place):
            value = Point(*map(float, value))
            if unit is not None and isinstance(menu[key].ask, Place):
                value = self.unit(unit).centred(value)
        return Answer(key, unit, value)

    def _give(self, answer: Answer, dice: Sequence[int]) -> None:
        assert self._match is not None
        self._match.force_dice(dice)
        self._match.answer(answer)
        self._expect_dice_used()

    def _expect_dice_used(self) -> None:
        if left := self.game.state.dice.forced:
            raise AssertionError(f"the dice {list(left)} were not rolled before play came to rest")


def _in_open_order(unit: Unit) -> Unit:
    """A squad's models each need a place of their own."""
    heaped = standing_at(unit, {model.id: Point(0, 0) for model in unit.models})
    step = 2 * max(model.disc.radius for model in heaped.models) + _SQUAD_GAP
    spots = {
        model.id: Point(index % _SQUAD_FILES * step, index // _SQUAD_FILES * step)
        for index, model in enumerate(unit.models)
    }
    return standing_at(unit, spots)
