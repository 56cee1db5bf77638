import pytest

from engine.storage.armies import armoury
from engine.storage.rulebook import load_rulebook
from engine.storage.scenarios import find_scenario

PHASE = ("spell-choice", "winds", "cast", "dispel", "miscast", "spell-target", "spell-types")


@pytest.mark.parametrize("scenario", ["jengen", "bridging-the-gap"])
def test_the_phase_and_every_spell_and_item_have_a_page(scenario):
    folder, arcana = find_scenario(scenario), armoury().arcana
    rulebook, prefix = load_rulebook(folder), folder.scenario.rules
    assert all(rulebook.rule(f"{prefix}.{name}") for name in PHASE)
    for thing in (*arcana.items, *(spell for lore in arcana.lores for spell in lore.spells)):
        assert rulebook.rule(f"{prefix}.{thing.id}").title == thing.name


def test_a_spells_page_has_the_numbers_that_the_rules_use():
    page = load_rulebook(find_scenario("jengen")).rule("regiments.fireball")
    assert page.table[2] == ("10+", '36"', "2D6 flaming hits at Strength 4.")
