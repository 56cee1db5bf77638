import pytest

from engine.rules.squads.guns import Fusillade
from engine.rules.squads.status import FallingBack
from tests.platoon import Platoon, line, model, patch
from tests.rules.squads.firing_range import FiringRange, column, dummy, gun, gunner

RUIN = patch("building", (20, 18), (6, 4))


@pytest.mark.rule("squads.target")
def test_a_unit_in_combat_neither_shoots_nor_is_shot_at():
    scene = FiringRange()
    friend = scene.squad("south", "Guardsman", [(20.99, 26)])
    scene.begin("shooting")
    assert scene.shot_refusal == "It is locked in combat."
    assert scene.offer("shoot", friend).refusal == "It is locked in combat."


@pytest.mark.rule("squads.target")
def test_each_firer_needs_range_and_sight():
    platoon = Platoon(features=[patch("building", (23.5, 13), (3, 2))])
    squad = platoon.squad("south", "Guardsman", [(20, 10), (22.8, 10), (20, 7.5)])
    foe = platoon.squad("north", dummy(), [(20, 34)])
    platoon.begin("shooting")
    platoon.shoot(squad, foe, [1])
    assert platoon.texts() == ["Guardsman fire a lasgun at Guardsman: no harm done"]


@pytest.mark.rule("squads.target")
def test_each_model_fires_one_gun_and_each_kind_is_finished_before_the_next():
    both = gunner(gun(name="Popgun", strength=1), gun(name="Cannon", strength=6))
    scene = FiringRange([both, gunner(), gunner()])
    assert scene.fire(4, 4, 4, 1, 4) == ["hit 4+", "wound 2+", "hit 4+", "wound 4+"]
    assert scene.texts() == [
        "Firers fire a cannon at Targets: 1 slain",
        "Firers fire 2 guns at Targets: 1 slain",
    ]


@pytest.mark.rule("squads.target")
def test_a_unit_shoots_once():
    scene = FiringRange()
    scene.squad("south", "Guardsman", [(30, 10)])
    scene.fire(1)
    assert scene.offer("shoot", scene.firers).refusal == "It has fired."


def test_the_log_works_through_every_pool_and_keeps_a_proper_name():
    lash = gun(name="Lash of Khorne")
    scene = FiringRange([gunner(lash, ballistic_skill=4), gunner(lash), gunner(lash)])
    scene.fire(1, 1, 1)
    (entry,) = scene.match.log
    assert entry.text == "Firers fire Lash of Khorne ×3 at Targets: no harm done"
    assert entry.detail == "1 shot, hit 3+, wound 4+; 2 shots, hit 4+, wound 4+"


@pytest.mark.rule("squads.sight")
@pytest.mark.parametrize(
    ("ruin", "refusal"),
    [
        (RUIN, "It is out of sight."),
        (patch("building", (20, 26), (6, 10)), None),
        (patch("building", (20, 10), (6, 10)), None),
        (patch("building", (17, 24), (6, 2)), None),
        (patch("wood", (20, 18), (6, 10)), None),
    ],
    ids=["through", "into", "out of", "past the corner", "a wood"],
)
def test_only_a_ruin_between_them_hides_one_unit_from_another(ruin, refusal):
    scene = FiringRange(features=[ruin])
    scene.begin("shooting")
    assert scene.shot_refusal == refusal


@pytest.mark.rule("squads.sight", "squads.cover")
def test_a_ruin_can_be_entered_as_difficult_terrain():
    scene = FiringRange(features=[patch("building", (20, 15), (6, 4))])
    scene.begin("movement")
    scene.drag(scene.firers, 0, 6, dice=[4, 1])
    assert scene.centres(scene.firers) == [pytest.approx((20, 14))]


@pytest.mark.rule("squads.shoot-to-hit")
@pytest.mark.parametrize("skill", range(1, 6))
def test_a_shot_hits_on_seven_less_ballistic_skill(skill):
    scene = FiringRange(gunner(gun(shots=2), ballistic_skill=skill))
    scene.fire(7 - skill, 6 - skill, 4)
    assert scene.left == 2


@pytest.mark.rule("squads.shoot-to-hit")
def test_a_marksman_rerolls_ones():
    scene = FiringRange(gunner(gun(shots=3), ballistic_skill=8))
    assert scene.fire(2, 1, 1, 4, 3, 4, 4) == ["hit 2+", "again 4+", "wound 4+"]
    assert scene.left == 1


@pytest.mark.rule("squads.shoot-to-hit")
def test_no_ballistic_skill_cannot_shoot():
    scene = FiringRange(gunner(ballistic_skill=0))
    scene.begin("shooting")
    assert scene.shot_refusal == "No gun can bear on it."


