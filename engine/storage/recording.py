"""A game to look back over, and the new games that can be begun from its past."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from engine.core.bookmark import Bookmark
from engine.core.branching import BRANCH_RULE, reseeded, take_up
from engine.core.codec import Codec
from engine.core.game import Game
from engine.core.history import History
from engine.core.log import LogEntry
from engine.core.props import TurnName
from engine.core.reel import Frame, Reel
from engine.core.rules import Rules
from engine.core.setup import Setup
from engine.core.state import State
from engine.core.turns import phase_name
from engine.core.units import SideId
from engine.core.views import without_secrets
from engine.errors import BadInput, RuleFault
from engine.storage.files import read_bytes
from engine.storage.key_order import KeyOrder
from engine.storage.save_format import Unusable, read_save
from engine.storage.saves import DamagedSave, StepChanged, load_game
from engine.storage.scenarios import ScenarioFolder, load_rules
from engine.storage.sitting import Sitting
from engine.storage.trust import trusted_folder

SETTING_UP = "Setting up"


@dataclass(frozen=True)
class Recording:
    """Decisions are numbered from 0, as the stops of its history are."""

    folder: ScenarioFolder
    setup: Setup
    rules: Rules
    log: Sequence[LogEntry]
    history: History
    players: Mapping[SideId, str]
    latest: Bookmark
    """Its dice may have been changed since the last stop was noted."""
    slot: str = ""

    @staticmethod
    def of(sitting: Sitting) -> "Recording":
        """It is good until the game goes on."""
        match = sitting.match
        return Recording(
            *(sitting.folder, match.setup, match.rules, match.log, match.history),
            *(dict(sitting.players), match.bookmark, sitting.slot),
        )

    @cached_property
    def reel(self) -> Reel:
        return Reel(self.history, self.log, {phase.id for phase in self.rules.rule_set.opening})

    @property
    def is_finished(self) -> bool:
        return self.latest.state.verdict is not None

    @cached_property
    def last_decision(self) -> int:
        """-1 if nobody was ever asked anything."""
        stops = reversed(range(len(self.history)))
        return next((stop for stop in stops if self.history[stop].side is not None), -1)

    def shown(self, state: State) -> Game:
        """For looking at. Until the game is over, it holds nobody's secrets."""
        return Game(self.setup, self.rules, state if self.is_finished else without_secrets(state))

    def turn_name(self, frame: Frame) -> str:
        if self.reel.is_opening(frame):
            return SETTING_UP
        name = TurnName(frame.turn, f"Turn {frame.turn}")
        return self._at_its_latest.adjusted(name).text

    def when(self, frame: Frame) -> str:
        """Such as "Turn 3 · Chaos · Shooting"."""
        game, rule_set = self._at_its_latest, self.rules.rule_set
        phases = (p for p in (*rule_set.opening, *rule_set.phases) if p.id == frame.phase)
        phase = next((phase_name(game, each, frame.side) for each in phases), "")
        return " · ".join(filter(None, (self.turn_name(frame), game.side_name(frame.side), phase)))

    def when_asked(self, decision: int) -> str:
        return self.when(self.reel.frames[self.reel.rest_of(decision)])

    def check(self, decision: int) -> None:
        if (last := self.last_decision) < 0:
            raise BadInput("This game has no decision to go on from.")
        if not 0 <= decision <= last:
            raise BadInput(f"This game's decisions run from 0 to {last}, and not to {decision}.")

    def back_at(self, decision: int, seed: int | None = None) -> Sitting:
        """A game of its own, as this one stood. A seed gives it other dice and secrets."""
        self.check(decision)
        stop, is_latest = self.history[decision], decision == len(self.history) - 1
        log = self.log[: None if is_latest else stop.entries]
        pages = self.history.pages()[: decision + 1]
        bookmark = self.latest if is_latest else self._in_order(stop.bookmark)
        match = take_up(self.setup, self.rules, bookmark, log, pages)
        if seed is not None:
            setup, bookmark = reseeded(self.setup, self.rules, match.bookmark, seed)
            match = take_up(setup, self.rules, bookmark, match.log, match.history.pages())
            match.history.amend(match.bookmark)
        return Sitting(self.folder, match, dict(self.players))

    def branch(
        self, decision: int, players: Mapping[SideId, str], seed: int | None = None
    ) -> Sitting:
        """The same, with its own players and a line in the log. It belongs to no campaign."""
        sitting = self.back_at(decision, seed)
        sitting.players |= players
        state, dice = sitting.match.state, "the same dice" if seed is None else "fresh dice"
        text = f"This game branches from another at decision {decision}, with {dice}"
        slots = {"branch": sitting.slot, "parent": self.slot}
        sitting.match.log.append(
            LogEntry(state.turn, state.side, state.phase, BRANCH_RULE, text, fields=slots)
        )
        return sitting

    @cached_property
    def _at_its_latest(self) -> Game:
        return self.shown(self.latest.state)

    def _in_order(self, bookmark: Bookmark) -> Bookmark:
        order = KeyOrder.of(self.setup, self.latest.state)
        checkpoint = order.of_state(self.setup, bookmark.checkpoint)
        state = order.of_state(self.setup, bookmark.state)
        return replace(bookmark, checkpoint=checkpoint, state=state)


def read_recording(path: Path, folder: ScenarioFolder | None = None) -> Recording:
    """A save can be watched even if today's rules cannot go on from where it stopped."""
    try:
        return Recording.of(load_game(path, folder=folder))
    except (StepChanged, DamagedSave, RuleFault):
        with suppress(Unusable, ValueError, IndexError, RecursionError):
            return _without_playing(path, folder)
        raise


def _without_playing(path: Path, folder: ScenarioFolder | None) -> Recording:
    saved = read_save(read_bytes(path))
    folder = folder or trusted_folder(saved.folder, saved.setup.scenario.id, path)
    rules = load_rules(folder, saved.setup)
    history = History(Codec(saved.setup, rules), saved.log, saved.history)
    latest = history[-1].bookmark
    return Recording(folder, saved.setup, rules, saved.log, history, saved.players, latest)
