import re

import pytest

from engine.campaigns.entries import Result
from engine.campaigns.map import entries as e
from engine.campaigns.map.picture import reach_of
from tests.campaigns.map.albion import Albion, at


@pytest.mark.rule("map.turn")
def test_teams_alternate_when_the_umpire_ends_the_turn():
    albion = Albion(Anna="C5", Xan="C1")
    assert albion.refusal(e.Move(army="Xan", path=["C2"])).rule == "map.turn"
    albion.move("Anna", "C4")
    assert albion.refusal(e.Move(army="Xan", path=["C2"])).rule == "map.turn"
    albion.enter(e.EndTurn())
    assert albion.refusal(e.Move(army="Anna", path=["C5"])).rule == "map.turn"
    albion.move("Xan", "C2")
    albion.enter(e.EndTurn())
    assert (albion.war.turn, albion.war.mover) == (3, "Order")


@pytest.mark.rule("map.move")
def test_open_ground_and_rivers_cost_one_and_mountains_two():
    albion = Albion(["A3", "B5"], ["A4"], Anna="A5", Ben="H6", Xan="G1")
    refusal = albion.refusal(e.Move(army="Anna", path=["A3"]))
    assert (refusal.rule, "1 + 2" in refusal.reason) == ("map.move", True)
    for path in (["B5", "C5"], ["A2"], ["B4", "C4", "D4"], ["B4", "D4"], ["Z9"]):
        assert albion.refusal(e.Move(army="Anna", path=path)).rule == "map.move"
    costs = {str(place): route.cost for place, route in reach_of(albion.war, "Anna").items()}
    assert costs == {"A4": 1, "A6": 1, "B3": 2, "B4": 1, "B5": 2, "B6": 2, "C4": 2, "C5": 2}
    albion.move("Anna", "A4", "B3")
    assert albion.where("Anna") == "B3"
    assert "already" in albion.refusal(e.Move(army="Anna", path=["B2"])).reason


@pytest.mark.rule("map.blocked")
def test_one_friend_lets_an_army_past_one_enemy():
    albion = Albion(Anna="A5", Ben="A4", Xan="A4")
    albion.move("Anna", "A4", "A3")
    assert albion.where("Anna") == "A3"


@pytest.mark.rule("map.blocked", "map.battle")
def test_one_friend_and_two_enemies_stop_an_army_and_it_picks_one_to_fight():
    albion = Albion(Ben="A4", Anna="A5", Xan="A4", Yul="A4")
    assert albion.refusal(e.Move(army="Anna", path=["A3"])).rule == "map.blocked"
    assert "map.blocked" in albion.move("Anna", "A4")
    albion.halt()
    assert albion.refusal(e.EndTurn()).rule == "map.battle"
    albion.answer("Anna", "pair-a4", "Yul")
    assert [b.sides for b in albion.war.battles.values()] == [("Anna", "Yul"), ("Ben", "Xan")]


@pytest.mark.rule("map.battle")
def test_the_army_that_was_stopped_fights_and_not_the_one_that_came_after():
    albion = Albion(Anna="A5", Ben="A5", Xan="A4")
    albion.move("Ben", "A4")
    albion.move("Anna", "A4")
    assert [battle.sides for battle in albion.war.battles.values()] == [("Ben", "Xan")]
    assert "once a turn" in albion.refusal(e.Pair(army="Anna", enemy="Xan")).reason


@pytest.mark.rule("map.battle")
def test_the_moving_captain_pairs_armies_that_have_a_choice():
    albion = Albion(Anna="A4", Ben="A4", Cat="H5", Xan="A4")
    assert albion.refusal(e.EndTurn()).rule == "map.battle"
    albion.halt()
    assert albion.refusal(e.Pair(army="Cat", enemy="Xan")).rule == "map.battle"
    albion.answer("Anna", "pair-a4", "Ben v Xan")
    assert [battle.sides for battle in albion.war.battles.values()] == [("Ben", "Xan")]


