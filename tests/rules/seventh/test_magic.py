import pytest

from engine.rules.common.magic.pools import pools_of
from tests.rules.seventh.scenes import Seventh

DICE, CASTING = "seventh.magic-dice", "seventh.casting"


def duel(level=2, rivals=()):
    field = Seventh()
    field.mage("fireball", level=level)
    for index, rival in enumerate(rivals):
        field.rival(level=rival, name=f"Rival {index}", at=(50 + 5 * index, 40))
    blues = field.dummies(10)
    field.begin("magic")
    return field, blues


@pytest.mark.rule("seventh.magic-dice")
@pytest.mark.parametrize(("rivals", "dispel"), [((), 2), ((1, 2), 4), ((2, 3, 4), 7)])
def test_the_pools_come_from_the_wizards_with_no_roll(rivals, dispel):
    field, _ = duel(3, rivals)
    assert field.pools == (2, dispel)
    assert field.working(DICE) == ["Mage has 3 of his own"]


@pytest.mark.rule("seventh.magic-dice")
def test_a_wizard_throws_one_die_more_than_his_level_and_his_own_first():
    field, blues = duel()
    field.order(*field.spell("fireball"), blues)
    assert field.refusal("spend", value=4)
    field.order("spend", value=3, dice=[2, 2, 2])
    assert (field.pools[0], sum(pools_of(field.game).own.values())) == (1, 0)


@pytest.mark.rule("seventh.casting")
def test_a_wizard_adds_nothing_for_his_level_to_cast():
    field, blues = duel(4)
    field.roll_for("fireball", blues, [2, 2])
    assert field.told(CASTING) == ["Mage fails to cast Fireball at Blues"]


@pytest.mark.rule("seventh.casting")
def test_two_sixes_are_irresistible_and_no_miscast():
    field, blues = duel()
    field.roll_for("fireball", blues, [6, 6], then=[1, 1])
    assert field.told(CASTING) == ["Mage casts Fireball at Blues irresistibly"]
    assert field.entries("regiments.miscast") == []


@pytest.mark.rule("seventh.casting")
def test_two_ones_miscast_even_beside_two_sixes():
    field, blues = duel(3)
    field.roll_for("fireball", blues, [6, 6, 1, 1], then=[6, 6, 1])
    assert field.told(CASTING) == ["Mage fails to cast Fireball at Blues"]
    assert field.entries("regiments.miscast")
