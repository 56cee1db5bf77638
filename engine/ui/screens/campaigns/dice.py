"""Typing in the dice that were rolled on a real table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import FRect

from engine.campaigns.entries import Entry
from engine.campaigns.journal import Campaign
from engine.campaigns.refusals import Refused
from engine.ui import theme
from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button, flow, main_button
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.dice import draw_die
from engine.ui.widgets.lettering import BODY, QUIET, RUBRIC, STRONG
from engine.ui.widgets.sheet import draw_sheet

WIDTH, HEIGHT = 680, 300
LARGE_DIE, SMALL_DIE = 64, 28
PIPS = 6
UPSHOT_LINES = 5


class DiceScreen(Screen):
    def __init__(
        self,
        shell: Shell,
        campaign: Campaign[Any],
        entry: Entry,
        done: Callable[[Sequence[int] | None], object],
    ) -> None:
        """`done` is given None if the program is to roll after all."""
        super().__init__(shell)
        self._campaign, self._entry, self._done = campaign, entry, done
        self._faces: list[int] = []
        self._wanted = campaign.dice_wanted(entry)
        self._upshot = ""
        """What the dice come to, once they are all in."""
        self._error = ""

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            for mark in filter(str.isdecimal, event.text):
                self._add(int(mark))
        return event.type == pygame.TEXTINPUT

    def draw(self, canvas: Canvas) -> None:
        wanted, faces = self._wanted, self._faces
        buttons = [
            Button("Cancel", self.close),
            Button("Take one back", self._take_back if faces else None, key=pygame.K_BACKSPACE),
            main_button("Enter these dice", None if wanted else partial(self._finish, faces))
            if faces
            else main_button("Roll them here", partial(self._finish, None)),
        ]
        room = draw_sheet(canvas, "Roll the dice", WIDTH, HEIGHT, buttons)
        text = "That is all the dice." if wanted is None else f"Roll {wanted}."
        canvas.paragraph(text, STRONG, room.topleft, room.width, 2)
        line = FRect(room.left, room.top + 52, room.width, 24)
        if self._error:
            canvas.text(self._error, QUIET.coloured(theme.ILLEGAL), line)
        elif wanted is not None:
            canvas.text("Type each face in turn, or click it.", QUIET, line)
        else:
            canvas.paragraph(self._upshot, BODY, line.topleft, line.width, UPSHOT_LINES)
        for face in range(1, wanted.sides + 1) if wanted else ():
            left = room.left + (face - 1) * (LARGE_DIE + GAP)
            rect = FRect(left, room.top + 92, LARGE_DIE, LARGE_DIE)
            draw_face(canvas, rect, face)
            canvas.add(Control(str(face), rect, partial(self._add, face)))
        canvas.text("SO FAR" * bool(faces), RUBRIC, line.move(0, 132))
        rects = flow([SMALL_DIE] * len(faces), (room.left, room.top + 214), WIDTH, SMALL_DIE, 5)
        for face, rect in zip(faces, rects, strict=True):
            draw_face(canvas, rect, face)

    def _add(self, face: int) -> None:
        if self._wanted is not None:
            try:
                self._wanted = self._campaign.dice_wanted(self._entry, [*self._faces, face])
            except Refused as refusal:
                self._error = refusal.reason
            else:
                self._faces.append(face)
                self._error, self._upshot = "", "" if self._wanted else self._foreseen()

    def _foreseen(self) -> str:
        after = self._campaign.enter(self._entry, self._faces)
        return " ".join(f"{note.text}." for note in after.notes_on(len(after.lines)) if note.dice)

    def _take_back(self) -> None:
        self._faces.pop()
        self._wanted, self._error = self._campaign.dice_wanted(self._entry, self._faces), ""

    def _finish(self, faces: Sequence[int] | None) -> None:
        self.close()
        self._done(faces)


def draw_face(canvas: Canvas, rect: FRect, face: int) -> None:
    """In pips if it can be, and otherwise as a figure."""
    if face <= PIPS:
        draw_die(canvas, rect, face)
    else:
        canvas.box(rect, theme.INK, rect.width / 5)
        canvas.text(str(face), STRONG.coloured(theme.GROUND), rect, "centre")
