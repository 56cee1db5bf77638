import pytest

from engine.core.cards import card_of
from engine.rules.squads.status import FallingBack, Swooping
from tests.platoon import Platoon, line, model, patch
from tests.rules.squads.firing_range import FAR_AWAY, FiringRange, dummy, gun, gunner

WOOD = patch("wood", (20, 15), (20, 4))
MARSH = patch("marsh", (20, 15), (20, 4))
JET_TROOPER = model("Guardsman", rules=["Jet Pack"])
HEAVY = gun(kind="heavy")


def alone(kind, *phases, at=(20, 10), features=(), status=(), screen=False, foe=FAR_AWAY):
    platoon = Platoon(features=features)
    unit = platoon.squad("south", kind, [at], status=status, facing=90)
    platoon.foe = platoon.squad("north", dummy(weapons=(), attacks=0, wounds=9), foe)
    platoon.squad("south", "Guardsman", line((8, 13), 17) if screen else [(66, 3)])
    if phases:
        platoon.begin(*phases)
    return platoon, unit


def north(platoon, unit):
    return round(platoon.unit(unit).centre.y, 1)


@pytest.mark.rule("squads.infantry", "squads.beast", "squads.cavalry", "squads.jump")
@pytest.mark.rule("squads.jet-pack", "squads.jetbike", "squads.monstrous")
@pytest.mark.parametrize(
    ("troop", "dice"),
    [
        *(("Guardsman", 2), ("Flesh Hound", 3), ("Seeker", 3), ("Fury", 3), ("Screamer", 3)),
        *(("Plague Drone", 3), ("Keeper of Secrets", 2)),
    ],
)
def test_how_far_each_type_falls_back(troop, dice):
    platoon, unit = alone(troop, at=(20, 30), status=[FallingBack()])
    platoon.begin("movement", dice=[6, 6] + [3] * dice)
    assert north(platoon, unit) == 30 - 3 * dice


@pytest.mark.rule("squads.beast")
def test_beasts_go_twelve_inches_and_ignore_terrain():
    platoon, hound = alone("Flesh Hound", "movement", features=[MARSH])
    platoon.drag(hound, 0, 20)
    assert north(platoon, hound) == 22


@pytest.mark.rule("squads.beast")
def test_a_herald_on_foot_slows_his_beasts_and_alone_risks_the_ground():
    platoon = Platoon(features=[MARSH])
    pack = platoon.squad("south", ["Herald of Khorne", "Flesh Hound"], [(18, 10), (20, 10)])
    platoon.begin("movement")
    platoon.drag(pack, 0, 12, dice=[5, 2, 2])
    assert north(platoon, pack) == 15


@pytest.mark.rule("squads.beast", "squads.cavalry")
@pytest.mark.parametrize("troop", ["Flesh Hound", "Bloodcrusher"])
def test_beasts_and_cavalry_are_fleet(troop):
    platoon, unit = alone(troop, "shooting")
    platoon.drag(unit, 0, 6, key="run", dice=[2, 5])
    assert north(platoon, unit) == 15


@pytest.mark.rule("squads.cavalry")
@pytest.mark.parametrize(
    ("phase", "key", "dice", "end"), [("movement", "move", [], 22), ("shooting", "run", [6], 16)]
)
def test_difficult_terrain_does_not_slow_cavalry_but_is_dangerous(phase, key, dice, end):
    platoon, rider = alone("Bloodcrusher", phase, features=[WOOD])
    platoon.drag(rider, 0, 20, key=key, dice=[*dice, 1, 1])
    assert (north(platoon, rider), platoon.wounds(rider)) == (end, [2])


