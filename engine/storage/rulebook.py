"""The in-game rulebook, read from a scenario's rules.toml and its rule set's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from assets import ASSETS
from engine.armies.magic import Arcana, Spell
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.rules.common.phases import MAGIC
from engine.rules.common.terms.wording import victory_in_words
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import armoury
from engine.storage.files import is_file, read_toml
from engine.storage.scenarios import ScenarioFolder, module_names, script_files, variants
from engine.table.data import Data

BASE_RULES = ASSETS / "rules"
MAGIC_RULES = ASSETS / "magic" / "rules.toml"


class Rule(Data):
    id: str
    title: str
    text: tuple[str, ...]
    """Paragraphs."""
    table: tuple[tuple[str, ...], ...] = ()
    """Rows, of which the first is the heading."""
    rulings: tuple[str, ...] = ()
    """What this game does where the original rules are silent or unclear."""
    overrides: tuple[str, ...] = ()
    """The ids of rules that give way to this one. Their pages say so."""

    @model_validator(mode="after")
    def _has_even_rows(self) -> Self:
        if len({len(row) for row in self.table}) > 1:
            raise ValueError("every row of the table needs the same number of cells")
        return self


class Section(Data):
    title: str
    rules: tuple[Rule, ...]
    scripts: tuple[str, ...] = ()
    """Those that need no other section, so that they can be borrowed with this one alone."""


class RulesFile(Data):
    format: Literal[1]
    sections: tuple[Section, ...]


@dataclass(frozen=True)
class Rulebook:
    sections: tuple[Section, ...]

    @cached_property
    def _by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for section in reversed(self.sections) for rule in section.rules}

    def rule(self, rule_id: str) -> Rule | None:
        return self._by_id.get(rule_id)


def load_rulebook(folder: ScenarioFolder, setup: Setup | None = None) -> Rulebook:
    """The scenario's own rules, those that it borrows, its rule set's, and then the game's.

    A variant's come ahead of its rule set's. Without one game's `setup`, the book has all that any
    option would bring in, and variants come after the rules that they might replace.
    """
    names, rule_set = module_names(folder, setup), folder.scenario.rules
    sections = scenario_sections(folder, setup)
    files = (file for variant in variants(folder, names) for file in _texts(rule_set, variant))
    varied = [section for file in files for section in _sections(file)]
    if setup is not None:
        sections += varied
    sections += _sections(BASE_RULES / f"{rule_set}.toml")
    if MAGIC in RULE_SETS[rule_set].phases:
        sections += _magic(rule_set, Rulebook(tuple(sections)))
    sections = [*sections, *varied] if setup is None else list(_with_overrides_noted(sections))
    general = (*_sections(BASE_RULES / "game.toml"), *_sections(BASE_RULES / "umpire.toml"))
    return Rulebook((*sections, *general))


def scenario_sections(folder: ScenarioFolder, setup: Setup | None = None) -> list[Section]:
    """The scenario's own rules, and those that it borrows."""
    scripts = script_files(folder, module_names(folder, setup))
    sections = list(_sections(folder.path / "rules.toml"))
    sections += _own_terms(folder.scenario)
    for lender in dict.fromkeys(script.parent for script in scripts):
        if lender != folder.path:
            sections += _lent(
                lender, [script.stem for script in scripts if script.parent == lender]
            )
    return sections


def _own_terms(scenario: Scenario) -> Iterator[Section]:
    if text := tuple(victory_in_words(scenario)):
        page = Rule(id="terms.this-battle", title="How to win", text=text)
        yield Section(title=f"{scenario.title}: the terms", rules=(page,))


def _texts(rule_set: str, variant: str) -> tuple[Path, ...]:
    """A variant that a campaign adds is named after it, and has its rule text."""
    return (
        BASE_RULES / f"{rule_set}-{variant}.toml",
        BASE_RULES / "terms" / f"{variant}.toml",
        ASSETS / "campaigns" / variant / "rules.toml",
    )


def _with_overrides_noted(sections: Sequence[Section]) -> Iterator[Section]:
    notes = {
        old: f"In this game, “{rule.title}” ({section.title}) overrides this where they differ."
        for section in sections
        for rule in section.rules
        for old in rule.overrides
    }
    for section in sections:
        rules = (
            r.model_copy(update={"text": (notes[r.id], *r.text)}) if r.id in notes else r
            for r in section.rules
        )
        yield section.model_copy(update={"rules": tuple(rules)})


def _sections(file: Path) -> Sequence[Section]:
    return read_toml(file, RulesFile).sections if is_file(file) else ()


def _lent(lender: Path, scripts: Sequence[str]) -> Sequence[Section]:
    sections = _sections(lender / "rules.toml")
    own = [section for section in sections if set(section.scripts) & set(scripts)]
    return own if set(scripts) <= {name for each in own for name in each.scripts} else sections


def _magic(rule_set: str, own: Rulebook) -> Iterator[Section]:
    """The shared pages on magic, under a rule set's ids, less those that it words for itself."""
    for section in (*_sections(MAGIC_RULES), *_spells_and_items(armoury().arcana)):
        rules = (rule.model_copy(update={"id": f"{rule_set}.{rule.id}"}) for rule in section.rules)
        yield Section(title=section.title, rules=tuple(r for r in rules if not own.rule(r.id)))


def _spells_and_items(arcana: Arcana) -> Iterator[Section]:
    for lore in arcana.lores:
        pages = (_spell_page(spell, roll) for roll, spell in enumerate(lore.spells))
        yield Section(title=lore.name, rules=tuple(pages))
    pages = (
        Rule(id=i.id, title=i.name, text=(f"{i.kind.capitalize()}, {i.points:g} points.", i.effect))
        for i in arcana.items
    )
    yield Section(title="Magic items", rules=tuple(pages))


def _spell_page(spell: Spell, roll: int) -> Rule:
    learnt = f"learnt on a {roll}" if roll else "and the lore's signature spell"
    lasts = "" if spell.lasts == "instant" else f" It lasts {spell.lasts}."
    rows = ((f"{c.value}+", f'{c.range:g}"', spell.effect(c)) for c in spell.castings)
    return Rule(
        id=spell.id,
        title=spell.name,
        text=(f"{spell.kind.capitalize()}, {learnt}.{lasts}",),
        table=(("Cast on", "Range", "Effect on the target"), *rows),
        rulings=spell.rulings,
    )
