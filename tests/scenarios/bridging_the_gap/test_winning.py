import pytest

from engine.api.skirmish import Fleeing
from tests.scenarios.bridging_the_gap.riverside import Raid

NEAR_THE_EDGE, THE_EDGE = (15, 3), (15, 0.4)
KILLING_SHOT = [6, 5, 6]


def leave(raid, unit):
    x, _ = raid.centre(unit)
    raid.order("move", unit, raid.offer("move", unit).ask.nearest(raid.spot(unit, (x, -1))))


@pytest.mark.rule("gap.attacker-points")
def test_each_model_that_leaves_by_the_south_edge_scores_its_cost(raid):
    ungor, minotaur = raid.raider(NEAR_THE_EDGE), raid.minotaur((13, 3))
    raid.begin("moves")
    assert raid.move_preview(ungor, THE_EDGE).endswith("leaves the table, and scores")
    leave(raid, ungor)
    assert raid.is_gone(ungor)
    assert raid.score == "Attacker 5, Defender 0"
    leave(raid, minotaur)
    assert raid.score == "Attacker 60, Defender 0"


@pytest.mark.rule("gap.attacker-points")
def test_a_group_dragged_off_the_edge_all_score(raid):
    gang = raid.gang(3, (14, 3))
    raid.begin("moves")
    raid.move_group(gang, (14, -1))
    assert raid.score == "Attacker 15, Defender 0"


@pytest.mark.rule("gap.attacker-points")
def test_all_of_a_column_who_can_reach_the_edge_leave_however_short_the_drag(raid):
    column = [unit for row in range(6) for unit in raid.gang(2, (14, 1.5 + 1.7 * row))]
    straggler = raid.raider((14, 12))
    raid.begin("moves")
    assert raid.group_preview([*column, straggler], (14, -0.5)).endswith("scores (×12)")
    raid.move_group([*column, straggler], (14, -0.5))
    assert raid.score == "Attacker 60, Defender 0"
    assert raid.centre(straggler) == pytest.approx((14, 2))


@pytest.mark.rule("gap.attacker-points")
@pytest.mark.parametrize("start", [3, 7.1])
def test_a_model_leaves_past_a_friend_at_the_edge_and_runs_if_it_must(raid, start):
    minotaur, _ = raid.minotaur((15, start)), raid.raider((15, 0.9))
    raid.begin("moves")
    ask = raid.offer("move", minotaur).ask
    raid.order("move", minotaur, ask.propose(raid.spot(minotaur, (15, -1))))
    assert raid.score == "Attacker 55, Defender 0"


def test_the_scoring_edge_is_marked(raid):
    raid.begin("moves")
    assert raid.captions == ["Raiders score by leaving here"]


@pytest.mark.rule("gap.attacker-points")
def test_one_who_flees_off_it_scores_nothing(raid):
    ungor = raid.raider(NEAR_THE_EDGE, status=[Fleeing()])
    raid.begin("compulsory", dice=[3, 3])
    assert raid.is_gone(ungor)
    assert raid.score == "Attacker 0, Defender 0"


@pytest.mark.rule("gap.attacker-points")
def test_a_defender_does_not_leave(raid):
    elf = raid.guard(NEAR_THE_EDGE)
    raid.begin("moves", side="defender")
    leave(raid, elf)
    assert not raid.is_gone(elf)


@pytest.mark.rule("gap.defender-points")
def test_the_defender_scores_ten_at_the_end_of_each_game_turn(raid):
    raid.begin("moves", "end")
    raid.play_to("moves", "defender")
    assert raid.score == "Attacker 0, Defender 0"
    raid.next_moves()
    assert raid.score == "Attacker 0, Defender 10"
    raid.next_moves()
    assert raid.score == "Attacker 0, Defender 20"


@pytest.mark.rule("gap.end")
@pytest.mark.parametrize(
    ("troop", "winner"),
    [("Ungors", "defender"), ("Elven Archers", None), ("Bestigors", "attacker")],
)
def test_when_the_last_attacker_has_gone_the_higher_score_wins(troop, winner):
    raid = Raid(bare=True)
    last = raid.raider(NEAR_THE_EDGE, troop, changes={"missile": None})
    raid.guard((29, 14))
    raid.begin("moves", "end")
    raid.next_moves()
    leave(raid, last)
    assert raid.decision is None
    assert (raid.verdict.winner, raid.verdict.rule) == (winner, "gap.end")


@pytest.mark.rule("gap.end", "gap.defender-points")
@pytest.mark.parametrize(("survivors_score", "points"), [(True, 61), (False, 0)])
def test_with_no_defender_left_the_survivors_score(survivors_score, points):
    raid = Raid(bare=True, survivors_score=survivors_score)
    archer, elf = raid.raider((5, 21), "Ungor Raiders"), raid.guard((5, 14), "Elven Archers")
    raid.minotaur((20, 30))
    raid.guard((25, 2), "Loaned Bolt Thrower")
    raid.begin("shooting")
    raid.order("shoot", archer, elf, dice=KILLING_SHOT)
    assert raid.verdict.reason == f"Attacker {points}, Defender 0"


@pytest.mark.rule("gap.end")
def test_nobody_takes_a_rout_test(raid):
    raid.lose(*raid.gang(3), raid.guard((5, 5)))
    raid.begin()
    raid.next_moves()
    raid.next_moves()
    assert raid.entries("skirmish.rout") == []


@pytest.mark.rule("gap.end")
def test_the_attacker_may_withdraw_once_he_has_confirmed_it(raid):
    ungor = raid.raider(NEAR_THE_EDGE)
    raid.begin("moves")
    leave(raid, ungor)
    raid.order("withdraw")
    raid.go_on()
    assert raid.verdict is None
    raid.order("withdraw")
    raid.order("withdraw")
    assert (raid.verdict.winner, raid.verdict.reason) == ("attacker", "Attacker 5, Defender 0")


@pytest.mark.rule("gap.end")
def test_he_is_asked_before_the_defenders_points_cost_him_the_lead(raid):
    bestigor = raid.raider(NEAR_THE_EDGE, "Bestigors")
    raid.begin("moves", "end")
    leave(raid, bestigor)
    raid.next_moves()
    raid.play_to("moves", "defender")
    assert raid.offer("withdraw") is None
    raid.go_on()
    assert (raid.decision.side, raid.game.state.side) == ("attacker", "defender")
    raid.order("withdraw")
    assert raid.verdict.reason == "Attacker 12, Defender 10"


@pytest.mark.rule("gap.end")
@pytest.mark.parametrize(("options", "turns"), [({}, 30), ({"turn_cap": 3}, 3)])
def test_the_game_stops_at_the_turn_cap(options, turns):
    raid = Raid(**options)
    raid.begin("moves", "end", turn=1)
    while raid.decision is not None:
        raid.go_on()
    assert raid.verdict.reason == f"Attacker 0, Defender {10 * turns}"


@pytest.mark.rule("gap.end")
def test_to_withdraw_without_a_point_is_to_lose(raid):
    raid.begin("moves", turn=1)
    raid.order("withdraw")
    assert raid.decision.hint == "You have not scored, so to withdraw is to lose."
    raid.order("withdraw")
    assert (raid.verdict.winner, raid.verdict.reason) == ("defender", "Attacker 0, Defender 0")
