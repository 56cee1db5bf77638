import json
from dataclasses import replace

import pytest

from engine.bots.players import bot_answer
from engine.cli.launch import main
from engine.storage.saves import load_game, save_game
from tests.scenarios.eidolan.siege import MUSTER, ROLL_CALL, Evening

WANTED = {"eidolan.warlord", "eidolan.walking-wounded", "squads.summoning"}
SEEDS = range(12)


def test_seeded_games_reach_the_last_wave_turn_out_the_wounded_and_summon():
    """It stops at the first game that completes the set."""
    unseen = set(WANTED)
    for seed in SEEDS:
        match = Evening(seed).match
        while unseen and match.decision is not None:
            unseen -= {moment.entry.rule for moment in match.answer(bot_answer("random", match))}
        if not unseen:
            break
    assert not unseen


def test_the_log_of_a_simulation_holds_the_four_dice_of_each_nexus_roll(tmp_path):
    log = tmp_path / "log.jsonl"
    assert (
        main(["simulate", "eidolan", "--seed", "1", "--stop-after", "60", "--log", str(log)]) == 0
    )
    events = map(json.loads, log.read_text(encoding="utf-8").splitlines())
    rolls = [event for event in events if event["rule"] == "eidolan.nexus-range"]
    assert rolls
    assert all(len(roll["dice"]) == 4 and sum(roll["dice"]) == roll["inches"] for roll in rolls)


def _as_shown(decision):
    return replace(decision, offers=list(decision.offers))


@pytest.mark.parametrize("table", ["virtual", "real"])
def test_a_game_saved_at_the_roll_call_or_the_muster_goes_on_the_same(tmp_path, table):
    straight, reloaded = (Evening(3, rounds=5, table=table) for _ in range(2))

    def reload_and_compare():
        save_game(reloaded.sitting, tmp_path / "game.json")
        reloaded.sitting = load_game(tmp_path / "game.json")
        assert reloaded.match.digest() == straight.match.digest()
        assert _as_shown(reloaded.decision) == _as_shown(straight.decision)

    for rule in (ROLL_CALL, MUSTER, ROLL_CALL):
        while straight.decision.rule != rule:
            answer = bot_answer("passive", straight.match)
            straight.answer(answer), reloaded.answer(answer)
        reload_and_compare()
        if rule == MUSTER:
            for evening in (straight, reloaded):
                evening.press(evening.rows("The wave")[0], "Nurglings")
            reload_and_compare()