@pytest.mark.rule("squads.cavalry", "squads.jetbike", "squads.monstrous", "squads.walker")
@pytest.mark.parametrize(
    ("troop", "hammers"),
    [
        *(("Bloodcrusher", True), ("Screamer", True), ("Keeper of Secrets", True)),
        *(("Scout Sentinel", True), ("Flesh Hound", False)),
    ],
)
def test_who_has_hammer_of_wrath(troop, hammers):
    platoon, unit = alone(troop, "assault", foe=[(20, 13.5)])
    platoon.counts_dice = False
    platoon.order("charge", unit, platoon.foe)
    assert any("Hammer of Wrath" in text for text in platoon.texts()) == hammers


@pytest.mark.rule("squads.jump", "squads.jet-pack", "squads.jetbike")
@pytest.mark.parametrize(
    ("troop", "key", "end"),
    [("Fury", "jump", 22), (JET_TROOPER, "jump", 16), ("Screamer", "move", 22)],
)
def test_a_leap_clears_models_and_terrain(troop, key, end):
    platoon, unit = alone(
        troop, "movement", features=[patch("marsh", (20, 13), (20, 3))], screen=True
    )
    platoon.drag(unit, 0, 20, key=key)
    assert north(platoon, unit) == end


@pytest.mark.rule("squads.jump", "squads.jet-pack", "squads.jetbike")
@pytest.mark.parametrize("start", [10, 15])
@pytest.mark.parametrize(
    ("troop", "key"), [("Fury", "jump"), (JET_TROOPER, "jump"), ("Screamer", "move")]
)
def test_a_leap_into_or_out_of_difficult_terrain_is_dangerous(troop, key, start):
    platoon, unit = alone(troop, "movement", at=(20, start), features=[WOOD])
    platoon.drag(unit, 0, 5, key=key, dice=[2])
    assert platoon.rolls() == ["dangerous terrain 2+"]


@pytest.mark.rule("squads.jump")
@pytest.mark.parametrize(("key", "is_helped"), [("move", True), ("jump", False)])
def test_jump_troops_that_walk_reroll_the_charge_and_hammer(key, is_helped):
    platoon, fury = alone("Fury", "movement", "assault", foe=[(20, 24)])
    platoon.drag(fury, 0, 9 if is_helped else 6, key=key)
    assert north(platoon, fury) == 16
    platoon.order("done")
    platoon.counts_dice = False
    platoon.order("charge", fury, platoon.foe, dice=[1, 1, 6, 6] if is_helped else [6, 6])
    assert ("reroll" in platoon.rolls()) == is_helped
    assert any("Hammer of Wrath" in text for text in platoon.texts()) == is_helped


@pytest.mark.rule("squads.jet-pack")
def test_jet_packs_move_as_their_type_and_thrust_in_place_of_a_charge():
    platoon, drone = alone("Plague Drone", "movement", "assault", foe=[(28, 26)])
    platoon.drag(drone, 0, 20)
    platoon.order("done")
    platoon.drag(drone, 0, 2, key="thrust", dice=[3, 4])
    assert platoon.offer("charge", drone).refusal == "It has used its jet packs."
    platoon.drag(drone, 0, 20, key="thrust")
    assert north(platoon, drone) == 29


@pytest.mark.rule("squads.jetbike")
def test_a_jetbike_boosts_in_place_of_shooting():
    platoon, screamer = alone("Screamer", "shooting")
    platoon.drag(screamer, 0, 30, key="run")
    assert north(platoon, screamer) == 34


@pytest.mark.rule("squads.move-keywords", "squads.jet-pack", "squads.jetbike", "squads.monstrous")
@pytest.mark.parametrize(
    "kind",
    [
        *(
            gunner(HEAVY, rules=[rule])
            for rule in ("Relentless", "Slow and Purposeful", "Jet Pack")
        ),
        *(gunner(HEAVY, troop=t, ballistic_skill=3) for t in ("Screamer", "Keeper of Secrets")),
    ],
)
def test_the_relentless_move_and_fire_heavy_guns_and_charge(kind):
    platoon, unit = alone(kind, "movement", "shooting", "assault", foe=[(20, 20)])
    platoon.drag(unit, 0, 2)
    platoon.order("done")
    platoon.shoot(unit, platoon.foe, [1])
    assert platoon.rolls() == ["hit 4+"]
    platoon.order("done")
    assert platoon.refusal("charge", unit, platoon.foe) is None


