"""The selection's orders, as buttons in the side panel."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.core.asks import Party, Pick, Preview
from engine.core.decisions import Offer
from engine.ui import theme
from engine.ui.play.hand import Hand
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button, flow
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import SMALL

HEIGHT = 34
GAP = 5
PICK_WIDTH = 172
DIGITS = (*range(1, 10), 0)
NOBODY_SELECTED = "Select some models first."
_FORECAST = SMALL._replace(size=13)


class Forecast(NamedTuple):
    """What an order would do with the selection, or why it cannot be given."""

    offer: Offer
    refusal: str | None
    preview: Preview


class Orders:
    def __init__(self, shell: Shell, hand: Hand) -> None:
        self._shell = shell
        self._hand = hand
        self._asked: tuple[object, frozenset[str]] | None = None
        self._forecasts: list[Forecast] = []
        self._buttons: list[tuple[FRect, Preview]] = []
        """Where each of them was last drawn."""
        self._digits: dict[tuple[str, str], int] = {}
        """The number that each order last had, by its decision's rule and its own key."""

    @property
    def is_empty(self) -> bool:
        return not (self._hand.selection.menu or self._current_forecasts())

    def pointed_at(self, canvas: Canvas) -> Preview | None:
        """What the order under the pointer would do."""
        shown = [forecast.preview for forecast in self._current_forecasts()]
        drawn = (preview for rect, preview in self._buttons if canvas.hovers(rect))
        return next((preview for preview in drawn if any(preview is p for p in shown)), None)

    def draw(self, canvas: Canvas, left: float, width: float, top: float) -> float:
        """Open orders stand before grey ones. Among orders for groups, each has a row to itself."""
        selection = self._hand.selection
        menu = (Forecast(o, o.refusal, Preview(o.refusal or o.hint)) for o in selection.menu)
        orders = sorted((*self._current_forecasts(), *menu), key=lambda order: bool(order.refusal))
        active = [o.key for o in (selection.dragging_offer, selection.clicking_offer) if o]
        numbered = zip(orders, self._numbers([order.offer for order in orders]), strict=True)
        listed = sorted(numbered, key=lambda pair: (bool(pair[0].refusal), (pair[1] or 10)))
        buttons = [
            self._button(offer, refusal, digit, offer.key in active and not refusal)
            for (offer, refusal, _), digit in listed
        ]
        has_picks = bool(selection.picks)
        widths = [width if has_picks else button.width(canvas) for button in buttons]
        rects, self._buttons = flow(widths, (left, top), width, HEIGHT, GAP), []
        for (order, _), button, rect in zip(listed, buttons, rects, strict=True):
            if has_picks:
                rect.width = min(width, max(PICK_WIDTH, button.width(canvas)))
                self._buttons.append((rect, order.preview))
            button.draw(canvas, rect)
            if has_picks:
                _draw_forecast(canvas, order, rect.move(rect.width + 2 * GAP, 0), left + width)
        return rects[-1].bottom if rects else top

    def _numbers(self, offers: Sequence[Offer]) -> list[int | None]:
        """An order keeps the number that it last had, unless another on show has it too."""
        decision = self._hand.selection.decision
        keys = [("" if decision is None else decision.rule, offer.key) for offer in offers]
        numbers: list[int | None] = []
        for key in keys:
            numbers.append(None if (last := self._digits.get(key)) in numbers else last)
        for index, key in enumerate(keys):
            free = next((digit for digit in DIGITS if digit not in numbers), None)
            if numbers[index] is None and free is not None:
                numbers[index] = free
                if key not in keys[:index]:
                    self._digits[key] = free
        return numbers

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
            guard, party = self._shell.guard, self._party
            self._forecasts = [
                guard(partial(_forecast, offer, party), Forecast(offer, None, Preview()))
                for offer in selection.picks
                if guard(partial(_concerns, offer, party), True)
            ]
        return self._forecasts

    @property
    def _party(self) -> Party:
        selection = self._hand.selection
        return Party(tuple(unit for unit in selection.units if unit in selection.selectable))


def _concerns(offer: Offer, party: Party) -> bool:
    return not party.units or (isinstance(offer.ask, Pick) and offer.ask.concerns(party))


def _forecast(offer: Offer, party: Party) -> Forecast:
    refusal = offer.refusal or (offer.ask.check(party) if party.units else NOBODY_SELECTED)
    return Forecast(offer, refusal, Preview(refusal) if refusal else offer.ask.preview(party))


def _draw_forecast(canvas: Canvas, order: Forecast, row: FRect, right: float) -> None:
    is_promise = not order.refusal and isinstance(order.offer.ask, Pick)
    style = _FORECAST._replace(face="medium", colour=theme.LEGAL) if is_promise else _FORECAST
    text, room = order.preview.text, right - row.left
    if room > 0:
        height = min(2 * style.line, canvas.height(text, style, room))
        canvas.paragraph(text, style, (row.left, row.centery - height / 2), room, most=2)
