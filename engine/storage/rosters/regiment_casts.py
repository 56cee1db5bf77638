"""Who is in a fantasy unit: rank and file, command, mount, crew, and units within it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.armies.lists import Role
from engine.armies.troops import CHARACTERS, TroopType
from engine.storage.rosters.figures import is_blank
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import fantasy_troops
from engine.storage.rosters.roster import DETACHMENT, Choice, StatLine
from engine.storage.rosters.words import (
    ALIKE,
    SPELT_ALIKE,
    counted_name,
    key_of,
    likeness,
    mentions,
    resemblance,
    words_of,
)

CREWED = (TroopType.CHARIOT, TroopType.WAR_MACHINE, TroopType.MONSTER)
FEWEST_UNNAMED = 3
"""Fewer of something unknown are more likely wargear than models."""


@dataclass
class Cast:
    unit: Choice
    bodies: list[Choice] = field(default_factory=list)
    """The rank and file, of one kind or several."""
    command: list[tuple[Role, Choice]] = field(default_factory=list)
    mount: Choice | None = None
    crew: list[Choice] = field(default_factory=list)
    gear: list[Choice] = field(default_factory=list)
    nested: list[Choice] = field(default_factory=list)
    is_size_a_guess: bool = False

    @property
    def size(self) -> int:
        return sum(body.count for body in self.bodies) or self.unit.count

    @property
    def is_oddly_mixed(self) -> bool:
        """One of its kinds of model might be the mount or the equipment of another."""
        counts = {body.name: body.count for body in self.bodies}
        is_typed = all(body.kind == "model" for body in self.bodies)
        return len(counts) > 1 and (len(set(counts.values())) < len(counts) or not is_typed)

    @property
    def is_counted(self) -> bool:
        return self.unit.number is not None or any(body.number for body in self.bodies)

    @property
    def lines(self) -> list[StatLine]:
        """All but those of its champion and of units within it."""
        beasts = self.mount.walk() if self.mount else ()
        holders = (self.unit, *self.bodies, *self.crew, *self.gear, *beasts)
        lines = (line for holder in holders for line in holder.stats)
        return list({(line.name, *line.values.values()): line for line in lines}.values())


def is_hull(line: StatLine) -> bool:
    return not is_blank(line["T"]) and not is_blank(line["W"]) and is_blank(line["I"])


def _role_of(choice: Choice) -> Role | None:
    if mentions(choice.group, ["magic"]):
        return None
    is_leader = mentions(choice.group.rpartition("::")[2], ["command"])
    unnamed = Role.CHAMPION if is_leader and not glossary().is_plain(choice.name) else None
    return glossary().role_in(choice.name) or unnamed


def _is_a_character(unit: Choice) -> bool:
    return glossary().heading(unit.group) in CHARACTERS


def _is_crewed(unit: Choice) -> bool:
    known = (each.troop.listing.type for each in fantasy_troops().named(unit.name))
    is_named_so = glossary().artillery_names.first_in(unit.name) or mentions(unit.name, ["chariot"])
    return bool(is_named_so) or any(map(is_hull, unit.all_stats)) or next(known, None) in CREWED


def _is_gear(choice: Choice) -> bool:
    is_magic = mentions(choice.group, ["magic"])
    named = glossary().equipment_names.within(choice.name)[0]
    return bool(named or is_magic or glossary().is_plain(choice.name))


def _is_body(choice: Choice, unit: Choice) -> bool:
    if (unit.count > 1 and unit.kind == "") or choice.kind in ("mount", "crew"):
        return False
    is_namesake = key_of(choice.name) == key_of(unit.name)
    if glossary().equipment_names.exactly(choice.name) and not is_namesake:
        return False
    if _is_a_character(unit):
        return choice.kind == "model" and resemblance(choice.name, unit.name) >= ALIKE
    if choice.kind == "model":
        return True
    is_carried = any(
        c.kind == "model" and choice in c.children for c in unit.walk() if c is not unit
    )
    if choice.count == 1 or (is_carried and choice.weapons and not choice.stats):
        return False
    names = (unit.name, *(line.name for line in unit.stats))
    if choice.stats or any(resemblance(choice.name, name) >= SPELT_ALIKE for name in names):
        return True
    is_alike = any(resemblance(choice.name, name) >= ALIKE for name in names)
    is_troop = is_alike or bool(fantasy_troops().named(choice.name))
    return is_troop and not choice.weapons and not _is_gear(choice)


def _is_nested(choice: Choice, unit: Choice) -> bool:
    if choice.kind == DETACHMENT:
        return True
    names = " ".join((choice.group, choice.name, *(line.name for line in choice.stats)))
    is_detachment = mentions(names, glossary().detachments)
    if is_detachment and not glossary().is_plain(choice.name):
        return bool(choice.all_stats or choice.count > 1 or choice.children)
    if likeness(choice.name, unit.name) >= SPELT_ALIKE or choice.count > 1:
        return False
    has_own_bodies = any(
        c.count > 1 and resemblance(c.name, choice.name) >= ALIKE for c in choice.children
    )
    others = (other for other in unit.children if other is not choice)
    return has_own_bodies and (unit.count > 1 or any(_is_body(other, unit) for other in others))


def _is_mount(choice: Choice) -> bool:
    if glossary().is_plain(choice.name):
        return False
    if choice.kind == "mount" or glossary().is_mount(counted_name(choice.name)[1]):
        return True
    return mentions(choice.group, ["mount"]) and not _is_gear(choice)


def cast_of(unit: Choice) -> Cast:
    cast = Cast(unit)
    _sort(unit.children, cast)
    if _is_a_character(unit):
        _find_mount(cast)
    elif _is_crewed(unit):
        _find_crew(cast)
    elif not cast.bodies and unit.count == 1:
        _guess_bodies(cast)
    if cast.size > 1:
        _find_champion(cast)
    return cast


def _sort(choices: Sequence[Choice], cast: Cast) -> None:
    for choice in choices:
        is_namesake = key_of(choice.name) == key_of(cast.unit.name)
        role = _role_of(choice)
        is_rank_and_file = role is Role.CHAMPION and choice.count > 1
        if _is_nested(choice, cast.unit):
            cast.nested.append(choice)
        elif role is not None and not is_namesake and not is_rank_and_file:
            cast.command.append((role, choice))
        elif not is_namesake and (choice.kind == "crew" or glossary().is_crew(choice.name)):
            cast.crew.append(choice)
            _sort(choice.children, cast)
        elif not is_namesake and _is_mount(choice) and not _is_the_herd(choice, cast.unit):
            _add_mount(choice, cast)
        else:
            before = len(cast.bodies)
            _sort(choice.children, cast)
            only_wraps = choice.count == 1 and len(cast.bodies) > before
            if _is_body(choice, cast.unit) and not only_wraps:
                cast.bodies.insert(before, choice)
            elif not is_namesake or choice.stats or choice.rules or choice.weapons:
                cast.gear.append(choice)


def _is_the_herd(choice: Choice, unit: Choice) -> bool:
    """Wolves are a mount among Wolf Riders, but not among Wolves or in a Wolf Pack."""
    if glossary().is_mount(unit.name) and choice.kind != "mount" and not _is_a_character(unit):
        return True
    riders = (c for c in unit.walk(choice) if c is not unit and _is_body(c, unit))
    is_alone = unit.count == 1 and not any(not _is_mount(rider) for rider in riders)
    return is_alone and _is_body(choice, unit) and resemblance(choice.name, unit.name) >= ALIKE


def _add_mount(choice: Choice, cast: Cast) -> None:
    inner = next((child for child in choice.children if _is_mount(child)), None)
    if inner is not None and key_of(choice.name) == "mount":
        _add_mount(inner, cast)
    elif cast.mount is None:
        cast.mount = choice
    else:
        cast.crew.append(choice)


def _find_mount(cast: Cast) -> None:
    """A character's one choice with a Movement or a hull carries him, whatever its name."""
    if cast.mount is None and any(holder.stats for holder in (cast.unit, *cast.bodies)):
        others = {key_of(line.name) for line in cast.unit.stats[1:]} - {key_of(cast.unit.name)}
        moving = (
            choice
            for choice in cast.gear
            if key_of(choice.name) in others
            or any(is_hull(line) or not is_blank(line["M"]) for line in choice.stats)
        )
        cast.mount = next((choice for choice in moving if choice.count == 1), None)
    if cast.mount is not None:
        cast.gear = [choice for choice in cast.gear if choice not in cast.mount.walk()]


