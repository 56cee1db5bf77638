import pytest

from engine.api.regiments import Trophy, trophies_of
from tests.fights import FAIL, PASS, Fight

pytestmark = pytest.mark.rule("regiments.trophies")
TWO_KILLS = [6, 6, 1, 1, 1, 6, 6]
"""Five attacks, of which two slay."""


def beaten_standard(*dice):
    field = Fight()
    blues = field.blues(attacks=0, command=["standard"])
    field.attack(field.reds(), blues)
    field.fight(*TWO_KILLS, *dice)
    return field, blues


@pytest.mark.parametrize(("flight", "pursuit"), [((1, 1), (6, 6)), ((3, 3), (1, 1))])
def test_a_unit_that_breaks_loses_its_standard_caught_or_not(flight, pursuit):
    field, blues = beaten_standard(*FAIL)
    field.go_on([*flight, *pursuit])
    assert trophies_of(field.game, "south") == [Trophy("south", "standard", blues)]
    assert field.told("regiments.trophies") == ["South takes Blues' standard"]


def test_a_unit_that_holds_keeps_it():
    field, _ = beaten_standard(*PASS)
    assert trophies_of(field.game, "south") == []


def test_a_battle_standard_is_taken_when_its_bearer_is_slain():
    field = Fight()
    bearer = field.dummies(1, troop="Exalted Hero", command=["battle standard"], wounds=1)
    field.attack(field.reds(1), bearer)
    field.fight(6, 6, 1)
    field.go_on()
    assert trophies_of(field.game, "south") == [Trophy("south", "battle standard", bearer)]


def test_a_standard_that_is_shot_down_is_no_trophy():
    field = Fight()
    blues = field.dummies(1, command=["standard"])
    bows = field.reds(1, kit=["bow"], at=(30, 12))
    field.open_fire()
    field.order("shoot", bows, blues, dice=[6, 6])
    assert (field.left(blues), trophies_of(field.game, "south")) == (0, [])
