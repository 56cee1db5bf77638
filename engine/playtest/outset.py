"""A position in a saved game, from which every game of a batch runs on."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from engine.bots.players import PEOPLE, TACTICIAN
from engine.core.match import Match
from engine.errors import BadInput
from engine.playtest.batch import Batch, Start, plan_batch
from engine.playtest.watcher import Watcher
from engine.storage.recording import Recording
from engine.storage.scenarios import ScenarioFolder
from engine.storage.scribe import encode
from engine.storage.sitting import Sitting
from engine.storage.trust import name_folder
from engine.table.data import Data


class Position(Data):
    """An outset as it travels to the workers."""

    save: str
    """Without its history."""
    slain: dict[str, int]
    """So far, by rule. A scenario's own figures are of the whole game."""


class Outset:
    def __init__(self, source: Recording, decision: int, file: Path | None = None) -> None:
        """It keeps its own copy of the game. `file` is the save that it was read from."""
        sitting = source.back_at(decision)
        if sitting.match.decision is None:
            raise BadInput(f"Under today's rules the game is over at decision {decision}.")
        self.file = file
        self.recording = replace(Recording.of(sitting), slot=source.slot)
        scenario = source.folder.scenario.model_copy(update={"sides": source.setup.scenario.sides})
        self.folder = ScenarioFolder(source.folder.path, scenario)
        """With today's scripts, as when the save is opened, and its own names for the sides."""
        match, saved_as = sitting.match, name_folder(source.folder)
        when = source.when_asked(decision)
        self.start = Start(decision=decision, when=when, digest=match.digest())
        self.save = encode(sitting, saved_as)
        bare = Match(match.setup, match.rules, match.bookmark, match.log)
        save = encode(Sitting(sitting.folder, bare, sitting.players), saved_as).decode()
        self.position = Position(save=save, slain=_slain_so_far(match))

    def plan(
        self, games: int, seed: int | None = None, players: Mapping[str, str] | None = None
    ) -> Batch:
        """A side keeps its computer player unless it is given another."""
        seated = self.recording.players.items()
        usual = {str(side): TACTICIAN if kind in PEOPLE else kind for side, kind in seated}
        batch = plan_batch(self.folder, games, seed, players=usual | dict(players or {}))
        return batch.model_copy(update={"start": self.start})


def _slain_so_far(match: Match) -> Counter[str]:
    watcher = Watcher(match.setup, match.rules)
    for stop in match.history:
        watcher.see(stop.moments)
    return watcher.slain
