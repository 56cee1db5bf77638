"""Special rules as lists write them, and the enforced ones that they come to."""

import re
from functools import cache

from engine.armies.troops import HIGHEST_VALUE, TroopType
from engine.rules.rule_sets import RULE_SETS
from engine.storage.rosters.figures import dice_in, first_number, score_in
from engine.storage.rosters.findings import Remarks
from engine.storage.rosters.glossary import Synonyms, glossary
from engine.storage.rosters.roster import Setting
from engine.storage.rosters.words import words_of

RULE_SET_OF = {Setting.FANTASY: "regiments", Setting.SQUADS: "squads"}
SAVES = ("Scaly Skin", "Ward")
DICE = ("Impact Hits", "Random Attacks", "Random Movement", "Extra Attacks")
HIGHEST_LEVELS = {"Magic Resistance": 3, "Psyker": 4, "Machine Toughness": HIGHEST_VALUE}
AGAINST_A_FOE = ("Hatred", "Preferred Enemy")
VALUE = re.compile(r"(?i)\(.*\)|\b\d?D[36](\+\d)?|\d+\+*")


@cache
def _enforced(setting: Setting) -> Synonyms[str]:
    modules = RULE_SETS[RULE_SET_OF[setting]].modules
    names = (name for module in modules for name in module.special_rules)
    types = set(TroopType)
    return Synonyms({n: glossary().rules.get(n, ()) for n in names if n not in types})


def enforced_as(text: str, setting: Setting, owner: str, remarks: Remarks) -> str | None:
    """As `rule_in`, with a note of any figure that our rule does not take."""
    rule = rule_in(text, setting, owner)
    if rule is not None and "(" not in rule and first_number(text) is not None:
        remarks.keep(f"{text}, played as plain {rule}")
    return rule


def rule_in(text: str, setting: Setting, owner: str = "") -> str | None:
    """Our spelling of it, if that is all that the text says. It may name its owner."""
    spare = glossary().filler_words | set(words_of(owner))
    found, left = _enforced(setting).within(VALUE.sub(" ", text))
    if len(set(found)) != 1 or not spare.issuperset(left):
        return None
    name, value = found[0], " ".join(match[0] for match in VALUE.finditer(text))
    if name in SAVES:
        score = score_in(value.strip("()"))
        return f"{name} ({max(score, 2)}+)" if score else None
    if name in DICE:
        amount = dice_in(value) or min(first_number(value) or 0, HIGHEST_VALUE)
        return f"{name} ({amount})" if amount else None
    if name in HIGHEST_LEVELS:
        return f"{name} ({min(first_number(value) or 1, HIGHEST_LEVELS[name])})"
    if name == "Disciplines":
        return f"{name} {value}" if value.startswith("(") else None
    return None if name in AGAINST_A_FOE and not spare.issuperset(words_of(value)) else name


def with_rule(rules: list[str], rule: str) -> list[str]:
    """It takes the place of the same rule with another value, unless that is a better save."""
    name = rule.partition(" (")[0]
    same = [other for other in rules if other.partition(" (")[0] == name]
    if rule in same or (name in SAVES and any(other < rule for other in same)):
        return rules
    return [*(other for other in rules if other not in same), rule]
