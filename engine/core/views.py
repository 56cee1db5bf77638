"""What one side may know of a game."""

from engine.core.dice import Cup
from engine.core.game import Game
from engine.core.records import Memory, Secret
from engine.core.state import State
from engine.core.units import SideId


def seen_by(game: Game, side: SideId) -> Game:
    """A copy without the seed, the dice to come or the other side's secrets."""
    state = game.state.changed(dice=Cup(0), memories=known_to(game.state, side))
    return game.snapshot(game.setup.unseeded, state)


def without_secrets(state: State) -> State:
    known = tuple(memory for memory in state.memories if not isinstance(memory, Secret))
    return state if len(known) == len(state.memories) else state.changed(memories=known)


def known_to(state: State, side: SideId) -> tuple[Memory, ...]:
    known = tuple(m for m in state.memories if not isinstance(m, Secret) or m.keeper == side)
    return state.memories if len(known) == len(state.memories) else known
