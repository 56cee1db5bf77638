"""The selection's orders, as buttons in the side panel."""

from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.core.asks import Party, Preview
from engine.core.decisions import Offer
from engine.ui import theme
from engine.ui.play.hand import Hand
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, flow
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import SMALL

HEIGHT = 36
GAP = 5
PICK_WIDTH = 172
NOBODY_SELECTED = "Select some models first."
_FORECAST = SMALL._replace(size=13)


class Forecast(NamedTuple):
    """What a `Pick` would do with the selection, or why it cannot be given."""

    offer: Offer
    refusal: str | None
    preview: Preview


class Orders:
    def __init__(self, shell: Shell, hand: Hand) -> None:
        self._shell = shell
        self._hand = hand
        self._asked: tuple[object, frozenset[str]] | None = None
        self._forecasts: list[Forecast] = []
        self._buttons: list[FRect] = []
        """Where each of them was last drawn."""

    @property
    def is_empty(self) -> bool:
        return not (self._hand.selection.menu or self._hand.selection.picks)

    def pointed_at(self, canvas: Canvas) -> Preview | None:
        """What the order under the pointer would do."""
        drawn = zip(self._buttons, self._current_forecasts(), strict=False)
        return next((forecast.preview for rect, forecast in drawn if canvas.hovers(rect)), None)

    def draw(self, canvas: Canvas, left: float, width: float, top: float) -> float:
        """Orders for groups come first, so that they keep their places and their numbers."""
        selection, digits = self._hand.selection, chain(range(1, 10), (0,), repeat(None))
        self._buttons = []
        for offer, refusal, preview in self._current_forecasts():
            text, rect = preview.text, FRect(left, top, PICK_WIDTH, HEIGHT)
            button = self._button(offer, refusal, next(digits), lit=False)
            replace(button, tip=offer.hint).draw(canvas, rect)
            self._buttons.append(rect)
            style = _FORECAST if refusal else _FORECAST._replace(face="medium", colour=theme.LEGAL)
            room = width - PICK_WIDTH - 2 * GAP
            height = min(2 * style.line, canvas.height(text, style, room))
            at = left + width - room, top + (HEIGHT - height) / 2
            canvas.paragraph(text, style, at, room, most=2)
            top += HEIGHT + GAP
        active = [o.key for o in (selection.dragging_offer, selection.clicking_offer) if o]
        buttons = [
            self._button(offer, offer.refusal, digit, offer.key in active and not offer.refusal)
            for offer, digit in zip(selection.menu, digits, strict=False)
        ]
        rects = flow((button.width(canvas) for button in buttons), (left, top), width, HEIGHT, GAP)
        for button, rect in zip(buttons, rects, strict=True):
            button.draw(canvas, rect)
        return rects[-1].bottom if rects else top - GAP

    def _button(self, offer: Offer, refusal: str | None, digit: int | None, lit: bool) -> Button:
        return Button(
            offer.label,
            None if refusal else partial(self._hand.choose, offer),
            "chosen" if lit else "plain",
            None if digit is None else pygame.K_0 + digit,
            tip=refusal or offer.hint,
            size=15,
            keycap="" if digit is None else str(digit),
        )

    def _current_forecasts(self) -> list[Forecast]:
        selection = self._hand.selection
        decision, units = selection.decision, frozenset(selection.units)
        if self._asked is None or self._asked[0] is not decision or self._asked[1] != units:
            self._asked = decision, units
            self._forecasts = [
                self._shell.guard(partial(self._forecast, offer), Forecast(offer, None, Preview()))
                for offer in selection.picks
            ]
        return self._forecasts

    def _forecast(self, offer: Offer) -> Forecast:
        selection = self._hand.selection
        party = Party(tuple(unit for unit in selection.units if unit in selection.selectable))
        refusal = offer.refusal or (offer.ask.check(party) if party.units else NOBODY_SELECTED)
        return Forecast(offer, refusal, Preview(refusal) if refusal else offer.ask.preview(party))
