"""Scenarios of data alone, as the table editor writes them."""

import tomlkit

from engine.bots.players import bot_answer
from engine.core.match import Match
from engine.storage.scenarios import load_rules, make_setup, read_folder

ARMIES = {
    "regiments": ("empire-1500", "chaos-1500"),
    "skirmish": ("empire-250", "beastmen-250"),
    "squads": ("garrison-1000", "daemons-1000"),
}


def write_plain(
    path, rules, *, turns=2, size=(48, 36), features=(), zones=None, armies=None, **more
):
    """Sides south and north in zones of those names, and a zone called middle between them."""
    (width, depth), (south, north) = size, armies or ARMIES[rules]
    sides = {
        "south": {
            "name": "South",
            "army": south,
            "colour": "#3f74b5",
            "shade": "light",
            "facing": 90,
        },
        "north": {
            "name": "North",
            "army": north,
            "colour": "#e8603f",
            "shade": "dark",
            "facing": 270,
        },
    }
    scenario = {
        **{"format": 1, "id": "plain", "title": "Plain", "rules": rules, "first": "south"},
        "sides": {name: {**side, "deploys": name} for name, side in sides.items()},
        "options": {"turns": {"title": "Turns", "default": turns, "range": [1, 30]}},
    }
    usual = {
        "south": {"at": [width / 2, 5], "size": [width, 10]},
        "north": {"at": [width / 2, depth - 5], "size": [width, 10]},
        "middle": {"at": [width / 2, depth / 2], "size": [8, 6]},
    }
    table = {"width": width, "depth": depth, "features": features, "zones": usual | (zones or {})}
    path.mkdir(parents=True, exist_ok=True)
    (path / "scenario.toml").write_text(tomlkit.dumps(scenario | more), encoding="utf-8")
    (path / "table.toml").write_text(tomlkit.dumps(table), encoding="utf-8")
    return read_folder(path)


def begin(folder, seed=1, **options):
    setup = make_setup(folder, seed, options)
    return Match(setup, load_rules(folder, setup))


def play(match, south="passive", north="passive", until=lambda match: False):
    while match.decision is not None and not until(match):
        match.answer(bot_answer(south if match.decision.side == "south" else north, match))
    return match
