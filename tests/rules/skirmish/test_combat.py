import pytest

from engine.rules.skirmish.status import Charged, Fleeing, KnockedDown, StoodUp, Stunned
from tests.patrol import Patrol, terrain

RULE, FALLEN = "skirmish.melee-to-hit", "skirmish.fallen-enemy"
GREAT = {"kit": ["great weapon"]}
CHARGES, QUICK = {"status": [Charged()]}, {"initiative": 9}


def duel(red=None, blue=None, gap=0, features=()):
    """Red, with the higher Initiative, against Blue."""
    patrol = Patrol(features=features)
    ids = (
        patrol.red((20, 10), **{"initiative": 5} | (red or {})),
        patrol.blue((20, 11 + gap), **blue or {}),
    )
    return patrol, *ids


def strikers(patrol):
    return [text.split()[0] for text in patrol.told(RULE)]


@pytest.mark.rule("skirmish.who-fights", "skirmish.turn")
@pytest.mark.parametrize("side", ["south", "north"])
@pytest.mark.parametrize(
    ("gap", "features", "fights"),
    [(0, [], True), (0.1, [], False), (0.6, [terrain("fence", (20, 10.8), (5, 0.4))], True)],
)
def test_both_fight_in_either_turn_if_they_touch_or_share_a_fence(side, gap, features, fights):
    patrol, *_ = duel(gap=gap, features=features)
    patrol.begin("combat", side=side, dice=[1, 1] * fights)
    assert strikers(patrol) == ["Red", "Blue"] * fights


@pytest.mark.rule("skirmish.who-fights")
def test_nobody_walks_or_charges_out_of_a_fight():
    patrol, red, _ = duel()
    other = patrol.blue((25, 10))
    patrol.red((30, 10))
    patrol.begin("charges", "moves")
    assert patrol.refusal("charge", red, other) == "It is in close combat."
    patrol.order("done")
    assert patrol.move_refusal(red, (20, 8)) == "It is in close combat."


@pytest.mark.rule("skirmish.who-fights")
def test_a_model_that_touches_two_enemies_chooses_between_them():
    patrol, red, _ = duel()
    other = patrol.blue((21, 10), "Other")
    patrol.begin("combat", side="north")
    assert (patrol.decision.side, patrol.decision.prompt) == ("south", "Whom does Red strike?")
    patrol.order("strike", red, other, dice=[1, 1, 1])
    assert patrol.texts()[0] == "Red strikes at Other, and misses"


@pytest.mark.rule("skirmish.strike-order", "skirmish.stand-up")
@pytest.mark.parametrize(
    ("red", "blue", "first"),
    [
        ({}, QUICK, "Blue"),
        (CHARGES, QUICK, "Red"),
        (GREAT, {}, "Blue"),
        (GREAT | CHARGES, QUICK, "Red"),
        (GREAT, GREAT, "Red"),
        ({"status": [StoodUp()]}, {}, "Blue"),
        ({"status": [StoodUp()]}, GREAT, "Blue"),
        ({"status": [StoodUp()], "rules": ["Always Strikes First"]}, {}, "Blue"),
        (CHARGES, {"rules": ["Always Strikes First"]}, "Blue"),
        (CHARGES | {"rules": ["Always Strikes Last"]}, {}, "Blue"),
        (GREAT | {"rules": ["Always Strikes First"]}, {}, "Red"),
        (GREAT | {"rules": ["Always Strikes First"]}, QUICK, "Blue"),
    ],
)
def test_who_strikes_first(red, blue, first):
    patrol, *_ = duel(red, blue)
    patrol.begin("combat", dice=[1, 1])
    assert strikers(patrol)[0] == first


@pytest.mark.rule("skirmish.strike-order")
def test_greatswords_from_an_army_list_strike_first_when_they_charge():
    patrol = Patrol()
    sword, blue = patrol.model("south", "Greatswords", (20, 10)), patrol.blue((20, 14))
    patrol.begin("charges", "combat")
    patrol.order("charge", sword, blue, dice=[1, 1])
    assert strikers(patrol) == ["Greatswords", "Blue"]


@pytest.mark.rule("skirmish.strike-order")
@pytest.mark.parametrize(("dice", "first"), [([4, 3], "Red"), ([2, 2, 3, 4], "Blue")])
def test_a_tie_is_rolled_off(dice, first):
    patrol, *_ = duel({"initiative": 4})
    patrol.begin("combat", dice=[*dice, 1, 1])
    assert patrol.told("skirmish.strike-order") == [f"{first} wins the roll to strike first"]
    assert strikers(patrol)[0] == first


