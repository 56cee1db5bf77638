import pytest

from engine.armies.troops import TroopType
from engine.core.units import Placement
from engine.rules.regiments.status import Jammed, Moved
from engine.table.geometry import Point, Pose
from engine.table.terrain import Feature
from tests.fights import BASE, FAIL, Fight

SHORT = Point(30, 24)
MIDDLE = Point(30, 30 + 2.5 * BASE)
"""Of five ranks whose front is at y = 30."""
HIT = [5, 90]
"""The scatter die, and the way that it points."""
MISFIRE = 6


def battery(weapon="great cannon", models=25, features=(), **target):
    field = Fight(features=features)
    gun = field.reds(1, "Gun", troop="Great Cannon", kit=[weapon], at=(30, 5))
    return field, gun, field.dummies(models, **{"at": (30, 30)} | target)


def fire(field, gun, spot, *dice):
    field.open_fire()
    field.order("aim", gun, spot, dice=dice)


@pytest.mark.rule("regiments.cannon")
@pytest.mark.parametrize(
    ("overshoot", "bounce", "hits"), [(2, 5, 5), (2, 2, 3), (1, 1, 0), (4, MISFIRE, 1)]
)
def test_a_ball_hits_one_model_in_each_rank_that_it_bounces_through(overshoot, bounce, hits):
    field, gun, blues = battery(kit=["full plate"], toughness=8)
    fire(field, gun, SHORT, overshoot, bounce, *[2] * hits)
    assert field.left(blues) == 25 - hits


@pytest.mark.rule("regiments.cannon")
@pytest.mark.parametrize(
    ("target", "hits"), [({"files": 4}, 5), ({"facing": 0, "at": (32, 33)}, 5)]
)
def test_a_ball_between_two_files_or_from_the_flank(target, hits):
    field, gun, blues = battery(models=20, **target)
    fire(field, gun, SHORT, 2, 5, *[2] * hits)
    assert field.left(blues) == 20 - hits


@pytest.mark.rule("regiments.cannon", "regiments.multiple-wounds")
@pytest.mark.parametrize(("wounds", "more", "left"), [(3, [], (1, 5)), (6, [2], (0, 4))])
def test_a_monster_that_lives_stops_the_ball(wounds, more, left):
    field, gun, monster = battery(models=1, type=TroopType.MONSTER, wounds=4)
    behind = field.dummies(name="Behind", at=(30, 34))
    fire(field, gun, SHORT, 2, 5, 2, wounds, *more)
    assert (field.left(monster), field.left(behind)) == left


@pytest.mark.rule("regiments.multiple-wounds")
def test_spare_wounds_are_lost():
    field, gun, blues = battery(models=5, wounds=2)
    fire(field, gun, SHORT, 2, 5, 2, 6)
    assert [model.wounds for model in field.unit(blues).models] == [2] * 4


def test_a_building_stops_the_ball():
    field, gun, blues = battery(features=[Feature(kind="building", at=(30, 28), size=(4, 2))])
    field.dummies(name="In the open", at=(45, 30))
    fire(field, gun, SHORT, 1, 5)
    assert (field.texts(), field.left(blues)) == (["Gun fires, and misses"], 25)


@pytest.mark.rule("regiments.look-out-sir")
@pytest.mark.parametrize(
    ("troopers", "dice", "survives"), [(5, [2, 2], True), (5, [1, 2, 6], False), (4, [2, 6], False)]
)
def test_five_troopers_can_take_a_ball_for_a_character(troopers, dice, survives):
    field, gun, blues = battery(models=troopers, files=3)
    field.hero(blues)
    fire(field, gun, Point(30, 28.5), 1, MISFIRE, *dice)
    assert bool(field.unit(blues).characters) == survives


@pytest.mark.rule("regiments.look-out-sir")
def test_a_trooper_takes_a_template_hit_for_a_character():
    field, gun, blues = battery("mortar", models=5, files=3)
    field.hero(blues)
    fire(field, gun, Point(30, 30.5), *HIT, 1, 2, 6, *[1] * 5)
    assert (len(field.unit(blues).troopers), field.unit(blues).characters[0].wounds) == (4, 2)


@pytest.mark.rule("regiments.grapeshot")
def test_grapeshot():
    field, gun, blues = battery(at=(30, 10), toughness=4, kit=["full plate", "shield"])
    far = field.dummies(name="Far", at=(40, 18))
    field.open_fire()
    assert "Out of range" in field.refusal("grapeshot", gun, far)
    field.order("grapeshot", gun, blues, dice=[2, 3, 4, 4, 4, 2, 3, 3, 5, 6])
    assert field.working("regiments.grapeshot") == ["4 shots, hit 4+, wound 3+, save 6+"]
    assert field.left(blues) == 24


@pytest.mark.rule("regiments.stone-thrower", "regiments.measuring")
def test_a_stone_on_target_hits_every_base_that_it_touches():
    field, gun, _ = battery("stone thrower", wounds=3)
    fire(field, gun, MIDDLE, *HIT, 5, 2, 3, 4, *[3] * 11)
    assert field.texts()[-1] == "Blues take 13 hits: 1 slain, 1 wound"
    assert field.working("regiments.stone-thrower") == ["on target", "wound 2+, wound 4+"]


