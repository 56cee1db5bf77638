"""Running totals, which take the same room however many games there are."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import inf, sqrt

from engine.core.units import SideId
from engine.playtest.batch import Batch, exchanged
from engine.playtest.intervals import Estimate, paired_change, student, wilson
from engine.playtest.records import GameRecord

DRAW = ""
"""The result of a game that no side won."""
FAIR = 0.5
FAILURES_LISTED = 50


@dataclass
class Spread:
    """Of one number, over the games that reported it."""

    games: int = 0
    total: float = 0.0
    squares: float = 0.0
    least: float = inf
    most: float = -inf

    def add(self, value: float) -> None:
        self.games += 1
        self.total += value
        self.squares += value * value
        self.least, self.most = min(self.least, value), max(self.most, value)

    @property
    def mean(self) -> float:
        return self.total / (self.games or 1)

    @property
    def margin(self) -> float:
        """Either side of the mean, at 95%."""
        if self.games < 2:
            return 0.0
        variance = max(0.0, self.squares - self.total * self.mean) / (self.games - 1)
        return student(self.games - 1) * sqrt(variance / self.games)


@dataclass
class RuleTotal:
    games: int = 0
    fired: int = 0
    models: list[int] = field(default_factory=lambda: [0, 0])
    points: list[float] = field(default_factory=lambda: [0.0, 0.0])


@dataclass
class UnitTotal:
    points: float = 0.0
    earned: float = 0.0
    lost: float = 0.0


class RunTally:
    """The games of one set of options. A failed game counts only in `games` and `errors`."""

    def __init__(self, sides: tuple[SideId, ...]) -> None:
        self.sides = sides
        self._other = exchanged({side: side for side in sides})
        self.games = self.errors = 0
        self.results: Counter[str] = Counter()
        self.wins_by_seat: Counter[SideId] = Counter()
        """Each player and army goes by the side that it has when the seats are not swapped."""
        self.pairs: Counter[tuple[str, str]] = Counter()
        """The result of each seed in the first run, and in this."""
        self.turns = Spread()
        self.figures: defaultdict[str, Spread] = defaultdict(Spread)
        self.rules: defaultdict[str, RuleTotal] = defaultdict(RuleTotal)
        self.units: defaultdict[tuple[SideId, str], UnitTotal] = defaultdict(UnitTotal)
        self.deaths: Counter[tuple[SideId, int, int]] = Counter()
        self.landings: Counter[tuple[SideId, int, int]] = Counter()

    @property
    def finished(self) -> int:
        return self.games - self.errors

    @property
    def decided(self) -> int:
        return self.finished - self.results[DRAW]

    @property
    def lead(self) -> int:
        """In games, of whichever side has won more."""
        first, second = self.sides
        return abs(self.results[first] - self.results[second])

    def rate(self, result: str) -> Estimate:
        return wilson(self.results[result], self.finished)

    def share(self, side: SideId) -> Estimate:
        """Of the games that somebody won."""
        return wilson(self.results[side], self.decided)

    def score(self, seat: SideId) -> Estimate:
        """Of a player and his army, on whichever side, with draws as half."""
        return wilson(self.wins_by_seat[seat] + self.results[DRAW] / 2, self.finished)

    def change(self, result: str) -> Estimate:
        """In its rate, from the first run."""
        return paired_change(self.pairs, result)

    def add(self, record: GameRecord) -> None:
        self.games += 1
        if record.error:
            self.errors += 1
            return
        self.results[record.winner or DRAW] += 1
        if record.winner is not None:
            self.wins_by_seat[self._seat(record, record.winner)] += 1
        self.turns.add(record.turns)
        for name, value in record.figures:
            self.figures[name].add(value)
        self._add_rules(record)
        for service in record.units:
            unit = self.units[self._seat(record, service.side), service.name]
            unit.points += service.points
            unit.earned += service.earned
            unit.lost += service.lost
        for squares, spots in ((self.deaths, record.deaths), (self.landings, record.landings)):
            for side, column, row, models in spots:
                squares[side, column, row] += models

    def _add_rules(self, record: GameRecord) -> None:
        for use in record.rules:
            rule = self.rules[use.rule]
            rule.games += 1
            rule.fired += use.fired
            for side in range(len(self.sides)):
                rule.models[side] += use.models[side]
                rule.points[side] += use.points[side]

    def _seat(self, record: GameRecord, side: SideId) -> SideId:
        return SideId(self._other[side]) if record.ticket.is_swapped else side


class Tally:
    """Give it the games in the batch's order, and its sums are the same to the last digit."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.sides = tuple(batch.players)
        self.runs = [RunTally(self.sides) for _ in batch.runs]
        self.failures: list[GameRecord] = []
        """The first few."""
        self._baseline: GameRecord | None = None

    @property
    def games(self) -> int:
        return sum(run.games for run in self.runs)

    @property
    def errors(self) -> int:
        return sum(run.errors for run in self.runs)

    @property
    def is_complete(self) -> bool:
        return self.games == self.batch.total

    @property
    def fairest(self) -> int | None:
        """The run whose decided games are split most evenly, and of equals the most drawn.

        None if no game was decided.
        """
        leanings = [
            (run.lead / run.decided, run.lead / run.finished, -run.decided, index)
            for index, run in enumerate(self.runs)
            if run.decided
        ]
        return min(leanings)[-1] if leanings else None

    def add(self, record: GameRecord) -> None:
        run = self.runs[record.ticket.run]
        run.add(record)
        if record.error:
            if len(self.failures) < FAILURES_LISTED:
                self.failures.append(record)
        elif record.ticket.run == 0:
            self._baseline = record
        elif (twin := self._baseline) and twin.ticket.number == record.ticket.number:
            run.pairs[twin.winner or DRAW, record.winner or DRAW] += 1
