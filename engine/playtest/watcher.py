"""Follows a game from moment to moment, and notes who falls, where, to whom and by which rule."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.core.log import Moment
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import Model, ModelId, SideId, Unit, UnitId, Whereabouts
from engine.playtest.records import CELL, RuleUse, Service, Spot
from engine.table.geometry import TOUCH, Point
from engine.table.shapes import Shape

Square = tuple[SideId, int, int]
Kind = tuple[SideId, str]
PLACES = 2
"""Decimal places kept of points."""


class Watcher:
    def __init__(self, setup: Setup, rules: Rules) -> None:
        self._setup = setup
        self._opening = {phase.id for phase in rules.rule_set.opening}
        self._wet = Shape.union((setup.table.water, setup.table.shallows))
        self._units: Mapping[UnitId, Unit] = {}
        self._phase: tuple[int, SideId, str] | None = None
        self._assailants: dict[UnitId, Unit] = {}
        """Who last rolled dice against each unit, in this phase."""
        self._kinds: dict[UnitId, Kind] = {}
        self._worth: dict[ModelId, float] = {}
        self.fired: Counter[str] = Counter()
        self._slain: Counter[tuple[str, SideId]] = Counter()
        self._cost: defaultdict[tuple[str, SideId], float] = defaultdict(float)
        self._fielded: defaultdict[Kind, float] = defaultdict(float)
        self._earned: defaultdict[Kind, float] = defaultdict(float)
        self._lost: defaultdict[Kind, float] = defaultdict(float)
        self._deaths: Counter[Square] = Counter()
        self._landings: Counter[Square] = Counter()

    def join(self, state: State) -> None:
        """Take up a game in progress. What has been lost already is not counted."""
        for unit in map(self._setup.muster, self._setup.entries):
            self._enrol(unit)
        for unit in state.units.values():
            if unit.id not in self._kinds:
                self._enrol(unit)
        self._units = state.units

    def hear(self, rule: str) -> None:
        """A rule that asks a question has come up, even if it writes nothing in the log."""
        self.fired[rule] += 0

    def see(self, moments: Iterable[Moment]) -> None:
        for moment in moments:
            self.fired[moment.entry.rule] += 1
            if moment.state.units is not self._units:
                self._compare(moment)
                self._units = moment.state.units

    @property
    def slain(self) -> Counter[str]:
        """Models of either side, by the rule that took them."""
        slain: Counter[str] = Counter()
        for (rule, _), models in self._slain.items():
            slain[rule] += models
        return slain

    def rules(self) -> Iterator[RuleUse]:
        one, other = self._setup.scenario.sides
        for rule, fired in self.fired.items():
            models = self._slain[rule, one], self._slain[rule, other]
            points = round(self._cost[rule, one], PLACES), round(self._cost[rule, other], PLACES)
            yield RuleUse(rule, fired, models, points)

    def services(self) -> Iterator[Service]:
        for kind, points in self._fielded.items():
            figures = points, self._earned[kind], self._lost[kind]
            yield Service(*kind, *(round(figure, PLACES) for figure in figures))

    def deaths(self) -> Iterator[Spot]:
        return (Spot(*square, models) for square, models in self._deaths.items())

    def landings(self) -> Iterator[Spot]:
        return (Spot(*square, models) for square, models in self._landings.items())

    def _compare(self, moment: Moment) -> None:
        entry, units = moment.entry, moment.state.units
        if (phase := (entry.turn, entry.side, entry.phase)) != self._phase:
            self._phase, self._assailants = phase, {}
        changes = [(self._units.get(id_), unit) for id_, unit in units.items()]
        changes = [(before, unit) for before, unit in changes if before is not unit]
        for before, unit in changes:
            if unit.id not in self._kinds:
                self._enrol(unit)
            if unit.is_on_table and self._has_landed(moment, before, unit):
                for model in unit.models:
                    self._landings[self._square(unit.side, model.at or unit.centre)] += 1
        # Between rounds, units are broken up and made afresh. Only dice kill then.
        if entry.rolls or entry.phase not in self._opening:
            self._count_the_dead(moment, changes)

    def _count_the_dead(self, moment: Moment, changes: Sequence[tuple[Unit | None, Unit]]) -> None:
        entry = moment.entry
        actor = None if moment.subject is None else self._units.get(moment.subject)
        left = {
            m.id for _, u in changes if u.whereabouts is not Whereabouts.JOINED for m in u.models
        }
        for before, _ in changes:
            if before is None or not before.is_on_table:
                continue
            fallen = [model for model in before.models if model.id not in left]
            if actor is not None and actor.side != before.side and (fallen or entry.rolls):
                self._assailants[before.id] = actor
            for model in fallen:
                self._bury(moment, before, model)

    def _enrol(self, unit: Unit) -> None:
        """A unit that is made up of models who are already in the game costs nothing more."""
        recruits = [model for model in unit.models if model.id not in self._worth]
        is_lone_trooper = unit.size == 1 and unit.troop.round_base and not unit.is_character
        is_raised = bool(recruits) and unit.id not in self._setup.entries
        name = unit.troop.name if is_lone_trooper or is_raised else unit.name
        kind = self._kinds[unit.id] = unit.side, name
        self._fielded[kind] += unit.points if recruits else 0
        listed = sum(model.troop.points for model in recruits)
        for model in recruits:
            share = model.troop.points / listed if listed else 1 / len(recruits)
            self._worth[model.id] = share * unit.points

    def _has_landed(self, moment: Moment, before: Unit | None, unit: Unit) -> bool:
        """It has come over or out of water on to dry ground, or arrived after deployment."""
        is_deploying = moment.entry.phase in self._opening
        if before is None or before.whereabouts is Whereabouts.RESERVE:
            return not is_deploying or unit.id not in self._setup.entries
        if is_deploying or self._wet.is_empty or not (before.is_on_table and before.models):
            return False
        if not unit.models or unit.pose == before.pose or self._wet.holds(unit.centre):
            return False
        is_on_the_table = self._setup.table.shape.holds(unit.centre)
        return is_on_the_table and self._wet.touches(Shape.line(before.centre, unit.centre))

    def _bury(self, moment: Moment, unit: Unit, model: Model) -> None:
        rule, worth = moment.entry.rule, self._worth_of(model)
        path = moment.entry.paths.get(unit.id)
        where = Point(path[-1].x, path[-1].y) if path else model.at or unit.centre
        self._deaths[self._square(unit.side, where)] += 1
        self._slain[rule, unit.side] += 1
        self._cost[rule, unit.side] += worth
        self._lost[self._kinds[model.home]] += worth
        if (assailant := self._assailants.get(unit.id)) is not None:
            self._reward(assailant, worth)

    def _reward(self, unit: Unit, points: float) -> None:
        """Characters share in what their unit earns, by their points."""
        if not (whole := sum(map(self._worth_of, unit.models))):
            self._earned[self._kinds[unit.id]] += points
            return
        for model in unit.models:
            self._earned[self._kinds[model.home]] += points * self._worth_of(model) / whole

    def _worth_of(self, model: Model) -> float:
        return self._worth.get(model.id, model.troop.points)

    def _square(self, side: SideId, point: Point) -> Square:
        """Whatever falls off the table counts at its edge."""
        table = self._setup.table
        column = min(max(point.x, 0), table.width - TOUCH) // CELL
        row = min(max(point.y, 0), table.depth - TOUCH) // CELL
        return side, int(column), int(row)
