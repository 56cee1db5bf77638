"""A table with units put on it by hand, for tests of how it is described and drawn."""

from functools import cache
from pathlib import Path

from engine.core.game import Game
from engine.core.match import opening_state
from engine.core.rules import Rules, RuleSet
from engine.core.units import Whereabouts
from engine.storage.scenarios import find_scenario, make_setup
from engine.table.geometry import Point, Pose

WARRIORS, GIANT, HERO = "chaos/chaos-warriors", "chaos/giant", "chaos/exalted-hero"
SWORDSMEN = "empire/swordsmen"
MINOTAUR, GOR, ELF = "attacker/minotaur", "attacker/gor-2", "defender/archer-2"


@cache
def jengen():
    armies = {"empire": str(Path(__file__).with_name("empire.toml")), "chaos": "chaos-2000"}
    return make_setup(find_scenario("jengen"), 1, armies=armies)


def staged(poses, modules=()):
    rules = Rules(RuleSet("bare", opening=(), phases=(), modules=()), modules)
    game = Game(jengen(), rules, opening_state(jengen()))
    for unit, pose in poses.items():
        game.change(unit, whereabouts=Whereabouts.TABLE, pose=Pose(*pose))
    return game


def both_armies(gap):
    """Every unit, in rows of eight whose fronts are `gap` inches apart."""
    rows = enumerate(jengen().entries)
    return staged({unit: (6 + i % 8 * gap, 12 + i // 8 * gap, 90) for i, unit in rows})


@cache
def raid(matchup="beastmen-elves"):
    return make_setup(find_scenario("bridging-the-gap"), 1, {"matchup": matchup})


def loose(centres):
    """Models of the first match-up of Bridging the Gap, by their centres."""
    rules = Rules(RuleSet("bare", opening=(), phases=(), modules=()), ())
    game = Game(raid(), rules, opening_state(raid()))
    for unit, centre in centres.items():
        pose = game.any_unit(unit).centred(Point(*centre)).pose
        game.change(unit, whereabouts=Whereabouts.TABLE, pose=pose)
    return game
