from fractions import Fraction

import pytest
from pytest import approx

from engine.api.regiments import Engaged, Fleeing
from engine.core.cards import card_of
from engine.rules.regiments.engagement import engage
from engine.table.formations import Arc
from scenarios.jengen.river import Beached, OnRaft, Overboard, Unnerved
from tests.scenarios.jengen.staffel import (
    AT_THE_SHORE,
    BASE,
    GAP,
    RIGHT,
    SHORE,
    SINKS_IT,
    STRAIGHT,
)
from tests.soak import check_table


def sink(river, raft, dice=()):
    cannon = river.cannon()
    river.begin("shooting", side="empire")
    river.answer(river.shot_at_the_rim(cannon, raft), [*SINKS_IT, *dice])
    check_table(river.game)


@pytest.mark.rule("jengen.sinking", "jengen.swim")
def test_passing_the_armour_save_drowns(river):
    warriors = river.raft("Chaos Warriors", models=4, options=["shield"])
    sink(river, warriors, [1, 2, 3, 6])
    unit = river.unit(warriors)
    assert len(unit.models) == 2
    assert unit.has(Overboard)
    assert (unit.platform, unit.spacing) == (None, 0.5)
    assert not unit.has(Fleeing)


@pytest.mark.rule("jengen.sinking")
@pytest.mark.parametrize(
    ("troop", "options", "share"),
    [
        ("Chaos Marauders", [], 0),
        ("Chaos Marauders", ["shield"], Fraction(1, 6)),
        ("Marauder Horsemen", [], Fraction(1, 6)),
        ("Chaos Warriors", ["shield"], Fraction(4, 6)),
        ("Chaos Knights", [], Fraction(5, 6)),
    ],
    ids=["no save", "6+", "6+ for the mount", "3+", "1+"],
)
def test_the_share_that_drowns(river, troop, options, share):
    cannon, raft = river.cannon(), river.raft(troop, options=options)
    river.begin("shooting", side="empire")
    shot = river.shot_at_the_rim(cannon, raft)
    assert river.chance(lambda: river.count(raft) == 0, 1, shot, after=SINKS_IT) == share


@pytest.mark.rule("jengen.character-swims")
def test_a_character_with_a_ward_drowns_five_times_in_twelve(river):
    rules = {"rules": ("Scaly Skin (6+)", "Ward (4+)")}
    cannon, hero = river.cannon(), river.raft("Exalted Hero", options=["shield"], changes=rules)
    river.begin("shooting", side="empire")
    shot = river.shot_at_the_rim(cannon, hero)
    assert river.chance(lambda: river.count(hero) == 0, 2, shot, after=SINKS_IT) == Fraction(5, 12)


@pytest.mark.rule("jengen.character-swims", "jengen.swim")
def test_a_character_swims_on_his_own_die_and_never_tests(river):
    hero = river.hero()
    raft = river.raft(models=4, aboard=[hero])
    sink(river, raft, [1])
    starts = {unit: river.where(unit).y for unit in (hero, raft)}
    river.go_on(dice=[2])
    river.order("swim", hero, river.course(hero, RIGHT, 0), dice=[5])
    river.go_on(dice=[1, 1, 1, 1])
    assert [entry.dice for entry in river.entries("jengen.drown")] == [[1, 1, 1, 1]]
    assert river.where(hero).y == starts[hero]
    assert river.unit(raft).pose.y < starts[raft] - 4


@pytest.mark.rule("jengen.character-swims")
@pytest.mark.parametrize(
    ("dice", "alive"),
    [([1, 1, 6], [1, 1, 0]), ([6, 1, 6], [0, 1, 0]), ([6, 6, 1], [0, 0, 1]), ([6, 6, 6], [0] * 3)],
)
def test_characters_and_troops_drown_separately(river, dice, alive):
    heroes = [river.hero(), river.hero(name="Second")]
    raft = river.raft("Chaos Warriors", aboard=heroes)
    sink(river, raft, dice)
    assert [river.count(unit) for unit in (*heroes, raft)] == alive
    assert all(unit.has(Overboard) for unit in river.game.units("chaos"))


@pytest.mark.rule("jengen.reroll")
def test_a_character_who_outlives_his_unit_keeps_the_raft(river):
    guns, hero = river.empire("Handgunners", (GAP, 20)), river.hero()
    raft = river.raft(aboard=[hero])
    river.begin("shooting", side="empire")
    hull = river.unit(raft).hull.bounds
    river.order("shoot", guns, raft, dice=[6, 6, 1, 1])
    assert river.unit(hero).hull.bounds == hull
    assert card_of(river.game, river.unit(raft)).unit.models == ()
    river.play_until("jengen.reroll")
    assert river.decision.subject == hero
    check_table(river.game)


