import pytest

from engine.core.units import Whereabouts
from engine.rules.regiments.characters import join
from engine.rules.regiments.status import Engaged, Fleeing, Moved, Rallied
from tests.field import Field
from tests.rules.regiments.parade import (
    about_centre,
    ahead,
    knights,
    marauders,
    mark,
    patch,
    spot,
    swordsmen,
)


def captain(field, at=(36, 10)):
    return field.add("south", "Captain of the Empire", at=at)


def led(field, unit):
    hero = captain(field)
    field.stage(lambda game: join(game, game.unit(hero), unit))
    return hero


def onto(field, hero, unit):
    return field.unit(hero).centred(field.unit(unit).centre)


@pytest.mark.rule("regiments.join-unit")
def test_a_character_joins_the_front_rank_and_the_unit_moves_no_further():
    field = Field()
    unit, hero = swordsmen(field), captain(field)
    field.begin("moves")
    field.order("move", hero, onto(field, hero, unit))
    leader = field.unit(unit).stands[0]
    assert (leader.model.home, leader.slot.rank) == (hero, 0)
    assert field.unit(hero).whereabouts is Whereabouts.JOINED
    assert field.is_paused, "neither he nor the unit has a move left"


def test_a_character_who_marches_to_a_unit_braves_the_ground_on_the_way():
    field = Field(features=[patch("marsh", (34, 10), (1, 6))])
    unit, hero = swordsmen(field), captain(field)
    field.begin("moves")
    field.order("move", hero, onto(field, hero, unit), dice=[1])
    assert field.unit(unit).characters[0].wounds_lost == 1


def test_a_character_cannot_join_fugitives_or_a_war_machine():
    field = Field()
    unit, hero = swordsmen(field), captain(field)
    cannon = field.add("south", "Great Cannon", at=(40, 10))
    mark(field, unit, Fleeing())
    field.begin("moves")
    assert field.refusal("move", hero, onto(field, hero, unit)) == "Swordsmen are fleeing."
    assert "cannot be joined" in field.refusal("move", hero, onto(field, hero, cannon))


@pytest.mark.rule("regiments.join-unit")
def test_a_character_leaves_by_moving_an_inch_clear():
    field = Field()
    unit = swordsmen(field)
    hero = led(field, unit)
    field.begin("moves")
    assert field.refusal(f"move {hero}", unit, spot(30, 11.5)) == 'Keep 1" from Swordsmen.'
    field.order(f"move {hero}", unit, spot(30, 14))
    assert field.unit(hero).is_on_table and len(field.unit(unit).models) == 10
    assert field.unit(hero).status(Moved).spent == pytest.approx(4)


def test_a_character_cannot_leave_a_unit_that_has_moved():
    field = Field()
    unit = swordsmen(field)
    hero = led(field, unit)
    field.begin("moves")
    field.order("move", unit, ahead(field, unit, 1))
    assert field.offer(f"move {hero}", unit).refusal == "His unit has moved."


@pytest.mark.rule("regiments.join-unit")
def test_a_character_charges_out_measuring_from_the_ranks():
    for dice, reaches in (([3, 3], True), ([2, 3], False)):
        field = Field()
        unit, target = swordsmen(field), marauders(field)
        hero = led(field, unit)
        field.begin("charges")
        field.order(f"charge {hero}", unit, target)
        field.order("hold")
        field.order("done", dice=dice)
        assert field.unit(hero).has(Engaged) == reaches
        assert not field.unit(unit).characters and not field.unit(unit).has(Engaged)


@pytest.mark.rule("regiments.advance")
def test_a_unit_goes_at_the_pace_of_its_slowest_model():
    field = Field()
    unit = knights(field)
    led(field, unit)
    field.begin("moves")
    assert field.refusal("move", unit, ahead(field, unit, 8.5)).endswith('has 8" left.')


@pytest.mark.rule("regiments.leadership-test")
def test_a_unit_tests_on_its_best_leadership():
    field = Field()
    unit = swordsmen(field)
    field.add("south", "General of the Empire", at=(60, 40))
    led(field, unit)
    mark(field, unit, Fleeing())
    field.begin("compulsory", dice=[4, 4])
    assert field.unit(unit).has(Rallied)


@pytest.mark.parametrize(("order", "rules"), [("reform", ()), ("move", ("Skirmishers",))])
def test_characters_are_never_squeezed_out_of_the_front_rank(order, rules):
    field = Field()
    unit = swordsmen(field, models=5, changes={"rules": rules})
    led(field, unit)
    led(field, unit)
    field.begin("moves")
    assert "front rank" in field.refusal(order, unit, about_centre(field, unit, 90, files=1))
    assert field.refusal(order, unit, about_centre(field, unit, 90, files=2)) is None
