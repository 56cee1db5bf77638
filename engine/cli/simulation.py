"""Playing a game with no window, and telling how it went."""

from itertools import count
from pathlib import Path
from typing import NamedTuple

from pydantic_core import to_json

from engine.bots.players import PEOPLE, TACTICIAN, bot_answer
from engine.core.garbage import seldom_collecting
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.orders import counted
from engine.errors import RuleFault
from engine.playtest.playing import MOST_DECISIONS
from engine.storage.sitting import Sitting
from engine.storage.writing import cannot_write

STAND_IN = TACTICIAN


class Interrupted(Exception):
    """A fault stopped a game, which is still at its last good state."""

    def __init__(self, fault: Exception, sitting: Sitting) -> None:
        super().__init__(fault)
        self.fault = fault
        self.sitting = sitting


class Outcome(NamedTuple):
    finished: bool
    winner: str | None
    turns: int
    decisions: int
    digest: str


@seldom_collecting()
def play_on(sitting: Sitting, most_decisions: int | None) -> None:
    match = sitting.match
    for _ in count() if most_decisions is None else range(most_decisions):
        if match.decision is None:
            return
        kind = sitting.players[match.decision.side]
        try:
            if most_decisions is None and match.state.decisions >= MOST_DECISIONS:
                raise RuleFault(f"there is no verdict after {MOST_DECISIONS:,} decisions")
            match.answer(bot_answer(STAND_IN if kind in PEOPLE else kind, match))
        except Exception as fault:
            # Bots choose by the rules' own checks, so even a refused answer is a rule's fault.
            raise Interrupted(fault, sitting) from fault


def outcome_of(match: Match) -> Outcome:
    state = match.state
    winner = None if state.verdict is None else state.verdict.winner
    return Outcome(match.decision is None, winner, state.turn, state.decisions, match.digest())


def describe(match: Match) -> str:
    state, verdict = match.state, match.state.verdict
    if verdict is None:
        result = "Not finished"
    elif verdict.winner is None:
        result = f"A draw: {verdict.reason}"
    else:
        result = f"{match.game.side_name(verdict.winner)} won: {verdict.reason}"
    return (
        f"{match.setup.scenario.title}, seed {match.setup.seed}. {result}.\n"
        f"Turn {state.turn}, {counted(state.decisions, 'decision')}, digest {match.digest()}"
    )


def write_log(match: Match, path: Path) -> None:
    """Written in place, so that it may be a pipe."""
    lines = b"".join(_line(entry) for entry in match.log)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(lines)
    except OSError as error:
        raise cannot_write(path, error) from error


def _line(entry: LogEntry) -> bytes:
    common = {
        "turn": entry.turn,
        "side": entry.side,
        "phase": entry.phase,
        "rule": entry.rule,
        "text": entry.text,
        "dice": entry.dice,
        "detail": entry.detail,
    }
    own = {f"event_{key}" if key in common else key: value for key, value in entry.fields.items()}
    return to_json(common | own) + b"\n"