@pytest.mark.rule("jengen.sinking")
def test_sinking_ends_a_rafts_panic_its_fight_and_its_hold_on_the_shore(river):
    raft = river.raft(at=(GAP, AT_THE_SHORE), models=10)
    foes = river.empire("Halberdiers", (GAP, AT_THE_SHORE))
    river.stage(lambda game: engage(game, foes, raft, Arc.FRONT))
    river.stage(lambda game: game.mark(raft, Unnerved()))
    rim = GAP - 2.5 * BASE - 0.25
    cannon = river.empire("Great Cannon", (rim, 11))
    river.raft(at=(50, 40))  # A cannon with no target but a combat is not asked to fire.
    river.begin("shooting", side="empire")
    river.answer(river.shot(cannon, (rim, 25)), SINKS_IT)
    assert river.unit(raft).has(Overboard)
    assert not river.unit(raft).has(OnRaft, Beached, Unnerved, Engaged)
    assert not river.unit(foes).has(Engaged)
    check_table(river.game)


@pytest.mark.rule("jengen.swim")
def test_swimmers_move_a_d6_and_do_nothing_else(river):
    bows = river.swimmers("Crossbowmen", (GAP, 30), models=2)
    river.empire("Halberdiers", (GAP, 22), models=5)
    river.begin("charges", "compulsory", "moves", "shooting", dice=[3])
    assert "can go 3" in river.refusal("swim", bows, river.course(bows, STRAIGHT, 4))
    river.go_on(dice=[1, 1])
    assert river.where(bows) == approx((GAP, 27))
    assert river.is_paused


@pytest.mark.rule("jengen.swim", "jengen.drown")
def test_swimmers_who_fail_a_strength_test_drown_and_the_rest_do_not_panic(river):
    riders = river.swimmers("Chaos Knights", models=4)
    river.begin("compulsory")
    river.go_on(dice=[3, 4, 5, 6])
    assert river.count(riders) == 2
    assert river.entries("regiments.panic") == []


@pytest.mark.rule("jengen.drown")
def test_one_swimmer_in_four_is_alive_after_two_tests(river):
    swimmer = river.swimmers()
    river.begin("compulsory", "compulsory")
    alive = 0
    for first, second in river.every_roll(2):
        river.go_on(dice=[first])
        if not river.is_paused:
            river.go_on(dice=[second])
        alive += river.count(swimmer)
    assert Fraction(alive, 36) == Fraction(1, 4)


@pytest.mark.rule("jengen.swim-ashore")
def test_swimmers_who_reach_the_shore_form_ranks_and_test_no_more(river):
    swimmers = river.swimmers(at=(GAP, 26), models=10)
    river.stage(lambda game: game.change(swimmers, spacing=0.5))
    river.begin("compulsory", dice=[3])
    river.go_on()
    unit = river.unit(swimmers)
    assert unit.outline.bounds[1::2] == approx((SHORE - 2 * BASE, SHORE))
    assert not unit.has(Overboard)
    assert river.entries("jengen.drown") == []


@pytest.mark.rule("jengen.swim-ashore")
def test_swimmers_land_at_the_nearest_shore_with_room(river):
    swimmers = river.swimmers(at=(GAP, 26), models=10)
    foes = river.empire("Halberdiers", (GAP, 23.5), models=20, files=20)
    river.begin("compulsory", dice=[3])
    river.go_on()
    assert 1 <= river.unit(swimmers).gap(river.unit(foes)) < 1.5


@pytest.mark.rule("jengen.swim-ashore")
def test_with_no_room_anywhere_they_wait_in_the_shallows_and_do_not_drown(river):
    swimmers = river.swimmers(at=(GAP, 26), models=10)
    river.empire("Halberdiers", (36, 23.5), models=90, files=90)
    river.begin("compulsory", "compulsory", dice=[3])
    river.go_on()
    assert len(river.entries("jengen.swim-ashore")) == 2
    assert river.entries("jengen.drown") == []
    assert river.unit(swimmers).has(Overboard)


@pytest.mark.rule("jengen.character-boards")
@pytest.mark.parametrize(("roll", "boards"), [(2, False), (3, True)])
def test_a_character_whose_swim_reaches_a_raft_may_board_it(river, roll, boards):
    hero = river.swimmers("Exalted Hero", (GAP - 3 - 3 * BASE, 36))
    raft = river.raft(models=5)
    river.begin("compulsory", dice=[2])
    river.go_on(dice=[roll])
    assert river.refusal("swim", hero, river.course(hero, STRAIGHT, roll)) is None
    river.order("swim", hero, river.course(hero, RIGHT, roll))
    unit = river.unit(raft)
    assert len(unit.characters) == len(river.entries("jengen.character-boards")) == boards
    assert unit.hull.contains(unit.outline.grown(0.5))


@pytest.mark.rule("jengen.character-boards")
def test_nobody_but_a_swimmer_joins_a_unit_afloat(river):
    hero = river.chaos("Exalted Hero", (GAP, 36), changes={"rules": ("Fly",)})
    raft = river.raft(models=5)
    river.begin("moves")
    on_deck = river.unit(hero).centred(river.unit(raft).centre)
    assert "only a swimmer" in river.refusal("move", hero, on_deck)


def test_the_log_says_why_a_swim_was_shorter_than_the_die(river):
    river.swimmers(models=1)
    river.raft(at=(GAP, 36), models=5, anchored=True)
    river.begin("compulsory")
    river.go_on(dice=[4])
    river.go_on()
    assert river.working("jengen.swim") == ['rolled 4", but had no room to go further']
