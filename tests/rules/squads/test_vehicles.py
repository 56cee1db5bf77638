from dataclasses import replace

import pytest

from engine.core.cards import card_of
from engine.core.props import Props
from engine.rules.squads.status import Damage
from tests.platoon import Platoon, model, patch
from tests.rules.squads.firing_range import FiringRange, dummy, gun, gunner

TANK = model(
    "Taurox", weapons=(gun(name="Turret", kind="heavy"), gun(name="Sponson", kind="heavy"))
)
BRUTE = gunner(rules=["Fearless"], strength=8, weapon_skill=2, wounds=5, toughness=5, save=7)
WOOD = patch("wood", (20, 15), (20, 4))


def damage(platoon, unit, *, hull_points=0, **fields):
    def batter(game):
        hull = game.unit(unit).models[0].marked(Damage(**fields))
        game.change_model(unit, replace(hull, wounds_lost=hull_points))

    platoon.stage(batter)


def states(platoon, unit):
    return card_of(platoon.game, platoon.unit(unit)).states


def tank_hunt(*rules, target="Taurox", away=16, **values):
    return FiringRange(
        gunner(gun(*rules, **{"strength": 8} | values)), model(target), count=1, away=away
    )


@pytest.mark.rule("squads.vehicle-move")
@pytest.mark.parametrize(
    ("far", "rolls"), [(0, ["hit 4+"] * 2), (6, ["hit 4+", "hit 6+"]), (7, ["hit 6+"] * 2)]
)
def test_speed_spoils_a_vehicles_aim(far, rolls):
    scene = FiringRange(TANK, away=20)
    scene.begin("movement", "shooting")
    if far:
        scene.drag(scene.firers, 0, far)
    scene.order("done")
    scene.shoot(scene.firers, scene.targets, [1, 1])
    assert scene.rolls() == rolls


@pytest.mark.rule("squads.vehicle-move")
def test_a_vehicle_drives_twelve_inches_and_six_more_in_place_of_shooting():
    scene = FiringRange(TANK, away=30)
    scene.begin("movement", "shooting")
    scene.drag(scene.firers, 0, 20)
    scene.drag(scene.firers, 0, 20, key="run")
    assert scene.centres(scene.firers) == [pytest.approx((20, 28))]
    assert scene.is_paused


@pytest.mark.rule("squads.vehicle-move")
@pytest.mark.parametrize(("dice", "is_stuck"), [([2], False), ([1, 2], False), ([1, 1], True)])
def test_difficult_terrain_immobilises_on_a_one_which_a_taurox_rerolls(dice, is_stuck):
    scene = FiringRange(TANK, features=[WOOD])
    scene.begin("movement")
    scene.drag(scene.firers, 0, 10, dice=dice)
    assert ("Immobilised" in states(scene, scene.firers)) == is_stuck
    assert scene.wounds(scene.firers) == [3 - is_stuck]


@pytest.mark.rule("squads.penetration")
@pytest.mark.parametrize(("facing", "armour"), [(270, 13), (230, 13), (180, 12), (90, 10)])
def test_a_hit_meets_the_armour_that_faces_the_firer(facing, armour):
    platoon = Platoon()
    squad = platoon.squad("south", gunner(), [(20, 10)])
    tank = platoon.squad("north", model("Taurox", armour=(13, 12, 10)), [(20, 26)], facing=facing)
    platoon.begin("shooting")
    platoon.shoot(squad, tank, [4, 1])
    assert platoon.rolls()[1] == f"armour {armour}"


@pytest.mark.rule("squads.penetration")
@pytest.mark.parametrize(
    ("dice", "hull", "state"),
    [
        ([2], 3, ()),
        ([3], 2, ()),
        ([4, 3], 2, ("Shaken",)),
        ([4, 4], 2, ("Stunned",)),
        ([4, 5], 2, ("Twin-linked autocannon lost",)),
        ([4, 6], 2, ("Immobilised",)),
    ],
)
def test_glancing_and_penetrating_hits(dice, hull, state):
    scene = tank_hunt()
    scene.fire(4, *dice)
    assert (scene.wounds(scene.targets), states(scene, scene.targets)) == ([hull], state)


@pytest.mark.rule("squads.penetration")
@pytest.mark.parametrize(
    ("ap", "target", "roll"), [(2, "Taurox", 5), (1, "Taurox", 4), (7, "Scout Sentinel", 5)]
)
def test_low_ap_and_an_open_top_add_to_the_damage(ap, target, roll):
    scene = tank_hunt(ap=ap, target=target)
    scene.fire(4, 6, roll)
    assert states(scene, scene.targets) == ("Immobilised",)


