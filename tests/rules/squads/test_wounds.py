import pytest

from engine.rules.squads.status import GoneToGround
from tests.platoon import Platoon, line, model, patch
from tests.rules.squads.firing_range import FiringRange, dummy, gun, gunner

IN_A_RUIN = patch("building", (20, 27), (6, 6))
WALL = patch("wall", (20, 25), (8, 0.4))
SANDBAGS = patch("defence line", (20, 25), (8, 0.4))


def troops(scene):
    return [model.troop.name for model in scene.unit(scene.targets).models]


@pytest.mark.rule("squads.wound")
@pytest.mark.parametrize(
    ("strength", "needed"), [(9, 2), (7, 2), (6, 3), (5, 4), (4, 5), (3, 6), (2, 6)]
)
def test_the_wound_chart(strength, needed):
    scene = FiringRange(gunner(gun(strength=strength, shots=2)), dummy(toughness=5))
    scene.fire(4, 4, needed, needed - 1)
    assert scene.left == 2


@pytest.mark.rule("squads.wound")
def test_toughness_four_above_strength_cannot_be_wounded():
    assert FiringRange(targets=dummy(toughness=7)).fire(4) == ["hit 4+"]


@pytest.mark.rule("squads.wound")
@pytest.mark.parametrize(("toughness", "roll"), [((4, 3, 3), "wound 4+"), ((3, 4), "wound 5+")])
def test_the_commonest_toughness_counts_and_the_higher_in_a_tie(toughness, roll):
    assert FiringRange(targets=[dummy(toughness=t) for t in toughness]).fire(4, 1)[1] == roll


@pytest.mark.rule("squads.allocate")
def test_the_nearest_model_takes_wounds_until_it_dies():
    scene = FiringRange(gunner(gun(shots=3)), dummy(wounds=2))
    scene.fire(4, 4, 4, 4, 4, 4)
    assert scene.wounds(scene.targets) == [1, 2]
    assert scene.centres(scene.targets)[0].y == 27.7


@pytest.mark.rule("squads.allocate")
def test_each_model_takes_its_own_save():
    scene = FiringRange(gunner(gun(shots=3)), [dummy(save=3), dummy(save=6), dummy(save=6)])
    assert scene.fire(4, 4, 4, 4, 4, 4, 3, 2, 5)[2:] == ["armour 3+", "armour 3+", "armour 6+"]
    assert scene.left == 1


@pytest.mark.rule("squads.allocate")
def test_models_out_of_range_are_safe():
    scene = FiringRange(gunner(gun(shots=3)), away=24)
    scene.fire(4, 4, 4, 4, 4, 4)
    assert scene.left == 2


@pytest.mark.rule("squads.allocate")
def test_models_out_of_sight_are_safe():
    platoon = Platoon(features=[patch("building", (24, 23), (5, 2))])
    squad = platoon.squad("south", gunner(gun(shots=2)), [(20, 10)])
    foes = platoon.squad("north", dummy(), [(20, 27), (22.6, 26)])
    platoon.begin("shooting")
    platoon.shoot(squad, foes, [4, 4, 4, 4])
    assert platoon.centres(foes) == [(22.6, 26)]


@pytest.mark.rule("squads.look-out-sir")
@pytest.mark.parametrize(
    ("troop", "roll", "is_spared"),
    [
        ("Sergeant", 4, True),
        ("Sergeant", 3, False),
        ("Enginseer", 2, True),
        ("Enginseer", 1, False),
    ],
)
def test_the_nearest_comrade_takes_a_wound_for_a_character(troop, roll, is_spared):
    scene = FiringRange(targets=[dummy(troop), dummy("Veteran"), dummy()])
    scene.fire(4, 4, roll)
    assert troops(scene) == [troop if is_spared else "Veteran", "Guardsman"]


@pytest.mark.rule("squads.look-out-sir")
def test_a_comrade_must_be_within_six_inches():
    platoon = Platoon()
    squad = platoon.squad("south", gunner(), [(20, 10)])
    foes = platoon.squad("north", [dummy("Sergeant"), dummy()], [(20, 26), (20, 33.1)])
    platoon.begin("shooting")
    platoon.shoot(squad, foes, [4, 4])
    assert platoon.centres(foes) == [(20, 33.1)]


@pytest.mark.rule("squads.saves")
@pytest.mark.parametrize(
    ("ap", "values", "features", "save"),
    [
        (5, {"save": 4}, [], ["armour 4+"]),
        (4, {"save": 4}, [], []),
        (7, {"save": 3, "invulnerable": 5}, [IN_A_RUIN], ["armour 3+"]),
        (1, {"save": 3, "invulnerable": 5}, [], ["invulnerable 5+"]),
        (1, {"save": 3, "invulnerable": 5}, [IN_A_RUIN], ["cover 4+"]),
        (7, {"save": 1}, [], ["armour 2+"]),
    ],
)
def test_a_model_takes_only_its_best_save(ap, values, features, save):
    scene = FiringRange(gunner(gun(ap=ap)), dummy(**values), features=features)
    assert scene.fire(4, 4, *[1] * len(save))[2:] == save
    assert scene.left == 2


