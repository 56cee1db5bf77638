"""The ways on from the menu. Each imports its screens when it is taken, so the menu opens soon."""

from pathlib import Path

import pygame

from engine.storage.scenarios import ScenarioFolder
from engine.storage.sitting import Sitting
from engine.ui.shell import Screen, Shell


def table(shell: Shell, sitting: Sitting) -> Screen:
    from engine.campaigns.table import rejoin
    from engine.ui.screens.table import TableScreen

    rejoin(sitting)
    return TableScreen(shell, sitting)


def new_game(shell: Shell, folders: list[ScenarioFolder]) -> Screen:
    from engine.bots.players import TACTICIAN
    from engine.ui.screens.setup.screen import SetupScreen

    return SetupScreen(shell, folders, opponent=TACTICIAN)


def playtest(shell: Shell, folders: list[ScenarioFolder]) -> Screen:
    from engine.ui.screens.playtest.setup import PlaytestSetupScreen

    return PlaytestSetupScreen(shell, folders)


def saves(shell: Shell) -> Screen:
    from engine.ui.screens.saves.screen import LoadScreen

    return LoadScreen(shell)


def campaigns(shell: Shell) -> Screen:
    from engine.ui.screens.campaigns.listing import CampaignsScreen

    return CampaignsScreen(shell)


def workshop(shell: Shell) -> Screen:
    from engine.ui.screens.workshop.screen import WorkshopScreen

    return WorkshopScreen(shell)


def armies(shell: Shell) -> Screen:
    from engine.ui.screens.armies.shelf import ShelfScreen

    return ShelfScreen(shell)


def open_campaign(shell: Shell, path: Path) -> None:
    from engine.ui.screens.campaigns import listing

    listing.open_campaign(shell, path)


def take_drop(shell: Shell, event: pygame.Event) -> bool:
    """A scenario or a save is taken on any screen. Anything else is first offered to the screen."""
    from engine.ui.screens.armies.shelf import take_stray_drop
    from engine.ui.screens.saves.opening import take_save_drop
    from engine.ui.screens.workshop.screen import take_scenario_drop

    if take_scenario_drop(shell, event) or take_save_drop(shell, event):
        return True
    return shell.screen.handle(event) or take_stray_drop(shell, event)
