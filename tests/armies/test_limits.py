from dataclasses import replace

import pytest

from engine.armies.catalogue import ArmyFile, build_army
from engine.armies.limits import BASE_ARMY, Percentages, Points, Variety, broken_limits
from engine.core.modules import Module
from engine.rules.common.inspection import ArmyLimits
from engine.storage.armies import armoury, listings
from tests.field import Field


def picks(troop, times=1, **more):
    return [{"troop": troop, **more}] * times


CAPTAIN = picks("Captain of the Empire")
CORE = picks("Spearmen", 3, models=20)
"""300 points."""


def faults(limit, *units):
    file = ArmyFile(format=1, name="Test", unit=[pick for some in units for pick in some])
    return broken_limits(build_army(file, listings(), armoury()), [limit])


def test_the_points_limit_may_be_met_but_not_passed():
    assert faults(Points(300), CORE) == []
    assert faults(Points(299), CORE) == ["The army costs 300 points, and the limit is 299."]


@pytest.mark.rule("regiments.percentages")
@pytest.mark.parametrize(
    ("troop", "most", "fault"),
    [
        ("General of the Empire", 3, "Lord choices cost 380 points; the most is 300."),
        ("Captain of the Empire", 5, "Hero choices cost 360 points; the most is 300."),
        ("Mortar", 6, "Special choices cost 700 points; the most is 600."),
        ("Chaos Spawn", 6, "Rare choices cost 350 points; the most is 300."),
    ],
)
def test_each_category_has_its_share(troop, most, fault):
    assert faults(Percentages(1200), CORE, picks(troop, most)) == []
    assert faults(Percentages(1200), CORE, picks(troop, most + 1)) == [fault]


@pytest.mark.rule("regiments.percentages")
def test_core_is_a_quarter_of_the_limit_and_not_of_what_was_spent():
    assert faults(Percentages(2000), CORE) == ["Core choices cost 300 points; the least is 500."]


@pytest.mark.rule("regiments.army-limits")
def test_an_army_needs_a_general_and_three_units():
    assert faults(Variety(2000), CAPTAIN, CORE) == []
    assert "needs a general" in faults(Variety(2000), CORE)[0]
    assert faults(Variety(2000), CAPTAIN, CORE[:2]) == [
        "Units besides characters: 2, and the least is 3."
    ]


@pytest.mark.rule("regiments.army-limits")
@pytest.mark.parametrize(
    ("points", "troop", "most"),
    [(2999, "Mortar", 3), (2999, "Chaos Spawn", 2), (3000, "Mortar", 6), (3000, "Chaos Spawn", 4)],
)
def test_one_choice_may_be_repeated_only_so_often(points, troop, most):
    assert faults(Variety(points), CAPTAIN, CORE, picks(troop, most)) == []
    assert faults(Variety(points), CAPTAIN, CORE, picks(troop, most + 1)) == [
        f"Units of {troop}: {most + 1}, and the most is {most}."
    ]


@pytest.mark.rule("territory.base-army")
@pytest.mark.parametrize(
    ("extra", "fault", "bonus"),
    [
        (CAPTAIN, "Characters: 2, and the most is 1.", {"characters": 2}),
        (picks("Greatswords", 3), "Special units: 3, and the most is 2.", {"special": 3}),
        (picks("Chaos Spawn", 2), "Rare units: 2, and the most is 1.", {"rare": 2}),
        (
            picks("Mortar") + picks("Hellcannon"),
            "War machines: 2, and the most is 1.",
            {"machines": 2},
        ),
        (picks("Chimera", 2), "Monsters: 2, and the most is 1.", {"monsters": 2}),
        (picks("Ungor Raiders"), "Skirmishing units: 1, and none is allowed.", {"skirmishers": 1}),
        (
            picks("Zombies", 2, models=200),
            "The army costs 1560 points, and the limit is 1500.",
            {"points": 1575},
        ),
    ],
)
def test_the_base_army_is_tight_until_a_bonus_loosens_it(extra, fault, bonus):
    assert faults(BASE_ARMY, CAPTAIN, CORE, extra) == [fault]
    assert faults(replace(BASE_ARMY, **bonus), CAPTAIN, CORE, extra) == []


@pytest.mark.rule("territory.base-army")
def test_the_base_army_needs_two_core_units():
    assert faults(BASE_ARMY, CORE[:2]) == []
    assert faults(BASE_ARMY, CORE[:1]) == ["Core units: 1, and the least is 2."]


@pytest.mark.rule("territory.base-army")
def test_the_base_army_has_three_magic_items_worth_100_points():
    banners = sorted(
        (i for i in armoury().arcana.items if i.kind == "banner"), key=lambda i: -i.points
    )
    talisman = max(
        (i for i in armoury().arcana.items if i.kind == "talisman"), key=lambda i: i.points
    )
    units = [{"troop": "Spearmen", "command": ["standard"], "items": [b.name]} for b in banners[:3]]
    lord = picks("Chaos Lord", items=[talisman.name])
    cost = sum(item.points for item in (*banners[:3], talisman))
    assert faults(BASE_ARMY, units, lord) == [
        "Magic items: 4, and the most is 3.",
        f"Points of magic items: {cost:g}, and the most is 100.",
    ]


def inspected(*modules):
    field = Field(modules=modules)
    field.add("south", "Spearmen", models=20)
    field.add("north", "Captain of the Empire")
    for name in "ABC":
        field.add("north", "Spearmen", name=name, models=10)
    field.begin("deployment")
    return [(entry.text, entry.detail) for entry in field.entries("regiments.army-limits")]


@pytest.mark.rule("regiments.army-limits")
def test_both_players_are_told_of_an_illegal_army():
    ((text, detail),) = inspected()
    assert text == "The South army is not a legal one"
    assert "needs a general" in detail


def test_a_scenario_may_supply_its_own_limits():
    league = Module("league")
    league.adjusts(ArmyLimits)(lambda _, query: replace(query, limits=(Points(200),)))
    assert inspected(league) == [
        ("The North army is not a legal one", "The army costs 210 points, and the limit is 200.")
    ]


@pytest.mark.rule("regiments.army-limits")
def test_a_ridden_monster_is_not_one_of_the_three_units():
    rider = picks("General of the Empire", mount="Imperial Griffon")
    assert faults(Variety(2000), rider, CORE[:2]) == [
        "Units besides characters: 2, and the least is 3."
    ]
