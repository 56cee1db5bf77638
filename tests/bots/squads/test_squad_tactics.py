from dataclasses import replace

import pytest

from engine.bots.players import bot_answer
from engine.bots.squads.odds import Odds
from engine.bots.tactician import sensible_answers
from engine.core.advice import Goal, Goals
from engine.core.decisions import Answer
from engine.core.modules import Module
from engine.rules.squads.joining import join
from engine.rules.squads.status import GoneToGround, Swooping
from engine.table.geometry import Point
from tests.platoon import Platoon, block, line, model, patch

LASCANNON = model("Heavy Weapons Team", "Lascannon")


def scene(goal=None, **details):
    aims = Module("aims")

    @aims.adjusts(Goals)
    def south_holds_it(game, query):
        return replace(query, goals=(goal,)) if goal and query.side == "south" else query

    platoon = Platoon(modules=[aims], **details)
    platoon.counts_dice = False
    return platoon


def advice(platoon):
    return bot_answer("tactician", platoon.match)


def play_out(platoon):
    for _ in range(50):
        if platoon.is_paused:
            return
        platoon.answer(advice(platoon))
    raise AssertionError("the phase never ends")


def test_a_volley_is_reckoned_as_the_charts_give_it():
    platoon = scene()
    guard = platoon.squad("south", "Guardsman", line((20, 10), 6))
    foes = platoon.squad("north", "Daemonette", line((20, 20), 9))
    platoon.begin("shooting")
    odds, guard, foes = Odds(platoon.game), platoon.unit(guard), platoon.unit(foes)
    assert odds.volley(guard, foes, 9) == pytest.approx(12 * 1 / 2 * 1 / 2 * 2 / 3)
    assert odds.volley(guard, foes, 20, cover=4) == pytest.approx(6 * 1 / 2 * 1 / 2 * 1 / 2)
    assert odds.volley(guard, foes, 25) == 0


@pytest.mark.parametrize("kind", [LASCANNON, "Taurox"])
@pytest.mark.parametrize("is_hidden", [False, True])
def test_heavy_guns_keep_still_only_while_they_have_a_target(kind, is_hidden):
    wall = [patch("building", (20, 20), (30, 3))] * is_hidden
    platoon = scene(Goal(Point(50, 8), 3, 500), features=wall)
    gun = platoon.squad("south", kind, [(20, 8)])
    platoon.squad("north", "Plaguebearer", line((18, 36), 4))
    platoon.begin("movement")
    play_out(platoon)
    assert (platoon.unit(gun).centre != (20, 8)) == is_hidden


def test_a_squad_marches_and_runs_to_its_goal():
    platoon = scene(Goal(Point(50, 8), 3, 500))
    guard = platoon.squad("south", "Guardsman", block((8, 8), 5))
    platoon.squad("north", "Plaguebearer", line((8, 44), 3))
    platoon.begin("movement", "shooting")
    start = platoon.unit(guard).centre
    play_out(platoon)
    assert platoon.unit(guard).centre.x >= start.x + 6.9


def test_each_gun_takes_the_target_that_suits_it():
    platoon = scene()
    gun = platoon.squad("south", LASCANNON, [(10, 10)])
    rifles = platoon.squad("south", "Guardsman", line((30, 10), 8))
    mob = platoon.squad("north", "Daemonette", line((12, 28), 10))
    brute = platoon.squad("north", "Great Unclean One", [(34, 26)])
    platoon.begin("shooting")
    best = {}
    for answer in filter(None, sensible_answers(platoon.game, platoon.decision)):
        best.setdefault(answer.unit, answer.value)
    assert (best[gun], best[rifles]) == (brute, mob)


def test_a_big_volley_is_not_wasted_on_one_survivor():
    platoon = scene()
    rifles = platoon.squad("south", "Veteran", line((20, 10), 10))
    platoon.squad("north", "Daemonette", [(26, 15)])
    mob = platoon.squad("north", "Daemonette", line((36, 18), 8))
    platoon.begin("shooting")
    assert advice(platoon) == Answer("shoot", rifles, mob)


