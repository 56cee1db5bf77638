"""The one round that is fought in the dark."""

from engine.api import D6, Game, Memory, Module
from engine.api.squads import MUSTER, Night

from .books import this_round, turn_of_round

nights = Module("night")

NIGHT_FALLS_ON = {0: 1, 1: 6, 2: 4, 3: 1}
"""For each round, until there has been a night. A borrower's battle is round 0."""


class NightRound(Memory, of=nights):
    number: int


@nights.during(MUSTER, order=-78)
async def roll_for_night(game: Game) -> None:
    number = this_round(game).number
    needed = NIGHT_FALLS_ON.get(number)
    if needed is None or game.recall(NightRound) is not None:
        return
    if falls := needed == 1 or game.roll(D6, f"night on {needed}+") >= needed:
        game.remember(NightRound(number))
    game.record("eidolan.night", "They come by night" if falls else "They come by day")


def is_night(game: Game) -> bool:
    if game.recall(NightRound) != NightRound(this_round(game).number):
        return False
    return game.option("night_lasts", "round") == "round" or turn_of_round(game) <= 1


@nights.adjusts(Night)
def darkness(game: Game, night: Night) -> Night:
    return Night(is_dark=True, lasts_all_game=True) if is_night(game) else night
