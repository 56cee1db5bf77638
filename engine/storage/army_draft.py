"""An army file being edited. It always makes an army, or is empty, and any change can be undone."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from pydantic import ValidationError

from engine.armies.catalogue import ArmyFile, Pick, numbered
from engine.armies.listings import Listing, OwnTroop
from engine.armies.lists import MOST_UNITS, Army
from engine.armies.squad_catalogue import OwnSquadTroop, Squad, SquadArmyFile, SquadListing
from engine.errors import BadInput
from engine.storage.armies import AnyArmyFile, army_of, listings, squad_catalogue
from engine.storage.problems import first_problem
from engine.table.data import Data

AnyUnit: TypeAlias = Pick | Squad
AnyListing: TypeAlias = Listing | SquadListing
AnyOwnTroop: TypeAlias = OwnTroop | OwnSquadTroop
D = TypeVar("D", bound=Data)
NEW_ARMY = "New army"
USUAL_LIMITS = {"regiments": 2000, "skirmish": 250, "squads": 1000}


def changed(data: D, **changes: object) -> D:
    """A copy, in which the new values are checked."""
    try:
        return type(data)(**{**dict(data), **changes})
    except ValidationError as error:
        text = first_problem(error, changes).text
        raise BadInput(f"{text[0].upper()}{text[1:]}.") from None


def blank_army(rules: str, name: str = NEW_ARMY) -> AnyArmyFile:
    kind = SquadArmyFile if rules == "squads" else ArmyFile
    fields: dict[str, Any] = {"rules": rules, "name": name, "limit": USUAL_LIMITS.get(rules)}
    return kind.model_construct(format=1, unit=(), **fields)


def catalogue_for(file: AnyArmyFile) -> Mapping[str, AnyListing]:
    return listings() if isinstance(file, ArmyFile) else squad_catalogue().troops


def listings_of(file: AnyArmyFile) -> Mapping[str, AnyListing]:
    if isinstance(file, ArmyFile):
        return file.listings(listings())
    return file.listings(squad_catalogue().troops)


class Line(NamedTuple):
    """A unit of the file."""

    unit: AnyUnit
    name: str = ""
    """By which others join it. A new line has none yet."""
    is_pooled: bool = False


class _Version(NamedTuple):
    file: AnyArmyFile
    army: Army | None
    at: int


class Draft:
    def __init__(self, file: AnyArmyFile) -> None:
        self.file, self.army = file, _army_if_any(file)
        self.at = 0
        """Which of the lines is being worked on."""
        self._past: list[_Version] = []
        self._future: list[_Version] = []

    @property
    def lines(self) -> list[Line]:
        file = self.file
        if isinstance(file, ArmyFile):
            return [Line(pick, name) for pick, name in zip(file.unit, file.names, strict=True)]
        pool = (Line(squad, squad.name, is_pooled=True) for squad in file.pool)
        return [*(Line(squad, squad.name) for squad in file.unit), *pool]

    @property
    def line(self) -> Line:
        return self.lines[self.at]

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def select(self, at: int) -> None:
        self.at = max(0, min(at, len(self.lines) - 1))

    def become(self, file: AnyArmyFile, at: int | None = None) -> None:
        """Raises `BadInput`, and changes nothing, if the file makes no army."""
        if file != self.file:
            army = _army_if_any(file)
            self._past.append(_Version(self.file, self.army, self.at))
            self.file, self.army, self._future = file, army, []
        self.select(self.at if at is None else at)

    def amend(self, **changes: object) -> None:
        """Change the army's name, limit or notes."""
        checked = changed(SquadArmyFile(format=1, name=self.file.name), **changes)
        self.become(self.file.model_copy(update={key: getattr(checked, key) for key in changes}))

    def add(self, unit: AnyUnit, is_pooled: bool = False) -> None:
        self._arrange([*self.lines, Line(unit, "", is_pooled)], len(self.lines))

    def duplicate(self) -> None:
        lines = self.lines
        lines.insert(self.at + 1, self.line._replace(name=""))
        self._arrange(lines, self.at + 1)

    def remove(self) -> None:
        self._arrange([line for at, line in enumerate(self.lines) if at != self.at], self.at)

    def move(self, places: int) -> None:
        lines = self.lines
        if 0 <= (to := self.at + places) < len(lines):
            lines.insert(to, lines.pop(self.at))
            self._arrange(lines, to)

    def pool(self, is_pooled: bool) -> None:
        unit = changed(self.line.unit, joins=None) if is_pooled else self.line.unit
        self._arrange(self._with(Line(unit, self.line.name, is_pooled)), self.at)

    def change(self, **changes: object) -> None:
        """Change the unit in hand. Its stated points follow what is added or taken away."""
        before, after = self.line.unit, changed(self.line.unit, **changes)
        if before.points is not None and "points" not in changes:
            was, now = self._listed_cost(before), self._listed_cost(after)
            unlisted = (before.points - was) / before.size * (after.size - before.size)
            is_unpriced = self._listed_cost(before, of_models=True) == 0
            points = before.points + now - was + unlisted * is_unpriced
            after = changed(after, points=max(0, round(points, 2)))
        self._arrange(self._with(self.line._replace(unit=after)), self.at)

    def _listed_cost(self, unit: AnyUnit, of_models: bool = False) -> float:
        alone = self.file.model_copy(update={"unit": (changed(unit, points=None, joins=None),)})
        army = army_of(alone)
        return sum(troop.points for troop in army.units[-1].troops) if of_models else army.points

    def _with(self, line: Line) -> list[Line]:
        return [line if at == self.at else other for at, other in enumerate(self.lines)]

    def _arrange(self, lines: Sequence[Line], at: int) -> None:
        """Characters stay with the units that they join, whatever those are now called."""
        if len(lines) > MOST_UNITS:
            raise BadInput(f"An army may have {MOST_UNITS} units.")
        order = sorted(range(len(lines)), key=lambda index: lines[index].is_pooled)
        at, lines = order.index(at) if at in order else at, [lines[index] for index in order]
        table = [line for line in lines if not line.is_pooled]
        pool = [line.unit for line in lines if line.is_pooled]
        names = numbered([line.unit.title for line in table])
        renamed = {line.name: name for line, name in zip(table, names, strict=True) if line.name}
        units = [changed(line.unit, joins=renamed.get(line.unit.joins or "")) for line in table]
        update: dict[str, object] = {"unit": tuple(units)}
        if isinstance(self.file, SquadArmyFile):
            update = {"unit": _named_apart(units), "pool": _named_apart(pool)}
        self.become(self.file.model_copy(update=update), at)

    def _travel(self, start: list[_Version], end: list[_Version]) -> None:
        if start:
            end.append(_Version(self.file, self.army, self.at))
            self.file, self.army, self.at = start.pop()


def _named_apart(squads: Sequence[AnyUnit]) -> tuple[AnyUnit, ...]:
    names = numbered([squad.title for squad in squads])
    return tuple(changed(squad, name=name) for squad, name in zip(squads, names, strict=True))


def _army_if_any(file: AnyArmyFile) -> Army | None:
    has_pool = isinstance(file, SquadArmyFile) and file.pool
    return army_of(file) if file.unit or has_pool else None
