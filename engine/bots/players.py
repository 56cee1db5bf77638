"""Who can answer a decision."""

from collections.abc import Callable
from random import Random

from engine.core.decisions import Answer, Decision
from engine.core.match import Match
from engine.errors import UnknownName

Bot = Callable[[Decision, Random], Answer]
"""It is shown the decision alone, and so never the dice to come."""

HUMAN = "human"
BOTS: dict[str, Bot] = {
    "passive": lambda decision, _: decision.default,
    "random": lambda decision, random: decision.sample(random),
}
PLAYER_KINDS = (HUMAN, *BOTS)


def player_kind(name: str) -> str:
    if name not in PLAYER_KINDS:
        raise UnknownName("player", name, PLAYER_KINDS)
    return name


def bot_answer(kind: str, match: Match) -> Answer:
    """A bot's chance comes from the seed and the decision count, so a resumed game repeats."""
    if match.decision is None:
        raise ValueError("the game is over")
    return BOTS[kind](match.decision, Random(f"{match.setup.seed}/{match.state.decisions}"))