COVER = {
    "in a wood": (patch("wood", (20, 27), (6, 6)), (), 5),
    "beyond a wood near the firer": (patch("wood", (20, 14), (6, 3)), (), 5),
    "beyond the firer's own wood": (patch("wood", (20, 15), (6, 14)), (), None),
    "behind a wall": (WALL, (), 4),
    "far behind a wall": (patch("wall", (20, 15), (8, 0.4)), (), None),
    "in a ruin": (IN_A_RUIN, (), 4),
    "half behind a ruin": (patch("building", (17, 24), (6, 2)), (), 4),
    "beyond the firer's own ruin": (patch("building", (20, 10), (6, 6)), (), None),
    "stealthy in the open": (None, ("Stealth",), 6),
    "shrouded in the open": (None, ("Shrouded",), 5),
    "both in the open": (None, ("Stealth", "Shrouded"), 4),
    "both in a ruin": (IN_A_RUIN, ("Stealth", "Shrouded"), 2),
}


@pytest.mark.rule("squads.cover")
@pytest.mark.parametrize(("feature", "rules", "save"), COVER.values(), ids=COVER)
def test_cover(feature, rules, save):
    scene = FiringRange(targets=dummy("Guardsman", *rules), features=[feature] if feature else [])
    saves = [] if save is None else [save]
    assert scene.fire(4, 4, *saves)[2:] == [f"cover {needed}+" for needed in saves]
    assert scene.left == 2 + len(saves)


@pytest.mark.rule("squads.cover")
@pytest.mark.parametrize("side", ["south", "north"])
def test_another_unit_gives_cover(side):
    scene = FiringRange()
    scene.squad(side, "Guardsman", line((19.2, 18), 2))
    assert scene.fire(4, 4, 5)[2] == "cover 5+"


def _duck(scene, *phases):
    scene.begin("shooting", *phases)
    scene.order("shoot", scene.firers, scene.targets, dice=[4, 4])
    assert scene.decision.side == "north"
    scene.order("yes", dice=[6])
    return scene.rolls()[-1]


@pytest.mark.rule("squads.go-to-ground", "squads.defence-line")
@pytest.mark.parametrize(("features", "save"), [([], 6), ([WALL], 3), ([SANDBAGS], 2)])
def test_going_to_ground_improves_cover_by_one_or_by_two_at_a_defence_line(features, save):
    assert _duck(FiringRange(features=features)) == f"cover {save}+"


@pytest.mark.rule("squads.go-to-ground")
def test_a_unit_on_the_ground_only_snap_fires_until_its_next_turn_ends():
    scene = FiringRange(targets=dummy(weapons=(gun(),)), away=10, count=1)
    scene.squad("north", "Guardsman", [(26, 12)])
    _duck(scene)
    scene.go_on()
    assert scene.offer("move", scene.targets).refusal == "It has gone to ground."
    scene.order("done")
    scene.shoot(scene.targets, scene.firers, [5])
    assert scene.rolls()[-1] == "hit 6+"
    scene.order("done")
    assert scene.offer("charge", scene.targets).refusal == "It has gone to ground."
    scene.order("done")
    assert not scene.unit(scene.targets).has(GoneToGround)


@pytest.mark.rule("squads.go-to-ground")
def test_nobody_is_asked_to_go_to_ground_for_nothing():
    scene = FiringRange(targets=dummy(save=5))
    scene.begin("shooting")
    scene.order("shoot", scene.firers, scene.targets, dice=[4, 4, 5])
    assert scene.is_paused


@pytest.mark.rule("squads.defence-line")
def test_a_defence_line_gives_hard_cover():
    assert FiringRange(features=[SANDBAGS]).fire(4, 4, 4)[2] == "cover 4+"


@pytest.mark.rule("squads.defence-line")
def test_charging_a_defence_line_is_difficult():
    platoon = Platoon(features=[SANDBAGS])
    squad = platoon.squad("south", "Guardsman", [(20, 20)])
    foe = platoon.squad("north", "Guardsman", [(20, 25.7)])
    platoon.begin("assault")
    assert (
        "Needs 7 on 2D6, through difficult" in platoon.offer("charge", squad).ask.preview(foe).text
    )


@pytest.mark.rule("squads.defence-line")
@pytest.mark.parametrize(("feature", "dice"), [(SANDBAGS, [1, 1]), (WALL, [])])
def test_models_fight_across_a_defence_line(feature, dice):
    platoon = Platoon(features=[feature])
    platoon.squad("south", "Guardsman", [(20, 24.3)])
    platoon.squad("north", "Guardsman", [(20, 25.7)])
    platoon.begin("assault", dice=dice)
    assert len(platoon.entries("squads.attacks")) == len(dice)


