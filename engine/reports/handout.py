"""A scenario as a hand-out for a real table. It is made from data alone, and runs no script."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.armies.lists import Army, Entry
from engine.armies.sizes import percent_for, resized
from engine.core.setup import Setup
from engine.core.units import SideId
from engine.reports import army_list
from engine.reports.army_list import Listed, listed_units
from engine.reports.choices import Choice, choices_of
from engine.reports.drawing import terrain_key
from engine.reports.kinds import in_kinds, kind_name
from engine.reports.measured_map import figure, measured_map
from engine.reports.pages import render_page
from engine.rules.common.terms.wording import terms_in_words
from engine.storage.lending import borrowed_by
from engine.storage.rulebook import Section, load_rulebook, scenario_sections
from engine.storage.scenarios import ScenarioFolder, module_names

ON_THE_USUAL_RULES = "Options on the usual rules"
TERMS = ("terms.", "deploy.")
"""How the ids begin of the rules for zones and objectives, which no rule set has."""
TOLD_AT_THE_TOP = "terms.this-battle"


class Force(NamedTuple):
    army: Army
    units: list[Listed]
    pool: list[Listed]

    @property
    def stats(self) -> tuple[str, ...]:
        return army_list.stat_names((self.units or self.pool)[0].entry.troop)


def handout(folder: ScenarioFolder, setup: Setup) -> str:
    """A page of HTML that needs no other file."""
    scenario, choices = setup.scenario, choices_of(setup)
    borrowed = [loan.in_words(scenario) for loan in borrowed_by(scenario)]
    return render_page(
        "handout.html",
        scenario.title,
        scenario=scenario,
        turns=setup.options.get(scenario.length),
        terms=[*terms_in_words(scenario, setup.table), *borrowed],
        choices=choices,
        map=measured_map(setup),
        terrain=terrain_key(setup.table.features),
        forces={side: _force(setup, side) for side in scenario.sides},
        weapon_stats=army_list.WEAPON_STATS,
        weapons=army_list.weapons_of(setup.armies.values()),
        items=army_list.items_of(setup.armies.values()),
        sections=list(_rules(folder, setup, choices)),
        points=army_list.points_text,
        figure=figure,
    )


def _rules(folder: ScenarioFolder, setup: Setup, choices: Sequence[Choice]) -> Iterator[Section]:
    """Less any section whose scripts belong to an option that was not chosen."""
    possible, in_use = (
        {name.rpartition(".")[2] for name in module_names(folder, game)} for game in (None, setup)
    )
    sections = [
        section
        for section in scenario_sections(folder, setup)
        if in_use & set(section.scripts) or not possible & set(section.scripts)
    ]
    book = load_rulebook(folder, setup)
    sections += (s for s in book.sections if s not in sections and _begins_with(s, TERMS))
    yield from (section for section in sections if not _begins_with(section, TOLD_AT_THE_TOP))
    printed = {rule.id for section in sections for rule in section.rules}
    others = dict.fromkeys(c.rule for c in choices if c.rule not in printed)
    if rules := tuple(filter(None, map(book.rule, others))):
        yield Section(title=ON_THE_USUAL_RULES, rules=rules)


def _begins_with(section: Section, ids: str | tuple[str, ...]) -> bool:
    return any(rule.id.startswith(ids) for rule in section.rules[:1])


def _force(setup: Setup, side: SideId) -> Force:
    army, percent = setup.armies[side], percent_for(side, setup.options)
    units = [resized(entry, percent) for entry in _lines(setup, side)]
    return Force(army, listed_units(units), listed_units(army.pool))


def _lines(setup: Setup, side: SideId) -> Iterator[Entry]:
    """A warband's models, which each play as a unit, are listed by kind."""
    for kind in in_kinds(setup.mustered(side)):
        first, *rest = (setup.entries[unit.id][1] for unit in kind)
        points = sum(unit.points for unit in kind)
        gathered = {"name": kind_name(kind), "models": len(kind), "stated_points": points}
        yield first.model_copy(update=gathered) if rest else first
