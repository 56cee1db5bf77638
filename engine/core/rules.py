"""A rule set and a scenario's modules, gathered for quick look-up."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.armies.lists import Army
from engine.armies.troops import Troop
from engine.core.modules import Module, Phase
from engine.core.records import Query


@dataclass(frozen=True, slots=True)
class RuleSet:
    id: str
    opening: tuple[Phase, ...]
    """Run once, before the first turn."""
    phases: tuple[Phase, ...]
    """Of each player's turn."""
    modules: tuple[Module, ...]
    field_army: Callable[[Army], Army] | None = None
    """Makes an army list into the units that this rule set plays with."""
    uses_squads: bool = False
    """Whether it takes armies of squads, or else fantasy armies."""
    variants: Mapping[str, tuple[Module, ...]] = field(default_factory=dict, compare=False)
    """Modules of differences, which a scenario asks for by name."""

    def objection_to(self, army: Army) -> str | None:
        if army.is_for_squads == self.uses_squads:
            return None
        kind = "an army of squads" if army.is_for_squads else "a fantasy army"
        return f"{army.name} is {kind}, and cannot play under the {self.id} rules."


def split_rule(written: str) -> tuple[str, str]:
    """A special rule's name and value: "Impact Hits (D6)" gives "Impact Hits" and "D6"."""
    found = re.fullmatch(r"(.*?)\s*\((.*)\)", written)
    return (found[1], found[2]) if found else (written, "")


def _with_added_phases(rule_set: RuleSet, modules: Iterable[Module]) -> RuleSet:
    phases = list(rule_set.phases)
    for phase, after in (added for module in modules for added in module.added_phases):
        if after not in phases:
            raise ValueError(f"'{phase.id}' cannot follow '{after.id}': a turn has no such phase")
        if phase not in phases:
            phases.insert(phases.index(after) + 1, phase)
    return replace(rule_set, phases=tuple(phases))


class Rules:
    """Hooks run in the order of their modules, then in the order that they were declared."""

    def __init__(
        self, rule_set: RuleSet, extra: Iterable[Module] = (), support: Iterable[Module] = ()
    ) -> None:
        """`support` modules lend their steps and records to the others, but run no hooks."""
        self.modules = modules = list(dict.fromkeys((*rule_set.modules, *extra)))
        self.rule_set = _with_added_phases(rule_set, modules)
        names = [module.name for module in modules]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ValueError(f"two modules are called '{twice[0]}'")
        self.support = tuple(support)
        known = (*self.support, *modules)
        self.steps = {name: step for m in known for name, step in m.steps.items()}
        self.records = {name: record for m in known for name, record in m.records.items()}
        withdrawn = [(hook, m) for m in modules for hook in m.withdrawn]

        def runs(hook: object, owner: Module) -> bool:
            return all(hook is not other or owner is by for other, by in withdrawn)

        self.phase_hooks = sorted(
            (h for m in modules for h in m.phase_hooks if runs(h.step, m)), key=lambda h: h.order
        )
        self.reactions = [r for m in modules for r in m.reactions if runs(r[1], m)]
        self.citations = {old: new for m in modules for old, new in m.citations.items()}
        self.order_sources = [source for m in modules for source in m.order_sources]
        self.command_sources = [source for m in modules for source in m.command_sources]
        self.special_rules = {name: more for m in modules for name, more in m.special_rules.items()}
        self.scorer = next((m.scorer for m in reversed(modules) if m.scorer is not None), None)
        self.adjusters: dict[type[Query], list[Callable[[Any, Any], Any]]] = defaultdict(list)
        for query, adjust in (a for m in modules for a in m.adjusters if runs(a[1], m)):
            self.adjusters[query].append(adjust)
        self._traits: dict[Troop, dict[str, str]] = {}

    def traits(self, troop: Troop) -> Mapping[str, str]:
        """A troop's special rules and their values, with all that they and its type imply."""
        if troop not in self._traits:
            traits: dict[str, str] = {}
            written = [*troop.rules, troop.type.value]
            for rule in written:
                name, value = split_rule(rule)
                if name not in traits:
                    traits[name] = value
                    written.extend(self.special_rules.get(name, ()))
            self._traits[troop] = traits
        return self._traits[troop]
