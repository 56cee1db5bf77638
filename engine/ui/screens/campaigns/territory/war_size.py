"""Agreeing on a war of any size."""

from engine.campaigns.territory.challenges import LARGEST_WAR, SMALLEST_WAR
from engine.ui.screens.campaigns.face import Answer
from engine.ui.screens.campaigns.forms import SheetForm
from engine.ui.shell import Shell
from engine.ui.widgets.column import Column, read_whole

POINTS_WIDTH = 140


class WarSizeForm(SheetForm):
    has_one_box = True

    def __init__(self, shell: Shell, answer: Answer) -> None:
        super().__init__(shell, "The size of the war", "Roll for it")
        self._answer = answer
        self.focus.begin_in(self.box("Points"))

    def draw_fields(self, column: Column) -> None:
        span = f"{SMALLEST_WAR:,} to {LARGEST_WAR:,} a side, as both players agree"
        column.text("Points", self.box("Points"), POINTS_WIDTH, span)

    def submit(self) -> None:
        typed = self.text("Points").replace(",", "")
        size = read_whole(typed, "The size of a war", SMALLEST_WAR, LARGEST_WAR)
        self.back()
        self._answer([str(size)])
