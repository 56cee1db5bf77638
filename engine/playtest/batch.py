"""What a playtest is to play: which games, on which seeds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from itertools import product
from math import prod
from secrets import randbelow
from typing import NamedTuple

from pydantic import Field, NonNegativeInt, PositiveInt

from engine.bots.players import BOTS, PEOPLE, TACTICIAN
from engine.core.options import OptionValue
from engine.core.scenario import Scenario
from engine.core.units import SideId
from engine.errors import BadInput, UnknownName
from engine.storage.files import is_file
from engine.storage.scenarios import ScenarioFolder, find_scenario
from engine.storage.sitting import FRESH_SEEDS, read_players
from engine.table.data import Data

MOST_RUNS = 200


class Ticket(NamedTuple):
    """One game of a batch."""

    place: int
    """In the whole batch. The runs take turns, so more games only add to the end."""
    run: int
    number: int
    """In its run, from 0."""
    seed: int
    is_swapped: bool


class Start(Data):
    """The position in a saved game that a batch runs on from."""

    decision: NonNegativeInt
    when: str
    """Such as "Turn 3 · Chaos · Shooting"."""
    digest: str

    def __str__(self) -> str:
        return f"decision {self.decision} of a saved game ({self.when})"


class Batch(Data):
    scenario: str
    """Its id if it is installed, and otherwise its folder."""
    seed: int
    games: PositiveInt
    """In each run."""
    players: dict[SideId, str]
    options: dict[str, OptionValue] = Field(default_factory=dict)
    armies: dict[SideId, str] = Field(default_factory=dict)
    sweeps: tuple[tuple[str, tuple[OptionValue, ...]], ...] = ()
    swaps_seats: bool = False
    start: Start | None = None

    @cached_property
    def runs(self) -> list[dict[str, OptionValue]]:
        """The swept options of each run: every combination of their values."""
        swept = dict(self.sweeps)
        return [dict(zip(swept, values, strict=True)) for values in product(*swept.values())]

    @property
    def total(self) -> int:
        return self.games * len(self.runs)

    @property
    def seatings(self) -> tuple[bool, ...]:
        return (False, True) if self.swaps_seats else (False,)

    def ticket(self, place: int) -> Ticket:
        """Seeds count up from a scrambled start, so that batches 1 and 2 share no games."""
        start = int.from_bytes(sha256(str(self.seed).encode()).digest())
        number, run = divmod(place, len(self.runs))
        step, seating = divmod(number, len(self.seatings))
        return Ticket(place, run, number, (start + step) % FRESH_SEEDS, bool(seating))

    def options_in(self, run: int) -> dict[str, OptionValue]:
        return self.options | self.runs[run]

    def players_in(self, is_swapped: bool) -> dict[SideId, str]:
        return exchanged(self.players) if is_swapped else self.players

    def armies_in(self, folder: ScenarioFolder, run: int, is_swapped: bool) -> dict[str, str]:
        """What `--army` would have to say."""
        armies = self.armies
        if is_swapped:
            usual = folder.scenario.armies(self.options_in(run)).items()
            own = {side: str(folder.path / a) for side, a in usual if is_file(folder.path / a)}
            armies = exchanged(dict(usual) | own | armies)
        return {str(side): army for side, army in armies.items()}


def exchanged(seats: Mapping[SideId, str]) -> dict[SideId, str]:
    return dict(zip(seats, reversed(list(seats.values())), strict=True))


def plan_batch(
    folder: ScenarioFolder,
    games: int,
    seed: int | None = None,
    *,
    options: Mapping[str, OptionValue] | None = None,
    armies: Mapping[str, str] | None = None,
    players: Mapping[str, str] | None = None,
    sweeps: Mapping[str, Sequence[OptionValue]] | None = None,
    swaps_seats: bool = False,
) -> Batch:
    """Checks what a user has asked for. Without a seed the dice are fresh."""
    scenario, options, sweeps = folder.scenario, options or {}, sweeps or {}
    if any(kind in PEOPLE for kind in (players or {}).values()):
        raise BadInput(f"A playtest is between computer players. Choose from: {', '.join(BOTS)}.")
    if swaps_seats and games % 2:
        raise BadInput(f"Swapping seats plays each seed twice, so {games} games is one too few.")
    for name in sweeps.keys() & options.keys():
        raise BadInput(f"{name} is both set and swept. Choose one.")
    if (runs := prod(map(len, sweeps.values()))) > MOST_RUNS:
        raise BadInput(f"Those sweeps make {runs} runs, and the most is {MOST_RUNS}.")
    values = scenario.read_options(options)
    return Batch(
        scenario=short_name(folder),
        seed=randbelow(FRESH_SEEDS) if seed is None else seed,
        games=games,
        players=dict.fromkeys(scenario.sides, TACTICIAN) | read_players(scenario, players or {}),
        options={name: v for name, v in values.items() if v != scenario.options[name].initial},
        armies={scenario.side(side): army for side, army in (armies or {}).items()},
        sweeps=tuple((name, _swept(scenario, name, given)) for name, given in sweeps.items()),
        swaps_seats=swaps_seats,
    )


def short_name(folder: ScenarioFolder) -> str:
    with suppress(BadInput):
        if find_scenario(folder.scenario.id).path == folder.path:
            return folder.scenario.id
    return str(folder.path)


def _swept(scenario: Scenario, name: str, given: Sequence[OptionValue]) -> tuple[OptionValue, ...]:
    if name not in scenario.options:
        raise UnknownName("option", name, scenario.options)
    return tuple(dict.fromkeys(scenario.options[name].read(name, value) for value in given))
