"""The rule sets that a scenario can name."""

from collections.abc import Iterator, MutableMapping
from functools import cached_property

from engine.core.rules import RuleSet


class _RuleSets(MutableMapping[str, RuleSet]):
    """They are imported when one is first wanted, since the menu needs only their names."""

    def __init__(self) -> None:
        self._names = dict.fromkeys(("regiments", "skirmish", "squads"))

    @cached_property
    def _loaded(self) -> dict[str, RuleSet]:
        from engine.rules.regiments.rule_set import REGIMENTS
        from engine.rules.skirmish.rule_set import SKIRMISH
        from engine.rules.squads.rule_set import SQUADS

        return {rule_set.id: rule_set for rule_set in (REGIMENTS, SKIRMISH, SQUADS)}

    def __getitem__(self, name: str) -> RuleSet:
        return self._loaded[name]

    def __setitem__(self, name: str, rule_set: RuleSet) -> None:
        self._loaded[name], self._names[name] = rule_set, None

    def __delitem__(self, name: str) -> None:
        del self._loaded[name], self._names[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


RULE_SETS = _RuleSets()
