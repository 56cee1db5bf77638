"""Players are told of each special rule that a shipped army carries in vain."""

import pytest

from engine.core.rules import Rules, split_rule
from engine.rules.rule_sets import RULE_SETS
from engine.storage.armies import ASSETS, load_army
from tests.docs.manual import DOCS


def carried(by_squads):
    armies = (load_army(file.stem) for file in (ASSETS / "armies").glob("*.toml"))
    entries = (entry for army in armies for entry in (*army.units, *army.pool))
    troops = (troop for entry in entries for troop in entry.troops)
    suited = (troop for troop in troops if (troop.datasheet is not None) == by_squads)
    return {split_rule(rule)[0] for troop in suited for rule in (*troop.rules, *troop.notes)}


@pytest.mark.parametrize("rule_set", RULE_SETS.values(), ids=RULE_SETS)
def test_the_page_names_each_rule_of_a_shipped_army_that_is_not_enforced(rule_set):
    page = (DOCS / "not-enforced.md").read_text("utf-8")
    section = page.partition(f"## {rule_set.id.capitalize()}\n")[2].partition("\n## ")[0]
    rows = (line.split("|")[1] for line in section.splitlines() if line.startswith("|"))
    named = {name.strip() for row in rows for name in row.split(",")}
    enforced = Rules(rule_set).special_rules.keys()
    idle = carried(rule_set.uses_squads) - enforced
    assert idle and idle - named == set()
    assert named & enforced == set()
