"""What the players are asked before a roll is taken back or a game is given up."""

from functools import partial

from engine.storage.posting import correspondent
from engine.ui.play.flow import Flow
from engine.ui.screens.dialog import Dialog
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button


def ask_to_undo(shell: Shell, flow: Flow) -> None:
    """Undo is free until dice have been rolled."""
    match, humans = flow.match, flow.humans
    if warning := _told_of_undo_by_file(flow):
        choices = [Button("Undo", flow.undo)]
        shell.open(Dialog(shell, "Take it back?", warning, choices))
    elif not match.undo_crosses_dice(humans):
        flow.undo()
    elif len(humans) > 1:
        text = (
            "Dice have been rolled since the last decision, so your opponent must agree. "
            "The same dice will come up again, and the log will record the undo."
        )
        agree = Button("Opponent agrees", flow.undo)
        shell.open(Dialog(shell, "Take back a roll?", text, [agree], "Opponent refuses"))
    else:
        text = "Dice have been rolled since your last decision. The log will record the undo."
        choices = [
            Button("Undo with fresh dice", partial(flow.undo, fresh_dice=True)),
            Button("Undo with the same dice", flow.undo, "accent"),
        ]
        shell.open(Dialog(shell, "Take back a roll?", text, choices))


def _told_of_undo_by_file(flow: Flow) -> str:
    """An opponent who is elsewhere cannot be asked, so there are no fresh dice."""
    match, humans = flow.match, flow.humans
    if (side := correspondent(flow.sitting.players)) is None:
        return ""
    name, warnings = match.game.side_name(side), []
    if match.history[-2].side == side:
        warnings.append(f"This takes back what was done since {name} was asked, their moves too.")
    if flow.is_sent:
        warnings.append(f"The file for {name} is already written, and you must send a new one.")
    if match.undo_crosses_dice(humans):
        warnings.append(f"The same dice will come up again, and {name} will see it in the log.")
    return " ".join(warnings)


def ask_to_concede(shell: Shell, flow: Flow) -> None:
    name = flow.match.game.side_name
    choices = [
        Button(f"Concede as {name(side)}", partial(flow.concede, side)) for side in flow.humans
    ]
    text = "The game ends at once, and the other side wins."
    shell.open(Dialog(shell, "Concede the game?", text, choices, "Play on"))
