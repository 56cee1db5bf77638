import pytest

from engine.rules.skirmish.status import Fleeing, KnockedDown, Moved, StoodUp, Stunned
from tests.patrol import Patrol, terrain

RULE = "skirmish.shoot-to-hit"
MUST = "It must shoot Near, who is closer and no harder to hit."


def scene(gap=6, weapon="bow", *, features=(), blue=None, options=None, **red):
    patrol = Patrol(features=features, **options or {})
    ids = patrol.red((20, 10), kit=[weapon], **red), patrol.blue((20, 11 + gap), **blue or {})
    patrol.pickets()
    return patrol, *ids


def check(patrol, red, blue):
    return patrol.offer("shoot", red).ask.check(blue)


@pytest.mark.rule("skirmish.who-shoots")
def test_a_model_turns_freely_to_shoot_and_shoots_once():
    patrol, red, blue = scene(-8)
    patrol.begin("shooting")
    patrol.order("shoot", red, blue, dice=[3])
    assert patrol.working(RULE) == ["hit 4+"]
    assert patrol.unit(red).pose.facing == pytest.approx(270)
    assert patrol.refusal("shoot", red, blue) == "It has shot this turn."


@pytest.mark.rule("skirmish.who-shoots", "skirmish.knocked-down", "skirmish.run")
@pytest.mark.parametrize(
    ("gap", "status", "reason"),
    [
        (0, [], "It is in close combat."),
        (6, [KnockedDown()], "It is knocked down."),
        (6, [Stunned()], "It is stunned."),
        (6, [Fleeing()], "It is fleeing."),
        (6, [Moved(5, ran=True)], "It ran this turn."),
        (6, [StoodUp()], None),
    ],
)
def test_who_may_not_shoot(gap, status, reason):
    patrol, red, blue = scene(gap, status=status)
    patrol.begin("shooting")
    assert patrol.refusal("shoot", red, blue) == reason


@pytest.mark.rule("skirmish.closest-target")
@pytest.mark.parametrize(
    ("status", "features", "reason"),
    [
        ([], [], MUST),
        ([], [terrain("wood", (25, 10), (2, 2))], None),
        ([], [terrain("building", (23, 10), (1, 3))], None),
        ([], [terrain("wood", at, (2, 2)) for at in ((25, 10), (20, 17))], MUST),
        *(([status()], [], None) for status in (Fleeing, KnockedDown, Stunned)),
    ],
)
def test_the_closest_enemy_is_shot_unless_he_is_harder_or_no_threat(status, features, reason):
    patrol, red, blue = scene(features=features)
    patrol.blue((25, 10), "Near", status=status)
    patrol.begin("shooting")
    assert patrol.refusal("shoot", red, blue) == reason


@pytest.mark.rule("skirmish.closest-target")
def test_nobody_shoots_into_a_fight():
    patrol, red, blue = scene()
    near = patrol.blue((25, 10), "Near")
    patrol.red((26, 10))
    patrol.begin("shooting")
    assert patrol.refusal("shoot", red, near) == "Near is in close combat."
    assert patrol.refusal("shoot", red, blue) is None


@pytest.mark.rule("skirmish.high-ground")
def test_from_a_hill_any_visible_enemy_is_a_target():
    patrol, red, blue = scene(features=[terrain("hill", (20, 10), (3, 3))])
    patrol.blue((25, 10), "Near")
    patrol.begin("shooting")
    assert patrol.refusal("shoot", red, blue) is None


