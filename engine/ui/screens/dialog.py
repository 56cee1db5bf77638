"""A message, or a question with a few answers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame

from engine.ui.shell import Screen, Shell
from engine.ui.widgets.buttons import GAP, Button
from engine.ui.widgets.canvas import Action, Canvas
from engine.ui.widgets.focus import Focus
from engine.ui.widgets.lettering import BODY
from engine.ui.widgets.sheet import draw_sheet

WIDTH = 620
MOST_LINES = 20
CLOSE = "Close"
TEXT = BODY._replace(size=17)


class Dialog(Screen):
    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        choices: Sequence[Button] = (),
        dismissal: str = "Cancel",
    ) -> None:
        """Any choice closes it, as does Esc. Enter takes the accented choice, or else Close."""
        super().__init__(shell)
        self._title = title
        self._text = text
        self._focus = Focus()
        answers = [
            replace(
                choice,
                action=partial(self._take, choice.action),
                key=pygame.K_RETURN if choice.look == "accent" else None,
            )
            for choice in choices
        ]
        if not answers or (dismissal == CLOSE and not any(answer.key for answer in answers)):
            self._buttons = [*answers, Button(CLOSE, self.close, "accent", pygame.K_RETURN)]
        else:
            self._buttons = [Button(dismissal, self.close), *answers]

    def draw(self, canvas: Canvas) -> None:
        width = max(WIDTH, sum(button.width(canvas) + GAP for button in self._buttons))
        height = min(canvas.height(self._text, TEXT, width), MOST_LINES * TEXT.line)
        room = draw_sheet(canvas, self._title, width, height, self._buttons)
        canvas.paragraph(self._text, TEXT, room.topleft, room.width, MOST_LINES)
        self._focus.follow(canvas, (), ())

    def handle(self, event: pygame.Event) -> bool:
        return self._focus.handle(event)

    def _take(self, action: Action | None) -> None:
        self.close()
        if action is not None:
            action()
