"""How the tactician plays each side of the river."""

import pytest

from engine.api import Terrain, worth_of
from engine.bots.players import bot_answer
from engine.core.advice import prospects_of
from engine.rules.skirmish.ground import stands_in
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import start_sitting
from scenarios.bridging_the_gap.scoring import Score
from scenarios.bridging_the_gap.timber import spans
from tests.scenarios.bridging_the_gap.riverside import FORD, SOUTH_BANK, WEST, Raid
from tests.scenarios.bridging_the_gap.test_borrowing import TIMBER_ROAD

LUCK = [6] * 30


def play_out(raid):
    """With every die a 6. Returns the keys of the orders given."""
    given = []
    while raid.decision is not None and not raid.is_paused:
        given.append(answer := bot_answer("tactician", raid.match))
        raid.match.force_dice(LUCK)
        raid.match.answer(answer)
    return [answer.offer for answer in given]


def play(scenario, seed, until=lambda match: False):
    match = start_sitting(find_scenario(scenario), seed, {}, None, {}).match
    while match.decision is not None and not until(match):
        match.answer(bot_answer("tactician", match))
    return match


@pytest.mark.parametrize(
    ("hands", "options", "work"),
    [
        (12, {}, {"lash"}),
        (8, {}, {"fell"}),
        (12, {"ford_target": 2}, set()),
        (12, {"turn_cap": 5}, {"fell"}),
    ],
)
def test_the_way_over_depends_on_hands_odds_and_time(hands, options, work):
    raid = Raid(**options)
    raid.gang(hands, at=(8, 31.7), troop="Bestigors")
    raid.begin("moves", turn=1)
    assert {"fell", "lash"} & set(play_out(raid)) == work


def test_bearers_carry_throw_and_cross_in_one_turn(raid):
    team = raid.bearers("log", 8, nose=(WEST, 22))
    raid.begin("moves")
    assert play_out(raid)[:3] == ["carry", "throw", "cross-log"]
    assert raid.centre(team[0]).y < SOUTH_BANK


def test_bearers_throw_clear_of_the_guards(raid):
    raid.bearers("log", 8, nose=(WEST, 21))
    for aside in (-0.5, 0.5):
        raid.guard((WEST + aside, 15))
    raid.begin("moves")
    play_out(raid)
    assert abs(spans(raid.game)[0].pose.x - WEST) > 2


def test_a_dropped_load_is_picked_up(raid):
    raid.beside(raid.timber("log", (WEST, 24)), 6)
    raid.begin("moves")
    assert play_out(raid)[:2] == ["pick-up", "carry"]


def test_the_minotaur_fords_while_the_rest_take_the_log(raid):
    raid.span("log", x=9)
    raid.minotaur((13, 22))
    raid.gang(3, at=(10, 22))
    raid.begin("moves")
    play_out(raid)
    assert raid.told("gap.ford") == ["Minotaur keeps his feet in the ford"]
    assert raid.told("gap.log-footing")


def test_a_guard_on_the_bridge_is_charged_and_nobody_wades_round_him(raid):
    raid.span("bridge", x=10)
    raid.gang(4, at=(9, 22), troop="Bestigors")
    raid.guard((10, 17), "Swordsmen")
    raid.begin("charges", "moves")
    assert "charge" in play_out(raid)
    assert raid.told("gap.ford") == []


def test_one_who_can_leave_does_not_stop_to_fight(raid):
    raider = raid.raider((10, 3), "Bestigors")
    raid.guard((13, 4), "Handgunners")
    raid.begin("charges", "moves")
    play_out(raid)
    assert raid.is_gone(raider)


@pytest.mark.parametrize(
    ("score", "winner"), [((60, 20), "attacker"), ((0, 200), "defender"), ((0, 10), None)]
)
def test_the_attacker_withdraws_when_he_has_won_or_cannot(raid, score, winner):
    raid.gang(4, at=(5, 13), troop="Bestigors")
    raid.stage(lambda game: game.remember(Score(*score)))
    raid.begin("moves")
    play_out(raid)
    assert (raid.verdict and raid.verdict.winner) == winner


def test_defenders_meet_a_load_at_the_bank(raid):
    raid.bearers("bridge", 8, nose=(WEST, 24))
    elf = raid.guard((WEST + 5, 9))
    raid.begin("moves", side="defender")
    play_out(raid)
    assert raid.centre(elf) == pytest.approx((WEST, SOUTH_BANK - 0.6), abs=1)


def test_a_defender_pins_a_raider_who_is_about_to_score(raid):
    raider = raid.raider((FORD, 5), "Bestigors")
    elf = raid.guard((FORD + 5, 6), "Elven Archers")
    raid.begin("charges", side="defender")
    play_out(raid)
    assert raid.gap(elf, raider) == pytest.approx(0, abs=0.02)


def test_a_bearer_is_worth_more_than_a_model_beside_him(raid):
    bearer, idler = raid.bearers("log", 2)[0], raid.raider((12, 26.5))
    raid.begin("moves")
    assert worth_of(raid.game, raid.unit(bearer)) > worth_of(raid.game, raid.unit(idler))


def test_prospects_rise_with_a_bridge_and_again_beyond_it():
    def prospects(y, bridged):
        raid = Raid()
        raid.gang(5, at=(3, y))
        if bridged:
            raid.span("bridge")
        raid.begin("moves")
        assert prospects_of(raid.game, "defender") == -prospects_of(raid.game, "attacker")
        return prospects_of(raid.game, "attacker")

    assert prospects(22, False) < prospects(22, True) < prospects(10, True)


def test_shooters_deploy_on_the_hills_and_raiders_in_gangs_that_all_find_work():
    match = play("bridging-the-gap", 1, until=lambda match: match.state.turn == 1)
    shooters = [unit for unit in match.game.units("defender") if unit.troop.missile]
    assert all(stands_in(match.game, unit, Terrain.HILL) for unit in shooters)
    while match.state.side == "attacker":
        match.answer(bot_answer("tactician", match))
    assert sum(" is lifted by " in entry.text for entry in match.log) == 2


def test_a_whole_game_in_which_the_raiders_build_cross_and_score():
    fired = {entry.rule for entry in play("bridging-the-gap", 310).log}
    assert {"gap.build-time", "gap.throw", "gap.attacker-points", "skirmish.charge"} <= fired


def test_a_borrower_of_the_bridges_gets_their_advice():
    assert spans(play(TIMBER_ROAD, 1, until=lambda match: spans(match.game)).game)
