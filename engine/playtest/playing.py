"""Playing a batch's games, inside a worker."""

import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

from engine.bots.players import bot_answer
from engine.core.battles import BattleResult, Scores, result_of
from engine.core.branching import reseeded
from engine.core.figures import Figures
from engine.core.garbage import seldom_collecting
from engine.core.match import Match
from engine.core.rules import Rules
from engine.errors import BadInput, RuleFault
from engine.playtest.batch import Ticket
from engine.playtest.outset import Position
from engine.playtest.parcel import Parcel
from engine.playtest.records import GameRecord, Played
from engine.playtest.watcher import Watcher
from engine.storage.blame import explain
from engine.storage.save_format import read_bookmark, read_save
from engine.storage.scenarios import ScenarioFolder, rules_from
from engine.storage.scribe import encode
from engine.storage.sitting import Sitting

MOST_DECISIONS = 50_000
LONGEST_ERROR = 300


class NeverEnds(Exception):
    """A game has gone on far beyond any that people would play."""


class Bench:
    """Loads each run's table, armies and scripts once."""

    def __init__(self, parcel: Parcel, root: Path) -> None:
        self._parcel = parcel
        self._places = parcel.places(root)
        origin, scenario = Path(parcel.folders[0].origin), parcel.runs[0].setups[0].scenario
        self._folder = ScenarioFolder(origin, scenario)
        self._rules: dict[int, Rules] = {}
        self._saved = None if parcel.position is None else read_save(parcel.position.save.encode())

    def play(self, ticket: Ticket) -> Played:
        """Raises `BadInput` only if the scenario refuses to begin at all."""
        players, rules = self._parcel.batch.players_in(ticket.is_swapped), self._rules_of(ticket)
        try:
            match = self._begin(ticket, rules)
        except RuleFault as fault:
            is_first = ticket.number < len(self._parcel.batch.seatings)
            if is_first and isinstance(fault.__cause__, BadInput):
                raise BadInput(f"{self._parcel.batch.scenario}: {fault.__cause__}") from fault
            return self._failure(ticket, fault, None)
        sitting = Sitting(self._folder, match, players)
        try:
            return Played(_play_out(ticket, sitting, self._parcel.position))
        except Exception as fault:  # noqa: BLE001 - the edge that reports it
            return self._failure(ticket, fault, sitting)

    def _begin(self, ticket: Ticket, rules: Rules) -> Match:
        if self._saved is None:
            unseeded = self._parcel.runs[ticket.run].setups[ticket.is_swapped]
            return Match(unseeded.model_copy(update={"seed": ticket.seed}), rules)
        bookmark = read_bookmark(self._saved, rules)
        setup, bookmark = reseeded(self._saved.setup, rules, bookmark, ticket.seed)
        return Match(setup, rules, bookmark, self._saved.log)

    def _rules_of(self, ticket: Ticket) -> Rules:
        if ticket.run not in self._rules:
            run = self._parcel.runs[ticket.run]
            files = [self._places[place] / name for place, name in run.scripts]
            try:
                self._rules[ticket.run] = rules_from(self._folder, run.modules, files)
            except BadInput as error:
                raise BadInput(self._at_home(str(error))) from None
        return self._rules[ticket.run]

    def _failure(self, ticket: Ticket, fault: Exception, sitting: Sitting | None) -> Played:
        error = self._at_home(explain(fault)).encode(errors="replace").decode()[:LONGEST_ERROR]
        record, save = GameRecord(ticket=ticket, error=error), b""
        if sitting is not None:
            state = sitting.match.state
            record = record.model_copy(update={"turns": state.turn, "decisions": state.decisions})
            with suppress(Exception):  # The traceback matters more than the save.
                save = encode(sitting, self._parcel.saved_as)
        return Played(record, self._at_home("".join(traceback.format_exception(fault))), save)

    def _at_home(self, text: str) -> str:
        """With the user's own files named, and not the worker's copies."""
        for place, folder in reversed(list(zip(self._places, self._parcel.folders, strict=True))):
            text = text.replace(str(place), folder.origin)
        return text


@seldom_collecting()
def _play_out(ticket: Ticket, sitting: Sitting, position: Position | None) -> GameRecord:
    match = sitting.match
    watcher = Watcher(match.setup, match.rules)
    if position is not None:
        watcher.join(match.state)
    watcher.see(match.opening)
    while (decision := match.decision) is not None:
        if match.state.decisions >= MOST_DECISIONS:
            raise NeverEnds(f"there is no verdict after {MOST_DECISIONS:,} decisions")
        watcher.hear(decision.rule)
        watcher.see(match.answer(bot_answer(sitting.players[decision.side], match)))
    state, result = match.state, result_of(match.game)
    slain = watcher.slain + Counter({} if position is None else position.slain)
    return GameRecord(
        ticket=ticket,
        winner=result.verdict.winner,
        reason=result.verdict.reason,
        turns=state.turn,
        decisions=state.decisions,
        digest=match.digest(),
        figures=tuple(_figures(match, slain, result).items()),
        rules=tuple(watcher.rules()),
        units=tuple(watcher.services()),
        deaths=tuple(watcher.deaths()),
        landings=tuple(watcher.landings()),
    )


def _figures(match: Match, slain: Counter[str], result: BattleResult) -> dict[str, float]:
    """The score, if the scenario keeps one, and then its own figures."""
    game = match.game
    scores = {f"{game.side_name(side)}: score": score for side, score in result.scores.items()}
    keeps_score = bool(game.rules.adjusters.get(Scores))
    return game.adjusted(Figures(match.log, slain, scores if keeps_score else {})).values
