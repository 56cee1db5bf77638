"""Writing the game for an opponent who is elsewhere, and saying what to do with the file."""

from collections.abc import Callable
from functools import partial

from engine.core.units import SideId
from engine.storage.posting import write_for
from engine.storage.sitting import Sitting
from engine.ui.browser import open_folder
from engine.ui.screens.dialog import CLOSE, Dialog
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button

SEND = "Send to opponent"
SEND_TIP = "Writes the game as a file, for them to open on their own computer."


def ask_who_leaves(shell: Shell, sitting: Sitting, then: Callable[[SideId], object]) -> None:
    choices = [
        Button(f"{side.name} is elsewhere", partial(then, side_id))
        for side_id, side in sitting.match.setup.scenario.sides.items()
    ]
    text = (
        "Both sides are played here. From now on your opponent plays at their own computer, "
        "and the game goes back and forth as a file."
    )
    shell.open(Dialog(shell, "Which side is your opponent's?", text, choices))


def send_game(shell: Shell, sitting: Sitting, side: SideId) -> None:
    path, name = write_for(sitting, side), sitting.match.game.side_name(side)
    sitting.sent_at = sitting.match.state
    text = (
        f"Send them this file, by e-mail or any other way:\n{path}\n\n"
        "They drop it on their own Bridgehead window, and see what has happened since their "
        "last move."
    )
    if sitting.match.decision is not None:
        text += " Do the same with the file that comes back. You can close the game meanwhile."
    folder = Button("Open the folder", partial(open_folder, path.parent))
    shell.open(Dialog(shell, f"The file for {name} is ready", text, [folder], CLOSE))
