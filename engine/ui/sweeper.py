"""Keeps collections of garbage too short to feel in a game, and clears up after each game."""

import ctypes
import gc
import sys

from engine.core.garbage import pass_over_more

YOUNG_SWEEPS = 2
"""How many of the middle generation's collections may go by between two of ours."""
OF_A_GAME = (
    *("engine.table.", "engine.rules.", "engine.bots.", "scenarios."),
    *("engine.ui.board.labels", "engine.ui.board.lettering", "engine.ui.widgets.lettering"),
)
"""Where the caches that have a size hold one game's shapes, odds and words."""


class Sweeper:
    """It does nothing outside `passing_over_what_is_loaded`."""

    def __init__(self) -> None:
        self.has_changed_game = False
        self._is_passing_over = False

    def sweep(self, is_at_table: bool) -> None:
        """After a frame, since it is the first one that makes a table's scenery."""
        if self.has_changed_game:
            self.has_changed_game, self._is_passing_over = False, gc.get_freeze_count() > 0
            if self._is_passing_over and not is_at_table:
                _forget_the_last_game()
            pass_over_more()
            _give_back_memory()
        elif is_at_table and self._is_passing_over and gc.get_count()[2] >= YOUNG_SWEEPS:
            # What lives on at the table lasts as long as the game. Another screen's would leak.
            gc.collect()
            gc.freeze()


def _forget_the_last_game() -> None:
    for name, module in tuple(sys.modules.items()):
        for thing in tuple(vars(module).values()) if name.startswith(OF_A_GAME) else ():
            if hasattr(thing, "cache_clear") and thing.cache_info().maxsize is not None:
                thing.cache_clear()


def _give_back_memory() -> None:
    """glibc would keep the room that the last game's pictures took, scattered as it is."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
