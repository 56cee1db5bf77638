"""Sending a scenario to someone, and taking one in."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from engine.storage.files import is_file, read_bytes
from engine.storage.home import home
from engine.storage.installing import Delivery, OnClash, install, read_delivery
from engine.storage.scenarios import ScenarioFolder
from engine.storage.sharing import export_scenario
from engine.storage.trust import is_trusted
from engine.storage.writing import write_atomically
from engine.ui.browser import open_folder
from engine.ui.screens.dialog import CLOSE, Dialog
from engine.ui.screens.file_picker import FilePicker
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button

Arrived = Callable[[ScenarioFolder], object]
ABOUT = (
    "Choose a scenario's zip file, or drop it on the window. Installing runs none of its scripts."
)


def export(shell: Shell, folder: ScenarioFolder) -> None:
    """Never over a different file."""
    content, notes = export_scenario(folder)
    names = (folder.path.name + f"-{number}" * (number > 1) for number in count(1))
    paths = (home() / "exports" / f"{name}.zip" for name in names)
    path = next(path for path in paths if not is_file(path) or read_bytes(path) == content)
    write_atomically(path, content)
    how = "Send that file. Whoever drops it on their window has the scenario."
    text = "\n\n".join((f"It is in {path}\n{how}", *notes))
    show = Button("Open the folder", partial(open_folder, path.parent))
    shell.open(Dialog(shell, "The scenario is exported", text, [show], CLOSE))


def pick_zip(shell: Shell, arrived: Arrived) -> None:
    def choose(path: Path) -> None:
        delivery = read_delivery(path)
        picker.back()
        offer(shell, delivery, arrived)

    shell.open(picker := FilePicker(shell, "Install a scenario", ABOUT, (".zip",), choose))


def offer(shell: Shell, delivery: Delivery, arrived: Arrived) -> None:
    """Install it, after asking what to do if its name is taken."""
    go_on = partial(_install, shell, delivery, arrived)
    if not delivery.clashes:
        go_on(None)
        return
    choices = [Button("Keep both", partial(go_on, "keep-both"))]
    text = f"{delivery.clash_in_words} Keep both, and the new one gets a number after its name."
    if delivery.can_replace:
        choices.append(Button("Replace it", partial(go_on, "replace")))
        text += " Replace it, and the old one can be brought back in the workshop."
    shell.open(Dialog(shell, f"Install {delivery.scenario.title}?", text, choices))


def _install(shell: Shell, delivery: Delivery, arrived: Arrived, on_clash: OnClash | None) -> None:
    folder, notes = install(delivery, on_clash)
    arrived(folder)
    text = f"{folder.scenario.title} is now in the workshop, and under New game."
    if not is_trusted(folder):
        text += " It has scripts. None has run, and you will be asked before any does."
    shell.open(Dialog(shell, "The scenario is installed", "\n\n".join((text, *notes))))
