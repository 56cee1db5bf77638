import pytest

from engine.core.units import Placement
from engine.rules.regiments.status import Declared, Fleeing, Moved, Rallied, Reformed
from engine.table.geometry import Pose
from tests.fights import Fight

START = Placement(Pose(30.0, 8.0, 90.0), 5)
RULE = "regiments.shoot-to-hit"


def scene(weapon="bow", models=5, gap=5, status=None, target=None, **more):
    field = Fight()
    reds = field.reds(models, kit=[weapon], at=(30, 5), **more)
    blues = field.dummies(at=(30, 5 + gap), **target or {})
    if status is not None:
        field.marked(reds, status)
    field.open_fire()
    return field, reds, blues


def misses(shots, *args, **more):
    """The working of a volley that must be of so many shots."""
    field, reds, blues = scene(*args, **more)
    field.order("shoot", reds, blues, dice=[1] * shots)
    return field.working(RULE)[0]


@pytest.mark.rule("regiments.shoot-to-hit", "regiments.who-shoots")
def test_a_volley_hits_wounds_and_slays_once_a_turn():
    field, reds, blues = scene()
    field.order("shoot", reds, blues, dice=[3, 4, 5, 6, 1, 3, 4, 6])
    assert field.texts() == ["Reds shoot at Blues: 2 slain"]
    assert field.refusal("shoot", reds, blues) == "It has shot this turn."


@pytest.mark.rule("regiments.who-shoots")
@pytest.mark.parametrize(
    ("status", "reason"),
    [
        (Moved(START, marched=True), "marched"),
        (Reformed(START), "reformed"),
        (Rallied(), "rallied"),
        (Declared("north/blues"), "declared a charge"),
        (Fleeing(), "fleeing"),
    ],
)
def test_what_forbids_shooting(status, reason):
    field, reds, blues = scene(status=status)
    assert reason in field.refusal("shoot", reds, blues)


@pytest.mark.rule("regiments.who-shoots")
def test_nobody_shoots_into_or_out_of_a_combat_or_behind_him():
    field = Fight()
    archers, blues = field.reds(kit=["bow"], at=(30, 10)), field.dummies()
    fighting = field.attack(field.reds(name="Fighters", kit=["bow"]), blues)
    behind = field.dummies(name="Behind", at=(30, 4))
    field.dummies(name="Ahead", at=(36, 16))
    field.open_fire()
    assert "into a combat" in field.refusal("shoot", archers, blues)
    assert "front arc" in field.refusal("shoot", archers, behind)
    assert "in combat" in field.refusal("shoot", fighting, behind)


@pytest.mark.rule("regiments.who-shoots")
def test_two_ranks_shoot_and_each_model_needs_the_range():
    assert misses(10, "handgun", models=20) == "10 shots, hit 4+"
    assert misses(5, "handgun", models=20, gap=23.5) == "5 shots, hit 5+ (long range)"


@pytest.mark.rule("regiments.shoot-to-hit")
def test_penalties_add_up_and_are_named():
    assert misses(5, gap=13, status=Moved(START)) == "5 shots, hit 6+ (moved, long range)"
    assert misses(10, "brace of pistols") == "10 shots, hit 5+ (multiple shots)"
    assert misses(5, target={"rules": ["Skirmishers"]}) == "5 shots, hit 5+ (skirmishers)"


@pytest.mark.rule("regiments.command")
def test_a_champion_shoots_better():
    assert misses(5, command=["champion"]) == "5 shots, hit 3+ and 4+"


@pytest.mark.rule("regiments.seven-plus")
@pytest.mark.parametrize(("skill", "second"), [(2, 4), (1, 5), (0, 6)])
def test_a_very_hard_shot_takes_a_six_and_a_second_roll(skill, second):
    field, reds, blues = scene(gap=13, status=Moved(START), ballistic_skill=skill)
    field.order("shoot", reds, blues, dice=[6, 6, 5, 5, 5, second - 1, second, 6])
    assert field.left(blues) == 4


