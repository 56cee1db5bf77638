from dataclasses import replace

import pytest

from engine.core.modules import Module
from engine.rules.squads.queries import Attack
from engine.rules.squads.status import FallingBack, GoneToGround
from engine.table.geometry import Point
from tests.platoon import line, model
from tests.rules.squads.brawl import KILL, MISS, SOUTH, Brawl, dummy, trooper

NO_FEAR = "And They Shall Know No Fear"
pinning = Module("pinning")


@pinning.adjusts(Attack)
def every_gun_pins(game, attack):
    return replace(attack, kinds=(*attack.kinds, "Pinning"))


def shot(models, dice, kind=None, y=40, modules=()):
    """One of a squad is killed by a lasgun, and the Shooting phase ends."""
    brawl = Brawl(modules=modules)
    firer = brawl.squad("south", "Guardsman", [(20, y - 20)])
    unit = brawl.squad("north", kind or dummy(), line((20, y), models), name="Squad")
    brawl.begin("shooting")
    brawl.order("shoot", firer, unit, dice=[*KILL, *dice])
    return brawl, unit


def fleeing(dice, kind=None, lost=0, models=2, phases=("movement",), leader=False):
    brawl = Brawl()
    spots = line((20, 24), models)
    unit = brawl.squad("south", kind or "Guardsman", spots, status=[FallingBack()])
    foe = brawl.squad("north", dummy(), [(20, 33)])
    brawl.stage(lambda game: game.change(unit, size=models + lost))
    if leader:
        brawl.attach(brawl.squad("south", "Primaris Psyker", [(18.5, 24)]), unit)
    brawl.begin(*phases, dice=dice)
    return brawl, unit, foe


@pytest.mark.rule("squads.morale")
def test_losing_a_quarter_in_a_phase_forces_a_check():
    assert not shot(5, [])[0].told("squads.morale")
    brawl, unit = shot(4, [3, 4])
    assert brawl.told("squads.morale") == ["Squad have taken heavy losses, and hold"]
    assert not brawl.unit(unit).has(FallingBack)


@pytest.mark.rule("squads.fall-back")
def test_a_failed_check_falls_back_towards_its_own_edge():
    brawl, unit = shot(4, [4, 4, 2, 3])
    assert brawl.unit(unit).has(FallingBack)
    assert [y for _, y in brawl.centres(unit)] == pytest.approx([45] * 3)


@pytest.mark.rule("squads.fall-back")
@pytest.mark.parametrize(("y", "roll"), [(42.6, [2, 3]), (45, [6, 6]), (43.3, [6, 5])])
def test_touching_the_edge_destroys_it(y, roll):
    brawl, unit = shot(4, [4, 4, *roll], y=y)
    assert not brawl.unit(unit).is_on_table
    assert brawl.told("squads.fall-back") == ["Squad flee the field"]


@pytest.mark.rule("squads.fall-back")
def test_it_falls_back_again_each_move_and_only_snap_fires():
    brawl, unit, foe = fleeing([4, 4, 1, 2], models=1, phases=("movement", "shooting"))
    assert brawl.centres(unit) == [pytest.approx((20, 21))]
    brawl.order("shoot", unit, foe, dice=[5, 5])
    assert brawl.count(foe) == 1


@pytest.mark.rule("squads.fall-back")
def test_a_trapped_unit_is_destroyed():
    brawl = Brawl()
    unit = brawl.squad("south", dummy(), [SOUTH], name="Scout", status=[FallingBack()])
    brawl.squad("north", dummy(), [Point(*SOUTH).towards(way, 2.5) for way in range(0, 360, 45)])
    brawl.begin("movement", dice=[6, 6, 6, 6])
    assert brawl.told("squads.fall-back") == ["Scout is trapped, and cut down"]
    assert not brawl.unit(unit).is_on_table


@pytest.mark.rule("squads.regroup")
def test_a_unit_that_regroups_moves_three_inches_snap_fires_and_cannot_charge():
    brawl, unit, foe = fleeing([3, 4], models=1, phases=("movement", "shooting", "assault"))
    brawl.drag(unit, 0, 6)
    assert brawl.centres(unit) == [pytest.approx((20, 27))]
    assert "regrouped" in brawl.refusal("run", unit, brawl.shifted(unit, 1, 0))
    brawl.order("shoot", unit, foe, dice=[5, 5])
    assert brawl.count(foe) == 1 and brawl.is_paused


@pytest.mark.rule("squads.regroup")
@pytest.mark.parametrize(
    ("lost", "leader", "dice", "regroups"),
    [
        (6, False, [3, 4], True),
        (7, False, [1, 2, 1, 1], False),
        (7, False, [1, 1], True),
        (7, True, [4, 5], True),
    ],
)
def test_below_a_quarter_it_needs_a_double_one_or_a_leader(lost, leader, dice, regroups):
    brawl, unit, _ = fleeing(dice, lost=lost, leader=leader)
    assert brawl.unit(unit).has(FallingBack) != regroups


@pytest.mark.rule("squads.know-no-fear")
def test_those_who_know_no_fear_regroup_unrolled_and_act_normally():
    kind = model("Guardsman", rules=[NO_FEAR])
    brawl, unit, foe = fleeing([], kind, lost=20, phases=("movement", "assault"))
    brawl.drag(unit, 0, 6)
    assert brawl.centres(unit)[0] == pytest.approx((20, 30))
    assert brawl.refusal("charge", unit, foe) is None


@pytest.mark.rule("squads.stubborn")
def test_the_fearless_pass_morale_pinning_and_regroup_tests():
    fearless = dummy(rules=["Fearless"])
    brawl, unit = shot(4, [], fearless, modules=[pinning])
    assert not brawl.unit(unit).has(FallingBack, GoneToGround)
    brawl, unit, _ = fleeing([], fearless, lost=20)
    assert not brawl.unit(unit).has(FallingBack)


@pytest.mark.rule("squads.fear")
@pytest.mark.parametrize(("test", "needed"), [([3, 4], 4), ([4, 4], 5)])
def test_failing_a_fear_test_means_weapon_skill_one(test, needed):
    brawl = Brawl()
    brawl.pair(trooper(), dummy(rules=["Fear"]))
    brawl.begin("assault", dice=[*test, *MISS])
    assert f"hit {needed}+" in brawl.details("squads.attacks")[0]


@pytest.mark.rule("squads.fear", "squads.know-no-fear", "squads.stubborn")
@pytest.mark.parametrize("rule", [NO_FEAR, "Fearless", "Instability"])
def test_who_takes_no_fear_test(rule):
    brawl = Brawl()
    brawl.pair(trooper(rules=[rule]), dummy(rules=["Fear"]))
    brawl.begin("assault", dice=MISS)
    assert not brawl.told("squads.fear")


@pytest.mark.rule("squads.fear", "squads.know-no-fear")
@pytest.mark.parametrize(("test", "is_pinned"), [([3, 4], False), ([4, 4], True)])
def test_failing_a_pinning_test_means_going_to_ground(test, is_pinned):
    brawl, unit = shot(5, test, dummy(rules=[NO_FEAR]), modules=[pinning])
    assert brawl.unit(unit).has(GoneToGround) == is_pinned
