import pytest

from tests.fights import Fight

RULE = "regiments.instability"
STEADY = ["Unbreakable"]


def beaten_daemons(*dice, models=9, **more):
    """Daemons of Leadership 7 lose one model, and the combat by 2 if they have one full rank."""
    field = Fight()
    daemons = field.blues(models, attacks=0, rules=["Daemonic"], **more)
    field.attack(field.reds(10, rules=STEADY), daemons, charged=models > 10)
    field.fight(6, *[1] * 9, 6, 4, *dice)
    return field, daemons


@pytest.mark.rule("regiments.instability")
@pytest.mark.parametrize(
    ("dice", "left"), [((2, 3), 8), ((4, 4), 5), ((6, 5), 2), ((6, 6), 0), ((1, 1), 9)]
)
def test_beaten_daemons_fade_and_do_not_run(dice, left):
    field, daemons = beaten_daemons(*dice)
    assert field.left(daemons) == left
    assert not field.entries("regiments.break-test")


@pytest.mark.rule("regiments.instability")
def test_double_one_restores_but_is_no_automatic_pass():
    field, daemons = beaten_daemons(1, 1, leadership=2)
    assert field.left(daemons) == 7


@pytest.mark.rule("regiments.instability")
def test_steadfast_daemons_ignore_the_margin():
    field, daemons = beaten_daemons(4, 4, models=16)
    assert field.left(daemons) == 14


@pytest.mark.rule("regiments.instability")
def test_the_general_and_the_battle_standard_help():
    field = Fight()
    daemons = field.blues(attacks=0, rules=["Daemonic"])
    field.blues(1, "General", troop="Chaos Lord", at=(38, 22))
    field.blues(1, "Bearer", troop="Exalted Hero", command=["battle standard"], at=(22, 22))
    field.attack(field.reds(10, attacks=0, rules=STEADY), daemons)
    field.fight(6, 6, 4, 5)
    assert field.left(daemons) == 4


@pytest.mark.rule("regiments.army-rules")
def test_daemons_have_a_ward_and_cause_fear():
    field = Fight()
    daemons = field.blues(1, attacks=0, rules=["Daemonic"])
    field.attack(field.reds(1), daemons)
    field.fight(1, 2, 6, 6, 5)
    assert (len(field.entries("regiments.fear")), field.left(daemons)) == (1, 1)


@pytest.mark.rule("regiments.army-rules")
@pytest.mark.parametrize(
    ("ours", "theirs", "first", "second"),
    [
        (["Daemon of Khorne"], [], "4+, wound 3+, save 5+", "4+, wound 4+, save 4+"),
        (["Daemon of Slaanesh"], [], "4+, wound 4+, save 5+", "4+, wound 4+, save 5+"),
        ([], ["Daemon of Nurgle"], "5+, wound 4+, save 4+", "5+, wound 4+, save 4+"),
    ],
)
def test_the_gifts_of_the_gods(ours, theirs, first, second):
    field = Fight()
    blues = field.dummies(kit=["full plate"], rules=theirs)
    field.attack(field.reds(1, rules=ours), blues, charged=True)
    field.begin("combat", "combat", dice=[6] * 6)
    assert field.working() == [f"1 attack, hit {first}", f"1 attack, hit {second}"]