@pytest.mark.rule("squads.move-keywords")
def test_the_slow_neither_run_nor_fire_overwatch():
    scene = FiringRange(targets=dummy("Guardsman", "Slow and Purposeful"), away=10)
    scene.begin("shooting", side="north")
    assert scene.offer("run", scene.targets).refusal == "It is too slow to run."
    scene.begin("assault")
    scene.order("charge", scene.firers, scene.targets, dice=[1, 1])
    assert not scene.told("squads.overwatch")


@pytest.mark.rule("squads.move-keywords")
def test_the_slow_do_not_sweep():
    platoon = Platoon()
    platoon.squad("south", model("Guardsman", rules=["Slow and Purposeful"]), [(20, 10)])
    platoon.squad("north", model("Guardsman", wounds=2, attacks=0), [(20, 10.99)])
    platoon.begin("assault", dice=[4, 4, 1, 6, 6, 3, 3])
    assert platoon.told("squads.sweep") == ["Guardsman gets away"]


@pytest.mark.rule("squads.move-keywords")
def test_swarms_are_not_slowed():
    platoon, swarm = alone("Nurglings", "movement", features=[WOOD])
    platoon.drag(swarm, 0, 9)
    assert north(platoon, swarm) == 16


@pytest.mark.rule("squads.move-keywords")
@pytest.mark.parametrize(
    ("weapon", "dice", "wounds"),
    [
        (gun(), [4, 4], [2, 3]),
        (gun(blast=1), [6, 0, 4], [1, 3]),
        (gun(template=True), [4, 1], [1, 3]),
        (gun(template=True), [4, 4], [2]),
    ],
)
def test_blasts_and_templates_wound_swarms_twice(weapon, dice, wounds):
    scene = FiringRange(gunner(weapon), dummy("Guardsman", "Swarms", wounds=3), away=5, count=2)
    scene.fire(*dice)
    assert scene.wounds(scene.targets) == wounds


@pytest.mark.rule("squads.monstrous")
def test_a_monster_moves_six_inches_through_cover():
    platoon, keeper = alone("Keeper of Secrets", "movement", features=[MARSH])
    platoon.drag(keeper, 0, 12, dice=[1, 1, 6])
    assert north(platoon, keeper) == 16


@pytest.mark.rule("squads.monstrous")
def test_a_monster_fires_two_guns():
    guns = [gun(name=name) for name in ("Left", "Right", "Tail")]
    assert (
        FiringRange(gunner(*guns, troop="Keeper of Secrets")).fire(1, 1, 1, 1).count("hit 2+") == 2
    )


@pytest.mark.rule("squads.monstrous")
def test_a_monster_never_goes_to_ground():
    ruin = patch("building", (20, 26), (6, 6))
    scene = FiringRange(targets=model("Keeper of Secrets"), count=1, features=[ruin])
    scene.begin("shooting")
    scene.order("shoot", scene.firers, scene.targets, dice=[4, 6, 4])
    assert scene.is_paused


@pytest.mark.rule("squads.monstrous")
def test_a_monster_causes_fear_and_smashes():
    platoon = Platoon()
    platoon.counts_dice = False
    platoon.squad("south", model("Great Unclean One", attacks=3), [(20, 10)])
    platoon.squad("north", "Guardsman", [(20, 11.68)])
    platoon.begin("assault")
    assert platoon.told("squads.fear")
    assert "AP2" in platoon.entries("squads.attacks")[0].detail