@pytest.mark.rule("regiments.stone-thrower")
def test_a_stone_scatters_onto_friend_and_foe_alike():
    field, gun, _ = battery("stone thrower")
    friend = field.reds(1, "Friend", at=(38, MIDDLE.y - 1), rules=["Unbreakable"])
    foe = field.dummies(1, "Foe", at=(38, MIDDLE.y + 1))
    fire(field, gun, MIDDLE, 4, 360, 4, 4, 4)
    assert (field.left(friend), field.left(foe)) == (0, 0)


@pytest.mark.rule("regiments.stone-thrower")
def test_a_stone_thrown_blind_drifts_even_on_a_hit():
    house = Feature(kind="building", at=(30, 15), size=(10, 2))
    field, gun, _ = battery("stone thrower", features=[house])
    fire(field, gun, MIDDLE, *HIT, 5)
    assert field.working("regiments.stone-thrower") == [
        "scatters 7\", as a Hit out of the crew's sight drifts the distance less BS 3"
    ]


@pytest.mark.rule("regiments.stone-thrower", "regiments.mortar")
@pytest.mark.parametrize(("weapon", "far"), [("stone thrower", False), ("mortar", True)])
def test_where_a_template_may_be_aimed(weapon, far):
    field, gun, _ = battery(weapon)
    field.reds(at=(15, 30))
    field.open_fire()
    assert "Too close" in field.refusal("aim", gun, Point(30, 16.9))
    assert field.refusal("aim", gun, Point(30, 17.1)) is None
    assert "endanger Reds" in field.refusal("aim", gun, Point(15, 31))
    assert (field.refusal("aim", gun, Point(65, 45)) is not None) == far


@pytest.mark.rule("regiments.mortar")
def test_a_mortar_shell():
    field, gun, _ = battery("mortar", toughness=4, wounds=3, kit=["heavy armour"])
    fire(field, gun, MIDDLE, *HIT, 1, 2, 4, 6, *[5] * 23, 6)
    assert field.texts()[-1] == "Blues take 25 hits: 2 wounds"
    assert field.working("regiments.mortar")[-1] == "wound 2+, wound 6+, save 6+"


@pytest.mark.rule("regiments.misfire")
@pytest.mark.parametrize(
    ("weapon", "outcomes"),
    [
        ("great cannon", [None, None, (3, True), (3, True), (3, False), (3, False)]),
        ("mortar", [None, None, (3, True), (3, True), (3, False), (3, False)]),
        ("stone thrower", [None, (2, True), (2, True), (3, False), (3, False), (3, False)]),
    ],
)
def test_the_misfire_charts(weapon, outcomes):
    for face, outcome in enumerate(outcomes, start=1):
        field, gun, _ = battery(weapon)
        fire(field, gun, MIDDLE, *HIT * (weapon != "great cannon"), MISFIRE, face)
        after = field.unit(gun)
        assert ((after.models[0].wounds, after.has(Jammed)) if after.models else None) == outcome
        assert len(field.texts()) == 1


@pytest.mark.rule("regiments.misfire")
def test_a_jam_costs_exactly_one_more_shot():
    field, gun, _ = battery()
    field.begin("shooting")
    field.order("aim", gun, SHORT, dice=[MISFIRE, 3])
    while field.offer("aim", gun) is None or field.offer("aim", gun).refusal:
        field.go_on()
    assert field.game.state.turn == 4


@pytest.mark.rule("regiments.war-machine")
def test_a_machine_pivots_to_fire_but_cannot_move_and_fire():
    field, gun, _ = battery()
    fire(field, gun, Point(10, 5), 1, 1)
    assert field.unit(gun).pose.facing > 170
    field, gun, _ = battery()
    field.marked(gun, Moved(Placement(Pose(30.0, 4.0, 90.0), 1)))
    field.open_fire()
    assert field.refusal("aim", gun, SHORT) == "It cannot both move and fire."


@pytest.mark.rule("regiments.war-machine")
def test_shots_must_beat_the_machine_and_blows_only_the_crew():
    field = Fight()
    reds, gun = field.reds(1, kit=["bow"], at=(30, 15)), field.blues(1, troop="Great Cannon")
    field.open_fire()
    field.order("shoot", reds, gun, dice=[6, 5])
    assert field.working("regiments.shoot-to-hit")[0].endswith("wound 6+")
    field = Fight()
    gun = field.blues(1, troop="Great Cannon")
    field.attack(field.reds(20, kit=["spear"]), gun)
    field.fight(6, *[1] * 5, 4, 1, 1, *FAIL)
    assert field.working() == ["6 attacks, hit 3+, wound 4+", "2 attacks, hit 4+"]
    assert field.told("regiments.war-machine") == ["Blues is overwhelmed"]


@pytest.mark.rule("regiments.war-machine")
def test_a_panicked_crew_miss_a_shot_and_stay():
    field = Fight()
    reds, victim = field.reds(1, kit=["bow"], at=(30, 15)), field.dummies(1)
    gun = field.blues(1, "Gun", troop="Great Cannon", at=(35, 20))
    field.open_fire()
    field.order("shoot", reds, victim, dice=[6, 6, *FAIL])
    assert (field.unit(gun).has(Jammed), field.unit(gun).pose.y) == (True, 20)


@pytest.mark.rule("regiments.war-machine")
def test_a_crew_can_only_hold_against_a_charge():
    field = Fight()
    reds, gun = field.reds(at=(30, 10)), field.blues(1, "Gun", troop="Great Cannon")
    field.reds(name="Others", at=(38, 14))
    field.begin("charges")
    field.order("charge", reds, gun)
    assert field.texts()[-1] == "Gun holds"
