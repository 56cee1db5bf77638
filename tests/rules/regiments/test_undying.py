from dataclasses import replace

import pytest

from engine.core.modules import Module
from engine.rules.regiments.queries import Blow
from tests.fights import PASS, Fight
from tests.rules.regiments.parade import ahead, spot

fire = Module("fire")
fire.adjusts(Blow)(lambda _, blow: replace(blow, hit=replace(blow.hit, flaming=True)))


@pytest.mark.rule("regiments.regeneration")
@pytest.mark.parametrize(
    ("ward", "modules", "roll", "save", "left"),
    [
        ([], [], [4], ", regeneration 4+", 5),
        (["Ward (5+)"], [], [3], ", regeneration 4+", 4),
        (["Ward (3+)"], [], [3], ", ward 3+", 5),
        ([], [fire], [], "", 4),
        (["Ward (5+)"], [fire], [5], ", ward 5+", 5),
    ],
)
def test_regeneration_stands_in_for_a_ward_except_against_fire(ward, modules, roll, save, left):
    field = Fight(modules=modules)
    trolls = field.dummies(rules=["Regeneration", *ward])
    field.attack(field.reds(1), trolls)
    field.fight(6, 6, *roll)
    assert (field.working(), field.left(trolls)) == ([f"1 attack, hit 4+, wound 4+{save}"], left)


@pytest.mark.rule("regiments.unstable")
def test_the_undead_cause_fear_and_crumble_by_the_margin_however_deep_they_stand():
    field = Fight()
    dead = field.blues(10, attacks=0, rules=["Undead"], kit=["full plate"])
    field.attack(field.reds(1, attacks=3, strength=6), dead, charged=True)
    field.fight(*PASS, *[6] * 6)
    assert field.told("regiments.unstable") == ["Blues crumble: 4 slain"]
    assert (field.left(dead), field.told("regiments.break-test")) == (3, ["Blues hold"])


@pytest.mark.rule("regiments.unstable")
def test_what_the_troops_cannot_pay_falls_on_their_character():
    field = Fight()
    dead = field.blues(1, attacks=0, rules=["Undead"], files=1, at=(30, 20))
    lord = field.hero(dead, rules=["Vampiric"], wounds=3)
    field.attack(field.reds(15, attacks=0, rules=["Unbreakable"]), dead)
    field.fight()
    assert [model.wounds for model in field.unit(lord).models] == [2]


@pytest.mark.rule("regiments.unstable", "regiments.army-rules")
@pytest.mark.parametrize(
    ("rule", "general_at", "marches"),
    [("Undead", 40, True), ("Undead", 46, False), ("Vampiric", 46, True)],
)
def test_the_undead_march_only_near_their_general_and_vampires_anywhere(rule, general_at, marches):
    field = Fight()
    dead = field.reds(rules=[rule], at=(30, 10))
    field.add("south", "Necromancer", at=(general_at, 3.5))
    field.begin("moves")
    refusal = field.refusal("move", dead, ahead(field, dead, 8))
    assert refusal is None if marches else 'within 12" of their general' in refusal


@pytest.mark.rule("regiments.unstable")
def test_the_living_do_not_join_the_dead():
    field = Fight()
    field.reds(rules=["Undead"], at=(30, 10))
    captain = field.add("south", "Captain of the Empire", at=(30, 7))
    field.begin("moves")
    assert field.refusal("move", captain, spot(30, 10)) == "The living and the dead do not mix."
