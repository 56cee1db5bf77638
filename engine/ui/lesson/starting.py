"""The ways into a lesson, and on from it."""

from functools import partial

from engine.bots.players import HUMAN, TACTICIAN
from engine.core.scenario import Scenario
from engine.core.units import SideId
from engine.storage.scenarios import ScenarioFolder, find_scenario
from engine.storage.sitting import start_sitting
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button


def start_lesson(shell: Shell, folder: ScenarioFolder) -> None:
    lesson = folder.scenario.lesson
    assert lesson is not None, "only a lesson is offered as one"
    _face_the_computer(shell, folder, lesson.player, lesson.seed)


def games_after(shell: Shell, scenario: Scenario) -> list[Button]:
    """One for each side of the scenario that a lesson leads to. The first to play is in gold."""
    if scenario.lesson is None or not scenario.lesson.leads_to:
        return []
    if (folder := shell.guard(partial(find_scenario, scenario.lesson.leads_to), None)) is None:
        return []
    following = folder.scenario
    buttons = [
        Button(
            f"Play {following.title} as {side.name}",
            partial(shell.leave, partial(_face_the_computer, shell, folder, side_id)),
            "accent" if side_id == following.first else "plain",
            tip=f"Against the computer. {side.goal}",
        )
        for side_id, side in following.sides.items()
    ]
    return sorted(buttons, key=lambda button: button.look == "accent")


def _face_the_computer(
    shell: Shell, folder: ScenarioFolder, side: SideId, seed: int | None = None
) -> None:
    players = dict.fromkeys(folder.scenario.sides, TACTICIAN) | {side: HUMAN}
    shell.play(start_sitting(folder, seed, players=players))
