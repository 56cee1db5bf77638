"""The commands that write a page of HTML: a battle report and a hand-out."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from engine.campaigns.ledger import is_campaign
from engine.cli.arguments import Armies, Change, GameArguments, Options, Scripts, read_pairs
from engine.cli.outputs import check_output
from engine.errors import BadInput
from engine.reports.battle import battle_report
from engine.reports.handout import handout
from engine.storage.scenarios import find_scenario, make_setup
from engine.storage.writing import write_atomically

Out = Annotated[Path, Option(metavar="HTML", help="The page to write.")]


def register(app: Typer) -> None:
    app.command("report")(write_report)
    app.command("handout")(write_handout)


def write_report(
    save: Annotated[Path, Argument(metavar="SAVE", help="A saved game, finished or not.")],
    out: Out,
    scripts: Scripts = None,
    on_change: Change = None,
) -> None:
    """Write a battle report: maps, the story, casualties and luck."""
    if is_campaign(save):
        raise BadInput(f"{save} is a campaign. Use `campaign export` for its page.")
    check_output(out, "report")
    sitting = GameArguments(scripts=scripts, on_change=on_change).resume(save)
    _write(out, battle_report(sitting.match))


def write_handout(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A scenario's id or folder.")],
    out: Out,
    options: Options = None,
    armies: Armies = None,
) -> None:
    """Write a hand-out for a real table: a measured map, the forces and the rules."""
    check_output(out, "hand-out")
    folder = find_scenario(scenario)
    chosen = read_pairs("--set", "OPTION=VALUE", options)
    setup = make_setup(folder, 0, chosen, read_pairs("--army", "SIDE=NAME_OR_FILE", armies))
    _write(out, handout(folder, setup))


def _write(out: Path, page: str) -> None:
    write_atomically(out, page.encode(errors="replace"))
    echo(f"Wrote {out}")
