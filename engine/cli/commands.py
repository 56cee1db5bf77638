"""The commands. Their names, arguments and JSON are a public interface."""

import json
import os
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Exit, Option, Typer, echo
from typer.core import TyperGroup
from typer.main import get_group

from engine import __version__
from engine.bots.players import BOTS, PEOPLE
from engine.campaigns.ledger import is_campaign
from engine.cli import authoring, pages, replay, sharing
from engine.cli.arguments import (
    Armies,
    AsJson,
    Change,
    GameArguments,
    Options,
    Players,
    ScenarioOrSave,
    Scripts,
    Seed,
    read_size,
)
from engine.cli.army import army
from engine.cli.bench import bench
from engine.cli.campaigns.commands import campaign
from engine.cli.odds import odds
from engine.cli.outputs import check_output
from engine.cli.playtest import compare_batches, playtest
from engine.cli.simulation import STAND_IN, describe, outcome_of, play_on, write_log
from engine.cli.window import if_trusted, open_campaign_window, open_window, write_screenshot
from engine.core.options import spell
from engine.core.scenario import Scenario
from engine.errors import BadInput
from engine.storage.saves import save_game
from engine.storage.scenarios import installed_folders, read_folder

app = Typer(
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.add_typer(odds, name="odds")
app.add_typer(army, name="army")
app.add_typer(campaign, name="campaign")
app.command()(playtest)
app.command("compare")(compare_batches)
app.command()(bench)
for group in (authoring, sharing, replay, pages):
    group.register(app)


@cache
def command_group() -> TyperGroup:
    return get_group(app)


@app.callback(invoke_without_command=True)
def menu(
    context: Context,
    version: Annotated[bool, Option("--version", help="Prints the version.")] = False,
) -> None:
    """Bridgehead, a tabletop wargame simulator. With no command it opens the menu."""
    if version:
        echo(f"Bridgehead {__version__}")
        raise Exit
    if context.invoked_subcommand is None:
        open_window(None)


@app.command()
def play(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A scenario's id or folder.")],
    seed: Seed = None,
    options: Options = None,
    armies: Armies = None,
    players: Players = None,
) -> None:
    """Open the table for a new game."""
    open_window(if_trusted(partial(GameArguments(seed, options, armies, players).start, scenario)))


@app.command("open")
def open_save(
    file: Annotated[Path, Argument(metavar="FILE", help="A saved game, or a campaign.")],
    players: Players = None,
    scripts: Scripts = None,
    on_change: Change = None,
) -> None:
    """Open a saved game, or a campaign."""
    if is_campaign(file):
        if players or scripts or on_change:
            raise BadInput(f"{file} is a campaign, so it takes none of a saved game's options.")
        open_campaign_window(file)
        return
    game = GameArguments(players=players, scripts=scripts, on_change=on_change)
    open_window(if_trusted(partial(game.resume, file)))


@app.command()
def scenarios(as_json: AsJson = False) -> None:
    """List the scenarios, with their sides and options."""
    found = []
    for path in installed_folders():
        try:
            if (folder := read_folder(path)).is_listed:
                found.append(folder.scenario)
        except BadInput as error:
            echo(f"Left out: {error}", err=True)
    if as_json:
        echo(json.dumps([_listing(scenario) for scenario in found]))
    else:
        echo("\n\n".join(_description(scenario) for scenario in found))


@app.command()
def simulate(
    target: ScenarioOrSave,
    seed: Seed = None,
    options: Options = None,
    armies: Armies = None,
    players: Players = None,
    stop_after: Annotated[
        int | None, Option(min=0, metavar="DECISIONS", help="Stops after this many more.")
    ] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Saves where it stops.")] = None,
    log: Annotated[Path | None, Option(metavar="FILE", help="Writes one event a line.")] = None,
    scripts: Scripts = None,
    on_change: Change = None,
    as_json: AsJson = False,
) -> None:
    """Play one game without a window."""
    game = GameArguments(seed, options, armies, players, scripts, on_change)
    if any(kind in PEOPLE for kind in game.named_players.values()):
        raise BadInput(f"A human cannot play without the window. Choose from: {', '.join(BOTS)}.")
    check_output(save, "save", may_replace=".json")
    check_output(log, "log")
    if log is not None and save is not None and os.path.realpath(log) == os.path.realpath(save):
        raise BadInput(f"{log}: the log would overwrite the save. Give it a name of its own.")
    sitting = game.start_or_resume(target, STAND_IN)
    humans = [side for side, kind in sitting.players.items() if kind in PEOPLE]
    plays = stop_after != 0 and sitting.match.decision is not None
    play_on(sitting, stop_after)
    if save is not None:
        save_game(sitting, save)
    if log is not None:
        write_log(sitting.match, log)
    if humans and plays:
        echo(f"The {STAND_IN} stood in for {' and '.join(humans)}.", err=True)
    match = sitting.match
    echo(json.dumps(outcome_of(match)._asdict()) if as_json else describe(match))


@app.command()
def screenshot(
    target: ScenarioOrSave,
    out: Annotated[Path, Option(metavar="PNG", help="The picture to write.")],
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "1920x1080",
    seed: Seed = None,
    options: Options = None,
    armies: Armies = None,
    players: Players = None,
    scripts: Scripts = None,
    on_change: Change = None,
) -> None:
    """Draw the table screen, with no display needed."""
    game, pixels = (
        GameArguments(seed, options, armies, players, scripts, on_change),
        read_size(size),
    )
    write_screenshot(game.start_or_resume(target), out, pixels)


def _listing(scenario: Scenario) -> dict[str, object]:
    return {
        "id": scenario.id,
        "title": scenario.title,
        "sides": list(scenario.sides),
        "options": {
            name: option.model_dump(exclude_defaults=True) | {"default": option.initial}
            for name, option in scenario.options.items()
        },
    }


def _description(scenario: Scenario) -> str:
    lines = [f"{scenario.id}: {scenario.title}", scenario.summary]
    lines.append(f"Sides: {', '.join(scenario.sides)}")
    for name, option in scenario.options.items():
        if option.range is None:
            values = "|".join(map(spell, option.choices))
        else:
            values = f"{option.initial} ({option.range[0]} to {option.range[1]})"
        lines.append(f"{f'--set {name}={values}':<36} {option.title}")
    return "\n  ".join(filter(None, lines))
