import pytest

from engine.rules.regiments.status import Moved
from tests.fights import Fight

pytestmark = pytest.mark.rule("regiments.bolt-thrower")
RULE = "regiments.bolt-thrower"
DWARF, ELVEN = "Dwarf Bolt Thrower", "Eagle Claw Bolt Thrower"


def battery(troop=DWARF, at=(30, 8), models=15, **target):
    field = Fight()
    machine = field.add("south", troop, at=at)
    blues = field.dummies(models, **target)
    field.open_fire()
    return field, machine, blues


def test_each_kill_carries_the_bolt_one_rank_on_at_one_less_strength_through_any_armour():
    field, machine, blues = battery(toughness=4, kit=["full plate"])
    field.order("bolt", machine, blues, dice=[4, 2, 3, 4])
    assert field.left(blues) == 12
    assert field.working(RULE) == ["1 shot, hit 4+, wound 2+, wound 3+, wound 4+"]


def test_a_survivor_stops_the_bolt():
    field, machine, blues = battery(wounds=3)
    field.order("bolt", machine, blues, dice=[4, 2, 5, 2, 3])
    assert field.told(RULE) == [f"{DWARF} fires a bolt at Blues: 1 slain, 2 wounds"]


def test_from_the_flank_it_runs_along_the_files():
    field, machine, blues = battery(at=(15, 21), models=5)
    field.order("bolt", machine, blues, dice=[6] * 6)
    assert field.left(blues) == 0


def test_it_rolls_to_hit_with_the_usual_penalties():
    field, machine, blues = battery(at=(5, 3))
    field.order("bolt", machine, blues, dice=[4])
    assert field.working(RULE) == ["1 shot, hit 5+ (long range)"] and field.left(blues) == 15


def test_only_the_repeater_looses_a_volley():
    field, machine, _ = battery()
    assert field.offer("volley", machine) is field.offer("shoot", machine) is None
    field, machine, blues = battery(ELVEN, kit=["full plate"])
    field.order("volley", machine, blues, dice=[3, 3, 2, 2, 2, 2, 3, 3, 5, 6])
    assert (field.working(RULE), field.left(blues)) == (["6 shots, hit 3+, wound 3+, save 6+"], 14)
    assert field.refusal("bolt", machine, blues) == "It has shot this turn."


def test_it_cannot_move_and_fire():
    field = Fight()
    machine, blues = field.add("south", DWARF, at=(30, 8)), field.dummies()
    field.stage(lambda game: game.mark(machine, Moved(game.unit(machine).placement)))
    field.open_fire()
    assert field.refusal("bolt", machine, blues) == "It cannot both move and fire."
