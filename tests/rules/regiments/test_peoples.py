import pytest

from engine.table.formations import Arc
from tests.fights import FAIL, PASS, Fight
from tests.rules.regiments.parade import ahead

pytestmark = pytest.mark.rule("regiments.army-rules")
STEADY = ["Unbreakable"]


@pytest.mark.parametrize(("rules", "attacks"), [([], 10), (["Martial Prowess"], 15)])
def test_martial_prowess_brings_one_more_rank_to_a_fight(rules, attacks):
    field = Fight()
    field.attack(field.reds(20, rules=rules), field.dummies())
    field.fight(*[1] * attacks)
    assert field.working() == [f"{attacks} attacks, hit 4+"]


@pytest.mark.parametrize(("kit", "shots"), [("crossbow", 15), ("bow", 18)])
def test_martial_prowess_lets_one_more_rank_shoot(kit, shots):
    field = Fight()
    elves, blues = (
        field.reds(20, kit=[kit], rules=["Martial Prowess"], at=(30, 12)),
        field.dummies(),
    )
    field.open_fire()
    field.order("shoot", elves, blues, dice=[1] * shots)
    assert field.working("regiments.shoot-to-hit") == [f"{shots} shots, hit 4+"]


def test_primal_fury_is_tested_for_afresh_in_every_round():
    field = Fight()
    blues = field.dummies()
    field.attack(field.reds(1, rules=["Primal Fury"]), blues)
    field.begin("combat", "combat", "combat", dice=[*PASS, 1, 1, *FAIL, 1, *PASS, 1, 6, 6])
    assert field.left(blues) == 4
    assert field.told("regiments.army-rules")[:2] == [
        "Reds flies into a fury",
        "Reds fails to work up a fury",
    ]


def test_bloodgreed_gives_frenzy_for_a_win_until_a_defeat():
    field = Fight()
    field.attack(
        field.reds(1, rules=["Bloodgreed", *STEADY], wounds=3),
        field.blues(1, wounds=3, rules=STEADY, initiative=1),
    )
    field.begin(*["combat"] * 3, dice=[6, 6, 1, 1, 1, 6, 6, 1, 1])
    assert [text.split(",")[0] for text in field.working()[::2]] == [
        "1 attack",
        "2 attacks",
        "1 attack",
    ]


def test_bloodgreed_must_pursue_and_on_one_die():
    field = Fight()
    blues = field.blues(attacks=0)
    field.attack(field.reds(1, rules=["Bloodgreed"]), blues)
    field.fight(6, 6, *FAIL, 4, 3, 6)
    assert field.left(blues) == 4 and field.told("regiments.pursuit") == ['Reds pursues 6"']


@pytest.mark.parametrize(("rules", "dice"), [([], PASS), (["Relentless"], [])])
def test_the_relentless_march_past_the_enemy_without_a_test(rules, dice):
    field = Fight()
    reds = field.reds(at=(22, 14), rules=rules)
    field.dummies()
    field.begin("moves")
    field.order("move", reds, ahead(field, reds, 7), dice=dice)
    assert field.told("regiments.march")[-1] == 'Reds march 7"'


def test_the_resolute_are_stronger_only_as_they_charge():
    field = Fight()
    field.attack(field.reds(1, rules=["Resolute"]), field.dummies(), charged=True)
    field.begin("combat", "combat", dice=[6, 1, 6, 1])
    assert field.working() == ["1 attack, hit 4+, wound 3+", "1 attack, hit 4+, wound 4+"]


@pytest.mark.parametrize(
    ("side", "first", "second"), [(Arc.FRONT, ", ward 5+", ", ward 6+"), (Arc.REAR, "", "")]
)
def test_a_shieldwall_parries_better_against_a_charge(side, first, second):
    field = Fight()
    dwarfs = field.dummies(kit=["shield"], rules=["Shieldwall"])
    field.attack(field.reds(1, strength=4), dwarfs, side, charged=True)
    field.begin("combat", "combat", dice=[6, 6, *[1] * bool(first)] * 2)
    assert field.working() == [f"1 attack, hit 4+, wound 3+{ward}" for ward in (first, second)]


@pytest.mark.parametrize(
    ("rules", "needs"), [([], "5+ (stand and shoot)"), (["Dwarf-crafted"], "4+")]
)
def test_dwarf_crafted_weapons_stand_and_shoot_without_penalty(rules, needs):
    field = Fight()
    reds, blues = field.reds(at=(30, 10)), field.blues(1, kit=["crossbow"], rules=rules)
    field.reds(name="Reserve", at=(37, 10))
    field.begin("charges")
    field.order("charge", reds, blues)
    field.order("shoot", dice=[1])
    assert field.working("regiments.stand-and-shoot") == [f"1 shot, hit {needs}"]


def test_bloodgreed_flees_on_two_dice():
    field = Fight()
    reds = field.reds(2, attacks=0, rules=["Bloodgreed"])
    field.attack(reds, field.blues(1))
    field.fight(6, 6, *FAIL)
    field.go_on([4, 3, 1, 1])
    assert field.told("regiments.flee") == ['Reds flee 7" from Blues']