@pytest.mark.rule("map.battle", "map.camp-falls")
def test_an_unpaired_defender_keeps_the_camp_until_he_leaves():
    albion = Albion(Anna="C2", Xan="C1", Yul="C1")
    albion.move("Anna", "C1")
    albion.enter(e.Pair(army="Anna", enemy="Xan"))
    albion.report(albion.war.battle_of("Anna").id, "Anna", "6")
    albion.end_turn()
    assert "C1" in albion.camps("Disorder")
    assert "map.camp-falls" in albion.move("Yul", "C2")
    assert "C1" not in albion.camps("Disorder")


@pytest.mark.rule("map.camp-falls")
def test_passing_through_an_empty_camp_burns_it():
    albion = Albion(Anna="B1", Xan="H3")
    assert reach_of(albion.war, "Anna")[at("D1")].burns == (at("C1"),)
    albion.move("Anna", "D1")
    assert albion.camps("Disorder") == ["A1", "E1", "G1"]


@pytest.mark.rule("map.camp-falls", "map.loser")
def test_a_camp_falls_before_its_beaten_defender_returns():
    albion = Albion(Anna="C2", Xan="C1")
    albion.report(albion.attack("Anna", "C1"), "Anna", "6")
    assert [choice.key for choice in albion.question("Xan", "return").choices] == ["A1", "E1", "G1"]
    assert "C1" not in albion.camps("Disorder")


@pytest.mark.rule("map.victory")
def test_the_third_camp_to_fall_ends_the_campaign():
    albion = Albion(Anna="A2", Ben="C2", Cat="E2", Xan="H3")
    albion.move("Anna", "A1")
    albion.move("Ben", "C1")
    assert not albion.war.is_over
    albion.move("Cat", "E1")
    assert (albion.war.is_over, albion.war.winner, albion.campaign.questions) == (True, "Order", ())


@pytest.mark.rule("map.victory")
@pytest.mark.parametrize(
    ("burns", "victor", "dice", "winner"),
    [(True, "Xan", "", "Order"), (False, "Xan", "", "Disorder"), (False, None, "33 61", "Order")],
)
def test_the_last_turn_is_settled_by_camps_then_victories_then_dice(burns, victor, dice, winner):
    albion = Albion(options={"turn_cap": 1}, Anna="A2", Ben="C4", Xan="C3")
    albion.move("Anna", "A1" if burns else "A3")
    albion.report(albion.attack("Ben", "C3"), victor, "6" if victor else "")
    if victor:
        albion.answer("Xan", "honour")
        albion.answer("Ben", "return")
    albion.enter(e.EndTurn(), dice)
    assert albion.war.winner == winner


@pytest.mark.rule("map.margin")
def test_one_point_wins_and_a_tie_leaves_both_to_fight_again():
    albion = Albion(Anna="C4", Xan="C3")
    battle = albion.attack("Anna", "C3")
    close = Result(battle=battle, winner=None, scores={"Anna": 701, "Xan": 700})
    assert albion.refusal(close).rule == "map.margin"
    albion.report(battle, None, scores={"Anna": 700, "Xan": 700})
    assert "already been reported" in albion.refusal(Result(battle=battle, winner="Xan")).reason
    albion.end_turn()
    albion.report(albion.attack("Xan"), "Anna", "6", scores={"Anna": 701, "Xan": 700})
    assert (albion.where("Anna"), albion.where("Xan")) == ("C3", None)


@pytest.mark.rule("map.loser")
def test_the_loser_goes_to_a_camp_with_nothing_and_moves_next_turn():
    albion = Albion(Anna="C4", Xan="C3")
    albion.enter(e.GrantHonour(army="Xan", boon="T", bearer="Warlord"))
    albion.enter(e.GrantItem(army="Xan", item="Oxfeller", bearer="Warlord"))
    albion.report(albion.attack("Anna", "C3"), "Anna", "6")
    albion.answer("Anna", "honour")
    assert (albion.honours("Xan"), albion.war.banners["Xan"].prizes) == ([], ())
    assert albion.refusal(e.EndTurn()).rule == "map.loser"
    assert albion.refusal(e.Return(army="Xan", camp="B6")).rule == "map.deploy"
    albion.answer("Xan", "return", "G1")
    albion.end_turn()
    albion.move("Xan", "G3")
    assert albion.where("Xan") == "G3"


