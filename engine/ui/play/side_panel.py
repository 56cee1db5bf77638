"""Beside the table: dice to spend, units to be placed, the selection's orders, a card, the log."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from engine.core.cards import Card, card_of
from engine.core.game import Game
from engine.core.log import LogEntry
from engine.core.scenario import Side
from engine.core.units import Unit, UnitId, Whereabouts
from engine.reports.upshot import Upshot
from engine.ui import theme
from engine.ui.play.card import draw_card
from engine.ui.play.flow import stage_of
from engine.ui.play.hand import Hand
from engine.ui.play.log import Log
from engine.ui.play.orders import Orders
from engine.ui.play.pool import Pool
from engine.ui.play.summary import draw_goal, draw_summary
from engine.ui.play.tray import Tray
from engine.ui.shell import Shell
from engine.ui.widgets.canvas import Canvas, Spot
from engine.ui.widgets.lettering import QUIET, RUBRIC
from engine.ui.widgets.scroll import GRIP_WIDTH, Scroll
from engine.ui.widgets.still import StillPanel, very

MARGIN = 16
HEADING = 26
SECTION_GAP = 10
LOG_ROOM = 290
"""Kept free of the orders and the card, however much they have to say."""
LEAST_CARD = 200
LEAST_ORDERS = 160
LEAST_LOG = 130
"""What the summary leaves to the entries under it."""
LEAST_SUMMARY = 90


class SidePanel:
    def __init__(self, shell: Shell, hand: Hand, pool: Pool, log: Log) -> None:
        self._shell = shell
        self._hand = hand
        self._pool = pool
        self._log = log
        self._tray = Tray(hand)
        self.orders = Orders(shell, hand)
        self._carded: UnitId | None = None
        """The last card stays up, so that the log does not jump as the pointer crosses units."""
        self._occasion: object = None
        self._resting_at: Spot | None = None
        """Where the pointer was when the selection or the phase last changed."""
        self._card_scroll, self._orders_scroll = Scroll(), Scroll()
        self._listed: StillPanel[float] = StillPanel()
        self._card: StillPanel[float] = StillPanel()

    def handle(self, event: pygame.Event) -> bool:
        scrolls = self._tray.scroll, self._card_scroll, self._orders_scroll, self._log.scroll
        return any(s.most and s.handle(event, self._shell.pointer) for s in scrolls)

    def draw(self, canvas: Canvas, panel: FRect, game: Game, has_log: bool) -> FRect:
        """Returns the room that is left, which is ample if the panel `has_log` to hold."""
        canvas.box(panel, theme.PANEL)
        room, kept = inside(panel), LOG_ROOM * has_log
        if (bottom := self._shell.guard(partial(self._pool.draw, canvas, room), 0.0)) > room.top:
            room = _below(room, bottom + SECTION_GAP)
        if chips := self._tray.chips(game):
            room = _below(room, _heading(canvas, "To be placed", room))
        room = _below(room, self._tray.draw(canvas, room, game, chips) + SECTION_GAP * bool(chips))
        # The card changes at every step over a crowd, so the orders stand above it.
        room = _below(room, self._draw_orders(canvas, room, game, kept + LEAST_CARD))
        return _below(room, self._draw_card(canvas, room, game, kept))

    def draw_goal(self, canvas: Canvas, room: FRect, side: Side | None) -> FRect:
        """Returns the room that is left."""
        spare = room.height - 2 * HEADING - SECTION_GAP - LEAST_LOG
        if side is None or not side.goal or spare < LEAST_SUMMARY:
            return room
        space = FRect(room.left, _heading(canvas, "Your goal", room), room.width, spare)
        return _below(room, draw_goal(canvas, space, side) + SECTION_GAP)

    def draw_log(
        self, canvas: Canvas, room: FRect, entries: Sequence[LogEntry], upshot: Upshot | None
    ) -> None:
        spare = room.height - 2 * HEADING - SECTION_GAP - LEAST_LOG
        if upshot is not None and spare >= LEAST_SUMMARY:
            space = FRect(room.left, _heading(canvas, "Just now", room), room.width, spare)
            room = _below(room, draw_summary(canvas, space, upshot) + SECTION_GAP)
        if room.height > 2 * HEADING:
            self._log.draw(canvas, _below(room, _heading(canvas, "Log", room)), entries)

    def _unit_to_card(self, canvas: Canvas, game: Game) -> UnitId | None:
        """A new selection or phase clears the card, even of a unit that the pointer rests on."""
        hand, last = self._hand, self._carded
        if (occasion := (hand.selection.units, stage_of(game.state))) != self._occasion:
            self._occasion, self._resting_at, last = occasion, canvas.pointer, None
        if canvas.pointer != self._resting_at:
            self._resting_at = None
        is_pointing = canvas.pointer not in (None, self._resting_at) and not hand.is_dragging
        hovered = (self._tray.hovered or hand.view.unit) if is_pointing else None
        return hovered or hand.selection.unit or last

    def _draw_card(self, canvas: Canvas, room: FRect, game: Game, kept: float) -> float:
        if (carded := self._unit_to_card(canvas, game)) != self._carded:
            self._carded, self._card_scroll = carded, Scroll()
        shown = None if carded is None else game.state.units.get(carded)
        if shown is None or shown.whereabouts not in (Whereabouts.TABLE, Whereabouts.RESERVE):
            return room.top
        if self._hand.selection.group or not self.orders.is_empty:
            title = "Selected" if carded in self._hand.selection.units else "Pointed at"
            room = _below(room, _heading(canvas, title, room))
        space = FRect(room.topleft, (room.width, max(LEAST_CARD, room.height - kept))).clip(room)
        subject = very(game.state), very(game.rules), carded, self._card_scroll.look
        draw = partial(self._draw_card_of, canvas, space, game, shown)
        return self._card.draw(canvas, _with_bar(space), subject, draw) + SECTION_GAP

    def _draw_card_of(self, canvas: Canvas, space: FRect, game: Game, unit: Unit) -> float:
        card = self._shell.guard(partial(card_of, game, unit), Card(unit))
        side = game.setup.scenario.sides[unit.side]
        return draw_card(canvas, space, card, side, self._card_scroll)

    def _draw_orders(self, canvas: Canvas, room: FRect, game: Game, kept: float) -> float:
        selection = self._hand.selection
        if self.orders.is_empty and not selection.group:
            return room.top
        unit = None if selection.unit is None else game.state.units.get(selection.unit)
        title = "Orders" if unit is None else f"Orders · {unit.name}"
        if selection.group:
            title = f"Orders · {len(selection.group)} selected"
        room = _below(room, _heading(canvas, title, room))
        most = min(room.height, max(LEAST_ORDERS, room.height - kept - HEADING))
        space, scroll = FRect(room.topleft, (room.width, most)), self._orders_scroll
        subject = very(selection.decision), selection.units, selection.chosen, scroll.look
        draw = partial(self._list_orders, canvas, space)
        return self._listed.draw(canvas, _with_bar(space), subject, draw)

    def _list_orders(self, canvas: Canvas, room: FRect) -> float:
        height = canvas.measure(partial(self.orders.draw, canvas, room.left, room.width))
        view = FRect(room.topleft, (room.width, min(height, room.height)))
        top = self._orders_scroll.show(canvas, view, height)
        with canvas.within(view):
            self.orders.draw(canvas, room.left, room.width, top)
        return view.bottom + SECTION_GAP


def draw_invitation(canvas: Canvas, room: FRect) -> None:
    """For a panel that has nothing else in it."""
    canvas.text("Point at a unit to see its card.", QUIET, room, "centre")


def inside(panel: FRect) -> FRect:
    return panel.inflate(-2 * MARGIN, -MARGIN)


def _with_bar(view: FRect) -> FRect:
    return FRect(view.topleft, (view.width + GRIP_WIDTH, view.height))


def _below(room: FRect, top: float) -> FRect:
    return FRect(room.left, top, room.width, max(0, room.bottom - top))


def _heading(canvas: Canvas, text: str, room: FRect) -> float:
    canvas.text(text.upper(), RUBRIC, FRect(room.left + 2, room.top, room.width - 2, HEADING))
    return room.top + HEADING + 2
