from tests.bots.regiments.scenes import choice
from tests.rules.magic.coven import Coven


def test_a_wizard_burns_the_unit_that_he_can_hurt():
    coven = Coven()
    coven.mage("fireball")
    coven.add("north", "Chaos Knights", models=5, at=(26, 20))
    flails = coven.add("north", "Greatswords", models=10, at=(35, 24), changes={"armour": ()})
    coven.gather()
    answer = choice(coven)
    assert ("fireball" in answer.offer, answer.value) == (True, flails)


def test_he_boosts_a_spell_to_reach_a_distant_enemy():
    coven = Coven()
    coven.mage("fireball")
    coven.add("north", "Chaos Marauders", models=20, at=(30, 40))
    coven.gather()
    assert choice(coven).offer in [coven.spell("fireball", boost)[0] for boost in (1, 2)]


def test_he_does_not_hurt_friends_for_an_attack_that_they_cannot_use():
    coven = Coven()
    coven.mage("borrowed-fury")
    coven.add("south", "Chaos Warriors", models=15, at=(38, 10))
    coven.add("north", "Halberdiers", models=20, at=(30, 40))
    coven.gather()
    assert choice(coven).offer == "done"


def test_he_does_not_court_a_miscast_with_dice_that_a_cheap_spell_has_no_need_of():
    coven = Coven()
    coven.mage("fireball")
    foes = coven.add("north", "Chaos Marauders", models=20, at=(30, 25))
    coven.gather()
    coven.order(*coven.spell("fireball"), foes)
    assert choice(coven).value in (2, 3)


def test_every_dispel_die_goes_against_the_last_spell():
    coven = Coven()
    coven.mage("fireball")
    coven.rival()
    foes = coven.add("north", "Chaos Marauders", models=20, at=(30, 25))
    coven.gather(winds=[3, 1])
    coven.roll_for("fireball", foes, [1, 1, 1, 2])
    answer = choice(coven)
    assert (answer.offer, answer.value) == ("dispel", 3)
