import json

import pytest
from typer.testing import CliRunner

from engine.cli.commands import app
from tests.scenarios.bridging_the_gap.riverside import FORD, NORTH_BANK, Raid

pytestmark = pytest.mark.rule("gap.ford")


def gets_over(face, **options):
    raid = Raid(**options)
    ungor = raid.raider((FORD, 20.5))
    raid.begin("moves")
    raid.move(ungor, (FORD, 15.5), dice=[face])
    assert raid.is_gone(ungor) or raid.centre(ungor) == pytest.approx((FORD, 15.5))
    return not raid.is_gone(ungor)


def test_half_of_those_who_try_get_over():
    assert [gets_over(face) for face in range(1, 7)] == [False] * 3 + [True] * 3


def test_an_option_changes_the_roll_needed():
    assert [gets_over(face, ford_target=2) for face in (1, 2)] == [False, True]


def test_the_ford_is_waded_at_half_rate(raid):
    ungor = raid.raider((FORD, 21))
    raid.begin("moves")
    assert raid.move_preview(ungor, (FORD, 18)).endswith(
        '3" · costs 5" in difficult ground · 0" left'
    )
    assert raid.move_refusal(ungor, (FORD, 14)) == 'That takes 11", and it has 10" left.'


def test_one_roll_serves_however_many_turns_the_crossing_takes(raid):
    ungor = raid.raider((FORD, 21))
    raid.begin("moves")
    raid.move(ungor, (FORD, 19), dice=[4])
    raid.move(ungor, (FORD, 18))
    raid.next_moves()
    raid.move(ungor, (FORD, 15))
    assert len(raid.entries("gap.ford")) == 1


def test_going_back_is_another_crossing(raid):
    ungor = raid.raider((FORD, 20.5))
    raid.begin("moves")
    raid.move(ungor, (FORD, 15.5), dice=[4])
    raid.next_moves()
    raid.move(ungor, (FORD, 17), dice=[3])
    assert raid.is_gone(ungor)


def test_stopping_on_the_very_edge_does_not_dodge_the_roll(raid):
    ungor = raid.raider((FORD, 25))
    raid.begin("moves")
    raid.move(ungor, (FORD, NORTH_BANK))
    raid.next_moves()
    raid.move(ungor, (FORD, 18), dice=[1])
    assert raid.is_gone(ungor)


def test_defenders_roll_too(raid):
    elf = raid.guard((FORD, 15))
    raid.begin("moves", side="defender")
    raid.move(elf, (FORD, 17), dice=[3])
    assert raid.told("gap.ford") == ["Elf is swept away in the ford"]


def test_a_charger_rolls_too(raid):
    ungor, elf = raid.raider((FORD, 20.5)), raid.guard((FORD, 15))
    raid.begin("charges")
    raid.order("charge", ungor, elf, dice=[2])
    assert raid.is_gone(ungor)


def test_the_risk_is_shown_before_the_move(raid):
    gang = raid.gang(3, (14, 22))
    raid.begin("moves")
    assert "ford" not in raid.move_preview(gang[0], (14, 20.5))
    assert raid.move_preview(gang[0], (14, 19)).startswith("Ford: lost on 1–3")
    assert raid.group_preview(gang, (14, 19)).startswith("Ford: lost on 1–3 (×3)")


def test_each_model_of_a_group_rolls_for_itself(raid):
    gang = raid.gang(3, (14, 22))
    raid.begin("moves")
    raid.move_group(gang, (14, 19), dice=[6, 1, 4])
    told = {entry.fields["unit"]: entry.fields["lost"] for entry in raid.entries("gap.ford")}
    assert list(told.values()) == [False, True, False]
    assert told == {unit: raid.is_gone(unit) for unit in gang}


def test_a_simulated_game_logs_who_was_lost(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGEHEAD_HOME", str(tmp_path))
    log = tmp_path / "log.jsonl"
    command = ["simulate", "bridging-the-gap", "--seed", "1", "--set", "turn_cap=3", "--log"]
    assert CliRunner().invoke(app, [*command, str(log)]).exit_code == 0
    events = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]
    crossings = [event for event in events if event["rule"] == "gap.ford"]
    assert {event["lost"] for event in crossings} == {True, False}
    for event in crossings:
        (face,) = event["dice"]
        assert event["lost"] is (face < 4)
        assert event["unit"].startswith(("attacker/", "defender/"))