@pytest.mark.rule("regiments.seven-plus")
def test_a_shot_that_needs_ten_is_not_rolled():
    hopeless = {"ballistic_skill": 0, "target": {"rules": ["Skirmishers"]}}
    assert "hit 10+" in misses(0, gap=13, status=Moved(START), **hopeless)


@pytest.mark.rule("regiments.volley-fire")
def test_half_of_each_rear_rank_joins_a_volley_unless_it_moved():
    assert misses(16, models=20) == "16 shots, hit 4+"
    assert misses(10, models=20, status=Moved(START)) == "10 shots, hit 5+ (moved)"


@pytest.mark.rule("regiments.volley-fire")
def test_quick_to_fire_and_move_or_fire():
    assert misses(5, "pistol", status=Moved(START)) == "5 shots, hit 4+"
    field, reds, blues = scene("crossbow", status=Moved(START))
    assert field.refusal("shoot", reds, blues) == "It cannot both move and fire."


@pytest.mark.rule("regiments.missile-weapons")
@pytest.mark.parametrize(
    ("weapon", "reach", "wound", "save"),
    [
        ("short bow", 18, 5, 3),
        ("bow", 24, 5, 3),
        ("longbow", 30, 5, 3),
        ("crossbow", 30, 4, 4),
        ("handgun", 24, 4, 5),
        ("pistol", 12, 4, 5),
        ("javelins", 12, 5, 3),
        ("throwing axes", 6, 4, 4),
    ],
)
def test_each_weapon(weapon, reach, wound, save):
    target = {"toughness": 4, "kit": ["full plate", "shield"]}
    field, reds, blues = scene(weapon, 1, reach - 0.1, target=target)
    field.order("shoot", reds, blues, dice=[6, 6, 6])
    assert field.working(RULE)[0].endswith(f"wound {wound}+, save {save}+")
    field, reds, blues = scene(weapon, 1, reach + 0.1)
    assert field.refusal("shoot", reds, blues) is not None


@pytest.mark.rule("regiments.multiple-wounds")
def test_a_poisoned_shot_wounds_on_a_six_to_hit():
    field, reds, blues = scene(rules=["Poisoned Attacks"])
    field.order("shoot", reds, blues, dice=[6, 5, 1, 1, 1, 1])
    assert field.left(blues) == 4


@pytest.mark.rule("regiments.join-unit")
@pytest.mark.parametrize(("troopers", "saves", "toll"), [(5, [], "5 slain"), (4, [1], "1 wound")])
def test_five_troopers_hide_a_character_from_shots(troopers, saves, toll):
    field = Fight()
    reds, blues = field.reds(6, files=6, kit=["bow"], at=(30, 15)), field.dummies(troopers)
    field.hero(blues)
    field.open_fire()
    wounds = [6] * 5 + [1] if troopers == 5 else [1] * 5 + [6]
    panic = [1, 1] * (troopers == 5)
    field.order("shoot", reds, blues, dice=[6] * 6 + wounds + saves + panic)
    assert field.told(RULE) == [f"Reds shoot at Blues: {toll}"]


@pytest.mark.rule("regiments.look-out-sir")
def test_a_lone_character_passes_hits_to_troops_nearby():
    field = Fight()
    reds, guards = field.reds(2, kit=["bow"], at=(30, 15)), field.dummies(at=(35, 20))
    hero = field.blues(1, "Hero", troop="Exalted Hero")
    field.open_fire()
    field.order("shoot", reds, hero, dice=[6, 6, 3, 4, 6, 1, 6])
    assert (field.left(guards), field.unit(hero).models[0].wounds) == (4, 1)
    shot, sheltering = field.match.log[-2:]
    assert (shot.dice, sheltering.dice) == ([6, 6, 3, 4, 6, 1], [6])
