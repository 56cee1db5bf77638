import pytest
from pytest import approx

from engine.api import Category
from engine.core.cards import caption_of, card_of
from scenarios.jengen.river import Beached, Unnerved
from tests.scenarios.jengen.staffel import (
    AT_THE_SHORE,
    BASE,
    GAP,
    LEFT,
    MIDSTREAM,
    RIGHT,
    STRAIGHT,
    River,
)

RAFT_WIDTH = BASE + 1
"""Of a raft for one model."""
DRIFT_NINE = [1, 4, 5]


def near(inches):
    return approx(inches, abs=0.05)


def rafts_in_line(river, *gaps):
    """The first at x = 50, and each of the others so far downstream of the last."""
    places = [50.0]
    for gap in gaps:
        places.append(places[-1] - RAFT_WIDTH - gap)
    return {river.raft(at=(x, 40)): x for x in places}


def drifted(river, starts):
    return [x - river.where(raft).x for raft, x in starts.items()]


@pytest.mark.rule("jengen.river-roll")
@pytest.mark.parametrize(
    ("five_moves", "dice", "inches"),
    [
        ("8", [2], 4),
        ("8", [3], 8),
        ("8", [4], 8),
        ("8", [5], 8),
        ("8", [6, 3], 11),
        ("8+d6", [4], 8),
        ("8+d6", [5, 2], 10),
    ],
)
@pytest.mark.parametrize("craft", [River.raft, River.monster])
def test_the_river_table(craft, five_moves, dice, inches):
    river = River(five_moves=five_moves)
    unit = craft(river)
    river.begin("compulsory", dice=dice)
    river.go_on()
    assert river.where(unit) == approx((GAP, 40 - inches))
    assert river.is_paused


@pytest.mark.rule("jengen.river-roll")
def test_the_mean_drift_is_seven_inches(river):
    raft = river.raft()
    river.begin("compulsory")
    drifts = [GAP - river.where(raft).x for _ in river.every_roll(2, after=[1])]
    assert sum(drifts) / len(drifts) == approx(7)


@pytest.mark.rule("jengen.river-roll")
def test_the_mean_distance_steered(river):
    raft = river.raft()
    river.begin("compulsory")
    steered = []
    for _ in river.every_roll(2):
        river.play_until("test.pause")
        steered.append(40 - river.where(raft).y)
    assert sum(steered) / len(steered) == approx(39.5 / 6)


@pytest.mark.rule("jengen.river-roll")
def test_nobody_rolls_in_the_empires_turn_or_walks_on_water(river):
    raft = river.raft()
    river.begin("compulsory", side="empire")
    assert river.is_paused
    river.begin("charges", "moves")
    assert river.is_paused
    assert river.where(raft) == MIDSTREAM


@pytest.mark.rule("jengen.river-roll")
def test_a_craft_goes_its_full_distance_in_any_direction_that_stays_on_the_table(river):
    raft = river.raft(at=(GAP, 42))
    river.begin("compulsory", dice=[3])
    assert "full 8" in river.refusal("steer", raft, river.course(raft, LEFT, 5))
    assert "full 8" in river.refusal("steer", raft, river.course(raft, LEFT, 0))
    assert "can go 8" in river.refusal("steer", raft, river.course(raft, LEFT, 9))
    assert "off the table" in river.refusal("steer", raft, river.course(raft, 90, 8))
    river.order("steer", raft, river.course(raft, RIGHT, 8))
    assert river.where(raft) == approx((GAP + 8, 42))


@pytest.mark.rule("jengen.river-roll")
def test_a_craft_may_cross_another_but_not_end_on_it(river):
    raft = river.raft()
    river.raft(at=(GAP - 4, 40))
    river.raft(at=(GAP + 8, 40))
    river.begin("compulsory")
    river.order("roll", raft, dice=[3])
    assert river.refusal("steer", raft, river.course(raft, LEFT, 8)) is None
    assert "no room" in river.refusal("steer", raft, river.course(raft, RIGHT, 8))


@pytest.mark.rule("jengen.river-roll")
def test_a_craft_with_no_full_move_goes_as_far_as_it_can(river):
    raft = river.raft(at=(1, 46.5))
    river.raft(at=(4.6, 37), models=40, files=8)
    river.raft(at=(9.2, 43), models=30, files=6)
    river.begin("compulsory")
    river.order("roll", raft, dice=[3])
    assert "as far as it can" in river.refusal("steer", raft, river.course(raft, STRAIGHT, 1))
    river.go_on()
    assert river.unit(raft).hull.bounds[1] == approx(37.5 + 5 * BASE, abs=0.25)


