"""A game with two phases, two units a side and no rules but those that a test gives it."""

from engine.armies.lists import Army, Entry
from engine.armies.troops import Category, Profile, Troop, TroopType
from engine.core.decisions import Answer
from engine.core.match import Match
from engine.core.modules import Module, Phase
from engine.core.rules import Rules, RuleSet
from engine.core.scenario import Scenario
from engine.core.setup import Setup
from engine.core.turns import turns
from engine.core.units import Whereabouts
from engine.table.terrain import Table

MUSTER, DAY, NIGHT = Phase("muster", "Muster"), Phase("day", "Day"), Phase("night", "Night")
RED, OTHER_RED, BLUE = "red/pikes", "red/bows", "blue/pikes"
YES, NO = Answer("yes"), Answer("no")

mustering = Module("mustering")


@mustering.during(MUSTER)
async def take_the_field(game):
    for unit_id in game.state.units:
        game.change(unit_id, whereabouts=Whereabouts.TABLE)


TINY = RuleSet("tiny", (MUSTER,), (DAY, NIGHT), (turns, mustering))


def tiny_setup(seed=1, turn_count=2):
    profile = Profile(4, 3, 3, 3, 3, 1, 3, 1, 7)
    troop = Troop("Levy", Category.CORE, TroopType.INFANTRY, (20, 20), profile, 5)
    side = {"army": "levy", "colour": "#112233", "shade": "dark", "facing": 90}
    scenario = Scenario(
        format=1,
        id="tiny",
        title="Tiny",
        rules="tiny",
        first="red",
        sides={"red": {"name": "Red", **side}, "blue": {"name": "Blue", **side, "shade": "light"}},
        options={"turns": {"title": "Turns", "default": 2, "range": (1, 9)}},
    )
    units = [Entry(name=name, troop=troop, models=4, files=2) for name in ("Pikes", "Bows")]
    army = Army(name="Levy", units=units)
    return Setup(
        scenario=scenario,
        table=Table(width=24, depth=24),
        options={"turns": turn_count},
        armies={"red": army, "blue": army},
        seed=seed,
    )


def tiny_match(*modules, start=None, **setup):
    return Match(tiny_setup(**setup), Rules(TINY, modules), start)


def told(match):
    return [entry.text for entry in match.log if entry.rule == "tiny.note"]


def note(game, text, event=None):
    game.record("tiny.note", text, event)


async def ask(game, rule="tiny.ask"):
    """A yes-or-no question to the side whose turn it is."""
    return await game.confirm(f"{game.state.side}/pikes", "Well?", "Yes", "No", rule=rule)
