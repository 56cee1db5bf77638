"""What a screen is, and what it can ask of the window."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

import pygame

from engine.core.game import Game
from engine.core.log import Moment
from engine.core.state import State
from engine.storage.sitting import Sitting
from engine.ui.board.playback import Playback
from engine.ui.preferences import Preferences
from engine.ui.sound.speaker import Speaker
from engine.ui.widgets.canvas import Action, Canvas, Spot

T = TypeVar("T")


class Shell(Protocol):
    pointer: Spot | None
    """In pixels."""
    preferences: Preferences
    speaker: Speaker

    @property
    def screen(self) -> "Screen":
        """The one on top."""

    def open(self, screen: "Screen") -> None: ...

    def close(self, screen: "Screen") -> None: ...

    def play(self, sitting: Sitting) -> None:
        """Go to the table, in place of any game that is open."""

    def home(self) -> None:
        """Go to the menu or, from a game, to the screen that awaits it."""

    @property
    def home_label(self) -> str:
        """For a button that leaves the open game."""

    def show_campaign(self, path: Path) -> None:
        """Go to a campaign, in place of any game that is open."""

    def perform(self, game: Game, before: State, moments: Sequence[Moment]) -> Playback:
        """An animation at the player's chosen speed, with its sounds."""

    def quit(self) -> None: ...

    def leave(self, then: Action) -> None:
        """Do something that ends the open game, once the player has been warned of any loss."""

    def attempt(self, action: Action) -> None:
        """Do something, and tell the player if it fails. If it needs their trust, ask first."""

    def guard(self, work: Callable[[], T], otherwise: T) -> T:
        """Ask the rules something for display. A fault is reported once, and play goes on."""


class Screen(ABC):
    is_overlay = True
    """Whether the screen beneath shows through. Esc closes such a screen."""
    help_page = "Playing"
    """The page of the controls that F1 opens here."""
    awaits_game = False
    """Whether a game that is begun from here comes back here."""
    way_back = "Main menu"
    """What the button that does so is called."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether the event is spent. If not, it goes to the controls on screen."""
        return False

    def tick(self, seconds: float) -> bool:
        """Let time pass. Returns whether there is something new to draw."""
        return False

    def rest(self) -> None:
        """Another screen has come on top."""
        return

    def warns_before(self, leaving: Action) -> bool:
        """Whether leaving would lose something, in which case it now asks the player."""
        return False

    def close(self) -> None:
        self.shell.close(self)
