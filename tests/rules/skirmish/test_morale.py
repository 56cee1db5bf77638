import pytest

from engine.rules.skirmish.status import Fleeing, KnockedDown, Stunned
from tests.patrol import FAIL, PASS, Patrol

ROUT, FEAR = "skirmish.rout", "skirmish.fear"


@pytest.mark.rule("skirmish.leader")
@pytest.mark.parametrize(
    ("gap", "status", "leads"),
    [
        (6, (), True),
        (6.1, (), False),
        *((3, [s()], False) for s in (KnockedDown, Stunned, Fleeing)),
    ],
)
def test_a_leader_on_his_feet_lends_his_leadership_within_six_inches(gap, status, leads):
    patrol = Patrol()
    red, horror = patrol.red((20, 10)), patrol.blue((20, 15), rules=["Fear"])
    patrol.red((21 + gap, 10), "Chief", leadership=9, status=status)
    patrol.begin("charges")
    patrol.order("charge", red, horror, dice=[4, 5])
    assert patrol.told(FEAR) == [f"Red dares {'' if leads else 'not '}{'to ' * leads}charge Blue"]
    working = "the leader's Leadership, 9 or less" if leads else "Leadership, 7 or less"
    assert patrol.working(FEAR) == [working]


def battered(size, lost, chief=(), **more):
    """A force led at Leadership 9, whose next best is 8."""
    patrol = Patrol()
    leader = patrol.red((5, 5), "Chief", leadership=9, status=chief, **more)
    patrol.red((30, 5), "Veteran", leadership=8, **more)
    rest = [patrol.red((5 + 2 * index, 20), **more) for index in range(size - 2)]
    patrol.lose(*rest[:lost])
    patrol.blue((60, 40))
    return patrol, leader


@pytest.mark.rule("skirmish.rout")
@pytest.mark.parametrize(("size", "side"), [(9, "south"), (8, "north")])
def test_there_is_no_rout_test_under_a_quarter_lost_or_in_the_enemys_turn(size, side):
    patrol, _ = battered(size, 2)
    patrol.begin("recovery", side=side)
    assert not patrol.entries(ROUT)


@pytest.mark.rule("skirmish.rout")
@pytest.mark.parametrize("rules", [[], ["Undead"]])
def test_at_a_quarter_lost_a_roll_over_the_leaders_leadership_loses_the_game(rules):
    patrol, _ = battered(8, 2, rules=rules)
    patrol.begin("recovery", dice=[4, 5])
    assert patrol.told(ROUT) == ["The South force fights on"]
    assert patrol.working(ROUT) == ["2 of 8 lost; Leadership, 9 or less"]
    patrol, _ = battered(8, 2, rules=rules)
    patrol.begin("recovery", "moves", dice=[5, 5])
    assert patrol.decision is None and patrol.match.state.verdict.winner == "north"


@pytest.mark.rule("skirmish.rout")
@pytest.mark.parametrize(("fate", "needed"), [(KnockedDown(), 9), (Stunned(), 8), (None, 8)])
def test_the_next_best_tests_for_a_leader_who_is_stunned_or_gone(fate, needed):
    patrol, leader = battered(8, 2, chief=[fate] if fate else [])
    if fate is None:
        patrol.lose(leader)
    patrol.begin("recovery", dice=PASS)
    assert patrol.working(ROUT)[0].endswith(f"Leadership, {needed} or less")


@pytest.mark.rule("skirmish.rout")
@pytest.mark.parametrize(("present", "lost"), [(0, 0), (1, 1)])
def test_models_still_to_arrive_are_part_of_the_force(present, lost):
    patrol = Patrol()
    reds = [patrol.red((5, 5) if index < present else None) for index in range(8)]
    patrol.lose(*reds[8 - lost :])
    patrol.blue((60, 40))
    patrol.begin("recovery")
    assert not patrol.entries(ROUT)


def horror(red=(), blue=("Fear",)):
    patrol = Patrol()
    ids = patrol.red((20, 10), rules=red, kit=["bow"]), patrol.blue((20, 15), rules=blue)
    return patrol, *ids


@pytest.mark.rule("skirmish.fear")
def test_one_who_dares_not_charge_stays_where_he_is():
    patrol, red, blue = horror()
    patrol.begin("charges", "moves")
    assert "needs a Fear test" in patrol.offer("charge", red).ask.preview(blue).text
    patrol.order("charge", red, blue, dice=FAIL)
    assert patrol.centre(red) == pytest.approx((20, 10))
    assert patrol.move_refusal(red, (20, 8)) == "It did not dare to charge."


@pytest.mark.rule("skirmish.fear")
@pytest.mark.parametrize(("test", "needed"), [(PASS, 4), (FAIL, 6)])
def test_one_who_quails_at_a_charge_needs_sixes_for_that_round_only(test, needed):
    patrol, red, blue = horror()
    patrol.begin("charges", "combat", side="north")
    patrol.order("charge", blue, red, dice=[*test, 1, needed - 1])
    assert patrol.working("skirmish.melee-to-hit")[-1] == f"1 attack, hit {needed}+"
    patrol.go_on()
    patrol.order("done", dice=[6, 1, 1, 1])
    assert patrol.working("skirmish.melee-to-hit")[-2:] == ["1 attack, hit 4+"] * 2


@pytest.mark.rule("skirmish.fear")
@pytest.mark.parametrize("rule", ["Fear", "Terror", "Undead", "Immune to Psychology"])
def test_some_feel_no_fear(rule):
    patrol, red, blue = horror(red=[rule], blue=["Undead"])
    patrol.begin("charges")
    patrol.order("charge", red, blue)
    assert patrol.texts() == ["Red charges Blue"]