@pytest.mark.rule("squads.shoot-to-hit")
def test_snap_shots_need_sixes_and_leave_out_blasts_and_templates():
    platoon = Platoon()
    kinds = [gunner(gun(blast=3)), gunner(gun(template=True)), gunner(ballistic_skill=9)]
    squad = platoon.squad("south", kinds, line((20, 10), 3), status=[FallingBack()])
    foe = platoon.squad("north", dummy(), [(21, 16)])
    platoon.begin("shooting")
    platoon.shoot(squad, foe, [1])
    assert platoon.rolls() == ["hit 6+"]


@pytest.mark.rule("squads.weapon-types")
@pytest.mark.parametrize(
    ("kind", "shots", "away", "fired", "may_charge"),
    [
        ("assault", 3, 10, 3, True),
        ("pistol", 1, 10, 1, True),
        ("rapid fire", 1, 12.9, 2, False),
        ("rapid fire", 1, 13.1, 1, False),
        ("heavy", 2, 10, 2, False),
    ],
)
def test_shots_and_charging_by_type_of_weapon(kind, shots, away, fired, may_charge):
    scene = FiringRange(gunner(gun(kind=kind, shots=shots)), away=away)
    scene.squad("south", model("Servitor"), [(26, 22)])
    scene.begin("shooting", "assault")
    scene.shoot(scene.firers, scene.targets, [1] * fired)
    scene.order("done")
    refusal = scene.offer("charge", scene.firers).refusal
    assert refusal == (None if may_charge else "It fired Rapid Fire or Heavy guns.")


@pytest.mark.rule("squads.weapon-types")
def test_a_squad_can_keep_to_its_pistols_and_charge():
    scene = FiringRange(["Sergeant", "Guardsman", "Guardsman"], away=11)
    scene.begin("shooting", "assault")
    scene.shoot(scene.firers, scene.targets, [1], key="shoot-light")
    assert scene.refusal("charge", scene.firers, scene.targets) is None


@pytest.mark.rule("squads.weapon-types")
def test_a_pistol_is_a_second_weapon_in_a_fight():
    platoon = Platoon()
    platoon.squad("south", "Sergeant", [(20, 10)])
    platoon.squad("north", dummy(attacks=0), [(20, 10.99)])
    platoon.begin("assault", dice=[1, 1, 1])
    assert "3 attacks" in platoon.entries("squads.attacks")[0].detail


@pytest.mark.rule("squads.weapon-types")
def test_one_model_throws_a_grenade():
    scene = FiringRange([gunner(gun(name="Bomb", kind="grenade", strength=6), gun())] * 3)
    scene.fire(1, 1, 1)
    assert [text.split(" at ")[0] for text in scene.texts()] == [
        "Firers throw a bomb",
        "Firers fire 2 guns",
    ]


@pytest.mark.rule("squads.template")
def test_a_template_hits_all_that_it_touches_and_ignores_cover():
    ruin = patch("building", (20, 18), (6, 10))
    scene = FiringRange(gunner(gun(template=True)), away=4, count=6, features=[ruin])
    assert scene.fire(4, 4, 4) == ["wound 4+"]
    assert scene.left == 3


@pytest.mark.rule("squads.template")
def test_a_template_is_laid_over_as_many_as_it_can():
    platoon = Platoon()
    flamer = platoon.squad("south", gunner(gun(template=True)), [(20, 10)])
    foes = platoon.squad("north", dummy(), [(19, 13), *line((22, 13), 3, (1, 1.4))])
    platoon.begin("shooting")
    platoon.shoot(flamer, foes, [1, 1, 1])
    assert platoon.entries("squads.template")[0].detail == "3 hits, wound 4+"


@pytest.mark.rule("squads.template")
def test_a_template_may_not_touch_a_friend():
    scene = FiringRange(gunner(gun(template=True)), away=6)
    scene.squad("south", "Guardsman", [(20, 12)])
    scene.begin("shooting")
    assert scene.shot_refusal == "No gun can bear on it."


@pytest.mark.rule("squads.template", "squads.allocate")
def test_a_flame_kills_nobody_beyond_its_reach():
    flamer = gunner(gun(template=True))
    scene = FiringRange([flamer, flamer], away=8)
    scene.fire(4, 4)
    assert scene.left == 2