@pytest.mark.rule("map.contested-camp")
def test_a_loser_with_no_free_camp_waits_until_there_is_one():
    albion = Albion(Anna="A2", Ben="C2", Xan="A1", Yul="A1", Zoe="C1")
    albion.enter(e.SetCamp(hex="E1"))
    albion.enter(e.SetCamp(hex="G1"))
    albion.move("Anna", "A1")
    second = albion.attack("Ben", "C1")
    albion.enter(e.Pair(army="Anna", enemy="Xan"))
    assert "map.contested-camp" in albion.report(albion.war.battle_of("Anna").id, "Anna", "6")
    for camp, why in (("A1", "just been driven"), ("C1", "fought over")):
        refusal = albion.refusal(e.Return(army="Xan", camp=camp))
        assert (refusal.rule, why in refusal.reason) == ("map.contested-camp", True)
    albion.report(second, "Zoe", "6")
    assert albion.where("Xan") == "C1"


def test_the_umpire_moves_armies_and_camps_by_hand():
    albion = Albion(["D3"], Anna="C4", Xan="C3")
    albion.attack("Anna", "C3")
    albion.enter(e.Place(army="Xan", hex="H1"))
    assert (albion.where("Xan"), albion.war.battles) == ("H1", {})
    assert albion.refusal(e.SetCamp(hex="D3", team="Order")).rule == "map.board"
    albion.enter(e.SetCamp(hex="E3", team="Order"))
    albion.enter(e.SetCamp(hex="B6"))
    albion.enter(e.Place(army="Anna"))
    assert [c.key for c in albion.question("Anna", "return").choices] == ["D6", "F6", "H6", "E3"]


@pytest.mark.parametrize(
    ("places", "goal"),
    [
        ({"Anna": "C3", "Xan": "H2"}, "C1"),
        ({"Anna": "C5", "Xan": "A5"}, "B6|A5"),
        ({"Anna": "D6", "Xan": "D6"}, "hold"),
        ({"Anna": "D5", "Xan": "H1"}, ".[34]"),
        ({"Anna": "A4", "Xan": "A2", "Yul": "A2", "Zoe": "A2"}, "(?!A2).*"),
    ],
    ids=["burns", "guards", "stays in a besieged camp", "advances", "avoids bad odds"],
)
def test_the_computer_moves_sensibly(places, goal):
    assert re.fullmatch(goal, Albion(**places).question("Anna", "move").default[0])


def test_the_computer_guards_its_last_camps_rather_than_burn_one():
    albion = Albion(Anna="B5", Xan="E5", Yor="E4")
    for camp in ("F6", "H6"):
        albion.enter(e.SetCamp(hex=camp))
    albion.enter(e.SetCamp(hex="A4", team="Disorder"))
    assert albion.question("Anna", "move").default == ("D6",)


def test_the_computer_attacks_the_raiders_when_it_cannot_guard_enough_camps():
    albion = Albion(Anna="C6", Xan="D5", Yor="D5", Zed="H5")
    assert albion.question("Anna", "move").default == ("D5",)


def test_the_computer_deploys_an_army_to_cover_the_camp_nearest_the_enemy():
    albion = Albion().sign_up(Anna="Empire", Ben="Empire", Xan="Skaven", Yor="Skaven").begin()
    for army in ("Anna", "Ben"):
        albion.enter(e.Deploy(army=army, hex="H3"))
    albion.enter(e.Deploy(army="Xan", hex="A4"))
    albion.answer("Yor", "deploy")
    assert at(albion.where("Yor")).distance(at("G1")) <= 1