def test_an_officer_orders_the_squad_with_most_rifles_before_anybody_fires():
    platoon = scene()
    platoon.squad("south", "Platoon Commander", [(18, 8)])
    platoon.squad("south", "Guardsman", line((10, 10), 3))
    many = platoon.squad("south", "Guardsman", line((20, 10), 8))
    foes = platoon.squad("north", "Daemonette", line((20, 20), 10))
    platoon.begin("shooting")
    assert advice(platoon) == Answer("first-rank", many, foes)


def test_a_senior_officer_gets_a_squad_back_on_its_feet():
    platoon = scene()
    platoon.squad("south", "Company Commander", [(18, 8)])
    flat = platoon.squad("south", "Guardsman", line((20, 10), 5), status=[GoneToGround(999)])
    platoon.squad("north", "Daemonette", line((20, 30), 5))
    platoon.begin("shooting")
    assert advice(platoon) == Answer("rally", flat)


@pytest.mark.parametrize(("north", "runs"), [(40, True), (21, False)])
def test_brawlers_close_in_and_run_unless_they_could_charge(north, runs):
    platoon = scene()
    pack = platoon.squad("south", "Bloodletter", line((20, 10), 5))
    platoon.squad("north", "Guardsman", line((20, north), 5))
    platoon.begin("movement", "shooting")
    play_out(platoon)
    assert platoon.unit(pack).centre.y >= 15.9
    assert any("run" in text for text in platoon.texts()) == runs


def test_brawlers_charge_what_they_can_beat_and_not_what_is_nearest():
    platoon = scene()
    swarm = platoon.squad("south", "Nurglings", line((20, 10), 4, (1.8, 0)))
    platoon.squad("north", "Armoured Sentinel", [(18, 14)])
    guard = platoon.squad("north", "Guardsman", line((25, 16), 5))
    platoon.begin("assault")
    assert advice(platoon) == Answer("charge", swarm, guard)


def test_riflemen_do_not_charge_their_betters():
    platoon = scene()
    platoon.squad("south", "Guardsman", line((20, 10), 5))
    platoon.squad("north", "Bloodletter", line((20, 14), 5))
    platoon.begin("assault")
    assert advice(platoon) == Answer("done")


def test_riflemen_give_ground_to_spoil_a_charge():
    platoon = scene()
    guard = platoon.squad("south", "Guardsman", line((20, 20), 5))
    platoon.squad("north", "Plaguebearer", line((18, 29), 8))
    platoon.begin("movement")
    play_out(platoon)
    assert platoon.unit(guard).centre.y < 18


@pytest.mark.parametrize(("east", "swoops"), [(60, True), (28, False)])
def test_a_flying_monster_swoops_only_from_afar(east, swoops):
    platoon = scene()
    beast = platoon.squad("south", "Bloodthirster", [(8, 20)], facing=0)
    platoon.squad("north", "Guardsman", line((east, 20), 3))
    platoon.begin("movement")
    play_out(platoon)
    assert platoon.unit(beast).has(Swooping) == swoops


def test_a_character_on_his_own_joins_a_squad():
    platoon = scene()
    herald = platoon.squad("south", "Herald of Khorne", [(16, 12)])
    pack = platoon.squad("south", "Bloodletter", line((19, 10), 5))
    platoon.squad("north", "Guardsman", line((20, 44), 5))
    platoon.begin("movement")
    play_out(platoon)
    assert platoon.unit(pack).models[0].home == herald


