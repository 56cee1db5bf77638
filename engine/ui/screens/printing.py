"""Writing a battle report or a hand-out, and showing it in the player's browser."""

from functools import partial

from engine.core.setup import Setup
from engine.reports.battle import battle_report
from engine.reports.handout import handout
from engine.storage.exports import export_text
from engine.storage.scenarios import ScenarioFolder, make_setup
from engine.storage.sitting import Sitting
from engine.ui.browser import open_folder, open_in_browser
from engine.ui.screens.dialog import CLOSE, Dialog
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button


def show_battle_report(shell: Shell, sitting: Sitting) -> None:
    match = sitting.match
    _show(shell, "battle report", match.setup, battle_report(match))


def show_handout(shell: Shell, folder: ScenarioFolder, setup: Setup | None = None) -> None:
    """Without a `setup`, it has the usual options and armies."""
    setup = setup or make_setup(folder, seed=0)
    _show(shell, "hand-out", setup, handout(folder, setup))


def _show(shell: Shell, what: str, setup: Setup, page: str) -> None:
    path = export_text(f"{what} {setup.scenario.title}", ".html", page)
    open_in_browser(path)
    text = f"It is opening in your browser, where you can print it. The file is\n{path}"
    folder = Button("Open the folder", partial(open_folder, path.parent))
    shell.open(Dialog(shell, f"The {what} is saved", text, [folder], CLOSE))
