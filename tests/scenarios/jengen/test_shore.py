from fractions import Fraction
from itertools import combinations

import pytest
from pytest import approx

from engine.api import Caption
from engine.api.regiments import Engaged, Fleeing
from engine.core.decisions import Answer
from engine.rules.regiments.engagement import close_up, engage
from engine.table.formations import Arc
from scenarios.jengen.river import Beached, OnRaft, Swims, Wading
from tests.scenarios.jengen.staffel import AT_THE_SHORE, BASE, GAP, SHORE, River
from tests.soak import check_table

BEACHED = (GAP, AT_THE_SHORE)
MISS, KILL = [1], [6, 6]


def is_ashore(river, unit_id):
    unit = river.unit(unit_id)
    dry = not unit.outline.overlaps(river.game.table.water)
    return dry and unit.platform is None and not unit.has(OnRaft, Swims, Wading)


@pytest.mark.rule("jengen.landing-charge")
def test_infantry_landing_eight_inches_away_reach_the_target_15_times_in_36(river):
    raft = river.raft(at=BEACHED, models=3)
    foes = river.empire("Halberdiers", (GAP, SHORE - 8), models=3)
    river.begin("compulsory")
    orders = Answer("charge", raft, foes), Answer("hold")
    assert river.chance(lambda: river.unit(raft).has(Engaged), 2, *orders) == Fraction(15, 36)


@pytest.mark.rule("jengen.landing-charge")
@pytest.mark.parametrize("craft", [River.raft, River.monster])
def test_a_craft_that_reaches_the_shore_may_charge_at_once(river, craft):
    unit = craft(river, at=(GAP, 30))
    foes = river.empire("Halberdiers", (GAP, 18), changes={"rules": ("Immune to Psychology",)})
    river.begin("compulsory", dice=[3])
    river.go_on()
    river.order("charge", unit, foes, dice=[3, 3])
    assert river.unit(unit).has(Engaged)
    assert is_ashore(river, unit)


@pytest.mark.rule("jengen.landing-charge")
def test_the_target_reacts_and_a_failed_charge_forms_up_at_the_shoreline(river):
    raft = river.raft(at=BEACHED, models=10)
    guns = river.empire("Handgunners", (GAP, 16))
    river.begin("compulsory", "moves")
    river.order("charge", raft, guns)
    river.order("shoot", dice=[*KILL, 3, 4])
    assert river.count(raft) == 9
    assert river.unit(raft).outline.bounds[1::2] == approx((SHORE - 2 * BASE, SHORE))
    assert is_ashore(river, raft)
    assert river.is_paused


@pytest.mark.rule("jengen.landing-charge")
def test_a_unit_need_not_charge_and_then_moves_no_more(river):
    raft = river.raft(at=BEACHED, models=10)
    river.empire("Halberdiers", (GAP, 16))
    river.begin("compulsory", "moves")
    river.order("land")
    assert is_ashore(river, raft)
    assert river.is_paused


@pytest.mark.rule("jengen.landing-charge")
def test_a_raft_at_a_jetty_lands_on_the_open_quay_beside_it(river):
    raft = river.raft(at=(20, 27.5), models=20)
    river.empire("Halberdiers", (17, 22), models=8, files=8)
    river.begin("compulsory")
    river.order("land")
    assert is_ashore(river, raft)
    assert river.unit(raft).files == 5
    check_table(river.game)


@pytest.mark.rule("jengen.landing-charge")
@pytest.mark.parametrize(("line", "files"), [(19, 5), (20, 7), (21, 10), (22, None)])
def test_a_unit_spreads_out_to_land_in_front_of_a_line(river, line, files):
    raft = river.raft(at=BEACHED, models=20)
    river.empire("Halberdiers", (GAP, line), models=40, files=40)
    river.begin("compulsory")
    river.order("land")
    assert is_ashore(river, raft) == (files is not None)
    assert river.unit(raft).files == (files or 5)