@pytest.mark.rule("squads.flight-modes")
def test_a_flying_monster_starts_out_gliding_and_may_charge():
    platoon, bird = alone("Lord of Change", "movement", "assault", screen=True, foe=[(20, 30)])
    platoon.drag(bird, 0, 20, key="jump")
    platoon.order("done")
    assert north(platoon, bird) == 22
    assert platoon.refusal("charge", bird, platoon.foe) is None


@pytest.mark.rule("squads.flight-modes")
@pytest.mark.parametrize("moves", [True, False])
def test_coming_down_to_glide_forbids_a_charge(moves):
    platoon, bird = alone("Lord of Change", foe=[(20, 20)], status=[Swooping()])
    platoon.squad("south", "Guardsman", [(26, 20)])
    platoon.begin("movement", "assault")
    if moves:
        platoon.drag(bird, 0, 3, key="jump")
    platoon.order("done")
    assert "Swooping" not in card_of(platoon.game, platoon.unit(bird)).states
    assert platoon.offer("charge", bird).refusal == "It has changed its way of flying."


@pytest.mark.rule("squads.swoop")
@pytest.mark.parametrize(
    ("drag", "end"), [((0, 3), (20, 22)), ((0, 30), (20, 34)), ((9, -12), (35, 10))]
)
def test_a_swoop_turns_a_right_angle_at_most_and_goes_twelve_to_twenty_four(drag, end):
    platoon, bird = alone("Lord of Change", "movement")
    platoon.drag(bird, *drag, key="swoop")
    assert platoon.unit(bird).centre == pytest.approx(end)
    assert platoon.unit(bird).has(Swooping)


@pytest.mark.rule("squads.swoop")
def test_a_swooper_runs_two_dice_straight_on():
    platoon, bird = alone("Lord of Change", "shooting", status=[Swooping()])
    platoon.order("fly-on", bird, dice=[3, 5])
    assert north(platoon, bird) == 18


@pytest.mark.rule("squads.swoop")
def test_a_swooper_neither_charges_nor_is_charged():
    scene = FiringRange(targets=model("Lord of Change"), count=1, away=6, status=[Swooping()])
    scene.squad("north", "Guardsman", [(26, 10)])
    scene.begin("assault")
    assert scene.refusal("charge", scene.firers, scene.targets) == "It is swooping."
    scene.begin("assault", side="north")
    assert scene.offer("charge", scene.targets).refusal == "It is swooping."


def _at_a_swooper(weapon):
    bird = model("Bloodthirster")
    return FiringRange(gunner(weapon), bird, count=1, away=6, status=[Swooping()])


@pytest.mark.rule("squads.swoop", "squads.gun-keywords")
def test_only_skyfire_shoots_well_at_a_swooper():
    assert _at_a_swooper(gun()).fire(1) == ["hit 6+"]
    assert _at_a_swooper(gun("Skyfire")).fire(1) == ["hit 4+"]
    flamer = _at_a_swooper(gun(template=True))
    flamer.begin("shooting")
    assert flamer.shot_refusal == "No gun can bear on it."


@pytest.mark.rule("squads.grounding")
@pytest.mark.parametrize(
    ("dice", "wounds", "flies"), [([3], 3, True), ([2, 2, 4], 2, False), ([2, 2, 5], 3, False)]
)
def test_a_wounded_swooper_tests_once_and_crashes_on_a_one_or_two(dice, wounds, flies):
    scene = _at_a_swooper(gun(shots=2, strength=8))
    rolls = scene.fire(6, 6, 2, 2, 1, 1, *dice)
    assert rolls[3:] == ["grounding 3+", "wound 2+", "invulnerable 5+"][: len(dice)]
    assert scene.wounds(scene.targets) == [wounds]
    assert scene.unit(scene.targets).has(Swooping) == flies


@pytest.mark.rule("squads.grounding")
def test_a_saved_wound_grounds_nobody():
    assert _at_a_swooper(gun(strength=8)).fire(6, 2, 3)[-1] == "armour 3+"
