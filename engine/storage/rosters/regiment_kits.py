"""A fantasy unit's equipment, special rules and magic, from the names in its list."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.armies.equipment import MeleeWeapon, MissileWeapon
from engine.armies.lists import Role
from engine.armies.magic import HIGHEST_LEVEL
from engine.armies.troops import HIGHEST_VALUE
from engine.storage.armies import armoury
from engine.storage.rosters.figures import first_number, score_in
from engine.storage.rosters.findings import Doubt, Remarks
from engine.storage.rosters.glossary import glossary
from engine.storage.rosters.known_troops import more_missiles
from engine.storage.rosters.roster import Choice, Setting, StatLine
from engine.storage.rosters.special_rules import enforced_as, rule_in, with_rule
from engine.storage.rosters.words import ALIKE, is_a, key_of, likeness, mentions, words_of

LEVEL = re.compile(r"(?i)\b(?:level|lvl|lv|l|stufe|niveau)\.? ?([1-4])\b|\b([1-4])\w\w level")
ARMOUR_SAVE = re.compile(r"(?i)armou?r (?:save|value)\W*([1-6])\+|([1-6])\+ armou?r")
SHOTS = re.compile(r"(?i)(\d) ?x ?multi|multiple shots? \(?x?(\d)")
MISSILE_RULES = ("Move or Fire", "Armour Piercing", "Quick to Fire", "Volley Fire")
NO_HIDE = 7
HIDE = "Scaly Skin"
WORDS_OF_A_LORE = {"wizard", "lore", "magic", "spell", "skaven"}


@dataclass
class Kit:
    owner: str
    """The names of the unit and its models, which its options may repeat."""
    remarks: Remarks
    equipment: list[str] = field(default_factory=list)
    melee: MeleeWeapon | None = None
    missile: MissileWeapon | None = None
    artillery: str | None = None
    rules: list[str] = field(default_factory=list)
    save: int | None = None
    level: int | None = None
    lore: str | None = None
    items: list[str] = field(default_factory=list)
    command: list[Role] = field(default_factory=list)
    is_machine: bool = False
    _chosen: list[str] = field(default_factory=list)

    @property
    def has_unrated_hide(self) -> bool:
        return key_of(HIDE) in map(key_of, self.remarks.kept)

    def take(self, choice: Choice) -> None:
        rules = [rule for rule in choice.rules if likeness(rule, choice.name) < ALIKE]
        lore = self.lore
        if self.take_name(choice.name, choice):
            # A lore's rules are its spells, and our weapon has its enforced ones already.
            for rule in rules if self.lore == lore else ():
                if not choice.weapons:
                    self.take_rule(rule)
                elif not (glossary().is_plain(rule) or rule_in(rule, Setting.FANTASY)):
                    self.remarks.keep(rule)
            return
        armed = [self.take_weapon(line) for line in choice.weapons]
        ruled = [self.take_rule(rule) for rule in rules]
        only_wraps = choice.children and not (choice.points or choice.rules or choice.weapons)
        is_covered = any(armed) and not mentions(choice.group, ["magic"])
        if not (
            is_covered
            or (only_wraps and choice.kind)
            or (ruled and all(ruled) and not choice.points)
        ):
            self.remarks.keep(choice.name if choice.count == 1 else f"{choice.count} {choice.name}")

    def take_all(self, names: Iterable[str]) -> None:
        """What a troop has as standard, which anything chosen may replace."""
        for name in names:
            if not self.take_name(name):
                self.remarks.keep(name)
        self._chosen.clear()

    def take_title(self, name: str) -> None:
        """What a character's name says, as in "Level 2 Shaman" or "Thane BSB"."""
        if level := LEVEL.search(name):
            self.level = int(level[1] or level[2])
        if mentions(name, ["BSB", Role.BATTLE_STANDARD, "army standard"]):
            self.command.append(Role.BATTLE_STANDARD)

    def take_from(self, holder: Choice) -> None:
        """The rules and weapons that stand on a unit or a model itself."""
        for rule in holder.rules:
            self.take_rule(rule)
        for line in holder.weapons:
            self.take(Choice(line.name, weapons=[line]))

    def take_rule(self, text: str) -> bool:
        if (
            self._take_exact(text)
            or glossary().is_plain(text)
            or (glossary().type_in(text) and len(words_of(text)) == 1)
        ):
            return True
        self.remarks.keep(text)
        return False

    def take_name(self, text: str, choice: Choice | None = None) -> bool:
        if (choice is None or not choice.kind) and (spelt := glossary().spelt_out(text)):
            for name in spelt:
                if role := glossary().role_names.exactly(name):
                    self.command.append(role)
                elif not self.take_name(name):
                    self.remarks.keep(name)
            return True
        if self._take_exact(text) or self._take_magic(text, choice):
            return True
        if glossary().is_plain(text):
            return True
        return self._take_equipment(text, choice) or self._take_several(text)

    def _take_several(self, text: str) -> bool:
        parts = re.split(r"(?i) and | ?[&+/] ?", text.partition("(")[0])
        if len(parts) < 2 or not all(parts):
            return False
        trial = Kit(self.owner, Remarks())
        return all(map(trial.take_name, parts)) and all(map(self.take_name, parts))

    def _take_exact(self, text: str) -> bool:
        if save := ARMOUR_SAVE.search(text):
            self.save = int(save[1] or save[2])
        elif mentions(text, ["armoured hide"]):
            hide = max(2, NO_HIDE - (first_number(text) or 1))
            self.rules = with_rule(self.rules, f"Scaly Skin ({hide}+)")
        elif self.is_machine and (gun := glossary().artillery_names.exactly(text)):
            self.artillery = gun
        elif rule := enforced_as(text, Setting.FANTASY, self.owner, self.remarks):
            self.rules = with_rule(self.rules, rule)
        elif name := glossary().equipment_names.exactly(text):
            self.carry(name)
        elif missile := next((m for m in more_missiles() if key_of(m.name) == key_of(text)), None):
            self.missile = missile
        else:
            return False
        return True

    def _take_magic(self, text: str, choice: Choice | None) -> bool:
        items = {key_of(item.name): item.name for item in armoury().arcana.items}
        if key_of(text) in items:
            self.items.append(items[key_of(text)])
            return True
        if effects := glossary().effects_of(text):
            for effect in effects:
                if key_of(effect) in items:
                    self.items += [effect] * min(choice.count if choice else 1, 2)
                else:
                    self._take_exact(effect)
            self.remarks.doubt(
                Doubt.GUESSED_NAME, f"'{text}' is played as {' and '.join(effects)}."
            )
            return True
        level = LEVEL.search(text)
        if level:
            self.level = min(max(self.level or 1, int(level[1] or level[2])), HIGHEST_LEVEL)
        elif key_of(text) in map(key_of, glossary().wizards):
            self.level = self.level or 1
            return True
        return self._take_lore(text, choice.group if choice else "") or bool(level)

    def _take_lore(self, text: str, group: str) -> bool:
        found, left = glossary().lore_names.within(LEVEL.sub("", text))
        is_called_one = bool(re.match(r"(?i)(the )?(lore of|lehre)", text)) or mentions(
            group, ["lore"]
        )
        if not (is_called_one or (found and set(left) <= WORDS_OF_A_LORE)):
            return False
        if found or self.lore is None:
            self.lore = found[0] if found else armoury().arcana.lores[0].id
            if not mentions(text, [self.lore]):
                self.remarks.doubt(
                    Doubt.GUESSED_NAME, f"'{text}' is played as our lore of {self.lore}."
                )
            return True
        return False

    def _take_equipment(self, text: str, choice: Choice | None) -> bool:
        found, left = glossary().equipment_names.within(text.partition("(")[0])
        spare = glossary().filler_words | set(words_of(self.owner)) | {"hand", "weapon"}
        is_exact = spare.issuperset(left)
        is_magic = choice is not None and mentions(choice.group, ["magic"])
        if not found or (not is_exact and choice is not None and choice.weapons and is_magic):
            return False
        if not is_exact and (is_a(text, set(left) - spare) or any(map(glossary().spelt_out, left))):
            return False
        for name in found:
            self.carry(name)
        if mentions(text.partition("(")[2], ["skin", "hide"]):
            self.rules = [rule for rule in self.rules if not rule.startswith(HIDE)]
        if not is_exact:
            self.remarks.doubt(Doubt.GUESSED_NAME, f"'{text}' is played as {' and '.join(found)}.")
        return True

    def carry(self, name: str) -> None:
        """A chosen weapon replaces a standard one of its kind."""
        for arms in (armoury().melee, armoury().missile):
            kind = [weapon.name for weapon in arms]
            if name in kind and name not in self.equipment:
                self.equipment = [n for n in self.equipment if n not in kind or n in self._chosen]
        self._chosen.append(name)
        if name not in self.equipment:
            self.equipment.append(name)

    def take_weapon(self, line: StatLine) -> bool:
        """One that the armoury lacks, from its own range and Strength."""
        if self._take_exact(line.name):
            return True
        if self.is_machine and (gun := glossary().artillery_names.first_in(line.name)):
            self.artillery = self.artillery or gun
            return True
        reach = first_number(line["Range"].rpartition("-")[2])
        bonus = re.search(r"\+ ?(\d)", line["S"])
        strength = None if bonus else first_number(line["S"])
        added = int(bonus[1]) if bonus else 0
        if reach and not self.is_machine:
            shots = SHOTS.search(line["Rules"])
            self.missile = self.missile or MissileWeapon(
                name=line.name,
                range=reach,
                strength=min(strength, HIGHEST_VALUE) if strength else None,
                strength_bonus=added,
                shots=max(1, int(shots[1] or shots[2])) if shots else 1,
                rules=tuple(rule for rule in MISSILE_RULES if mentions(line["Rules"], [rule])),
            )
        elif added and not reach:
            self.melee = MeleeWeapon(
                name=line.name,
                strength_bonus=added,
                bonus_when="charging"
                if "charg" in f"{line['S']} {line['Rules']}".lower()
                else "always",
                two_handed=mentions(line["Rules"], ["two hands", "2 hands", "two handed"]),
            )
        else:
            return False
        figures = f"Strength {line['S']}" + (f' and a range of {reach}"' if reach else "")
        text = f"'{line.name}' is played with {figures}, and no unusual rule."
        self.remarks.doubt(Doubt.NOT_ENFORCED, text)
        return True

    def take_saves(self, line: StatLine, is_trusted: bool) -> None:
        """A roster's armour saves are unreliable, and count only where it lists no armour."""
        worn = {piece.name for piece in armoury().armour} & set(self.equipment)
        is_explained = worn or any(rule.startswith(HIDE) for rule in self.rules)
        if is_trusted or not is_explained or self.has_unrated_hide:
            self.save = self.save or score_in(line["Sv"])
        if ward := score_in(line["Ward"]):
            self.rules = with_rule(self.rules, f"Ward ({max(ward, 2)}+)")
        if first_number(line["MR"]):
            self.take_rule(f"Magic Resistance ({first_number(line['MR'])})")
