"""The rule sets that a scenario can name."""

from engine.rules.regiments.rule_set import REGIMENTS

RULE_SETS = {rule_set.id: rule_set for rule_set in (REGIMENTS,)}
