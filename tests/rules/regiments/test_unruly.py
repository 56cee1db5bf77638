import pytest

from engine.rules.regiments.engagement import engage
from engine.rules.regiments.status import Charged, Engaged, Fleeing
from engine.table.formations import Arc
from engine.table.geometry import Point
from tests.field import Field
from tests.rules.regiments.parade import FAIL, PASS, marauders, mark, swordsmen

NORTH = Point(30, 40)
STUPID = {"rules": ("Stupidity",)}


def spawn(field):
    return field.add("south", "Chaos Spawn", at=(30, 10))


@pytest.mark.rule("regiments.random-movement")
def test_a_random_mover_pivots_and_goes_the_distance_rolled_and_no_other_way():
    field = Field()
    unit = spawn(field)
    swordsmen(field, at=(10, 10))
    field.begin("compulsory", "moves")
    start = field.unit(unit).centre
    field.order("head", unit, start.towards(30, 3), dice=[2, 5])
    assert field.unit(unit).centre == pytest.approx(start.towards(30, 7))
    assert field.unit(unit).pose.facing == pytest.approx(30)
    assert field.offer("move", unit).refusal == "It moves only at random."


@pytest.mark.rule("regiments.random-movement")
@pytest.mark.parametrize(("dice", "reached"), [([3, 4], 17), ([3, 3], 16)])
def test_meeting_an_enemy_is_a_charge_with_no_reaction(dice, reached):
    field = Field()
    unit = spawn(field)
    field.add("north", "Handgunners", models=10, at=(30, 17))
    field.begin("compulsory")
    field.order("head", unit, NORTH, dice=dice)
    assert field.is_paused
    assert field.unit(unit).pose.y == pytest.approx(reached, abs=0.02)
    assert field.unit(unit).has(Charged) == (reached == 17)


@pytest.mark.rule("regiments.random-movement")
def test_a_random_mover_stops_an_inch_from_friends():
    field = Field()
    unit, friend = spawn(field), swordsmen(field, at=(30, 16))
    field.begin("compulsory")
    field.order("head", unit, NORTH, dice=[6, 6])
    assert field.unit(unit).gap(field.unit(friend)) == pytest.approx(1, abs=0.02)


@pytest.mark.rule("regiments.random-movement")
def test_a_random_mover_runs_down_fugitives():
    field = Field()
    unit, target = spawn(field), marauders(field, at=(30, 15))
    mark(field, target, Fleeing())
    field.begin("compulsory")
    field.order("head", unit, NORTH, dice=[6, 6])
    assert not field.unit(target).is_on_table
    assert field.unit(unit).pose.y == pytest.approx(15)


@pytest.mark.rule("regiments.random-movement")
def test_a_random_mover_flees_on_its_own_dice_without_swiftstride():
    field = Field()
    unit = field.add(
        "south", "Chaos Spawn", at=(30, 10), changes={"rules": ("Random Movement (D6)",)}
    )
    mark(field, unit, Fleeing())
    field.begin("compulsory", dice=[*FAIL, 4])
    assert field.unit(unit).pose.y == pytest.approx(14)


def test_a_random_mover_that_rallies_stays_put():
    field = Field()
    unit = spawn(field)
    mark(field, unit, Fleeing())
    field.begin("compulsory", dice=PASS)
    field.go_on()
    assert field.is_paused and not field.entries("regiments.random-movement")


@pytest.mark.rule("regiments.hatred-stupidity")
@pytest.mark.parametrize(("dice", "reached"), [(PASS, 10), ([*FAIL, 3], 13)])
def test_the_stupid_stumble_forward_and_do_nothing_else(dice, reached):
    field = Field()
    unit = field.add("south", "Handgunners", models=5, at=(30, 10), changes=STUPID)
    field.add("south", "Handgunners", models=5, at=(36, 10))
    marauders(field)
    field.begin("start", "charges", "moves", "shooting", dice=dice)
    assert field.unit(unit).pose.y == pytest.approx(reached)
    for order in ("charge", "move", "shoot"):
        assert (field.offer(order, unit).refusal is None) == (dice == PASS)
        field.order("done")


@pytest.mark.rule("regiments.hatred-stupidity")
def test_no_stupidity_in_combat():
    field = Field()
    unit, enemy = swordsmen(field, at=(30, 20), changes=STUPID), marauders(field)
    field.stage(lambda game: engage(game, unit, enemy, Arc.FRONT))
    field.begin("start")
    assert not field.texts()


@pytest.mark.rule("regiments.caged-fire")
@pytest.mark.parametrize(
    ("dice", "reached"), [([4, 5], 10), ([5, 5, 1, 2, 3], 16), ([5, 5, 4, 4, 4], 20)]
)
def test_caged_fire_rampages_at_the_nearest_enemy_unless_its_handlers_hold_it(dice, reached):
    field = Field()
    unit = field.add("south", "Hellcannon", at=(30, 10))
    marauders(field, at=(10, 20))
    marauders(field)
    field.begin("start", dice=dice)
    assert field.unit(unit).pose.position == pytest.approx((30, reached))
    assert field.unit(unit).has(Engaged) == (reached == 20)
