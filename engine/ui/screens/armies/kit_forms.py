"""The parts of the troop editor that differ between fantasy troops and squads' models."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from engine.armies.datasheets import NO_VALUE, Weapon
from engine.armies.listings import FANTASY_CATEGORIES, STAND_INS, USUAL_BASES_MM, Listing
from engine.armies.squad_catalogue import SQUAD_CATEGORIES, SquadArmyFile, SquadListing
from engine.armies.squad_catalogue import USUAL_BASES_MM as ROUND_BASES_MM
from engine.armies.troops import Part, TroopType, spell_profile
from engine.errors import BadInput
from engine.reports.army_list import weapon_row
from engine.storage.armies import armoury, squad_catalogue
from engine.storage.army_draft import changed
from engine.ui.screens.armies.regiment_form import rivals_of
from engine.ui.screens.armies.troop_rows import capital
from engine.ui.screens.armies.unit_form import POINTS_WIDTH, toggled
from engine.ui.screens.armies.weapon_editor import WeaponScreen
from engine.ui.widgets.column import Column, chip, read_number
from engine.ui.widgets.focus import TextBox
from engine.ui.widgets.rows import Row

if TYPE_CHECKING:
    from engine.ui.screens.armies.troop_editor import TroopScreen

REMOVE = "Click to remove it."
_ANY_PART = Part(name="Steed", profile=STAND_INS[TroopType.WAR_BEAST])


@dataclass
class _Kit:
    screen: "TroopScreen"

    def _choose(
        self, column: Column, label: str, key: str, choices: Iterable[str], now: str, **also: object
    ) -> None:
        change = partial(self.screen.change, **also)
        column.buttons(label, [chip(c, c == now, partial(change, **{key: c})) for c in choices])

    def _save(
        self, column: Column, label: str, key: str, now: int | None, none: tuple[str, int | None]
    ) -> None:
        scores = (none, *((f"{score}+", score) for score in range(NO_VALUE - 1, 1, -1)))
        change = self.screen.change
        column.buttons(label, [chip(t, s == now, partial(change, **{key: s})) for t, s in scores])

    def _numbers(self, key: str, what: str, count: int, text: str) -> None:
        parts = re.findall(r"[^\s/x×*]+", text.lower().removesuffix("mm"))
        numbers = [read_number(part, what) for part in parts]
        if len(numbers) not in (1, count):
            raise BadInput(f"{what} takes {count} numbers, not '{text}'.")
        self.screen.change(**{key: numbers[0] if count == 1 else (numbers * count)[:count]})


@dataclass
class FantasyKit(_Kit):
    listing: Listing

    def draw(self, left: Column, right: Column) -> None:
        listing, change = self.listing, self.screen.change
        self._choose(left, "Category", "category", FANTASY_CATEGORIES, listing.category)
        self._choose(left, "Type", "type", USUAL_BASES_MM, listing.type, base_mm=None)
        size = " x ".join(f"{side:g}" for side in listing.base_mm)
        base = TextBox("Base", size, partial(self._numbers, "base_mm", "The base", 2))
        left.text("Base", base, POINTS_WIDTH + 20, "millimetres wide, then deep")
        self._draw_parts(left)
        carried = listing.equipment
        chips = [
            chip(capital(item), True, partial(change, equipment=toggled(carried, item)), REMOVE)
            for item in carried
        ]
        rows = [
            Row(capital(item), partial(change, equipment=toggled(carried, item, rivals_of(item))))
            for item in armoury().names
            if item not in carried
        ]
        add = partial(self.screen.pick, "Which equipment?", rows)
        right.buttons("Equipment", [*chips, chip("Add equipment…", False, add)])
        weapons = [("melee", listing.melee), ("missile", listing.missile)]
        right.buttons(
            "Own weapons",
            [
                chip(
                    f"{capital(weapon.name) if weapon else f'A {key} weapon'}…",
                    weapon is not None,
                    partial(self._edit_weapon, key),
                )
                for key, weapon in weapons
            ],
        )
        self._save(right, "Armour save", "save", listing.save, ("By its kit", None))
        self._save(right, "Ward save", "ward", listing.ward, ("None", None))

    def _edit_weapon(self, key: str) -> None:
        def keep(weapon: object) -> None:
            self.screen.change(**{key: weapon})

        shell = self.screen.shell
        shell.open(WeaponScreen(shell, key, getattr(self.listing, key), keep))

    def _draw_parts(self, column: Column) -> None:
        parts = self.listing.parts
        for at, part in enumerate((*parts, None)):
            text = "" if part is None else f"{part.name} {spell_profile(part.profile)}"
            if part is not None and part.count > 1:
                text = f"{part.count} {text}"
            hint = "Such as: 2 Horses 8 3 - 3 3 1 3 1 5"
            box = TextBox(f"Part {at + 1}", text, partial(self._set_part, at), hint, 100)
            column.text(" " if at else "Steed or crew", box)

    def _set_part(self, at: int, text: str) -> None:
        """One with a Movement of its own is a steed."""
        parts, kept = self.listing.parts, []
        if text:
            found = re.fullmatch(r"(?:([1-9])x? +)?(.+?)((?: +[0-9-]+){9})", text)
            if found is None:
                raise BadInput(f"A steed or crew takes a name and nine figures, not '{text}'.")
            part = changed(_ANY_PART, name=found[2], profile=found[3], count=int(found[1] or 1))
            is_mount = parts[at].is_mount if at < len(parts) else bool(part.profile.movement)
            kept = [changed(part, is_mount=is_mount)]
        self.screen.change(parts=(*parts[:at], *kept, *parts[at + 1 :]))


@dataclass
class SquadKit(_Kit):
    listing: SquadListing

    def draw(self, left: Column, right: Column) -> None:
        listing, change = self.listing, self.screen.change
        self._choose(left, "Category", "category", SQUAD_CATEGORIES, listing.category)
        self._choose(left, "Type", "type", ROUND_BASES_MM, listing.type, base_mm=None, armour=None)
        base = TextBox(
            "Base", f"{listing.base_mm:g}", partial(self._numbers, "base_mm", "The base", 1)
        )
        left.text("Base", base, POINTS_WIDTH, "millimetres across")
        if listing.type is TroopType.VEHICLE:
            sides = " / ".join(map(str, listing.armour or ()))
            hull = TextBox("Hull", sides, partial(self._numbers, "armour", "Armour", 3))
            left.text("Armour", hull, 150, "front, side and rear. W is its hull points.")
        carried = listing.weapons
        chips = [
            chip(item, True, partial(change, weapons=(*carried[:at], *carried[at + 1 :])), REMOVE)
            for at, item in enumerate(carried)
        ]
        rows = {
            weapon.item: Row(
                weapon.item,
                partial(change, weapons=(*carried, weapon.item)),
                "{}, S {}, AP {}, {}".format(*weapon_row(weapon).values),
            )
            for weapon in self._file.arsenal(squad_catalogue().weapons)
        }
        add = partial(self.screen.pick, "Which weapon?", list(rows.values()))
        right.buttons("Weapons", [*chips, chip("Add a weapon…", False, add)])
        own = [
            chip(f"{weapon.name}…", False, partial(self._edit_weapon, weapon))
            for weapon in self._file.weapons
            if weapon.item in carried
        ]
        right.buttons("Own weapons", [*own, chip("Define one…", False, self._edit_weapon)])
        self._save(right, "Armour save", "save", listing.save, ("None", NO_VALUE))
        self._save(right, "Invulnerable", "invulnerable", listing.invulnerable, ("None", NO_VALUE))

    @property
    def _file(self) -> SquadArmyFile:
        return SquadArmyFile.model_validate(self.screen.file)

    def _edit_weapon(self, old: Weapon | None = None) -> None:
        def keep(weapon: Weapon | None) -> None:
            """A renamed weapon leaves the old one in the file, for any other troop that has it."""
            carried = [item for item in self.listing.weapons if old is None or item != old.item]
            if weapon is not None:
                others = (other for other in self._file.weapons if other.name != weapon.name)
                self.screen.become(changed(self._file, weapons=(*others, weapon)))
                is_carried = weapon.item in self.listing.weapons
                carried = list(self.listing.weapons) if is_carried else [*carried, weapon.item]
            self.screen.change(weapons=tuple(carried))

        shell = self.screen.shell
        shell.open(WeaponScreen(shell, "squads", old, keep))