@pytest.mark.rule("jengen.held-shore", "jengen.landing-charge")
def test_with_no_room_it_stays_aboard_rolls_no_more_and_may_charge_later(river):
    raft = river.raft(at=BEACHED, models=10)
    foes = river.empire("Halberdiers", (GAP, 23.5), models=40, files=40)
    river.begin("compulsory")
    river.order("land")
    assert river.told("jengen.held-shore") == ["Chaos Marauders find no room to land"]
    river.play_until("jengen.landing-charge")
    river.order("charge", raft, foes)
    river.order("hold", dice=[1, 1])
    assert river.told("jengen.held-shore")[1].endswith("Chaos Marauders fight from the shallows")
    assert river.entries("jengen.river-roll") == []


def fight_from_the_raft(river, dice, **foes):
    raft = river.raft(at=BEACHED, models=2, files=1)
    foes = river.empire("Halberdiers", (GAP, SHORE), **foes)
    river.begin("compulsory", "combat")
    river.order("charge", raft, foes)
    river.order("hold", dice=[1, 1, *dice])
    return raft, foes


@pytest.mark.rule("jengen.held-shore")
def test_a_unit_that_breaks_in_the_shallows_is_destroyed(river):
    raft, _ = fight_from_the_raft(
        river, [*MISS * 4, 6, 6], models=2, command=["standard", "musician"]
    )
    assert river.told("jengen.held-shore")[0].endswith("fight from the shallows")
    assert not river.unit(raft).is_on_table


@pytest.mark.rule("jengen.held-shore")
def test_a_unit_that_wins_in_the_shallows_does_not_pursue_and_lands_next_turn(river):
    raft, foes = fight_from_the_raft(river, [*MISS * 3, 6, 6, 3, 3])
    assert river.unit(foes).has(Fleeing)
    assert river.unit(raft).has(Wading)
    while river.unit(raft).has(Wading):
        river.go_on()
    assert river.entries("jengen.landing-charge")[-1].turn == 3
    assert river.entries("jengen.river-roll") == []


@pytest.mark.rule("jengen.held-shore")
def test_only_a_raft_at_the_shore_can_be_charged_and_it_cannot_flee(river):
    beached, afloat = river.raft(at=BEACHED, models=3), river.raft(at=(GAP + 5, 25), models=3)
    foes = river.empire("Halberdiers", (GAP, 20), models=3)
    river.begin("charges", side="empire")
    assert "out on the river" in river.refusal("charge", foes, afloat)
    river.order("charge", foes, beached, dice=[1, 1])
    assert river.told("regiments.charge-reactions") == ["Chaos Marauders hold"]
    assert river.unit(beached).has(Engaged)


@pytest.mark.rule("jengen.held-shore")
def test_a_craft_that_a_fight_has_drawn_off_the_shore_rolls_again(river):
    giant = river.monster(at=(GAP, 26))
    river.stage(lambda game: game.mark(giant, Beached()))
    river.begin("compulsory", dice=[2])
    assert river.decision.rule == "jengen.steer"


@pytest.mark.rule("jengen.held-shore")
def test_a_raft_out_on_the_river_does_not_charge(river):
    river.raft(at=(GAP, 25), models=3)
    river.empire("Halberdiers", (GAP, 23), models=3)
    river.begin("charges")
    assert river.is_paused


@pytest.mark.rule("jengen.flee-into-river")
@pytest.mark.parametrize(("dice", "drowns"), [([1, 1], False), ([2, 2], True)])
@pytest.mark.parametrize(("side", "enemy"), [("empire", "chaos"), ("chaos", "empire")])
def test_a_unit_that_flees_into_the_river_is_destroyed(river, side, enemy, dice, drowns):
    victims = river.add(side, "Halberdiers", at=(GAP, 20), facing=270, models=3)
    chargers = river.add(enemy, "Halberdiers", at=(GAP, 10), facing=90, models=3)
    river.begin("charges", side=enemy)
    river.order("charge", chargers, victims)
    river.order("flee", dice=[*dice, 1, 1])
    assert river.unit(victims).is_on_table != drowns
    assert len(river.entries("jengen.flee-into-river")) == drowns


