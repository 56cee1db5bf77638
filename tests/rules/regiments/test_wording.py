"""The log and the cards agree with the dice and with the table."""

from engine.rules.common.profiles import kit_tags
from engine.rules.regiments.status import Fleeing
from tests.field import Field


def test_a_flight_that_outruns_its_dice_says_why():
    field = Field()
    runaway = field.add("south", "Halberdiers", at=(30, 10), facing=90)
    field.add("south", "Swordsmen", at=(30, 16), facing=90)
    field.stage(lambda game: game.mark(runaway, Fleeing()))
    field.begin("compulsory", dice=[6, 6, 3, 3, 1, 1])
    (flight,) = field.entries("regiments.flee")
    assert flight.detail == 'rolled 6", and on until clear of Swordsmen'


def test_a_reform_is_no_wider_than_the_models_that_are_left():
    field = Field()
    guns = field.add("south", "Handgunners", at=(30, 10), models=10, files=10)
    field.stage(lambda game: game.change(guns, models=game.unit(guns).models[:3]))
    field.begin("moves")
    unit = field.unit(guns)
    field.order("reform", guns, unit.centred(unit.centre, 45))
    assert field.texts() == ["Handgunners reform 3 wide"]


def test_a_free_turn_cites_the_rule_that_allows_it():
    field = Field()
    riders = field.add("south", "Pistoliers", at=(30, 10), models=5)
    field.begin("moves")
    unit = field.unit(riders)
    field.order("move", riders, unit.centred(unit.centre, 45))
    assert [entry.rule for entry in field.match.log] == ["regiments.fast-cavalry"]


def test_a_weapon_and_the_rule_of_the_same_name_are_one_tag():
    field = Field()
    machine = field.add("south", "Dwarf Bolt Thrower", at=(30, 10))
    field.begin("moves")
    assert [tag.lower() for tag in kit_tags(field.unit(machine).troop)].count("bolt thrower") == 1
