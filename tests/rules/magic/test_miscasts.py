import pytest

from engine.rules.common.magic.wizards import find_wizard
from tests.fights import PASS

pytestmark = pytest.mark.rule("regiments.miscast")

SPELL = [1] * 6
"""The Fireball's three hits fail to wound."""


def miscast(coven, *dice):
    """Cast the greatest Fireball on two sixes, which come to far less than its value."""
    foes = coven.dummies(at=(30, 30))
    coven.gather()
    coven.roll_for("fireball", foes, [6, 6], then=[*SPELL, *dice], boost=2)


def wounds(coven, wizard):
    return find_wizard(coven.game, wizard).model.wounds


def test_two_sixes_cast_whatever_the_total_and_cannot_be_dispelled(coven):
    coven.mage("fireball"), coven.rival(items=["Scroll of Unsaying"])
    foes = coven.dummies(10, at=(30, 30))
    coven.gather()
    coven.roll_for("fireball", foes, [6, 6], then=[1, 1, 1, 6, 6, 6, 3, 4, 1], boost=2)
    assert coven.texts()[1:] == [
        "Mage casts Fireball at Blues irresistibly",
        "Fireball strikes Blues: 3 slain",
        "Mage miscasts: power leaps to anyone who touches him",
        "The miscast drains 1 power die",
    ]


def test_a_rift_may_take_the_wizard(coven):
    mage, near = coven.mage("fireball"), coven.reds(1, at=(32.5, 10))
    miscast(coven, 2, 2, 1, 2, *PASS, 3)
    assert not coven.unit(near).is_on_table and not coven.unit(mage).is_on_table
    assert coven.texts()[-1] == "Mage is dragged out of the world"


def test_a_rift_that_closes_drains_the_pool(coven):
    mage = coven.mage("fireball", "choking-smoke")
    miscast(coven, 1, 1, 2, 4, 5)
    assert (wounds(coven, mage), coven.pools) == (1, (5, 6))


@pytest.mark.parametrize("result", [(2, 3), (3, 3)])
def test_the_small_blast_reaches_less_far_and_nobody_shields_the_wizard(coven, result):
    reds = coven.reds(9, at=(30, 10), files=10, rules=["Unbreakable", "Magic Resistance (3)"])
    mage = coven.mage("fireball", "choking-smoke", host=reds)
    miscast(coven, *result, *[2] * 6, 3)
    assert (len(coven.unit(reds).troopers), wounds(coven, mage), coven.pools) == (4, 1, (7, 6))


def test_a_seven_strikes_those_who_touch_him_and_not_him(coven):
    reds = coven.reds(9, at=(30, 10), rules=["Unbreakable"])
    mage = coven.mage("fireball", "choking-smoke", host=reds)
    miscast(coven, 3, 4, 2, 2, 2, 2, 2, 6)
    assert (len(coven.unit(reds).troopers), wounds(coven, mage), coven.pools) == (4, 2, (4, 6))


def test_a_backlash_strikes_every_friendly_wizard(coven):
    mage, other = coven.mage("fireball"), coven.mage(name="Other", at=(60, 5))
    rival = coven.rival()
    miscast(coven, 4, 5, 2, 2, 1)
    assert [wounds(coven, wizard) for wizard in (mage, other, rival)] == [1, 1, 2]
    assert coven.working("regiments.miscast")[1] == "1 hit at Strength 6, wound 2+"


def test_he_may_lose_levels_and_the_spell_with_them(coven):
    mage = coven.mage("choking-smoke", "fireball")
    miscast(coven, 5, 5, 2)
    wizard = find_wizard(coven.game, mage)
    assert (wizard.level, [spell.id for spell in wizard.spells]) == (1, ["choking-smoke"])
    assert coven.is_paused


def test_with_no_levels_left_he_is_no_wizard(coven):
    mage = coven.mage("choking-smoke", "fireball")
    miscast(coven, 6, 6, 6, 1)
    assert find_wizard(coven.game, mage) is None
    assert coven.texts()[-1].endswith("all his power, and forgets Fireball and Choking Smoke")


def test_a_lasting_spell_that_he_forgets_ends_at_once(coven):
    coven.mage("unseen-fetters", "oaken-hide")
    foes = coven.dummies()
    coven.gather()
    coven.roll_for("unseen-fetters", foes, [6, 6], then=[5, 5, 1])
    assert (coven.spells_on(foes), coven.texts()[-1]) == ([], "Unseen Fetters on Blues ends")