@pytest.mark.rule("jengen.flee-into-river")
@pytest.mark.parametrize("troop", ["Chaos Marauders", "Bloodletters", "Chaos Giant"])
def test_nobody_on_land_enters_the_water_by_choice(river, troop):
    unit = river.chaos(troop, (GAP, 22), facing=90)
    river.begin("moves")
    assert river.refusal("move", unit, river.course(unit, 90, 2)) is None
    assert "deep water" in river.refusal("move", unit, river.course(unit, 90, 3))


@pytest.mark.rule("jengen.flee-into-river")
def test_pursuers_stop_at_the_shoreline(river):
    victim = river.chaos("Chaos Marauders", (GAP, 21))
    pursuers = river.empire("Halberdiers", (GAP, 18))
    river.begin("charges", "combat", side="empire")
    river.order("charge", pursuers, victim)
    river.order("hold", dice=[1, 1, *MISS * 2, 6, 6])
    river.order(victim, dice=[6, 6, 5, 5])
    assert len(river.entries("jengen.flee-into-river")) == 1
    assert river.where(pursuers).y == approx(SHORE, abs=0.02)


def check_rafts(units, land):
    rafts = [unit for unit in units if unit.is_on_table and unit.platform is not None]
    assert not any(raft.hull.overlaps(land) for raft in rafts)
    assert not any(one.hull.overlaps(other.hull) for one, other in combinations(rafts, 2))


@pytest.mark.rule("jengen.held-shore")
def test_those_who_charge_the_barricade_leave_their_rafts_in_the_river(river):
    rafts = [river.raft(at=(x, AT_THE_SHORE), models=20) for x in (39, 45.2)]
    foes = river.empire("Halberdiers", (42.5, 22.2), models=10, files=10)
    river.begin("compulsory")
    while not river.is_paused:
        for moment in river.match.answer(river.decision.default):
            check_rafts(moment.state.units.values(), river.game.table.land)
    assert all(river.unit(raft).has(Wading) for raft in rafts)
    assert len(river.unit(foes).status(Engaged).contacts) == 2


@pytest.mark.rule("jengen.held-shore")
def test_a_raft_does_not_step_ashore_to_close_a_gap(river):
    raft = river.raft(at=BEACHED, models=3)
    foes = river.empire("Halberdiers", (GAP, 23), models=3)

    def fight_across_a_gap(game):
        engage(game, foes, raft, Arc.FRONT)
        close_up(game, raft)

    river.stage(fight_across_a_gap)
    river.begin("moves")
    assert river.where(raft) == approx(BEACHED)


@pytest.mark.parametrize(
    ("inches", "default", "words"),
    [(8, "charge", "Charge Halberdiers: 42%"), (11, "land", "best chance is 8%, at Halberdiers.")],
)
def test_only_a_fair_charge_is_the_default_and_its_chance_is_shown(river, inches, default, words):
    river.raft(at=BEACHED, models=3)
    river.empire("Halberdiers", (GAP, SHORE - inches), models=3)
    river.begin("compulsory")
    assert river.decision.default.offer == default
    assert (river.decision.default_label or river.decision.hint).endswith(words)


def test_steering_to_the_shore_previews_the_charge_that_would_follow(river):
    raft = river.raft(at=(GAP, 30), models=3)
    foes = river.empire("Halberdiers", (GAP, SHORE - 8), models=3)
    river.begin("compulsory", dice=[3])
    marks = river.offer("steer", raft).ask.preview(river.decision.default.value).marks
    river.go_on()
    (caption,) = (mark.text for mark in marks if isinstance(mark, Caption))
    assert caption == river.offer("charge", raft).ask.preview(foes).text
    assert "42%" in caption
    assert river.working("jengen.steer") == ['rolled 8", but met the shore']


def test_a_raft_at_the_shore_is_not_chosen_before_it_is_asked_about(river):
    beached, _ = river.raft(at=BEACHED, models=3), river.raft(at=(10, 40), models=3)
    river.empire("Halberdiers", (GAP, 18), models=3)
    river.begin("compulsory")
    assert (river.decision.rule, river.decision.subject) == ("jengen.landing-charge", beached)
