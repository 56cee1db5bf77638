"""An army as its player would write it out, and as a sheet to print."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.armies.lists import Army, Entry
from engine.armies.magic import MagicItem
from engine.armies.troops import CHARACTERISTICS, Category, Troop
from engine.core.rules import split_rule
from engine.reports.pages import render_page
from engine.rules.common.equipment import armour_save, movement_of, ward_save
from engine.storage.rosters.own_text import POOL

NONE = "–"
FANTASY_STATS = (*CHARACTERISTICS, "Sv", "Ward")
SQUAD_STATS = (*CHARACTERISTICS[1:], "Sv", "Inv")
WEAPON_STATS = ("Range", "S", "AP", "Type")


class StatRow(NamedTuple):
    name: str
    values: tuple[str, ...]


class Listed(NamedTuple):
    """A unit, with any monster that it rides."""

    entry: Entry
    steed: Entry | None = None

    @property
    def points(self) -> float:
        return self.entry.points + (self.steed.points if self.steed else 0)

    @property
    def size(self) -> int:
        return len(self.entry.troops)

    @property
    def troops(self) -> list[Troop]:
        return [*dict.fromkeys(self.entry.troops), *([self.steed.troop] if self.steed else [])]

    @property
    def rows(self) -> list[StatRow]:
        return list(dict.fromkeys(row for troop in self.troops for row in stat_rows(troop)))

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(rule for troop in self.troops for rule in troop.rules))

    @property
    def choices(self) -> list[str]:
        """Its models, equipment, command and magic."""
        entry, troop = self.entry, self.entry.troop
        kinds = Counter(each.name for each in entry.troops)
        kit = Counter(item for each in entry.troops for item in kit_of(each))
        wizard = troop.wizard
        return [
            *(_counted(name, count) for name, count in kinds.items() if len(kinds) > 1),
            *(item if n == self.size else f"{n}x {item}" for item, n in kit.items()),
            *entry.command,
            *([f"level {wizard.level} wizard", wizard.lore.name] if wizard else []),
            *(item.name for item in troop.items if item.name not in kit),
            *([f"on {self.steed.troop.name}"] if self.steed else []),
        ]


def _counted(name: str, count: int) -> str:
    return name if count == 1 else f"{count}x {name}"


def kit_of(troop: Troop) -> list[str]:
    if troop.datasheet is not None:
        return list(dict.fromkeys(weapon.item for weapon in troop.datasheet.weapons))
    kit = (troop.melee, troop.missile, troop.artillery, *troop.armour)
    return list(dict.fromkeys(item.name for item in kit if item is not None))


def stat_names(troop: Troop) -> tuple[str, ...]:
    return FANTASY_STATS if troop.datasheet is None else SQUAD_STATS


def stat_rows(troop: Troop) -> list[StatRow]:
    """The model, then its parts. A vehicle's armour stands beside its name."""
    if (sheet := troop.datasheet) is not None:
        hull = f" ({'/'.join(map(str, sheet.armour))})" if sheet.armour else ""
        return [_row(troop.name + hull, troop.profile[1:], sheet.save, sheet.invulnerable)]
    traits = dict(map(split_rule, reversed(troop.rules)))
    profile = troop.profile._replace(movement=movement_of(troop))
    own = _row(troop.name, profile, armour_save(troop, traits, False), ward_save(traits))
    parts = (_row(_counted(p.name, p.count), p.profile, NO_VALUE, NO_VALUE) for p in troop.parts)
    return [own, *parts]


def _row(name: str, profile: Iterable[int], *saves: int) -> StatRow:
    scores = (NONE if save >= NO_VALUE else f"{max(save, 1)}+" for save in saves)
    return StatRow(name, (*(str(value or NONE) for value in profile), *scores))


def weapon_row(weapon: Weapon) -> StatRow:
    reach = "Template" if weapon.template else f'{weapon.range:g}"' if weapon.range else NONE
    bonus = f"×{weapon.strength_times}" * (weapon.strength_times != 1)
    bonus += f"{weapon.strength_bonus:+}" * bool(weapon.strength_bonus)
    strength = str(weapon.strength) if weapon.strength else bonus or "User"
    kind = weapon.kind.capitalize() + f" {weapon.shots}" * (weapon.kind in ("assault", "heavy"))
    notes = (kind, *[f'{weapon.blast:g}" blast'] * bool(weapon.blast), *weapon.rules)
    pierces = NONE if weapon.ap == NO_VALUE else str(weapon.ap)
    return StatRow(weapon.name, (reach, strength, pierces, ", ".join(notes)))


def listed_units(entries: Sequence[Entry]) -> list[Listed]:
    steeds = {entry.name: entry for entry in entries if entry.troop.is_steed}
    return [Listed(e, steeds.get(e.joins or "")) for e in entries if not e.troop.is_steed]


def sections_of(army: Army) -> dict[str, list[Listed]]:
    units = listed_units(army.units)
    sections = {str(c): [u for u in units if u.entry.category is c] for c in Category}
    sections[POOL] = listed_units(army.pool)
    return {title: members for title, members in sections.items() if members}


def points_text(points: float) -> str:
    return f"{points:,.2f}".rstrip("0").rstrip(".")


def weapons_of(armies: Iterable[Army]) -> list[StatRow]:
    sheets = (troop.datasheet for army in armies for troop in _troops(army) if troop.datasheet)
    return [weapon_row(each) for each in dict.fromkeys(w for s in sheets for w in s.weapons)]


def items_of(armies: Iterable[Army]) -> list[MagicItem]:
    return list(dict.fromkeys(i for army in armies for troop in _troops(army) for i in troop.items))


def _troops(army: Army) -> list[Troop]:
    return [troop for entry in (*army.units, *army.pool) for troop in entry.troops]


def army_sheet(army: Army, faults: Sequence[str] = ()) -> str:
    """A page of HTML that needs no other file."""
    return render_page(
        "army.html",
        army.name,
        army=army,
        sections=sections_of(army),
        stats=stat_names(_troops(army)[0]),
        weapon_stats=WEAPON_STATS,
        weapons=weapons_of([army]),
        items=items_of([army]),
        faults=faults,
        points=points_text,
    )
