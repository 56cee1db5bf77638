"""A program that was written against a release keeps working in every later one."""

import json
from pathlib import Path

import pytest

from engine.cli.launch import main
from tests.released.surface import breaks, pinned, present

ODDS = "--strength 3 --toughness 3"
HERE = Path(__file__).parent
JSON_KEYS = {
    "scenarios": "id title sides options",
    "simulate jengen --seed 1 --stop-after 1": "finished winner turns decisions digest",
    "odds charge --move 4 --gap 9": "chance",
    "odds leadership --ld 7": "chance",
    "odds cast --dice 2 --need 8 --level 1": "chance miscast",
    "odds manifest --dice 2 --cost 1": "chance perils",
    f"odds melee --attacks 2 --ws 3 --target-ws 3 {ODDS}": "mean distribution",
    f"odds shoot --shots 2 --bs 3 {ODDS}": "mean distribution",
    "army show empire-1500": "name points rules source stated_points warnings review units.name "
    "units.models units.points units.category units.troop units.type units.profile.WS "
    "units.needs_profile units.choices units.rules units.notes units.mount",
    "army check empire-1500": "limits legal faults",
    "army import {here}/../storage/rosters/lists/forum.txt --out {out}.toml": "file review.kind "
    "review.unit review.text",
    "check first-crossing --games 0": "folder ok findings tests games unfired",
    "campaign show {here}/format-1/saves/campaigns/map.json": "finished winner battles kind title "
    "seed stage entries standings holdings results awaited.who awaited.topic awaited.battle",
}
"""`bench` has its keys checked where it is run."""
PLAYTEST = "playtest first-crossing --games 1 --workers 1 --seed 1 --out {out}"
PLAYTEST_KEYS = (
    "scenario seed players finished fairest runs.options runs.games runs.wins runs.draws "
    "runs.errors runs.rates runs.shares runs.turns runs.figures"
)
COMPARE_KEYS = (
    "runs.title runs.games runs.paired runs.wins runs.figures runs.draws.before runs.draws.after "
    "runs.draws.change"
)


def test_nothing_that_was_released_has_gone_or_changed():
    assert breaks(pinned(), present()) == []


def test_all_that_is_public_is_pinned():
    """If it is not, run `uv run python -m tests.released.surface`."""
    assert present() == pinned()


def test_a_loss_or_a_new_demand_is_a_break_and_an_addition_is_not():
    old = {"f", "f takes a at 0", "f takes a (needed)"}
    assert not breaks(old, {"f", "f takes a at 0", "f takes b at 1", "g", "g takes c (needed)"})
    assert breaks(old, {"f", "f takes b at 0", "f takes b (needed)"}) == [
        "newly so: f takes b (needed)",
        "no longer so: f takes a at 0",
    ]


@pytest.fixture
def assert_keys(capsys, tmp_path):
    def check(command, keys):
        words = [word.format(here=HERE, out=tmp_path / "out") for word in command.split()]
        assert main([*words, "--json"]) == 0
        document = json.loads(capsys.readouterr().out)
        for path in keys.split():
            part = document
            for key in path.split("."):
                part = part[0] if isinstance(part, list) else part
                assert key in part, path
                part = part[key]

    return check


@pytest.mark.parametrize("command", JSON_KEYS)
def test_a_commands_json_keeps_its_keys(command, assert_keys):
    assert_keys(command, JSON_KEYS[command])


def test_a_playtest_and_a_comparison_keep_their_keys(assert_keys):
    assert_keys(PLAYTEST, PLAYTEST_KEYS)
    assert_keys("compare {out} {out}", COMPARE_KEYS)
