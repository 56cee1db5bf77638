"""The arguments that several commands share, and the game that they describe."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from engine.bots.players import HUMAN, PLAYER_KINDS
from engine.errors import BadInput
from engine.rules.common.inspection import army_warnings
from engine.storage.files import is_file
from engine.storage.saves import OnChange, load_game
from engine.storage.scenarios import SCENARIO_FILE, find_scenario
from engine.storage.sitting import Sitting, read_players, start_sitting

SMALLEST = 1280, 720
LARGEST = 7680, 4320

ScenarioOrSave = Annotated[
    str, Argument(metavar="SCENARIO_OR_SAVE", help="A scenario's id or folder, or a saved game.")
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Fixes the dice.")]
Options = Annotated[
    list[str] | None, Option("--set", metavar="OPTION=VALUE", help="Sets a scenario option.")
]
Armies = Annotated[
    list[str] | None, Option("--army", metavar="SIDE=NAME_OR_FILE", help="Gives a side an army.")
]
Players = Annotated[
    list[str] | None,
    Option("--player", metavar="SIDE=KIND", help=f"Who plays a side: {', '.join(PLAYER_KINDS)}."),
]
Scripts = Annotated[
    str | None,
    Option("--scenario", metavar="FOLDER", help="Runs a save with this folder's scripts."),
]
Change = Annotated[
    OnChange | None,
    Option("--on-change", help="What to do with a save's half-played action if a rule changed."),
]
AsJson = Annotated[bool, Option("--json", help="Prints one JSON document.")]


@dataclass(frozen=True)
class GameArguments:
    seed: int | None = None
    options: Sequence[str] | None = None
    armies: Sequence[str] | None = None
    players: Sequence[str] | None = None
    scripts: str | None = None
    on_change: OnChange | None = None

    @property
    def named_players(self) -> dict[str, str]:
        return read_pairs("--player", "SIDE=KIND", self.players)

    def start(self, scenario: str, usual_player: str = HUMAN) -> Sitting:
        if self.scripts is not None or self.on_change is not None:
            raise BadInput(f"--scenario and --on-change are for a save, and {scenario} is not one.")
        folder = find_scenario(scenario)
        sitting = start_sitting(
            folder,
            self.seed,
            read_pairs("--set", "OPTION=VALUE", self.options),
            read_pairs("--army", "SIDE=NAME_OR_FILE", self.armies),
            {str(side): usual_player for side in folder.scenario.sides} | self.named_players,
        )
        for warning in army_warnings(sitting.match.game):
            echo(warning, err=True)
        return sitting

    def resume(self, save: Path) -> Sitting:
        if self.seed is not None or self.options or self.armies:
            raise BadInput(
                f"{save}: a save keeps its own dice, options and armies, "
                "so --seed, --set and --army cannot be used with it."
            )
        folder = None if self.scripts is None else find_scenario(self.scripts)
        sitting = load_game(save, self.on_change, folder)
        sitting.players |= read_players(sitting.match.setup.scenario, self.named_players)
        return sitting

    def start_or_resume(self, target: str, usual_player: str = HUMAN) -> Sitting:
        return self.resume(Path(target)) if is_save(target) else self.start(target, usual_player)


def is_save(target: str) -> bool:
    path = Path(target)
    return path.name != SCENARIO_FILE and (is_file(path) or path.suffix in (".json", ".bak"))


def read_size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"([0-9]{1,5})[xX×]([0-9]{1,5})", text.strip()):
        width, height = int(found[1]), int(found[2])
        if SMALLEST[0] <= width <= LARGEST[0] and SMALLEST[1] <= height <= LARGEST[1]:
            return width, height
    limits = " to ".join(f"{across}x{down}" for across, down in (SMALLEST, LARGEST))
    raise BadInput(f"--size takes WxH, from {limits}, not '{text}'.")


def read_pairs(flag: str, form: str, given: Sequence[str] | None) -> dict[str, str]:
    pairs = {}
    for text in given or ():
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise BadInput(f"{flag} takes {form}, not '{text}'.")
        pairs[name] = value
    return pairs
