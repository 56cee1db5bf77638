"""Both players roll a die, and the higher wins."""

from engine.api import D6, Game, SideId


def roll_off(game: Game, favoured: SideId | None = None) -> SideId:
    """The `favoured` side adds 1. Ruling: a tie is rolled again."""
    while True:
        totals = {
            side: game.roll(D6, game.side_name(side) + " +1" * (side == favoured))
            + (side == favoured)
            for side in game.setup.scenario.sides
        }
        if len(set(totals.values())) > 1:
            return max(totals, key=totals.__getitem__)
