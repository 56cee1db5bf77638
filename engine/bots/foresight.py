"""Which decisions are worth looking ahead from, how far, and how to judge what is seen."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.core.advice import prospects_of
from engine.core.game import Game
from engine.core.lookahead import Horizon
from engine.core.units import SideId


class Study(NamedTuple):
    """Of one kind of decision."""

    horizon: Horizon
    steps: int
    """No trial is begun after so many, in a game of the usual size."""
    choices: int = 3


class Foresight(NamedTuple):
    studies: Mapping[str, Study]
    """By the decision's rule."""
    usual_size: int
    """A side's units times the game's turns. A larger game has less to spend on each decision."""
    doubt: float
    """The points by which the tactician's own choice is usually the better."""
    judge: Callable[[Game, SideId], float] = prospects_of
