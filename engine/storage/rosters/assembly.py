"""What making an army file from a roster needs, under any rule set."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Generic, TypeAlias, TypeVar

from engine.armies.catalogue import Pick
from engine.armies.lists import MOST_UNITS
from engine.armies.squad_catalogue import Squad
from engine.errors import BadInput
from engine.storage.armies import AnyArmyFile
from engine.storage.rosters import bounds
from engine.storage.rosters.findings import Doubt, Finding, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import Found, is_troop
from engine.storage.rosters.roster import Choice, Roster
from engine.storage.rosters.words import key_of, mentions

U = TypeVar("U", Pick, Squad)
T = TypeVar("T")
Mustered: TypeAlias = tuple[AnyArmyFile, list[Finding]]


@dataclass
class Draft(Generic[U]):
    unit: U
    points: float | None
    """None if the list gives none."""
    worth: float
    """What its models usually cost."""
    remarks: Remarks

    def finished(self, name: str) -> U:
        points = None if self.points is None else round(max(0.0, self.points), 2)
        given = {"name": name, "points": points, "notes": tuple(self.remarks.kept)}
        return self.unit.model_validate(dict(self.unit) | given)


def share_out(points: float, within: Sequence[Draft[U]]) -> float:
    """Units that are paid for in another's points get their usual cost. Returns the rest."""
    for draft in within:
        if draft.points is None:
            draft.points = draft.worth if draft.worth < points else 0
            points -= draft.points
    return points


def check_size(name: str, size: int, most: int) -> int:
    if size > most:
        raise BadInput(f"{name} has {size:,} models, and a unit may have {most}.")
    return size


def own_name(troops: dict[str, T | None], name: str, troop: T | None) -> str:
    """Enters a troop under its name or, if another has that, with a number after it."""
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if troops.setdefault(each, troop) == troop)


def announce_guess(name: str, found: Found[T], remarks: Remarks) -> None:
    if key_of(name) != key_of(found.known.name):
        remarks.doubt(Doubt.GUESSED_NAME, f"'{name}' was read as {found.known.name}.")


def looked_up_findings(names: Iterable[str], edition: str) -> list[Finding]:
    if not (listed := ", ".join(dict.fromkeys(names))):
        return []
    text = (
        f"The list gives no stat lines, so these have their usual {edition} edition ones: {listed}."
    )
    return [Finding(Doubt.GUESSED_NAME, None, text)]


def _is_a_setting(unit: Choice, roster: Roster) -> bool:
    if not roster.is_generated or unit.all_stats:
        return False
    has_models = any(choice.kind == "model" for choice in unit.walk()) or is_troop(unit.name)
    is_named_so = mentions(f"{unit.name} {unit.group}", glossary().settings)
    return is_named_so or not (has_models or (unit.cost and glossary().heading(unit.group)))


def _keep_setting(setting: Choice, roster: Roster) -> None:
    held = [name for choice in setting.walk() for name in (choice.name, *choice.rules)]
    rest = ", ".join(dict.fromkeys(name for name in held if name and name != setting.name))
    roster.notes.append(f"{setting.name}: {rest}" if rest else setting.name)


def assembled(roster: Roster, drafts_of: Callable[[Choice], Iterable[Draft[U]]]) -> list[Draft[U]]:
    """A setting becomes a note on the army, and any cost of it goes on the first unit."""
    drafts: list[Draft[U]] = []
    settings = [unit for unit in roster.units if _is_a_setting(unit, roster)]
    for unit in roster.units:
        if unit in settings:
            _keep_setting(unit, roster)
            continue
        for draft in drafts_of(unit):
            drafts.append(draft)
            bounds.check_most("units", len(drafts), MOST_UNITS)
    if not drafts:
        raise BadInput("no unit was found in it.")
    bounds.check_most("models", sum(draft.unit.size for draft in drafts), bounds.MOST_MODELS_IN_ALL)
    for setting in settings:
        if setting.cost:
            drafts[0].points = (drafts[0].points or 0) + setting.cost
            text = f"Its points include {setting.cost:g} for '{setting.name}', which is not a unit."
            drafts[0].remarks.doubt(Doubt.POINTS_DIFFER, text)
    return drafts
