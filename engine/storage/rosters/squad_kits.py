"""A squad model's weapons, saves and special rules, from the names and figures in its list."""

import re
from dataclasses import dataclass, field, replace
from functools import cache

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.armies.troops import HIGHEST_VALUE
from engine.storage.armies import squad_catalogue
from engine.storage.rosters.figures import average_of, dice_in, first_number
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.glossary import Synonyms, glossary
from engine.storage.rosters.known_troops import squad_lore
from engine.storage.rosters.roster import Choice, Setting, StatLine
from engine.storage.rosters.special_rules import enforced_as, with_rule
from engine.storage.rosters.words import key_of, likeness, mentions, split_list

WEAPON_RULES = (
    *("Armourbane", "Barrage", "Concussive", "Fleshbane", "Force", "Gets Hot", "Ignores Cover"),
    *("Melta", "Pinning", "Poisoned", "Precision Shots", "Rending", "Skyfire", "Sniper"),
    *("Soul Blaze", "Specialist", "Twin-linked", "Unwieldy"),
)
KINDS = re.compile(r"(?i)\b(pistol|assault|rapid.?fire|heavy|salvo|ordnance|primary weapon|melee)")
MASTERY = re.compile(r"(?i)^(ML|lvl|level) ?(?=[1-4]$)")
SMALL_BLAST, LARGE_BLAST = 3, 5
MOST_SHOTS = 20
MOUNTINGS = {"grenade", "hull", "turret", "sponson", "team", "gun"}
"""Words that may stand beside a weapon's name."""


@cache
def known_weapons() -> tuple[Weapon, ...]:
    return (*squad_catalogue().weapons, *squad_lore().weapons)


@cache
def weapon_names() -> Synonyms[str]:
    return Synonyms({w.item: squad_lore().weapon_names.get(w.item, ()) for w in known_weapons()})


def weapon_from(line: StatLine, remarks: Remarks) -> Weapon | None:
    """None for one with no Strength, which does its harm in some other way."""
    written, reach = line["Type"] or line["Rules"], line["Range"]
    is_template = mentions(reach, ["template", "hellstorm"])
    inches = first_number(reach.rpartition("-")[2]) or 0
    rules = tuple(rule for rule in WEAPON_RULES if mentions(written, [rule]))
    for part in split_list(written):
        if not (KINDS.search(part) or mentions(part, (*rules, "blast")) or not key_of(part)):
            remarks.keep(f"{line.name}: {part}")
    figure, ap = first_number(line["S"]), first_number(line["AP"])
    given: dict[str, object] = {"name": line.name, "rules": rules}
    given["ap"] = ap if ap and ap < NO_VALUE else NO_VALUE
    if "+" in line["S"]:
        given["strength_bonus"] = min(figure or 0, HIGHEST_VALUE)
    elif figure and "x" in line["S"].lower():
        given["strength_times"] = min(figure, HIGHEST_VALUE)
    elif figure or line["S"].upper() == "D":
        given["strength"] = min(figure or HIGHEST_VALUE, HIGHEST_VALUE)
    if not (inches or is_template):
        return Weapon.model_validate(given | {"kind": "melee"})
    if "strength" not in given and not {"Sniper", "Poisoned"} & set(rules):
        return None
    found = KINDS.search(written)
    kind = {"pistol": "pistol", "assault": "assault", "rapidfire": "rapid fire"}
    after = written[found.end() :].partition(",")[0].rpartition("/")[2] if found else ""
    shots = first_number(after) or 1
    if dice := dice_in(after):
        shots = average_of(dice)
        remarks.keep(f"{line.name}: {dice} shots, played as {shots}")
    is_large = mentions(written, ["large blast", "massive blast", "apocalyptic blast"])
    given |= {
        "kind": kind.get(key_of(found[1]), "heavy") if found else "assault",
        "range": 0 if is_template else inches,
        "template": is_template,
        "shots": min(shots, MOST_SHOTS),
        "blast": LARGE_BLAST if is_large else SMALL_BLAST * mentions(written, ["blast"]),
    }
    return Weapon.model_validate(given)


