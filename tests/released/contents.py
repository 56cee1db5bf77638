"""What a user would find in each kind of stored file, in terms that no migration should change."""

import json

from engine.campaigns.ledger import open_ledger
from engine.cli.campaigns.telling import campaign_json
from engine.storage.armies import load_army
from engine.storage.saves import load_game
from engine.storage.scenarios import make_setup, read_folder
from engine.storage.settings import read_settings


def game_contents(path):
    sitting = load_game(path)
    match, state = sitting.match, sitting.match.state
    return {
        "at": [state.turn, state.side, state.phase, state.decisions, match.decision.side],
        "players": sitting.players,
        "options": dict(match.setup.options),
        "log": [len(match.log), match.log[0].text, match.log[-1].text],
        "units": [
            f"{unit.name}: {len(unit.models)} at {unit.pose.x:.2f}, {unit.pose.y:.2f}"
            for unit in match.game.units()
        ],
    }


def campaign_contents(path):
    shown = campaign_json(open_ledger(path).campaign)
    return {key: shown[key] for key in ("kind", "title", "entries", "standings", "results")}


def army_contents(path):
    army = load_army(str(path))
    units = [f"{each.name}: {len(each.troops)} for {each.points}" for each in army.units]
    return {"name": army.name, "units": units}


def scenario_contents(path):
    setup = make_setup(read_folder(path), seed=1)
    return {
        "title": setup.scenario.title,
        "options": dict(setup.options),
        "armies": [army.name for army in setup.armies.values()],
        "table": [setup.table.width, setup.table.depth, *(f.name for f in setup.table.features)],
    }


def settings_contents(path):
    settings = read_settings(path)
    return settings.model_dump(include=settings.model_fields_set - {"format"})


READERS = {
    "saves/*.json": game_contents,
    "saves/campaigns/*/*.json": game_contents,
    "saves/campaigns/*.json": campaign_contents,
    "armies/*.toml": army_contents,
    "scenarios/*": scenario_contents,
    "settings.toml": settings_contents,
}


def contents_of(home):
    found = {
        path.relative_to(home).as_posix(): read(path)
        for pattern, read in READERS.items()
        for path in sorted(home.glob(pattern))
    }
    return json.loads(json.dumps(found))