@pytest.mark.rule("skirmish.shoot-to-hit")
@pytest.mark.parametrize(
    ("setting", "working"),
    [
        ({"gap": 12}, "hit 4+"),
        ({"gap": 12.1}, "hit 5+ (long range)"),
        ({"status": [Moved(1)]}, "hit 5+ (moved)"),
        ({"status": [Moved(1)], "gap": 13}, "hit 6+ (moved, long range)"),
        ({"status": [Moved(1)], "weapon": "pistol"}, "hit 4+"),
        ({"blue": {"rules": ["Large Target"]}}, "hit 3+ (large target)"),
        ({"ballistic_skill": 5}, "hit 2+"),
        ({"ballistic_skill": 7}, "hit 2+"),
        ({"command": ["champion"]}, "hit 3+"),
    ],
)
def test_the_roll_needed_hits_and_one_less_misses(setting, working):
    needed = int(working[4])
    for dice, verb in (([needed, 1], "hits"), ([needed - 1], "shoots at")):
        patrol, red, blue = scene(**setting)
        patrol.begin("shooting")
        patrol.order("shoot", red, blue, dice=dice)
        assert patrol.working(RULE) == [working]
        assert patrol.texts()[0].startswith(f"Red {verb} Blue")


def hard_shot(skill):
    """After moving, at long range and into hard cover."""
    wall = terrain("wall", (20, 23), (4, 0.4))
    patrol, red, blue = scene(13, features=[wall], status=[Moved(1)], ballistic_skill=skill)
    patrol.begin("shooting")
    return patrol, red, blue


@pytest.mark.rule("skirmish.shoot-to-hit")
@pytest.mark.parametrize(("skill", "then"), [(4, 4), (3, 5), (2, 6)])
def test_seven_to_nine_need_a_six_and_a_second_roll(skill, then):
    for dice, hits in (([6, then, 1], True), ([6, then - 1], False), ([5], False)):
        patrol, red, blue = hard_shot(skill)
        patrol.order("shoot", red, blue, dice=dice)
        assert patrol.texts()[0].startswith("Red hits") == hits


@pytest.mark.rule("skirmish.shoot-to-hit")
def test_a_shot_that_needs_ten_cannot_be_tried():
    assert check(*hard_shot(1)) == "It would need 10 to hit Blue, which is impossible."


@pytest.mark.rule("skirmish.lone-target")
@pytest.mark.parametrize(
    ("options", "working"), [({}, "hit 4+"), ({"lone_target": True}, "hit 5+ (lone target)")]
)
def test_a_lone_model_is_harder_to_hit_only_by_option(options, working):
    patrol, red, blue = scene(options=options)
    patrol.begin("shooting")
    patrol.order("shoot", red, blue, dice=[1])
    assert patrol.working(RULE) == [working]


@pytest.mark.rule("skirmish.missile-weapons")
@pytest.mark.parametrize(
    ("weapon", "reach", "wounds_on"),
    [("short bow", 16, 4), ("bow", 24, 4), ("longbow", 30, 4), ("crossbow", 30, 3)],
)
def test_range_and_strength(weapon, reach, wounds_on):
    patrol, red, blue = scene(reach, weapon, strength=5)
    beyond = patrol.blue((21.1 + reach, 10))
    patrol.begin("shooting")
    assert check(patrol, red, beyond) == f'Out of range: {reach}.1" away, and it reaches {reach}".'
    patrol.order("shoot", red, blue, dice=[5, 1])
    assert patrol.entries(RULE)[0].rolls[1].label == f"wound {wounds_on}+"


@pytest.mark.rule("skirmish.missile-weapons")
def test_a_crossbow_is_not_fired_after_moving():
    patrol, red, blue = scene(weapon="crossbow", status=[Moved(1)])
    patrol.begin("shooting")
    assert patrol.refusal("shoot", red, blue) == "It cannot both move and fire."


@pytest.mark.rule("skirmish.who-shoots", "skirmish.closest-target")
def test_firing_at_will_sees_each_result_before_the_next_shot():
    patrol = Patrol()
    for x in (19, 21):
        patrol.red((x, 10), kit=["bow"])
    patrol.blue((20, 15), "Near")
    patrol.blue((20, 20), "Far")
    patrol.begin("shooting")
    patrol.order("fire-at-will", dice=[4, 4, 1, 1])
    assert patrol.texts()[1:] == ["Near is knocked down", "Red shoots at Far, and misses"]