@pytest.mark.rule("squads.penetration")
@pytest.mark.parametrize(
    ("before", "roll", "hull"),
    [({"weapons_lost": ("Twin-linked autocannon",)}, 5, 2), ({"is_immobile": True}, 6, 1)],
)
def test_damage_that_is_already_done_turns_into_worse(before, roll, hull):
    scene = tank_hunt()
    damage(scene, scene.targets, **before)
    scene.fire(4, 6, roll)
    assert "Immobilised" in states(scene, scene.targets)
    assert scene.wounds(scene.targets) == [hull]


@pytest.mark.rule("squads.penetration")
@pytest.mark.parametrize(("roll", "moves"), [(3, True), (4, False)])
def test_a_shaken_or_stunned_crew_snap_fire_until_their_next_turn_ends(roll, moves):
    scene = tank_hunt()
    scene.fire(4, 6, roll)
    scene.go_on()
    assert (scene.game.state.phase == "movement") == moves
    if moves:
        scene.order("done")
    scene.shoot(scene.targets, scene.firers, [1] * 4)
    assert scene.rolls()[-2] == "hit 6+"
    assert (scene.game.state.side, states(scene, scene.targets)) == ("south", ())


@pytest.mark.rule("squads.penetration")
def test_an_explosion_hits_each_model_in_reach_and_leaves_no_wreck():
    scene = tank_hunt(ap=2)
    near = scene.squad("north", dummy(), [(23, 26), (24.2, 26), (25.5, 26)])
    scene.fire(4, 6, 6, 2, 3, 3)
    assert not scene.unit(scene.targets).is_on_table
    assert scene.centres(near) == [(25.5, 26)]
    assert scene.game.adjusted(Props()).props == ()


@pytest.mark.rule("squads.gun-keywords", "squads.wound-keywords")
@pytest.mark.parametrize(
    ("rule", "away", "dice", "hull"),
    [
        ("Armourbane", 20, [3, 3], 2),
        ("Melta", 14, [3, 3], 2),
        ("Melta", 15, [5], 3),
        ("Rending", 20, [6, 1, 1], 2),
    ],
)
def test_extra_dice_against_armour(rule, away, dice, hull):
    scene = tank_hunt(rule, strength=5, away=away)
    scene.fire(4, *dice)
    assert scene.wounds(scene.targets) == [hull]


@pytest.mark.rule("squads.wreck")
def test_a_wreck_stays_as_cover_and_difficult_terrain():
    scene = tank_hunt()
    second = scene.squad("south", gunner(), [(22, 12)])
    behind = scene.squad("north", dummy(), [(20, 29)])
    damage(scene, scene.targets, hull_points=2)
    scene.fire(4, 3)
    assert scene.told("squads.wreck") == ["Targets is wrecked"]
    assert [prop.look for prop in scene.game.adjusted(Props()).props] == ["hulk"]
    scene.shoot(second, behind, [4, 4, 5])
    assert scene.rolls()[-1] == "cover 5+"
    scene.go_on()
    scene.drag(behind, 0, -6, dice=[2, 3])
    assert scene.centres(behind) == [pytest.approx((20, 26))]


def _against_a_walker(dice, **damaged):
    platoon = Platoon()
    platoon.squad("south", BRUTE, [(20, 10)])
    damage(platoon, platoon.squad("north", "Armoured Sentinel", [(20, 11.68)]), **damaged)
    platoon.begin("assault", dice=dice)
    return platoon


@pytest.mark.rule("squads.vehicle-melee")
@pytest.mark.parametrize(("is_immobile", "to_hit"), [(False, ["hit 3+"]), (True, [])])
def test_blows_find_a_vehicles_rear_and_lock_nobody(is_immobile, to_hit):
    platoon = Platoon()
    men = platoon.squad("south", BRUTE, [(20, 10)])
    tank = platoon.squad("north", model("Taurox", armour=(14, 13, 10)), [(20, 12.27)])
    damage(platoon, tank, is_immobile=is_immobile)
    platoon.begin("assault", "movement")
    platoon.order("done", dice=[3] * len(to_hit) + [2])
    assert platoon.rolls() == [*to_hit, "armour 10"]
    assert platoon.wounds(tank) == [2]
    assert platoon.offer("move", men).refusal is None


