"""A program that was written against a release keeps working in every later one."""

import json

import pytest

from engine.cli.launch import main
from tests.released.surface import breaks, pinned, present

ODDS = "--strength 3 --toughness 3"
JSON_KEYS = {
    "scenarios": "id title sides options",
    "simulate jengen --seed 1 --stop-after 1": "finished winner turns decisions digest",
    "odds charge --move 4 --gap 9": "chance",
    "odds leadership --ld 7": "chance",
    "odds cast --dice 2 --need 8 --level 1": "chance miscast",
    "odds manifest --dice 2 --cost 1": "chance perils",
    f"odds melee --attacks 2 --ws 3 --target-ws 3 {ODDS}": "mean distribution",
    f"odds shoot --shots 2 --bs 3 {ODDS}": "mean distribution",
    "army show empire-1500": "name points warnings units.name units.models units.points "
    "units.profile.WS",
    "playtest first-crossing --games 1 --workers 1 --seed 1": "runs.options runs.games runs.wins "
    "runs.draws runs.errors",
}
"""`bench` and the campaigns have theirs checked where they are run."""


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


@pytest.mark.parametrize("command", JSON_KEYS)
def test_a_commands_json_keeps_its_keys(command, capsys):
    assert main([*command.split(), "--json"]) == 0
    document = json.loads(capsys.readouterr().out)
    for path in JSON_KEYS[command].split():
        part = document
        for key in path.split("."):
            part = part[0] if isinstance(part, list) else part
            assert key in part, path
            part = part[key]
