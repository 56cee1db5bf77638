"""The commands that look back over a saved game, and begin another from its past."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from engine.cli.arguments import Players, Scripts, read_pairs
from engine.cli.outputs import check_output
from engine.cli.window import if_trusted, open_replay_window, open_window
from engine.errors import BadInput
from engine.storage.autosaves import autosave
from engine.storage.recording import Recording, read_recording
from engine.storage.saves import save_game
from engine.storage.scenarios import find_scenario
from engine.storage.sitting import Sitting, read_players

Save = Annotated[Path, Argument(metavar="SAVE", help="A saved game.")]
AtDecision = Annotated[
    int | None,
    Option("--at", min=0, metavar="DECISION", help="A save's decision, as its replay numbers it."),
]


def register(app: Typer) -> None:
    app.command()(replay)
    app.command()(branch)


def replay(file: Save, at: AtDecision = None, scripts: Scripts = None) -> None:
    """Watch a saved game, turn by turn."""
    if at is None:
        open_replay_window(lambda: (_read(file, scripts), None))
    else:
        open_replay_window(partial(recording_at, file, at, scripts))


def branch(
    file: Save,
    at: AtDecision = None,
    seed: Annotated[
        int | None, Option(metavar="N", help="Gives it other dice. They are the same otherwise.")
    ] = None,
    players: Players = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Saves it here, and opens no window.")
    ] = None,
    scripts: Scripts = None,
) -> None:
    """Begin a new game from a decision in a saved one."""
    if save is not None and os.path.realpath(save) == os.path.realpath(file):
        raise BadInput(f"{save}: the branch would overwrite its original. Give it another name.")
    check_output(save, "branch", may_replace=".json")
    named = read_pairs("--player", "SIDE=KIND", players)

    def begin() -> Sitting:
        recording, decision = recording_at(file, at, scripts)
        sitting = recording.branch(decision, read_players(recording.setup.scenario, named), seed)
        if save is None:
            autosave(sitting)
        else:
            save_game(sitting, save)
            echo(f"{save} branches at decision {decision}: {recording.when_asked(decision)}.")
        return sitting

    if save is None:
        open_window(if_trusted(begin))
    else:
        begin()


def recording_at(file: Path, at: int | None, scripts: str | None) -> tuple[Recording, int]:
    """Unless it is given, the decision is the one that the save waits at."""
    recording = _read(file, scripts)
    decision = recording.last_decision if at is None else at
    try:
        recording.check(decision)
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from None
    if at is None and recording.is_finished:
        raise BadInput(f"{file} is a finished game. Choose a decision with --at, 0 to {decision}.")
    return recording, decision


def _read(file: Path, scripts: str | None) -> Recording:
    return read_recording(file, None if scripts is None else find_scenario(scripts))