@pytest.mark.rule("jengen.reroll")
def test_a_reroll_stands_even_when_it_is_worse(river):
    raft = river.raft(models=4, aboard=[river.hero()])
    river.begin("compulsory", dice=[3])
    river.order("yes", dice=[1, 2, 2])
    assert river.where(raft) == near((GAP - 4, 40))
    assert river.is_paused


@pytest.mark.rule("jengen.reroll")
def test_a_ridden_monster_does_not_reroll(river):
    rider = river.monster(changes={"category": Category.LORD})
    river.begin("compulsory", dice=[1, 2, 2])
    assert river.unit(rider).characters
    assert river.is_paused


@pytest.mark.rule("jengen.reroll")
def test_rerolling_every_one_leaves_one_drift_in_thirty_six(river):
    raft = river.raft("Exalted Hero")
    river.begin("compulsory")
    drifts = 0
    for first, _ in river.every_roll(2):
        if first != 6:
            river.match.answer(river.offer("yes" if first == 1 else "no").answer())
        drifts += river.where(raft).x < GAP
    assert drifts == 1


@pytest.mark.rule("jengen.lost")
@pytest.mark.parametrize(("room", "lost"), [(8.9, True), (9.1, False)])
def test_a_raft_is_lost_with_all_aboard_when_any_part_crosses_the_edge(river, room, lost):
    hero = river.hero()
    raft = river.raft(at=(room + 0.5 + 2.5 * BASE, 40), models=9, aboard=[hero])
    river.begin("compulsory", dice=[1])
    river.order("no", dice=[4, 5])
    assert river.count(raft) == (0 if lost else 10)
    assert river.unit(hero).whereabouts == ("gone" if lost else "joined")
    assert river.told("jengen.lost") == lost * [
        "Chaos Marauders are lost downstream, 10 souls in all"
    ]


@pytest.mark.rule("jengen.lost")
def test_a_monster_is_lost_downstream(river):
    giant = river.monster(at=(5, 40))
    river.begin("compulsory", dice=DRIFT_NINE)
    assert not river.unit(giant).is_on_table


@pytest.mark.rule("jengen.sweep")
@pytest.mark.parametrize(("gaps", "inches"), [((3,), [9, 6]), ((3, 2), [9, 6, 4]), ((10,), [9, 0])])
def test_a_drift_carries_unmoved_rafts_along(river, gaps, inches):
    starts = rafts_in_line(river, *gaps)
    river.raft(at=(68, 32))
    river.begin("compulsory")
    first, *swept = starts
    river.order("roll", first, dice=DRIFT_NINE)
    assert drifted(river, starts) == near(inches)
    assert all(river.offer("roll", raft) is not None for raft in swept)


@pytest.mark.rule("jengen.pass-through")
@pytest.mark.parametrize(("gap", "inches"), [(3, 9), (6, 6)], ids=["clear", "would end on it"])
def test_a_drift_passes_through_a_raft_that_has_moved(river, gap, inches):
    drifter, moved = river.raft(at=(50, 40)), river.raft(at=(50 - RAFT_WIDTH - gap, 44))
    river.begin("compulsory")
    river.order("roll", moved, dice=[2])
    there = river.course(moved, STRAIGHT, 4)
    river.order("steer", moved, there, dice=DRIFT_NINE)
    assert 50 - river.where(drifter).x == near(inches)
    assert river.unit(moved).placement == there
    assert len(river.entries("jengen.pass-through")) == 1


@pytest.mark.rule("jengen.pass-through")
@pytest.mark.parametrize(
    ("drifter", "other"),
    [
        (River.raft, lambda river, at: river.raft("Great Cannon", at, anchored=True)),
        (River.raft, River.monster),
        (River.raft, River.swimmers),
        (River.monster, River.raft),
    ],
    ids=["anchored", "monster", "swimmers", "a monster drifts"],
)
def test_what_a_drift_never_sweeps(river, drifter, other):
    first, second = drifter(river, at=(50, 40)), other(river, at=(46, 40))
    river.raft(at=(68, 32))
    river.begin("compulsory")
    river.order("roll", first, dice=DRIFT_NINE)
    assert drifted(river, {first: 50, second: 46}) == near([9, 0])


@pytest.mark.rule("jengen.pass-through")
def test_the_whole_drift_stops_when_a_swept_raft_would_end_on_something(river):
    starts = rafts_in_line(river, 3)
    first, swept = starts
    river.swimmers(at=(starts[swept] - 5 - 0.5 - BASE, 40))
    river.raft(at=(68, 32))
    river.begin("compulsory")
    river.order("roll", first, dice=DRIFT_NINE)
    assert drifted(river, starts) == near([8, 5])


