"""An example rule: fog may come down in any turn, and slows everyone."""

from dataclasses import replace

from engine.api import D6, Game, Memory, Module
from engine.api.regiments import START, Pace

INCHES_LOST = 1

# A module is a named set of hooks. `modules` in scenario.toml brings this file into the game.
fog = Module("fog")


# Keep what a rule must remember in a Memory, never in a global: undo and saves see only these.
class Foggy(Memory, of=fog):
    pass


# A step runs in a phase. It may roll dice, change the game and ask the players.
@fog.during(START)
async def roll_for_fog(game: Game) -> None:
    game.forget(Foggy)
    if game.roll(D6) >= int(game.option("fog")):
        game.remember(Foggy())
    # Record every roll. The id links this line of the log to its page in rules.toml.
    game.record("night-raid.fog", "Fog comes down" if game.recall(Foggy) else "The air is clear")


# An adjuster changes a number that the rules are about to use. It never rolls or asks.
@fog.adjusts(Pace)
def feel_the_way(game: Game, pace: Pace) -> Pace:
    if game.recall(Foggy):
        return replace(pace, inches=pace.inches - INCHES_LOST)
    return pace
