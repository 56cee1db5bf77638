"""Who can answer a decision."""

from engine.bots.seats import Bot, Seat, Thinking
from engine.core.decisions import Answer
from engine.core.match import Match
from engine.core.watchdog import Watched
from engine.errors import UnknownName


def _tactician(seat: Seat) -> Thinking:
    from engine.bots.tactician import tactician  # The menu does not wait for it.

    return tactician(seat)


def _general(seat: Seat) -> Thinking:
    from engine.bots.general import general

    return general(seat)


def passive(seat: Seat) -> Thinking:
    yield from ()
    return seat.decision.default


def haphazard(seat: Seat) -> Thinking:
    yield from ()
    return seat.decision.sample(seat.random)


HUMAN = "human"
ELSEWHERE = "elsewhere"
PEOPLE = (HUMAN, ELSEWHERE)
TACTICIAN = "tactician"
BOTS: dict[str, Bot] = {
    TACTICIAN: _tactician,
    "general": _general,
    "random": haphazard,
    "passive": passive,
}
PLAYER_KINDS = (*PEOPLE, *BOTS)
PLAYER_SUMMARIES = {
    HUMAN: "You, or a friend at the same keyboard.",
    ELSEWHERE: "A friend at another computer. You send each other the game as a file.",
    TACTICIAN: "The computer, playing by the odds like a sensible club player.",
    "general": "The computer, trying the tactician's ideas out with dice of its own.",
    "random": "The computer, taking any legal answer.",
    "passive": "The computer, always taking the default.",
}


def player_kind(name: str) -> str:
    if name not in PLAYER_KINDS:
        raise UnknownName("player", name, PLAYER_KINDS)
    return name


def think(kind: str, match: Match) -> Thinking:
    """Work on the waiting decision. The match must not change until the thinking ends."""
    thinking = BOTS[kind](Seat(match))
    try:
        while True:
            with Watched():
                next(thinking)
            yield
    except StopIteration as done:
        answer: Answer = done.value
        return answer


def bot_answer(kind: str, match: Match) -> Answer:
    thinking = think(kind, match)
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        answer: Answer = done.value
        return answer