@pytest.mark.rule("squads.vehicle-melee", "squads.walker")
@pytest.mark.parametrize(("dice", "score"), [([4], 1), ([5, 1], 2)])
def test_a_walker_fights_on_its_front_armour_and_loses_without_a_morale_check(dice, score):
    platoon = _against_a_walker([4, *dice, 1])
    assert platoon.rolls()[1] == "armour 12"
    assert platoon.told("squads.combat-result") == [f"The fight goes to the South, {score} to 0"]


@pytest.mark.rule("squads.walker")
def test_an_immobilised_walker_is_struck_from_behind():
    platoon = _against_a_walker([4, 1, 1], is_immobile=True)
    assert platoon.rolls()[1] == "armour 10"


@pytest.mark.rule("squads.walker")
def test_a_walker_is_locked_in_combat():
    platoon = Platoon()
    walker = platoon.squad("south", "Armoured Sentinel", [(20, 10)])
    platoon.squad("south", "Guardsman", [(5, 5)])
    platoon.squad("north", "Guardsman", [(20, 11.68)])
    platoon.begin("movement")
    assert platoon.offer("move", walker).refusal == "It is locked in combat."


@pytest.mark.rule("squads.walker")
def test_a_walker_moves_and_runs_like_infantry():
    scene = FiringRange(model("Armoured Sentinel"), features=[WOOD])
    scene.begin("movement", "shooting")
    scene.drag(scene.firers, 0, 12, dice=[4, 1])
    scene.drag(scene.firers, 0, 12, key="run", dice=[2])
    assert scene.centres(scene.firers) == [pytest.approx((20, 16))]


@pytest.mark.rule("squads.walker")
def test_a_walker_fires_everything_after_moving():
    guns = (gun(name="Left", kind="heavy"), gun(name="Right", kind="heavy"))
    scene = FiringRange(model("Armoured Sentinel", weapons=guns))
    scene.begin("movement", "shooting")
    scene.drag(scene.firers, 0, 6)
    scene.shoot(scene.firers, scene.targets, [1, 1])
    assert scene.rolls() == ["hit 4+"] * 2


@pytest.mark.rule("squads.walker")
@pytest.mark.parametrize(("troop", "shots"), [("Armoured Sentinel", 3), ("Taurox", 0)])
def test_of_the_vehicles_only_a_walker_fires_overwatch(troop, shots):
    scene = FiringRange(targets=model(troop), count=1, away=10)
    scene.begin("assault")
    scene.order("charge", scene.firers, scene.targets, dice=[1] * shots + [1, 1])
    assert len(scene.told("squads.overwatch")) == bool(shots)


def workshop(servitors=0, gap=2.3, **damaged):
    platoon = Platoon()
    kinds = ["Enginseer"] + ["Servitor"] * servitors
    crew = platoon.squad("south", kinds, [(20 - 1.5 * n, 10) for n in range(len(kinds))])
    tank = platoon.squad("south", "Taurox", [(20, 10 + gap)])
    platoon.squad("north", dummy(), [(26, 8)])
    damage(platoon, tank, **damaged)
    platoon.begin("shooting")
    return platoon, crew, tank


@pytest.mark.rule("squads.repair")
@pytest.mark.parametrize(
    ("servitors", "roll", "hull"), [(0, 5, 3), (0, 4, 2), (2, 3, 3), (2, 2, 2)]
)
def test_a_repair_needs_five_less_one_for_each_servitor(servitors, roll, hull):
    platoon, crew, tank = workshop(servitors, hull_points=1)
    platoon.order("repair", crew, tank, dice=[roll])
    assert platoon.wounds(tank) == [hull]
    assert platoon.offer("shoot", crew).refusal == "It has fired."


@pytest.mark.rule("squads.repair")
@pytest.mark.parametrize(
    ("part", "left"),
    [("its drive", "Twin-linked autocannon lost"), ("its twin-linked autocannon", "Immobilised")],
)
def test_the_player_chooses_what_is_mended(part, left):
    lost = ("Twin-linked autocannon",)
    platoon, crew, tank = workshop(hull_points=2, is_immobile=True, weapons_lost=lost)
    platoon.order("repair", crew, tank, dice=[6])
    platoon.order(part)
    assert (states(platoon, tank), platoon.wounds(tank)) == ((left,), [1])


@pytest.mark.rule("squads.repair")
def test_he_must_touch_the_vehicle():
    platoon, crew, _ = workshop(gap=3, hull_points=1)
    assert platoon.offer("repair", crew).refusal == "He must stand against it."
