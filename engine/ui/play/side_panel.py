"""Beside the table: the tray of units to be placed, a card, the selected unit's orders, the log."""

from collections.abc import Sequence
from functools import partial
from math import ceil

import pygame
from pygame import FRect

from engine.core.cards import Card, caption_of, card_of
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.units import Unit, UnitId, Whereabouts
from engine.reports.scene import piece_of
from engine.ui import theme
from engine.ui.play.card import draw_card
from engine.ui.play.hand import Hand
from engine.ui.play.log import Log
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import RADIUS, RAISED, Button, flow
from engine.ui.widgets.canvas import Canvas, Control
from engine.ui.widgets.lettering import RUBRIC, Style
from engine.ui.widgets.scroll import Scroll

MARGIN = 16
HEADING = 26
SECTION_GAP = 10
CHIP = 34
CHIP_GAP = 5
ICON = 24
MOST_TRAY_ROWS = 8
ORDER_HEIGHT = 36
ORDER_KEYS = range(pygame.K_1, pygame.K_9 + 1)
ORDERS_ROOM = 120
"""Kept free of the card, however much it has to say."""


class SidePanel:
    def __init__(self, shell: Shell, hand: Hand, log: Log) -> None:
        self._shell = shell
        self._hand = hand
        self._log = log
        self._tray = Scroll()
        self._in_tray: UnitId | None = None
        """The unit there that the pointer is on."""
        self._carded: UnitId | None = None
        """The last card stays up, so that the log does not jump as the pointer crosses units."""

    def handle(self, event: pygame.Event) -> bool:
        pointer = self._shell.pointer
        return self._tray.handle(event, pointer) or self._log.scroll.handle(event, pointer)

    def draw(self, canvas: Canvas, panel: FRect, game: Game, entries: Sequence[LogEntry]) -> None:
        canvas.box(panel, theme.PANEL)
        room = panel.inflate(-2 * MARGIN, -MARGIN)

        def below(top: float) -> FRect:
            return FRect(room.left, top, room.width, max(0, room.bottom - top))

        top = self._draw_tray(canvas, room, game)
        hand = self._hand
        hovered = None if canvas.pointer is None or hand.is_dragging else hand.view.unit
        self._carded = self._in_tray or hovered or hand.selection.unit or self._carded
        shown = None if self._carded is None else game.state.units.get(self._carded)
        if shown is not None and shown.whereabouts in (Whereabouts.TABLE, Whereabouts.RESERVE):
            card = self._shell.guard(partial(card_of, game, shown), Card(shown))
            space = below(top + ORDERS_ROOM).move(0, -ORDERS_ROOM)
            top = (
                draw_card(canvas, space, card, game.setup.scenario.sides[shown.side]) + SECTION_GAP
            )
        top = self._draw_orders(canvas, below(top), game)
        if below(top).height > 2 * HEADING:
            self._log.draw(canvas, below(_heading(canvas, "Log", below(top))), entries)

    def _draw_tray(self, canvas: Canvas, room: FRect, game: Game) -> float:
        able = (game.state.units.get(unit) for unit in self._hand.selection.able)
        units = [u for u in able if u is not None and u.whereabouts is Whereabouts.RESERVE]
        self._in_tray = None
        if not units:
            self._tray.show(canvas, FRect(), 0)
            return room.top
        top, step = _heading(canvas, "To be placed", room), CHIP + CHIP_GAP
        rows = ceil(len(units) / 2)
        view = FRect(room.left, top, room.width, min(rows, MOST_TRAY_ROWS) * step)
        top, width = self._tray.show(canvas, view, rows * step), (room.width - CHIP_GAP) / 2
        with canvas.within(view):
            for index, unit in enumerate(units):
                row, column = divmod(index, 2)
                rect = FRect(room.left + column * (width + CHIP_GAP), top + row * step, width, CHIP)
                self._draw_chip(canvas, rect, game, unit)
        return view.bottom + SECTION_GAP

    def _draw_chip(self, canvas: Canvas, rect: FRect, game: Game, unit: Unit) -> None:
        hand, is_hovered = self._hand, canvas.hovers(rect)
        if is_hovered:
            self._in_tray = unit.id
        edge = theme.ACCENT if unit.id == hand.selection.unit else None
        canvas.box(rect, RAISED if is_hovered else theme.CARD, RADIUS, edge)
        icon = hand.view.board.icon(piece_of(game, unit), round(ICON * canvas.scale))
        canvas.picture(icon, (rect.left + 6 + ICON / 2, rect.centery))
        label = rect.move(ICON + 14, 0).clip(rect.inflate(-8, 0))
        canvas.text(caption_of(unit), Style("medium", 14), label)
        canvas.add(Control(caption_of(unit), rect, partial(hand.lift, unit.id)))

    def _draw_orders(self, canvas: Canvas, room: FRect, game: Game) -> float:
        selection = self._hand.selection
        menu, active = selection.menu, (selection.dragging_offer, selection.clicking_offer)
        unit = None if selection.unit is None else game.state.units.get(selection.unit)
        if not menu:
            return room.top
        top = _heading(canvas, "Orders" if unit is None else f"Orders · {unit.name}", room)
        buttons = [
            Button(
                offer.label,
                None if offer.refusal else partial(self._hand.choose, offer),
                "chosen" if any(offer is other for other in active) else "plain",
                ORDER_KEYS[index] if index < len(ORDER_KEYS) else None,
                str(index + 1) if index < len(ORDER_KEYS) else "",
                offer.refusal or offer.hint,
                size=15,
            )
            for index, offer in enumerate(menu)
        ]
        widths = (button.width(canvas) for button in buttons)
        rects = flow(widths, (room.left, top), room.width, ORDER_HEIGHT, CHIP_GAP)
        for button, rect in zip(buttons, rects, strict=True):
            button.draw(canvas, rect)
        return rects[-1].bottom + SECTION_GAP


def _heading(canvas: Canvas, text: str, room: FRect) -> float:
    canvas.text(text.upper(), RUBRIC, FRect(room.left + 2, room.top, room.width - 2, HEADING))
    return room.top + HEADING + 2
