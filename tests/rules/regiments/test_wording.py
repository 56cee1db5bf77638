"""The log and the cards agree with the dice and with the table."""

from engine.rules.common.profiles import kit_tags
from engine.rules.regiments.engagement import engage
from engine.rules.regiments.status import Fleeing
from engine.table.formations import Arc
from engine.table.geometry import Point
from tests.field import Field
from tests.rules.regiments.parade import patch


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


def test_a_passed_fear_test_says_so():
    field = Field()
    men = field.add("south", "Halberdiers", at=(30, 10), facing=90, models=2)
    daemons = field.add("north", "Bloodletters", at=(30, 10), facing=270)
    field.stage(lambda game: engage(game, daemons, men, Arc.FRONT))
    field.begin("combat", dice=[1, 1])
    assert field.entries("regiments.fear")[0].text == "Halberdiers are not afraid of Bloodletters"


def test_the_working_does_not_repeat_the_title_of_dangerous_terrain():
    field = Field(features=[patch("marsh", (30, 13), (10, 2))])
    men = field.add("south", "Halberdiers", at=(30, 10), facing=90)
    field.begin("moves")
    field.order("move", men, field.unit(men).centred(Point(30, 17)), dice=[2])
    (test,) = field.entries("regiments.dangerous-terrain")
    assert test.detail == "safe on 2+"
