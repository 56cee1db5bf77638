import pytest

from engine.rules.skirmish.status import Fleeing, Hidden, KnockedDown, Stunned
from tests.patrol import FAIL, PASS, Patrol, terrain

ALONE, PARTING = "skirmish.all-alone", "skirmish.parting-blow"
RALLY = "skirmish.rally"
MISSES = [1, 1]


def beset(red=None, enemies=2, **blue):
    """Red, who has no attacks, against enemies to his north-east and north-west."""
    patrol = Patrol()
    unit = patrol.red((20, 20), **{"initiative": 1, "attacks": 0} | (red or {}))
    for x, name in ((20.6, "East"), (19.4, "West"))[:enemies]:
        patrol.blue((x, 20.8), name, **blue)
    return patrol, unit


def fight(patrol, *dice, side="south"):
    """The enemies miss, and then come these dice."""
    patrol.begin("combat", side=side, dice=MISSES)
    patrol.go_on(dice)


@pytest.mark.rule("skirmish.all-alone", "skirmish.parting-blow")
def test_one_who_breaks_is_hit_by_each_enemy_and_runs_straight_away():
    patrol, red = beset()
    fight(patrol, *FAIL, 1, 1, 2, 3)
    assert patrol.texts()[2:] == [
        "Red is all alone, and breaks",
        "East hits Red from behind, but fails to wound",
        "West hits Red from behind, but fails to wound",
        'Red flees 5"',
    ]
    assert patrol.centre(red) == pytest.approx((20, 15)) and patrol.unit(red).has(Fleeing)


@pytest.mark.rule("skirmish.all-alone")
@pytest.mark.parametrize(
    ("gap", "status", "tests"),
    [(6, (), False), (6.1, (), True), *((3, [s()], True) for s in (KnockedDown, Stunned, Fleeing))],
)
def test_a_friend_on_his_feet_within_six_inches_spares_the_test(gap, status, tests):
    patrol, _ = beset()
    patrol.red((20, 19 - gap), "Friend", status=status)
    fight(patrol, *PASS * tests)
    assert patrol.told(ALONE) == ["Red fights on alone"] * tests


@pytest.mark.rule("skirmish.all-alone")
def test_there_is_no_test_against_one_enemy_in_the_enemys_turn_or_for_the_undead():
    single, _ = beset(enemies=1)
    single.begin("combat", dice=[1])
    waiting, _ = beset()
    fight(waiting, side="north")
    undead, _ = beset({"rules": ["Undead"]})
    fight(undead)
    assert all(patrol.is_paused and not patrol.told(ALONE) for patrol in (single, waiting, undead))


@pytest.mark.rule("skirmish.parting-blow")
def test_one_who_is_felled_by_a_parting_blow_is_not_finished_off_and_does_not_run():
    patrol, red = beset()
    fight(patrol, *FAIL, 4, 3, 4, 1)
    assert patrol.unit(red).has(Stunned) and not patrol.unit(red).has(Fleeing)
    assert patrol.centre(red) == pytest.approx((20, 20))


@pytest.mark.rule("skirmish.parting-blow")
def test_a_parting_blow_has_the_strikers_weapon_and_special_rules():
    patrol, red = beset(kit=["halberd"], rules=["Killing Blow"])
    fight(patrol, *FAIL, 6)
    (blow,) = patrol.entries(PARTING)
    assert blow.rolls[0].label == "wound 3+" and patrol.is_gone(red)


def fugitive(at, *features):
    patrol = Patrol(features=features)
    return patrol, patrol.red(at, status=[Fleeing()], kit=["bow"])


@pytest.mark.rule("skirmish.flee")
@pytest.mark.parametrize(
    ("at", "to"),
    [((10, 24), (3, 24)), ((62, 24), (69, 24)), ((36, 10), (36, 3)), ((36, 38), (36, 45))],
)
def test_a_fugitive_runs_for_the_nearest_edge_and_takes_no_orders(at, to):
    patrol, red = fugitive(at)
    patrol.begin("compulsory", "moves", dice=[3, 4])
    assert patrol.centre(red) == pytest.approx(to)
    assert patrol.move_refusal(red, at) == "It is fleeing."


@pytest.mark.rule("skirmish.flee")
@pytest.mark.parametrize(("y", "leaves"), [(7.5, True), (7.6, False)])
def test_he_is_removed_on_reaching_the_edge(y, leaves):
    patrol, red = fugitive((36, y))
    patrol.begin("compulsory", dice=[3, 4])
    assert patrol.is_gone(red) == leaves


@pytest.mark.rule("skirmish.flee")
@pytest.mark.parametrize(
    ("kind", "y"), [("water", 8.4), ("river", 8.4), ("building", 8.5), ("wood", 5)]
)
def test_he_stops_at_water_or_a_building_and_is_slowed_by_a_wood(kind, y):
    patrol, red = fugitive((36, 10), terrain(kind, (36, 7), (10, 2)))
    patrol.begin("compulsory", dice=[3, 4])
    assert patrol.centre(red) == pytest.approx((36, y), abs=0.03)


@pytest.mark.rule("skirmish.flee")
def test_he_does_not_stop_on_another_base():
    patrol, red = fugitive((36, 10))
    friend = patrol.red((36, 3))
    patrol.begin("compulsory", dice=[3, 4])
    assert 0 <= round(patrol.gap(red, friend), 6) <= 0.15


@pytest.mark.rule("skirmish.parting-blow")
def test_a_fugitive_who_is_caught_is_hit_again_as_he_runs_on():
    patrol, _ = fugitive((36, 10))
    patrol.blue((36, 11))
    patrol.begin("compulsory", dice=[1, 1, 1])
    assert patrol.texts() == ["Blue hits Red from behind, but fails to wound", 'Red flees 2"']


@pytest.mark.rule("skirmish.rally", "skirmish.who-shoots")
def test_one_who_rallies_neither_moves_nor_shoots():
    patrol, red = fugitive((20, 20))
    patrol.red((22, 20))
    patrol.blue((20, 26))
    patrol.pickets()
    patrol.begin("recovery", "charges", "compulsory", "moves", "shooting", dice=[3, 4])
    assert not patrol.unit(red).has(Fleeing)
    for order in ("charge", "move", "shoot"):
        assert patrol.offer(order, red).refusal == "It rallied this turn."
        patrol.order("done")


@pytest.mark.rule("skirmish.rally")
def test_one_who_fails_to_rally_runs_on():
    patrol, _ = fugitive((20, 20))
    patrol.begin("recovery", "compulsory", dice=[4, 4, 1, 2])
    assert patrol.texts() == ["Red does not rally", 'Red flees 3"']


@pytest.mark.rule("skirmish.rally")
@pytest.mark.parametrize("status", [None, Fleeing, KnockedDown, Stunned, Hidden])
def test_there_is_no_rally_while_the_nearest_model_is_a_threatening_enemy(status):
    patrol, _ = fugitive((20, 20))
    patrol.red((28, 20))
    patrol.blue((20, 26), status=[status()] if status else [])
    patrol.begin("recovery", dice=PASS if status else [])
    assert patrol.told(RALLY) == ["Red rallies" if status else "Red cannot rally with Blue so near"]
