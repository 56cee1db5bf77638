"""Who is in a squad: its models with their wargear, and the units within it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.armies.troops import TroopType
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import squad_listings, usual_squads
from engine.storage.rosters.roster import DETACHMENT, Choice, StatLine
from engine.storage.rosters.words import counted_name, key_of, mentions, resemblance

NAMED_FOR = 0.6


@dataclass
class Trooper:
    """Some models of one kind."""

    name: str
    count: int
    line: StatLine | None = None
    known: str | None = None
    """The listing that gives its profile, if the list does not."""
    holder: Choice | None = None
    gear: list[Choice] = field(default_factory=list)

    @property
    def is_vehicle(self) -> bool:
        if self.known is not None:
            return squad_listings()[self.known].type is TroopType.VEHICLE
        return self.line is not None and bool(self.line["Front"])

    @property
    def is_leader(self) -> bool:
        if self.known is not None:
            return any("Character" in rule for rule in squad_listings()[self.known].rules)
        return self.line is not None and mentions(self.line["Type"], ["character", "ch"])


@dataclass
class SquadCast:
    unit: Choice
    troopers: list[Trooper] = field(default_factory=list)
    gear: list[Choice] = field(default_factory=list)
    """Chosen for the unit as a whole."""
    nested: list[Choice] = field(default_factory=list)


def _is_attendant(choice: Choice, unit: Choice) -> bool:
    return glossary().is_crew(choice.name) and not glossary().is_crew(unit.name)


def is_vehicle(choice: Choice) -> bool:
    if choice.all_stats:
        return bool(choice.all_stats[0]["Front"])
    squads = usual_squads().named(choice.name.partition(" (")[0])
    return any(Trooper(n, 1, known=n).is_vehicle for squad in squads for n in squad.troop)


def _is_nested(choice: Choice, unit: Choice) -> bool:
    if choice.kind == DETACHMENT or (choice.kind == "unit" and choice.all_stats):
        return True
    if is_vehicle(choice):
        own = [line for other in unit.walk(choice) for line in other.stats]
        return not own[0]["Front"] if own else not unit.all_stats and not is_vehicle(unit)
    is_a_squad = mentions(choice.name, ["squad"]) and key_of(choice.name) != key_of(unit.name)
    has_models = bool(choice.children) if choice.kind else bool(usual_squads().named(choice.name))
    return is_a_squad and has_models and not choice.weapons


def _line_named(name: str, lines: Sequence[StatLine]) -> tuple[float, StatLine | None]:
    fits = ((resemblance(counted_name(name)[1], line.name), line) for line in lines)
    return max(fits, key=lambda fit: fit[0], default=(0.0, None))


def _is_a_promotion(trooper: Trooper) -> bool:
    """Such as Veteran Sergeant, which may be a model of its own or only a better stat line."""
    is_an_upgrade = trooper.holder is not None and trooper.holder.kind == "upgrade"
    return is_an_upgrade and trooper.count == 1 and trooper.is_leader


def _sort(holder: Choice, lines: list[StatLine], gear: list[Choice], cast: SquadCast) -> None:
    for choice in holder.children:
        if _is_nested(choice, cast.unit):
            cast.nested.append(choice)
            continue
        if _is_attendant(choice, cast.unit):
            gear.append(Choice(choice.name, choice.number, kind=choice.kind))
            continue
        fit, line = _line_named(choice.name, choice.stats or lines)
        is_kit = choice.weapons or choice.rules or glossary().is_plain(choice.name)
        is_named = fit >= NAMED_FOR and not (is_kit and fit < 1)
        before, own = len(cast.troopers), list[Choice]()
        _sort(choice, [*choice.stats, *lines], own, cast)
        within = cast.troopers[before:]
        only_wraps = within and (not choice.stats or any(t.line is line for t in within))
        if choice.stats and choice.count == 1 and len(within) == 1 and _is_a_promotion(within[0]):
            within[0].gear += own
        elif (choice.stats or is_named or choice.kind == "model") and not only_wraps:
            written, name = counted_name(choice.name)
            count = choice.count * (written or 1)
            cast.troopers.insert(before, Trooper(name, count, line, holder=choice, gear=own))
        else:
            gear += [choice, *own]


def squad_cast_of(unit: Choice, remarks: Remarks) -> SquadCast:
    cast = SquadCast(unit)
    _sort(unit, unit.stats, cast.gear, cast)
    unused = [line for line in unit.stats if all(t.line is not line for t in cast.troopers)]
    unused = [line for line in unused if not _is_attendant(Choice(line.name), unit)]
    if unused and not cast.troopers:
        _, line = _line_named(unit.name, unused)
        line = (
            next((n for n in unused if not Trooper("", 1, n).is_leader), line)
            if unit.count > 1
            else line
        )
        cast.troopers.append(Trooper(unit.name, unit.count, line))
    elif unused:
        _add_leader(cast, unused, remarks)
    for leader in filter(_is_a_promotion, cast.troopers if len(cast.troopers) > 1 else ()):
        remarks.doubt(Doubt.DOUBTFUL_SIZE, f"'{leader.name}' was counted as a model of his own.")
    return cast


def _add_leader(cast: SquadCast, unused: Sequence[StatLine], remarks: Remarks) -> None:
    """One who always comes with the unit may have a stat line and no entry."""
    leaders = [t for line in unused if (t := Trooper(line.name, 1, line)).is_leader]
    is_the_unit = [t for t in leaders if resemblance(t.name, cast.unit.name) >= NAMED_FOR]
    if is_the_unit and cast.unit.kind != "unit":
        cast.troopers.insert(0, is_the_unit[0])
    elif leaders and not any(trooper.is_leader for trooper in cast.troopers):
        cast.troopers.insert(0, leaders[0])
        text = f"The list has a stat line for a {leaders[0].name} and no entry, so one was added."
        remarks.doubt(Doubt.DOUBTFUL_SIZE, text)
