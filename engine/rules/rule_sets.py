"""The rule sets that a scenario can name."""

from engine.rules.regiments.rule_set import REGIMENTS
from engine.rules.skirmish.rule_set import SKIRMISH
from engine.rules.squads.rule_set import SQUADS

RULE_SETS = {rule_set.id: rule_set for rule_set in (REGIMENTS, SKIRMISH, SQUADS)}