@pytest.mark.rule("jengen.table")
def test_a_raft_that_drifts_against_a_jetty_is_at_the_shore(river):
    raft = river.raft(at=(25, 26))
    river.begin("compulsory", dice=DRIFT_NINE)
    assert river.told("jengen.landing-charge") == ["Chaos Marauders forms up on the shore"]
    assert river.where(raft).x == near(21 + RAFT_WIDTH / 2)


@pytest.mark.rule("jengen.anchor")
def test_at_anchor_a_machine_stays_put_and_fires(river):
    gun = river.raft("Hellcannon", anchored=True)
    foes = river.empire("Halberdiers", (GAP, 20), models=10)
    river.begin("compulsory", "shooting")
    river.order("done")
    assert river.where(gun) == MIDSTREAM
    assert river.refusal("fire", gun, foes) is None


@pytest.mark.rule("jengen.anchor")
def test_once_cut_loose_it_keeps_crossing_and_cannot_fire(river):
    gun = river.raft("Hellcannon", anchored=True)
    river.empire("Halberdiers", (GAP, 10), models=10)
    river.begin("compulsory", "shooting")
    river.order("cut", gun, dice=[2])
    river.go_on()
    assert river.where(gun) == approx((GAP, 36))
    assert river.is_paused
    river.go_on()
    river.play_until("jengen.steer", dice=[2])
    assert river.entries("regiments.stone-thrower") == []


@pytest.mark.rule("jengen.anchor")
def test_anchors_are_cut_only_before_the_first_roll(river):
    gun = river.raft("Hellcannon", anchored=True)
    first, *_ = (river.raft(at=(x, 40)) for x in (50, 58, 66))
    river.begin("compulsory")
    assert river.offer("cut", gun) is not None
    river.order("roll", first, dice=[1, 1, 1])
    assert river.offer("cut", gun) is None


@pytest.mark.rule("jengen.panic-afloat")
def test_panic_makes_the_next_river_roll_a_one_with_no_reroll(river):
    guns = river.empire("Handgunners", (GAP, 20))
    raft = river.raft(models=3, aboard=[river.hero()])
    river.begin("shooting", side="empire")
    river.order("shoot", guns, raft, dice=[6, 6, 6, 6])
    assert river.where(raft) == MIDSTREAM

    river.go_on(dice=[2, 3])
    assert river.where(raft) == near((GAP - 5, 40))
    assert river.entries("jengen.reroll") == []
    river.play_until("jengen.reroll")
    assert river.game.state.turn == 4


@pytest.mark.rule("jengen.panic-afloat")
def test_panic_at_a_friends_loss_does_nothing_afloat(river):
    guns = river.empire("Handgunners", (GAP, 20))
    victim, friends = river.raft(), river.raft(at=(GAP + 6, 40), models=4)
    river.begin("shooting", side="empire")
    river.order("shoot", guns, victim, dice=[6, 6, 6, 6])
    assert river.told("jengen.panic-afloat") == ["Chaos Marauders have nowhere to flee"]
    assert river.where(friends) == (GAP + 6, 40)
    assert not river.unit(friends).has(Unnerved)


@pytest.mark.rule("jengen.panic-afloat", "jengen.held-shore")
def test_a_raft_at_the_shore_has_no_roll_to_spoil(river):
    guns = river.empire("Handgunners", (GAP, 20))
    raft = river.raft(at=(GAP, AT_THE_SHORE), models=4)
    river.begin("shooting", side="empire")
    river.order("shoot", guns, raft, dice=[6, 6, 6, 6])
    assert river.told("jengen.panic-afloat") == ["Chaos Marauders have nowhere to flee"]
    assert river.unit(raft).has(Beached)


@pytest.mark.parametrize(
    ("face", "prompt"),
    [
        (1, 'Chaos Marauders roll a 1: a drift of 2D6" downstream.'),
        (5, 'Chaos Marauders roll a 5: a move of 8".'),
        (6, "Steer the Chaos Marauders' raft 9\"."),
    ],
)
def test_a_reroll_is_offered_with_the_meaning_of_the_die_unless_it_is_a_six(river, face, prompt):
    river.raft(models=5, aboard=[river.hero()])
    river.begin("compulsory", dice=[face] + [1] * (face == 6))
    assert river.decision.prompt == prompt


def test_the_card_counts_a_character_as_the_table_does(river):
    raft = river.raft(models=5, aboard=[river.hero()])
    river.begin("compulsory", dice=[3])
    assert caption_of(river.unit(raft)) == "Chaos Marauders 6"
    assert "6 of 6" in card_of(river.game, river.unit(raft)).subtitle
