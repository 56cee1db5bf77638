import re
import shutil

import pytest

from engine.errors import BadInput
from engine.storage.home import INSTALLED_AT
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import find_scenario
from engine.storage.shipped import SHIPPED
from tests.shipped import SCENARIOS
from tests.storage.duel import edit

OWN_RULES = """\
format = 1
[[sections]]
title = "Duel"
[[sections.rules]]
id = "game.end"
title = "First blood"
text = ["It ends early."]
table = [["D6", "Result"], ["1", "Ouch"]]
"""


@pytest.mark.parametrize("folder", SCENARIOS, ids=lambda folder: folder.scenario.id)
def test_every_rule_id_in_the_source_has_one_entry(folder):
    scenario = folder.scenario
    entries = [rule.id for section in load_rulebook(folder).sections for rule in section.rules]
    prefixes = "|".join({entry.split(".")[0] for entry in entries})
    literal = re.compile(rf'"((?:{prefixes})\.(?!toml)[a-z0-9-]+)"')
    sources = (*(INSTALLED_AT / "engine").rglob("*.py"), *folder.path.glob("*.py"))
    used = {rule for source in sources for rule in literal.findall(source.read_text("utf-8"))}
    used |= {option.rule for option in scenario.options.values() if option.rule}
    assert "game.undo" in used
    assert used - set(entries) == set()
    assert len(entries) == len(set(entries))


def test_the_scenarios_rules_come_first_with_their_rulings_apart():
    rulebook = load_rulebook(find_scenario("jengen"))
    prefixes = (rule.id.split(".")[0] for section in rulebook.sections for rule in section.rules)
    assert list(dict.fromkeys(prefixes)) == ["jengen", "regiments", "game", "umpire"]
    assert rulebook.rule("jengen.lost").rulings == ("One corner over the edge is enough.",)
    assert rulebook.rule("jengen.nonsense") is None


def test_a_scenario_borrows_text_with_scripts_and_may_reword_a_rule(duel):
    edit(duel / "scenario.toml", '"duel.bout"', '"jengen.rafts"')
    (duel / "rules.toml").write_text(OWN_RULES)
    rulebook = load_rulebook(find_scenario(str(duel)))
    assert rulebook.rule("game.end").title == "First blood"
    assert rulebook.rule("jengen.anchor").title == "At anchor"


def test_a_copy_of_a_scenario_has_its_rules_once(tmp_path):
    copy = shutil.copytree(SHIPPED / "jengen", tmp_path / "raid")
    assert load_rulebook(find_scenario(str(copy))) == load_rulebook(find_scenario("jengen"))


def test_a_ragged_table_is_refused(duel):
    (duel / "rules.toml").write_text(OWN_RULES.replace(', "Ouch"', ""))
    with pytest.raises(BadInput, match=r"rules\.toml, line 4: .*same number of cells"):
        load_rulebook(find_scenario(str(duel)))
