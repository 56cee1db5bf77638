"""A game as it stands, and all that can be read from it without changing anything."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from engine.armies.lists import Role
from engine.core.findings import Findings
from engine.core.modules import Permission
from engine.core.options import OptionValue
from engine.core.records import Memory, Query
from engine.core.roll_call import RollCall
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import State
from engine.core.units import Model, ModelId, SideId, Unit, UnitId, Whereabouts, in_rank_order
from engine.core.watchdog import Misstep
from engine.errors import UnknownName
from engine.table.geometry import Inches
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Table

M = TypeVar("M", bound=Memory)
Q = TypeVar("Q", bound=Query)
T = TypeVar("T")


class UnitGone(Exception):
    """A step asked for a unit that is no longer on the table. The step ends there."""


class Position:
    def __init__(self, setup: Setup, rules: Rules, state: State) -> None:
        self.setup = setup
        self.rules = rules
        self.state = state
        self._terrain: tuple[Feature, ...] = ()
        self._table = setup.table
        self._findings = Findings(state)
        self._roll_call = RollCall(state.units)

    @property
    def table(self) -> Table:
        """The scenario's table, with the terrain that has been laid since."""
        if (terrain := self.state.terrain) is not self._terrain:
            self._terrain, self._table = terrain, self.setup.table.with_features(terrain)
        return self._table

    def unit(self, unit_id: UnitId) -> Unit:
        """A unit on the table. If it has gone, the step ends here."""
        unit = self.state.units[unit_id]
        if unit.whereabouts is not Whereabouts.TABLE:
            raise UnitGone(unit_id)
        return unit

    def any_unit(self, unit_id: UnitId) -> Unit:
        """A unit wherever it is: on the table, in reserve or gone."""
        return self.state.units[unit_id]

    def at_full_strength(self, unit_id: UnitId) -> Unit:
        """As it would muster, in reserve, even if it is in no army's list but was added in play."""
        if unit_id in self.setup.entries:
            return self.setup.muster(unit_id)
        unit = self.any_unit(unit_id)
        known = {model.id: model for model in (*unit.models, *unit.fallen) if model.home == unit_id}
        role = Role.CHARACTER if unit.troop.is_character else Role.TROOPER
        for number in range(1, unit.size + 1):
            if (id_ := ModelId(f"{unit_id}#{number}")) not in known and len(known) < unit.size:
                known[id_] = Model(id_, unit_id, unit.troop, role)
        models = tuple(Model(m.id, unit_id, m.troop, m.role, name=m.name) for m in known.values())
        made_up = unit.size, unit.points, in_rank_order(models), unit.files, unit.pose
        return Unit(unit_id, unit.side, unit.name, unit.troop, *made_up)

    def units(
        self, side: SideId | None = None, where: Whereabouts = Whereabouts.TABLE
    ) -> list[Unit]:
        return self._roll.of(side, where)

    def units_near(self, shape: Shape, inches: Inches = 0) -> list[Unit]:
        """Those on the table that stand this near to a shape, and perhaps a few more."""
        west, south, east, north = shape.bounds
        return self._roll.within(west - inches, south - inches, east + inches, north + inches)

    @property
    def _roll(self) -> RollCall:
        if self._roll_call.units is not self.state.units:
            self._roll_call = RollCall(self.state.units)
        return self._roll_call

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.units(self.opponent(unit.side))

    def friends(self, unit: Unit) -> list[Unit]:
        return [friend for friend in self.units(unit.side) if friend.id != unit.id]

    def opponent(self, side: SideId) -> SideId:
        first, second = self.setup.scenario.sides
        return second if side == first else first

    def side_name(self, side: SideId) -> str:
        return self.setup.scenario.sides[side].name

    def option(self, name: str, default: OptionValue | None = None) -> OptionValue:
        """Give a default in a module that other scenarios may borrow."""
        if (value := self.setup.options.get(name, default)) is None:
            raise UnknownName("option", name, self.setup.options)
        return value

    def role(self, name: str) -> str:
        """The side or zone that the scenario has cast in a role."""
        roles = self.setup.scenario.roles
        if name not in roles:
            raise UnknownName("role", name, roles)
        return roles[name]

    def trait(self, holder: Unit | Model, rule: str) -> str | None:
        """The value of a special rule: "" if it takes none, and None without the rule."""
        return self.rules.traits(holder.troop).get(rule)

    def has_rule(self, holder: Unit | Model, rule: str) -> bool:
        return rule in self.rules.traits(holder.troop)

    def recall(self, kind: type[M]) -> M | None:
        for memory in self.state.memories:
            if isinstance(memory, kind):
                return memory
        return None

    def adjusted(self, query: Q) -> Q:
        for adjust in self.rules.adjusters.get(type(query), ()):
            if (query := adjust(self, query)) is None:
                raise Misstep("an adjuster must return its query, changed or not", adjust)
        return query

    def adjusted_for(self, unit: Unit, kind: Callable[[Unit], Q]) -> Q:
        """`adjusted(kind(unit))`, remembered until something other than the dice changes."""
        known = self._known
        if (found := known.get((kind, id(unit)))) is None:
            found = known[kind, id(unit)] = unit, self.adjusted(kind(unit))
        return cast(Q, found[1])

    def worked_out(self, work: Callable[..., T], *args: Hashable) -> T:
        """`work(game, *args)`, remembered as long. Pass ids, and leave the result unchanged."""
        if (key := (work, args)) not in (known := self._known):
            known[key] = work(self, *args)
        return cast(T, known[key])

    @property
    def _known(self) -> Findings:
        self._findings = self._findings.at(self.state)
        return self._findings

    def refusal(self, permission: Permission) -> str | None:
        return self.adjusted(permission).refusal

    def allows(self, permission: Permission) -> bool:
        return self.adjusted(permission).refusal is None