@pytest.mark.rule("skirmish.strike-order")
def test_the_loser_of_a_round_takes_no_break_test():
    patrol, red, blue = duel(blue={"wounds": 3, "leadership": 2})
    patrol.begin("combat", dice=[4, 4, 1])
    assert patrol.texts() == [
        "Red hits Blue, and causes 1 wound",
        "Blue strikes at Red, and misses",
    ]
    assert patrol.gap(red, blue) == pytest.approx(0)


@pytest.mark.rule("skirmish.melee-to-hit")
@pytest.mark.parametrize(
    ("own", "enemy", "needed"), [(4, 3, 3), (9, 1, 3), (4, 4, 4), (3, 6, 4), (3, 7, 5)]
)
def test_weapon_skill_sets_the_roll_to_hit(own, enemy, needed):
    patrol, *_ = duel({"weapon_skill": own, "attacks": 2}, {"weapon_skill": enemy, "attacks": 0})
    patrol.begin("combat", dice=[needed, needed - 1, 1])
    assert patrol.texts() == ["Red hits Blue, but fails to wound"]
    assert patrol.working(RULE) == [f"2 attacks, hit {needed}+"]


@pytest.mark.parametrize(
    ("red", "attacks"),
    [
        ({"command": ["champion"]}, 2),
        ({"command": ["champion"], "kit": ["bow"]}, 1),
        ({"kit": ["extra hand weapon"]}, 2),
    ],
)
def test_a_champion_or_a_second_weapon_adds_an_attack(red, attacks):
    patrol, *_ = duel(red, {"attacks": 0})
    patrol.begin("combat", dice=[1] * attacks)
    assert len(patrol.entries(RULE)[0].dice) == attacks


def test_a_steed_strikes_after_its_rider():
    patrol = Patrol()
    knight, blue = patrol.model("south", "Knightly Orders", (20, 10)), patrol.blue((20, 16))
    patrol.begin("charges", "combat")
    patrol.order("charge", knight, blue, dice=[4, 1, 4, 1, 1])
    rider, steed, _ = patrol.entries(RULE)
    assert (rider.rolls[1].label, steed.rolls[1].label) == ("wound 2+", "wound 4+")


@pytest.mark.rule("skirmish.fallen-enemy")
@pytest.mark.parametrize(("dice", "finished"), [([4, 5], True), ([4, 6], False), ([3], False)])
def test_the_knocked_down_are_hit_with_no_roll_and_finished_by_a_wound(dice, finished):
    patrol, _, blue = duel(blue={"status": [KnockedDown()], "kit": ["light armour"]})
    patrol.begin("combat", dice=dice)
    assert patrol.is_gone(blue) == finished


@pytest.mark.rule("skirmish.fallen-enemy")
def test_the_stunned_are_finished_with_no_roll_at_all():
    patrol, _, blue = duel(blue={"status": [Stunned()], "toughness": 9})
    patrol.begin("combat")
    assert patrol.is_gone(blue)
    assert patrol.told(FALLEN) == ["Red finishes off the stunned Blue"]


@pytest.mark.rule("skirmish.fallen-enemy")
def test_a_standing_enemy_must_be_fought_before_a_fallen_one():
    patrol, _, blue = duel(blue={"status": [Stunned()]})
    patrol.blue((21, 10), "Other")
    patrol.begin("combat", dice=[1, 1])
    assert patrol.texts()[0] == "Red strikes at Other, and misses"
    assert not patrol.is_gone(blue)


@pytest.mark.rule("skirmish.fallen-enemy", "skirmish.knocked-down")
def test_a_model_cannot_finish_off_one_that_it_just_felled_but_a_friend_can():
    patrol, *_ = duel({"rules": ["Stomp"]})
    patrol.begin("combat", dice=[4, 4, 3])
    assert patrol.texts()[-1] == "Blue is stunned"
    patrol, *_ = duel()
    patrol.red((20, 12), "Friend", initiative=1)
    patrol.begin("combat", dice=[4, 4, 1, 4])
    assert patrol.texts()[1:] == [
        "Blue is knocked down",
        "Friend hits Blue on the ground, and causes 1 wound",
        "Blue is out of action",
    ]


@pytest.mark.rule("skirmish.who-fights")
def test_a_fugitive_who_is_caught_strikes_no_blows():
    patrol, *_ = duel(blue={"status": [Fleeing()]})
    patrol.begin("combat", dice=[1])
    assert strikers(patrol) == ["Red"]
