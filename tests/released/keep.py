"""Keeps a user's folder as this version writes it, for every later version to open.

    uv run python -m tests.released.keep format-2

Run it once for each new format. A kept folder is never changed again.
"""

import json
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.campaigns.computers import play_out
from engine.campaigns.entries import Result
from engine.campaigns.ledger import campaign_path, open_ledger
from engine.campaigns.table import sit_down
from engine.cli.launch import main
from engine.cli.simulation import play_on
from engine.storage.saves import save_game, save_path
from engine.storage.scenarios import find_scenario
from engine.storage.settings import settings_path, write_settings
from engine.storage.sitting import start_sitting
from tests.released.contents import contents_of

HERE = Path(__file__).parent
SEED = 1
GAMES = {
    "jengen": 90,
    "bridging-the-gap": 90,
    "eidolan": 80,
    "pitched-battle": 70,
    "convoy": 30,
    "first-crossing": 8,
    "night_raid": 20,
}
"""The decisions played before each is saved."""
IN_MID_STEP = ("jengen", "eidolan")
BATTLES_FOUGHT = 3
ELSEWHERE = b"/home/player/Bridgehead"
"""Stands for the folder in which the files were written."""


class Pause(Exception):
    pass


def is_in_mid_step(match):
    return bool(match.bookmark.journal)


def reported(ledger, battle):
    """A win for the first side, from a real table."""
    return Result(battle=battle, winner=ledger.campaign.state.battle(battle).sides[0])


def run(*arguments):
    assert main([str(each) for each in arguments]) == 0


def keep_game(name, decisions):
    sitting = start_sitting(find_scenario(name), SEED)
    play_on(sitting, decisions)
    while name in IN_MID_STEP and not is_in_mid_step(sitting.match):
        play_on(sitting, 1)
    save_game(sitting, save_path(name))


def keep_campaign(kind):
    def referee(ledger, battle):
        if len(ledger.campaign.state.fought) < BATTLES_FOUGHT:
            return reported(ledger, battle)
        sitting = sit_down(ledger, battle)
        play_on(sitting, 10)
        save_game(sitting, sitting.file)
        raise Pause

    path = campaign_path(kind)
    run("campaign", "new", kind, path, "--seed", SEED)
    run("campaign", "rivals", path, 4)
    with suppress(Pause):
        list(play_out(open_ledger(path), referee))


def keep(home):
    shutil.copytree(HERE / "format-1" / "armies", home / "armies")  # People type these.
    run("new", "Night Raid")
    run("export", "convoy", "--out", home / "convoy.zip")
    choices = {"scale": 90, "animation": "fast", "palette": "red-green", "volume": 20}
    write_settings(settings_path(), choices)
    for name, decisions in GAMES.items():
        keep_game(name, decisions)
    for kind in ("territory", "map"):
        keep_campaign(kind)
    told = json.dumps(contents_of(home), indent=1, ensure_ascii=False)
    (home / "contents.json").write_text(f"{told}\n", "utf-8")
    for path in home.glob("saves/**/*.json"):
        path.write_bytes(path.read_bytes().replace(bytes(home), ELSEWHERE))


if __name__ == "__main__":
    with TemporaryDirectory() as place:
        os.environ["BRIDGEHEAD_HOME"] = place
        keep(Path(place).resolve())
        passing = shutil.ignore_patterns(".*", "*.bak", "trusted")
        shutil.copytree(place, HERE / sys.argv[1], ignore=passing)
