import pytest

from engine.armies.troops import TroopType
from engine.rules.regiments.status import Fleeing
from engine.table.terrain import Feature
from tests.fights import FAIL
from tests.rules.seventh.scenes import MISS, Seventh

pytestmark = pytest.mark.rule("seventh.flee")


def running(field, dice, **reds):
    unit = field.marked(field.reds(at=(30, 10), **reds), Fleeing())
    field.begin("compulsory", dice=[*FAIL, *dice])
    return field.unit(unit)


@pytest.mark.parametrize(("movement", "dice"), [(6, [2, 3]), (7, [2, 3, 4])])
def test_the_dice_for_flight_go_by_movement(movement, dice):
    field = Seventh()
    running(field, dice, movement=movement, type=TroopType.CAVALRY)
    assert field.told("seventh.flee") == [f'Reds flee {sum(dice)}"']


def test_fast_troops_pursue_on_three_dice():
    field = Seventh()
    blues = field.blues(attacks=0)
    reds = field.attack(field.reds(6, files=6, movement=7), blues)
    field.fight(*[MISS] * 6, *FAIL)
    field.order(blues, dice=[3, 3, 2, 2, 2])
    assert not field.unit(blues).is_on_table
    assert field.told("regiments.pursuit")[-1] == f'{field.unit(reds).name} pursue 6"'


@pytest.mark.parametrize(("models", "survives"), [(5, False), (4, True)])
def test_running_into_an_enemy_of_strength_five_is_fatal(models, survives):
    field = Seventh()
    field.blues(models, at=(30, 13))
    unit = running(field, [4, 4])
    assert len(unit.models) == 5 * survives
    assert ("Reds run into Blues, and are destroyed" in field.told("seventh.flee")) != survives


def test_an_enemy_who_is_fleeing_is_as_fatal():
    field = Seventh()
    field.marked(field.blues(at=(30, 13)), Fleeing())
    assert not running(field, [4, 4]).is_on_table


def test_running_into_a_building_is_fatal():
    field = Seventh(Feature(kind="building", at=(30, 15), size=(4, 4)))
    assert not running(field, [2, 2]).is_on_table


def test_going_on_to_get_clear_of_an_enemy_is_safe():
    field = Seventh()
    field.blues(at=(30, 14.5))
    assert len(running(field, [2, 2]).models) == 5
