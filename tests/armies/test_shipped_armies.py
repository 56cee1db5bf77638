import pytest

from engine.armies.limits import BASE_ARMY, broken_limits, standard_limits
from engine.core.rules import Rules, split_rule
from engine.rules.regiments.rule_set import REGIMENTS
from engine.storage.armies import listings, load_army

PEOPLES = ("empire", "chaos", "high-elves", "beastmen", "dwarfs", "vampire-counts")
ARMIES = [(people, points) for people in PEOPLES for points in (2000, 1500)]
ENFORCED = Rules(REGIMENTS).special_rules


def unenforced(rules):
    return [rule for rule in rules if split_rule(rule)[0] not in ENFORCED]


@pytest.mark.rule("regiments.percentages", "regiments.army-limits")
@pytest.mark.parametrize(("people", "points"), ARMIES)
def test_each_army_is_legal_and_spends_its_points(people, points):
    army = load_army(f"{people}-{points}")
    assert broken_limits(army, standard_limits(points)) == []
    assert army.points > points - 25


@pytest.mark.rule("territory.base-army")
@pytest.mark.parametrize("people", PEOPLES)
def test_the_smaller_armies_need_no_territory(people):
    assert broken_limits(load_army(f"{people}-1500"), [BASE_ARMY]) == []


@pytest.mark.rule("regiments.army-rules")
@pytest.mark.parametrize(("people", "points"), ARMIES)
def test_every_special_rule_that_an_army_carries_is_enforced(people, points):
    army = load_army(f"{people}-{points}")
    assert unenforced(rule for entry in army.units for rule in entry.troop.rules) == []


def test_so_is_every_rule_in_the_army_books():
    troops = (listing for listing in listings().values() if listing.book)
    assert unenforced(rule for listing in troops for rule in listing.rules) == []


@pytest.mark.parametrize("people", PEOPLES)
def test_the_larger_armies_have_items_and_all_but_the_dwarfs_a_wizard(people):
    troops = [entry.troop for entry in load_army(f"{people}-2000").units]
    assert any(troop.items for troop in troops)
    assert any(troop.wizard for troop in troops) == (people != "dwarfs")


def test_between_them_they_field_the_rarer_things():
    troops = [e.troop for people, points in ARMIES for e in load_army(f"{people}-{points}").units]
    rules = {rule for troop in troops for rule in troop.rules}
    assert {"Bolt Thrower", "Repeater", "Regeneration", "Scouts", "Bloodgreed", "Vampiric"} <= rules
    assert any(troop.is_steed for troop in troops)
