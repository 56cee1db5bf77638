"""What one side may know of a game."""

from dataclasses import replace

from engine.core.dice import Cup
from engine.core.game import Game
from engine.core.records import Secret
from engine.core.units import SideId


def seen_by(game: Game, side: SideId) -> Game:
    """A copy without the seed, the dice to come or the other side's secrets."""
    state, memories = game.state, game.state.memories
    known = tuple(m for m in memories if not isinstance(m, Secret) or m.keeper == side)
    known = memories if len(known) == len(memories) else known
    return game.snapshot(game.setup.unseeded, replace(state, dice=Cup(0), memories=known))