@pytest.mark.rule("squads.instant-death")
@pytest.mark.parametrize(("strength", "wounds"), [(5, [2, 3, 3]), (6, [3, 3])])
def test_double_toughness_kills_outright(strength, wounds):
    scene = FiringRange(gunner(gun(strength=strength)), dummy(wounds=3))
    scene.fire(4, 4)
    assert scene.wounds(scene.targets) == wounds
    told = ["One of Targets is killed outright"] * (strength == 6)
    assert scene.told("squads.instant-death") == told


@pytest.mark.rule("squads.instant-death")
def test_instant_death_goes_by_the_models_own_toughness():
    targets = [dummy(wounds=3), dummy(toughness=5), dummy(toughness=5)]
    scene = FiringRange(gunner(gun(strength=6)), targets)
    scene.fire(4, 3)
    assert scene.left == 2


@pytest.mark.rule("squads.feel-no-pain")
@pytest.mark.parametrize(("strength", "dice", "left"), [(5, [5], 3), (5, [4], 2), (6, [], 2)])
@pytest.mark.parametrize(
    "last", [None, model("Guardsman", "Medi-pack")], ids=["its own", "a medi-pack"]
)
def test_feel_no_pain_follows_a_failed_save_but_not_instant_death(last, strength, dice, left):
    patient = dummy("Guardsman", *["Feel No Pain"] * (last is None), save=5)
    scene = FiringRange(gunner(gun(strength=strength)), [patient, patient, last or patient])
    scene.fire(4, 4, 1, *dice)
    assert scene.left == left


@pytest.mark.rule("squads.wound-keywords")
def test_a_rending_six_wounds_anything_at_ap2():
    scene = FiringRange(gunner(gun("Rending", shots=2)), dummy(toughness=8, save=2))
    scene.fire(4, 4, 6, 5)
    assert scene.left == 2


@pytest.mark.rule("squads.wound-keywords")
@pytest.mark.parametrize(
    ("rule", "strength", "toughness", "needed"),
    [
        *(("Poisoned", 3, 8, 4), ("Poisoned", 5, 3, 2), ("Fleshbane", 3, 8, 2)),
        *(("Sniper", 3, 8, 4), ("Sniper", 5, 3, 4)),
    ],
)
def test_fixed_rolls_to_wound(rule, strength, toughness, needed):
    scene = FiringRange(gunner(gun(rule, strength=strength)), dummy(toughness=toughness))
    assert scene.fire(4, 1) == ["hit 4+", f"wound {needed}+"]


@pytest.mark.rule("squads.wound-keywords")
@pytest.mark.parametrize(("strength", "dice"), [(4, [4, 1, 1]), (3, [4, 1])])
def test_poison_rerolls_in_a_fight_against_lesser_toughness(strength, dice):
    platoon = Platoon()
    platoon.squad("south", model("Guardsman", rules=["Poisoned"], strength=strength), [(20, 10)])
    platoon.squad("north", dummy(attacks=0), [(20, 10.99)])
    platoon.begin("assault", dice=dice)
    assert ("reroll" in platoon.rolls()) == (strength == 4)


@pytest.mark.rule("squads.wound-keywords")
@pytest.mark.parametrize(
    ("hit", "left"), [(6, ["Guardsman", "Guardsman"]), (5, ["Guardsman", "Veteran"])]
)
def test_a_sniper_picks_his_man_on_a_six_to_hit_and_pierces_on_a_six_to_wound(hit, left):
    targets = [dummy(save=2), dummy(save=2), dummy("Veteran", save=2)]
    scene = FiringRange(gunner(gun("Sniper")), targets)
    scene.fire(hit, 6)
    assert troops(scene) == left


@pytest.mark.rule("squads.rare-keywords")
def test_soul_blaze_burns_at_the_end_of_each_turn_until_it_goes_out():
    scene = FiringRange(gunner(gun("Soul Blaze")), dummy(save=5), count=5, away=20)
    scene.begin("shooting", "assault")
    scene.shoot(scene.firers, scene.targets, [4, 4, 1, 4, 3, 3, 3])
    assert scene.left == 2
    scene.go_on()
    scene.order("done")
    scene.order("done", dice=[3])
    scene.order("done")
    scene.order("done")
    assert scene.told("squads.rare-keywords")[1:] == [
        "Targets burn: 2 slain",
        "The flames on Targets die out",
    ]


@pytest.mark.rule("squads.rare-keywords")
@pytest.mark.parametrize(("roll", "wounds"), [(5, 3), (4, 2)])
def test_it_will_not_die_heals_in_its_own_turn(roll, wounds):
    scene = FiringRange(targets=dummy("Guardsman", "It Will Not Die", wounds=3), count=1, away=20)
    scene.begin("shooting", "assault")
    scene.shoot(scene.firers, scene.targets, [4, 4])
    scene.go_on()
    scene.order("done")
    scene.order("done", dice=[roll])
    assert scene.wounds(scene.targets) == [wounds]
