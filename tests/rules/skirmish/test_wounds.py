import pytest

from engine.rules.skirmish.status import Fleeing, KnockedDown, Stunned
from tests.patrol import Patrol

HIT, CRITICAL = 5, "skirmish.critical-hit"


def struck(*dice, strength=3, attacks=1, rules=(), **blue):
    """Red hits a Blue who does not strike back. `dice` follow the rolls to hit."""
    patrol = Patrol()
    patrol.red((20, 10), strength=strength, attacks=attacks, initiative=9, rules=rules)
    target = patrol.blue((20, 11), **{"attacks": 0, "wounds": 5} | blue)
    patrol.begin("combat", dice=[*[HIT] * attacks, *dice])
    return patrol, target


def shot(*volleys, **blue):
    """An archer for each list of dice hits Blue in turn."""
    patrol = Patrol()
    reds = [patrol.red((20 + 2 * index, 10), kit=["bow"]) for index in range(len(volleys))]
    target = patrol.blue((20, 16), **{"wounds": 5} | blue)
    patrol.begin("shooting")
    for red, dice in zip(reds, volleys, strict=True):
        patrol.order("shoot", red, target, dice=[HIT, *dice])
    return patrol, target


def lost(patrol, unit):
    return patrol.unit(unit).models[0].wounds_lost


@pytest.mark.rule("skirmish.wound")
@pytest.mark.parametrize(
    ("strength", "needed"), [(10, 2), (7, 2), (6, 3), (5, 4), (4, 5), (3, 6), (2, 6)]
)
def test_strength_against_toughness(strength, needed):
    assert lost(*struck(needed, strength=strength, toughness=5)) == 1
    assert lost(*struck(needed - 1, strength=strength, toughness=5)) == 0


@pytest.mark.rule("skirmish.wound")
def test_toughness_four_above_strength_cannot_be_wounded():
    assert struck(toughness=7)[0].texts() == ["Red hits Blue, but is too weak to wound"]
    assert shot([], toughness=7)[0].texts() == ["Red hits Blue, but is too weak to wound"]


@pytest.mark.rule("skirmish.armour")
@pytest.mark.parametrize(
    ("kit", "at_range", "in_combat"),
    [
        (["light armour"], 6, 6),
        (["heavy armour"], 5, 5),
        (["shield"], 6, 5),
        (["heavy armour", "shield"], 4, 3),
        (["heavy armour", "shield", "spear"], 4, 4),
        (["heavy armour", "shield", "halberd"], 4, 5),
    ],
)
def test_armour_and_shields(kit, at_range, in_combat):
    assert [lost(*shot([4, at_range - less], kit=kit)) for less in (0, 1)] == [0, 1]
    assert [lost(*struck(4, in_combat - less, kit=kit)) for less in (0, 1)] == [0, 1]


@pytest.mark.rule("skirmish.armour")
def test_strength_above_three_worsens_armour_until_there_is_none():
    heavy = {"kit": ["heavy armour"]}
    assert lost(*struck(5, 5, strength=2, **heavy)) == 0
    assert lost(*struck(4, 5, strength=4, **heavy)) == 1
    assert struck(4, 6, strength=4, **heavy)[0].texts() == ["Red hits Blue, but armour stops it"]
    assert lost(*struck(4, strength=5, **heavy)) == 1


@pytest.mark.rule("skirmish.armour")
@pytest.mark.parametrize(
    ("ward", "outcome"), [(5, "but a ward stops it"), (4, "and causes 1 wound")]
)
def test_a_ward_follows_armour_whatever_the_strength(ward, outcome):
    patrol = Patrol()
    patrol.red((20, 10), strength=4, initiative=9)
    patrol.blue((20, 11), attacks=0, wounds=2, kit=["heavy armour"], rules=["Ward (5+)"])
    patrol.begin("combat", dice=[HIT, 4, 1, ward])
    assert patrol.texts() == [f"Red hits Blue, {outcome}"]


@pytest.mark.rule("skirmish.critical-hit")
def test_a_six_to_wound_counts_double_and_ignores_armour():
    for patrol, blue in (struck(6, kit=["heavy armour"]), shot([6], kit=["heavy armour"])):
        assert lost(patrol, blue) == 2
        assert patrol.told(CRITICAL) == ["Red hits Blue, and causes 2 wounds with a critical hit"]


@pytest.mark.rule("skirmish.critical-hit")
def test_there_is_no_critical_hit_when_a_six_was_needed():
    assert lost(*struck(6, 4, toughness=5, kit=["heavy armour"])) == 1


@pytest.mark.rule("skirmish.critical-hit")
def test_a_model_causes_one_critical_hit_in_a_combat_phase():
    assert lost(*struck(6, 6, attacks=2)) == 3
    patrol, blue = struck(6, 6, rules=["Stomp"])
    assert lost(patrol, blue) == 3
    patrol.order("go")
    patrol.order("done", dice=[HIT, 6, 1])
    assert len(patrol.entries(CRITICAL)) == 2


@pytest.mark.rule("skirmish.critical-hit")
def test_a_ward_is_rolled_against_both_wounds_of_a_critical_hit():
    assert lost(*shot([6, 5, 4], rules=["Ward (5+)"])) == 1


@pytest.mark.rule("skirmish.injury-table")
@pytest.mark.parametrize(
    ("roll", "injury"),
    list(enumerate(["knocked down"] * 2 + ["stunned"] * 2 + ["out of action"] * 2, start=1)),
)
def test_the_injury_table(roll, injury):
    patrol, blue = struck(4, roll, wounds=1)
    assert patrol.told("skirmish.injury-table") == [f"Blue is {injury}"]
    unit = patrol.unit(blue)
    assert (unit.has(KnockedDown), unit.has(Stunned), patrol.is_gone(blue)) == tuple(
        injury == name for name in ("knocked down", "stunned", "out of action")
    )


@pytest.mark.rule("skirmish.injury-roll")
@pytest.mark.parametrize(("wounds", "rolls"), [(4, []), (3, [3]), (2, [3, 1]), (1, [1, 3, 2])])
def test_the_last_wound_and_each_after_it_is_rolled_for_and_the_highest_applies(wounds, rolls):
    patrol, blue = struck(4, 4, 4, *rolls, attacks=3, wounds=wounds)
    assert patrol.texts()[0] == "Red hits Blue 3 times, and causes 3 wounds"
    assert patrol.unit(blue).has(Stunned) == bool(rolls)


@pytest.mark.rule("skirmish.injury-roll")
@pytest.mark.parametrize(("rolls", "told"), [((3, 1), "still stunned"), ((1, 3), "stunned")])
def test_the_worst_injury_of_separate_shots_applies(rolls, told):
    patrol, blue = shot(*([4, roll] for roll in rolls), wounds=1)
    assert patrol.unit(blue).has(Stunned) and not patrol.unit(blue).has(KnockedDown)
    assert patrol.texts()[-1] == f"Blue is {told}"


@pytest.mark.rule("skirmish.injury-roll")
def test_a_fugitive_who_falls_stops_fleeing():
    patrol, blue = shot([4, 1], wounds=1, status=[Fleeing()])
    assert patrol.unit(blue).statuses == (KnockedDown(),)