def _find_crew(cast: Cast) -> None:
    """Only machines count as its models, however the list types those who work them."""
    noun = words_of(cast.unit.name)[-1:]
    for body in list(cast.bodies):
        is_named = (
            mentions(body.name, noun) or resemblance(body.name, cast.unit.name) >= SPELT_ALIKE
        )
        if not (is_named or any(map(is_hull, body.stats))):
            cast.bodies.remove(body)
            cast.crew.append(body)


def _guess_bodies(cast: Cast) -> None:
    many = [c for c in cast.gear if c.count >= FEWEST_UNNAMED and not _is_gear(c) and not c.weapons]
    if many:
        cast.bodies = [max(many, key=lambda choice: choice.count)]
        cast.gear.remove(cast.bodies[0])
        cast.is_size_a_guess = True


def _find_champion(cast: Cast) -> None:
    """One with no word of rank in his name is known by having a stat line."""
    own = {key_of(body.name) for body in (cast.unit, *cast.bodies)}
    named = {key_of(line.name) for line in cast.unit.stats} - own
    for choice in cast.gear:
        has_line = choice.stats or key_of(choice.name) in named
        if choice.count == 1 and has_line and key_of(choice.name) not in own:
            cast.command.append((Role.CHAMPION, choice))
            cast.gear = [gear for gear in cast.gear if gear not in choice.walk()]
            return