def test_a_psyker_blesses_the_best_guns_and_keeps_dice_back_from_perils():
    platoon = scene()
    seer = platoon.squad("south", "Primaris Psyker", [(18, 8)], powers=["Prescience"])
    platoon.squad("south", "Guardsman", line((10, 10), 2))
    many = platoon.squad("south", "Veteran", line((20, 10), 10))
    platoon.squad("north", "Daemonette", line((20, 20), 10))
    platoon.begin("psychic", dice=[6])
    assert advice(platoon) == Answer("Prescience 2", seer, many)
    platoon.answer(advice(platoon))
    assert 4 <= advice(platoon).value < 7


def test_a_psyker_does_not_risk_a_power_that_would_do_nothing():
    platoon = scene()
    platoon.squad("south", "Primaris Psyker", [(8, 4)], powers=["Hammerhand", "Force"])
    platoon.squad("north", "Plaguebearer", line((50, 44), 5))
    platoon.begin("psychic", dice=[6])
    assert advice(platoon) == Answer("done")


@pytest.mark.parametrize(("faces", "choice"), [([4, 1, 1], "deny"), ([4, 4, 4], "allow")])
def test_dice_are_not_spent_on_a_hopeless_denial(faces, choice):
    platoon = scene()
    seer = platoon.squad("south", "Herald of Tzeentch", [(8, 4)], powers=["Cursed Earth"])
    platoon.squad("north", "Guardsman", line((50, 44), 5))
    platoon.begin("psychic", dice=[5])
    platoon.order("Cursed Earth 1", seer)
    platoon.order("spend", None, 3, dice=faces)
    assert advice(platoon).offer == choice


def dent(platoon, vehicle):
    def hit(game):
        game.change_model(vehicle, replace(game.unit(vehicle).models[0], wounds_lost=1))

    platoon.stage(hit)


@pytest.mark.parametrize("party", [["Enginseer"], ["Enginseer", "Servitor", "Servitor"]])
def test_a_priest_walks_to_a_damaged_vehicle_and_works_on_it(party):
    platoon = scene()
    walker = platoon.squad("south", "Scout Sentinel", [(20, 10)])
    platoon.squad("south", party, line((26, 11), len(party)))
    platoon.squad("north", "Plaguebearer", line((60, 44), 3))
    dent(platoon, walker)
    platoon.begin("movement", "shooting")
    play_out(platoon)
    assert platoon.unit(walker).centre == (20, 10)
    assert platoon.entries("squads.repair")


def test_a_priest_leaves_his_squad_for_a_repair():
    platoon = scene()
    walker = platoon.squad("south", "Scout Sentinel", [(20, 10)])
    guard = platoon.squad("south", "Guardsman", line((27, 10), 5))
    priest = platoon.squad("south", "Enginseer", [(25.5, 10)])
    platoon.squad("north", "Plaguebearer", line((28, 30), 3))
    platoon.stage(lambda game: join(game, game.unit(priest), game.unit(guard)))
    dent(platoon, walker)
    platoon.begin("movement", "shooting")
    play_out(platoon)
    assert len(platoon.unit(guard).models) == 5
    assert platoon.entries("squads.repair")


@pytest.mark.parametrize(("kind", "closes"), [("Nurglings", False), ("Plaguebearer", True)])
def test_only_those_who_can_hurt_a_walker_make_for_it(kind, closes):
    platoon = scene()
    pack = platoon.squad("south", kind, line((20, 8), 3, step=(2, 0)))
    platoon.squad("north", "Scout Sentinel", [(22, 30)])
    platoon.begin("movement", "shooting")
    play_out(platoon)
    assert (platoon.unit(pack).centre.y > 8.5) == closes


def test_no_order_for_more_lasgun_shots_goes_to_men_who_fire_lascannons():
    platoon = scene()
    platoon.squad("south", "Platoon Commander", [(20, 6)])
    teams = platoon.squad("south", LASCANNON, line((20, 10), 2, step=(3, 0)))
    foes = platoon.squad("north", "Bloodcrusher", line((20, 30), 2, step=(3, 0)))
    platoon.begin("shooting")
    assert advice(platoon) == Answer("take-aim", teams, foes)