@pytest.mark.rule("squads.template")
def test_a_template_scores_d3_hits_in_overwatch():
    scene = FiringRange(gunner(gun(template=True)), away=11, count=4)
    scene.begin("assault", side="north")
    scene.order("charge", scene.targets, scene.firers, dice=[5, 4, 4, 4])
    assert scene.left == 1


@pytest.mark.rule("squads.blast", "squads.scatter")
@pytest.mark.parametrize(
    ("size", "scatter", "hits"),
    [
        (3, [5, 0], 3),
        (3, [6, 0], 3),
        (5, [6, 0], 3),
        (3, [4, 0, 1, 2], 3),
        (3, [1, 0, 2, 3], 0),
        (5, [1, 0, 2, 3], 3),
        (3, [1, 90, 3, 3], 1),
    ],
)
def test_a_blast_scatters_two_dice_less_skill_and_hits_all_under_it(size, scatter, hits):
    scene = FiringRange(gunner(gun(blast=size)))
    scene.fire(*scatter, *[4] * hits)
    assert scene.left == 3 - hits


@pytest.mark.rule("squads.blast")
def test_a_blast_is_not_aimed_at_friends_but_can_stray_onto_them():
    scene = FiringRange(gunner(gun(blast=5)), count=1)
    scene.squad("south", dummy(), [(22.5, 26)])
    scene.begin("shooting")
    assert scene.shot_refusal == "No gun can bear on it."
    scene = FiringRange(gunner(gun(blast=3)), count=1)
    scene.squad("south", dummy(), column((26, 26), 2, 2.5), name="Friends")
    scene.fire(1, 0, 4, 5, 4)
    assert scene.texts() == ["Firers fires a gun at Targets, catching Friends: 1 slain"]


@pytest.mark.rule("squads.blast")
def test_a_barrage_fires_unseen_and_then_scatters_in_full():
    scene = FiringRange(gunner(gun("Barrage", blast=3)), features=[RUIN])
    scene.fire(1, 0, 1, 2)
    assert scene.entries("squads.blast")[0].detail == 'scatters 3"; hits nobody'


@pytest.mark.rule("squads.blast")
def test_a_barrage_wounds_from_its_middle_and_over_walls():
    wall = patch("wall", (20, 25), (8, 0.4))
    scene = FiringRange(gunner(gun("Barrage", blast=3)), features=[wall])
    assert scene.fire(6, 0, 4, 1, 1) == ["scatter", "wound 4+"]
    assert [centre.y for centre in scene.centres(scene.targets)] == [26, 29.4]


@pytest.mark.rule("squads.gun-keywords")
@pytest.mark.parametrize(("save", "left"), [(4, 1), (5, 2)])
def test_gets_hot_wounds_the_firer_who_rolled_the_one(save, left):
    plasma = gun("Gets Hot")
    scene = FiringRange(
        [gunner(plasma, rules=["Fearless"], ballistic_skill=skill) for skill in (4, 3)]
    )
    scene.fire(2, 1, save)
    skills = [m.profile.ballistic_skill for m in scene.unit(scene.firers).models]
    assert skills == [4, 3][:left]


@pytest.mark.rule("squads.gun-keywords")
def test_a_blast_that_gets_hot_does_not_fire():
    scene = FiringRange(model("Armoured Sentinel", "Plasma cannon"))
    scene.fire(1, 3)
    assert (scene.left, scene.wounds(scene.firers)) == (3, [1])


@pytest.mark.rule("squads.gun-keywords")
def test_twin_linked_rerolls_misses_and_scatter():
    scene = FiringRange(gunner(gun("Twin-linked", shots=2)))
    scene.fire(4, 3, 4, 4, 4)
    assert scene.left == 1
    scene = FiringRange(gunner(gun("Twin-linked", blast=3)))
    scene.fire(1, 0, 6, 6, 6, 0, 4, 4, 4)
    assert scene.left == 0


@pytest.mark.rule("squads.gun-keywords")
def test_skyfire_snaps_at_the_ground():
    assert FiringRange(gunner(gun("Skyfire"))).fire(5) == ["hit 6+"]


@pytest.mark.parametrize(("foe", "choice"), [("Nurglings", "Lascannon"), ("Pink Horror", "Lasgun")])
def test_a_model_picks_the_gun_that_kills_outright_against_many_wounds(foe, choice):
    platoon = Platoon()
    team = platoon.squad("south", model("Heavy Weapons Team", "Lascannon"), [(20, 10)])
    target = platoon.squad("north", model(foe, toughness=2), [(20, 22)])
    platoon.begin("shooting")
    (firing,) = Fusillade(platoon.game, platoon.unit(team), platoon.unit(target)).best()
    assert firing.weapon.name == choice
