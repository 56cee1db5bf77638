"""Scenarios of data alone that borrow Jengen's rules, on an S-shaped river."""

from engine.storage.scenarios import find_scenario
from tests.scenarios.plain import write_plain

LENDS = find_scenario("jengen").scenario.lends
ESS = [[0, 30], [16, 34], [36, 24], [56, 14], [72, 18]]
RIVER = {"kind": "water", "name": "The Wend", "course": ESS, "width": 14, "current": True}


def borrower(path, *lends, features=(RIVER,), zones=None, **more):
    """South has the rafts, unless `roles` says otherwise."""
    terms = {
        "modules": [module for lend in lends for module in LENDS[lend].modules],
        "roles": {"attacker": "south"},
        "armies": ("chaos-250", "empire-250"),
        "size": (72, 48),
        "turns": 7,
    }
    return write_plain(path, "regiments", features=list(features), zones=zones, **terms | more)


def crossing(path, **more):
    """South must cross from its own bank to a camp on the other."""
    zones = {
        "south": {"course": [[x, y - 4] for x, y in ESS], "width": 9},
        "camp": {"name": "Camp", "at": [48, 37], "size": [14, 8]},
    }
    camp = {"title": "Camp", "zone": "camp", "points": 2000, "side": "south"}
    terms = {"zones": zones, "objectives": {"camp": camp}}
    return borrower(path, "rafts", "sinking", "river_bed", "second_wave", **terms | more)


def voyage(path, **more):
    """South starts where the river enters, and must leave by its mouth."""
    zones = {
        "south": {"at": [10, 32], "size": [20, 14]},
        "north": {"at": [50, 38], "size": [30, 14]},
        "mouth": {"name": "Mouth", "at": [69, 17], "size": [6, 18]},
    }
    terms = {
        "zones": zones,
        "roles": {"attacker": "south", "destination": "mouth"},
        "objectives": {"out": {"title": "the mouth", "zone": "mouth", "kind": "escape"}},
        "turns": 14,
    }
    terms["objectives"]["out"]["side"] = "south"
    return borrower(path, "rafts", "sinking", "voyage", **terms | more)
