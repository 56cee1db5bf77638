"""A game's history, cut into the turns that a report tells one by one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.match import Match
from engine.core.props import Ambience, TurnName
from engine.core.records import Secret
from engine.core.state import State
from engine.core.units import SideId, UnitId

OPENING = "Before the battle"


class Beat(NamedTuple):
    """One change to the table."""

    entry: LogEntry | None
    """None if the log says nothing of it."""
    before: State
    after: State
    subject: UnitId | None = None
    is_seen: bool = True
    """False for an entry that the history keeps no table for."""


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    side: SideId | None
    """Whose turn it is. None while the armies are set up."""
    beats: tuple[Beat, ...]

    @property
    def entries(self) -> list[LogEntry]:
        return [beat.entry for beat in self.beats if beat.entry is not None]


def public_game(match: Match, state: State) -> Game:
    """Without either side's secrets, so that nothing read from it can give one away."""
    known = tuple(memory for memory in state.memories if not isinstance(memory, Secret))
    return Game(match.setup, match.rules, state.changed(memories=known))


def topic_of(entry: LogEntry) -> str:
    """Its rule's id, without the part that says whose rule it is."""
    return entry.rule.rpartition(".")[2]


def beats_of(match: Match) -> Iterator[Beat]:
    state, told = match.history[0].bookmark.checkpoint, 0
    if match.history[0].moments:
        state = match.history[0].moments[0].state
    for stop in match.history:
        for entry in match.log[told : stop.entries - len(stop.moments)]:
            yield Beat(entry, state, state, is_seen=False)
        for moment in stop.moments:
            yield Beat(moment.entry, state, moment.state, moment.subject)
            state = moment.state
        yield Beat(None, state, stop.state)
        state, told = stop.state, stop.entries
    for entry in match.log[told:]:
        yield Beat(entry, state, state, is_seen=False)


def chapters_of(match: Match) -> list[Chapter]:
    now = public_game(match, match.state)
    opening = {phase.id for phase in match.rules.rule_set.opening}

    def heading(beat: Beat) -> tuple[str, SideId | None]:
        when = beat.entry or beat.after
        if when.turn and when.phase not in opening:
            return now.adjusted(TurnName(when.turn, f"Turn {when.turn}")).text, when.side
        # A game of several rounds sets up more than once, and its clock begins with the round.
        clock = public_game(match, beat.after).adjusted(Ambience()).clock
        return clock.partition(" · ")[0] or OPENING, None

    return [Chapter(*key, tuple(beats)) for key, beats in groupby(beats_of(match), heading)]
