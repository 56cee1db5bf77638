"""The commands that send a scenario to someone, and take one in."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer, echo

from engine.errors import BadInput
from engine.storage.installing import OnClash, install, read_delivery
from engine.storage.scenarios import find_scenario
from engine.storage.sharing import export_scenario
from engine.storage.trust import is_trusted
from engine.storage.writing import write_atomically


def register(app: Typer) -> None:
    app.command("export")(export_zip)
    app.command("install")(install_zip)


def export_zip(
    scenario: Annotated[str, Argument(metavar="SCENARIO", help="A scenario's id or folder.")],
    out: Annotated[
        Path | None, Option(metavar="ZIP", help="The file to write. Usually FOLDER.zip, here.")
    ] = None,
) -> None:
    """Pack a scenario into one zip file, to share."""
    folder = find_scenario(scenario)
    out = out or Path(f"{folder.path.name}.zip")
    if out.suffix.lower() != ".zip":
        raise BadInput(f"{out}: the file's name should end in .zip.")
    export = export_scenario(folder)
    write_atomically(out, export.content)
    echo("\n".join((f"{folder.scenario.title} is in {out}", *export.notes)))


def install_zip(
    file: Annotated[Path, Argument(metavar="ZIP", help="A scenario's zip file, or its folder.")],
    on_clash: Annotated[
        OnClash | None, Option("--on-clash", help="What to do if its name is taken.")
    ] = None,
) -> None:
    """Add a shared scenario to your own. This runs none of its scripts."""
    delivery = read_delivery(file)
    if delivery.clashes and on_clash is None:
        ways = "keep-both" + ", or --on-clash replace" * delivery.can_replace
        raise BadInput(f"{file} is not installed. {delivery.clash_in_words} Add --on-clash {ways}.")
    folder, notes = install(delivery, on_clash)
    echo("\n".join((f"{folder.scenario.title} is installed in {folder.path}", *notes)))
    if not is_trusted(folder):
        echo(
            "It has scripts, which are programs. The window asks before it runs them, but "
            "commands such as check, simulate and playtest do not: read them first."
        )
