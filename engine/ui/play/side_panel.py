"""Beside the table: the tray of units to be placed, a card, the selection's orders, the log."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.core.cards import Card, card_of
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.props import Ambience
from engine.core.units import UnitId, Whereabouts
from engine.ui import theme
from engine.ui.play.card import draw_card
from engine.ui.play.hand import Hand
from engine.ui.play.log import Log
from engine.ui.play.orders import Orders
from engine.ui.play.tray import Tray
from engine.ui.shell import Shell
from engine.ui.widgets.canvas import Canvas
from engine.ui.widgets.lettering import RUBRIC
from engine.ui.widgets.scroll import Scroll

MARGIN = 16
HEADING = 26
SECTION_GAP = 10
LOG_ROOM = 150
"""Kept free of the card, as the orders' room is, however much it has to say."""
LEAST_CARD = 230


class SidePanel:
    def __init__(self, shell: Shell, hand: Hand, log: Log) -> None:
        self._shell = shell
        self._hand = hand
        self._log = log
        self._tray = Tray(hand)
        self.orders = Orders(shell, hand)
        self._carded: UnitId | None = None
        """The last card stays up, so that the log does not jump as the pointer crosses units."""
        self._card_scroll, self._orders_scroll = Scroll(), Scroll()

    def handle(self, event: pygame.Event) -> bool:
        scrolls = self._tray.scroll, self._card_scroll, self._orders_scroll, self._log.scroll
        return any(s.most and s.handle(event, self._shell.pointer) for s in scrolls)

    def draw(self, canvas: Canvas, panel: FRect, game: Game, entries: Sequence[LogEntry]) -> None:
        canvas.box(panel, theme.PANEL)
        room = panel.inflate(-2 * MARGIN, -MARGIN)

        def below(top: float) -> FRect:
            return FRect(room.left, top, room.width, max(0, room.bottom - top))

        stacks = self._tray.stacks(game)
        top = _heading(canvas, "To be placed", room) if stacks else room.top
        top = self._tray.draw(canvas, below(top), game, stacks) + SECTION_GAP * bool(stacks)
        # Over a crowd the card changes at every step, so orders for groups stand above it.
        sections = self._draw_card, self._draw_orders
        for draw in sections[:: -1 if self._hand.selection.picks else 1]:
            top = draw(canvas, below(top), game)
        if below(top).height > 2 * HEADING:
            self._log.numbers_turns = not self._shell.guard(
                lambda: game.adjusted(Ambience()).clock, ""
            )
            self._log.draw(canvas, below(_heading(canvas, "Log", below(top))), entries)

    def _draw_card(self, canvas: Canvas, room: FRect, game: Game) -> float:
        hand = self._hand
        hovered = None if canvas.pointer is None or hand.is_dragging else hand.view.unit
        carded = self._tray.hovered or hovered or hand.selection.unit or self._carded
        if carded != self._carded:
            self._carded, self._card_scroll = carded, Scroll()
        shown = None if self._carded is None else game.state.units.get(self._carded)
        if shown is None or shown.whereabouts not in (Whereabouts.TABLE, Whereabouts.RESERVE):
            return room.top
        card = self._shell.guard(partial(card_of, game, shown), Card(shown))
        is_above_orders = not (self.orders.is_empty or hand.selection.picks)
        kept = (
            self._orders_height(canvas, room) + HEADING + 2 * SECTION_GAP if is_above_orders else 0
        )
        height = min(room.height, max(LEAST_CARD, room.height - kept - LOG_ROOM))
        space, side = (
            FRect(room.topleft, (room.width, height)),
            game.setup.scenario.sides[shown.side],
        )
        return draw_card(canvas, space, card, side, self._card_scroll) + SECTION_GAP

    def _orders_height(self, canvas: Canvas, room: FRect) -> float:
        return canvas.measure(partial(self.orders.draw, canvas, room.left, room.width))

    def _draw_orders(self, canvas: Canvas, room: FRect, game: Game) -> float:
        if self.orders.is_empty:
            return room.top
        selection = self._hand.selection
        unit = None if selection.unit is None else game.state.units.get(selection.unit)
        title = "Orders" if unit is None else f"Orders · {unit.name}"
        if selection.group:
            title = f"Orders · {len(selection.group)} selected"
        top, height = _heading(canvas, title, room), self._orders_height(canvas, room)
        view = FRect(room.left, top, room.width, max(0, min(height, room.bottom - top)))
        top = self._orders_scroll.show(canvas, view, height)
        with canvas.within(view):
            self.orders.draw(canvas, room.left, room.width, top)
        return view.bottom + SECTION_GAP


def _heading(canvas: Canvas, text: str, room: FRect) -> float:
    canvas.text(text.upper(), RUBRIC, FRect(room.left + 2, room.top, room.width - 2, HEADING))
    return room.top + HEADING + 2