@dataclass
class Arsenal:
    """The weapons that an army file must define."""

    own: dict[str, list[Weapon]] = field(default_factory=dict)

    def named(self, item: str) -> str:
        if more := [weapon for weapon in squad_lore().weapons if weapon.item == item]:
            self.own.setdefault(item, more)
        return item

    def _profiles(self, item: str) -> list[Weapon]:
        return self.own.get(item) or [w for w in known_weapons() if w.item == item]

    def has(self, item: str, rule: str) -> bool:
        return any(mentions(each, [rule]) for w in self._profiles(item) for each in w.rules)

    def kinds_of(self, item: str) -> set[str]:
        return {weapon.kind for weapon in self._profiles(item)}

    def add(self, line: StatLine, remarks: Remarks) -> str | None:
        """Ours stands for a weapon of the same name. Another's profiles are kept together."""
        bare = line.name.partition("(")[0]
        if ours := weapon_names().exactly(line.name) or weapon_names().exactly(bare):
            return self.named(ours)
        if mentions(line.name, ["grenade"]) and not mentions(line.name, ["launcher"]):
            thrown = (item for item in weapon_names().within(line.name)[0] if "grenade" in item)
            return next(thrown, None)
        if (weapon := weapon_from(line, remarks)) is None:
            return None
        profiles = self.own.setdefault(weapon.item, [])
        if all(other.name != weapon.name for other in profiles):
            profiles.append(weapon)
        return weapon.item


@dataclass(frozen=True)
class Wargear:
    """What one choice gives a model."""

    weapons: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    save: int = NO_VALUE
    invulnerable: int = NO_VALUE

    def __add__(self, other: "Wargear") -> "Wargear":
        rules = list(self.rules)
        for rule in other.rules:
            rules = with_rule(rules, rule)
        return Wargear(
            (*self.weapons, *other.weapons),
            tuple(rules),
            min(self.save, other.save),
            min(self.invulnerable, other.invulnerable),
        )


def _by_name(name: str, owner: str, arsenal: Arsenal, remarks: Remarks) -> Wargear | None:
    lore = squad_lore()
    if rule := enforced_as(MASTERY.sub("Psyker ", name), Setting.SQUADS, owner, remarks):
        return Wargear(rules=(rule,))
    save, ward = (
        min((score for gear, score in table.items() if mentions(name, [gear])), default=NO_VALUE)
        for table in (lore.saves, lore.invulnerable_saves)
    )
    if min(save, ward) < NO_VALUE:
        return Wargear(save=save, invulnerable=ward)
    if glossary().is_plain(name):
        return Wargear()
    bare, _, aside = name.partition("(")
    name = bare.strip() if glossary().is_plain(aside) else name
    found, left = weapon_names().within(name)
    if not found or set(left) - MOUNTINGS:
        return None
    items = tuple(map(arsenal.named, dict.fromkeys(found)))
    if key_of(name) != key_of(items[0]):
        remarks.doubt(Doubt.GUESSED_NAME, f"'{name}' was read as {' and '.join(items)}.")
    return Wargear(items)


def rules_of(holder: Choice, owner: str, arsenal: Arsenal, remarks: Remarks) -> Wargear:
    """What stands on a choice besides its name: its weapon profiles and rules."""
    items = {line.name: arsenal.add(line, remarks) for line in holder.weapons}
    gear = Wargear(tuple(dict.fromkeys(filter(None, items.values()))))
    for name in (name for name, item in items.items() if item is None):
        remarks.keep(name)
    for rule in holder.rules:
        is_the_weapons = (
            holder.weapons and not holder.stats and rule in (*WEAPON_RULES, "Assault Grenades")
        )
        if is_the_weapons:
            if rule in WEAPON_RULES and not any(arsenal.has(item, rule) for item in gear.weapons):
                remarks.keep(f"{holder.name}: {rule}")
            continue
        if (given := _by_name(rule, owner, arsenal, remarks)) is not None:
            gear += replace(given, weapons=())
        elif likeness(rule, holder.name) < 1:
            remarks.keep(rule)
    return gear


def wargear_of(choice: Choice, owner: str, arsenal: Arsenal, remarks: Remarks) -> Wargear:
    gear = rules_of(choice, owner, arsenal, remarks)
    if choice.weapons or (choice.children and choice.kind and not (choice.points or choice.rules)):
        return gear
    if (given := _by_name(choice.name, owner, arsenal, remarks)) is None:
        remarks.keep(choice.name if choice.count == 1 else f"{choice.count} {choice.name}")
    return gear + (given or Wargear())
