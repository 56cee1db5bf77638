"""Keeps the scenario's tip up to date, and notices the gestures that the game knows nothing of."""

from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from engine.core.coaching import Coaching, Gesture, Part, Tip
from engine.core.units import Unit
from engine.table.geometry import Point
from engine.ui.lesson.card import HEIGHT, draw_coach_card
from engine.ui.lesson.pointing import draw_pointers, parts_beside
from engine.ui.lesson.starting import games_after
from engine.ui.play.flow import Flow
from engine.ui.play.hand import Hand
from engine.ui.play.layout import Layout
from engine.ui.screens.dialog import Dialog
from engine.ui.shell import Shell
from engine.ui.widgets.buttons import Button
from engine.ui.widgets.canvas import Canvas

LINGER = 0.6
"""Seconds for which a gesture is seen to work, before the next tip takes its place."""
EVERY_TIP = "*"
"""Among the tips that are passed, once the player has chosen to do without any."""
NO_TIP = Tip("", "Over to you", "The bar below says what to do, and Hint shows a good move.")
ASIDE = Tip("", "One moment", "Use the bar below, or press Esc to come back to the lesson.")


class _Bearings(NamedTuple):
    decisions: int
    zoom: float
    origin: pygame.Vector2
    is_asked: bool


class Coach:
    def __init__(self, shell: Shell, flow: Flow, hand: Hand) -> None:
        has_tips = bool(flow.match.rules.adjusters.get(Coaching))
        self.is_present = has_tips and EVERY_TIP not in flow.sitting.tips_passed
        self.is_interrupted = False
        """A tool has taken over the bottom bar, so what the tip says of it would be wrong."""
        self.tip: Tip | None = None
        self.parts: dict[Part, FRect] = {}
        """As last drawn."""
        self._shell = shell
        self._flow = flow
        self._hand = hand
        self._occasion: object = None
        self._since = self._bearings()
        """How things stood when the tip came up."""
        self._lingered = 0.0
        self._games = games_after(shell, flow.match.setup.scenario)

    @property
    def has_the_last_word(self) -> bool:
        """Its card offers the next game, so the result need not come up by itself."""
        return self.is_present and bool(self._games)

    @property
    def _passed(self) -> frozenset[str]:
        return self._flow.sitting.tips_passed

    def tick(self, seconds: float) -> bool:
        """Returns whether there is something new to draw, or soon will be."""
        if not self.is_present:
            return False
        is_done = self.tip is not None and self._is_done(self.tip)
        self._lingered = self._lingered + seconds if is_done else 0.0
        if self._lingered >= LINGER:
            self._pass()
        return self._catch_up() or is_done

    def notice(self, gesture: Gesture) -> None:
        if self.tip is not None and self.tip.until == gesture:
            self._pass()

    def make_room(self, layout: Layout) -> Layout:
        """The card has a strip of its own, so that it never hides a unit."""
        if not self.is_present:
            return layout
        return layout._replace(table=layout.table.move(0, -HEIGHT).clip(layout.table))

    def draw(self, canvas: Canvas, layout: Layout, top_bar: dict[Part, FRect], log: FRect) -> None:
        """After all that it may point at."""
        if not self.is_present:
            return
        self._catch_up()
        is_aside = self.is_interrupted or self._hand.is_adjusting
        tip = ASIDE if is_aside else self.tip or NO_TIP
        strip = FRect(layout.table.bottomleft, (layout.table.width, HEIGHT))
        self.parts = {**top_bar, **parts_beside(canvas, layout, log)}
        draw_pointers(canvas, tip, self._hand.view.camera, layout, self.parts)
        draw_coach_card(canvas, strip, tip, self._buttons(tip))

    def _buttons(self, tip: Tip) -> list[Button]:
        flow = self._flow
        if flow.match.decision is None and flow.playback is None and self._games:
            return self._games
        onward = Button("Skip this tip", self._pass if tip.key and flow.decision else None)
        if tip.until == "next":
            onward = Button("Next", self._pass, "accent", pygame.K_SPACE, "Space")
        return [Button("Leave the lesson", self._ask_to_leave), onward]

    def _catch_up(self) -> bool:
        """Ask the scenario again if anything has changed. Returns whether it had."""
        if self._flow.match.state.decisions < self._since.decisions:
            self.notice("undo")
        elif self._flow.match.state.decisions > self._since.decisions and self._since.is_asked:
            self.notice("next")  # One who plays on has read it, and it must not hold up the rest.
        flow, earlier = self._flow, self.tip
        self._hand.meet()
        decision, selected = flow.decision, self._hand.selection.unit
        game = flow.shown_game if decision is None else flow.match.game
        log = flow.match.log[: flow.shown_entries] if decision is None else flow.match.log
        occasion = game.state, decision is None, len(log), selected, self._passed
        if occasion == self._occasion:
            return False
        self._occasion, asked = occasion, Coaching(decision, tuple(log), selected, self._passed)
        tips = self._shell.guard(partial(game.adjusted, asked), asked).tips
        self.tip = next(filter(self._is_wanted, tips), None)
        if (self.tip and self.tip.key) != (earlier and earlier.key):
            self._bring_into_view()
            self._lingered = 0.0
        self._since = self._bearings()
        return True

    def _is_wanted(self, tip: Tip) -> bool:
        """A game that has just been loaded has nothing to undo."""
        flow = self._flow
        is_possible = tip.until != "undo" or flow.match.can_undo(flow.humans)
        return is_possible and tip.key not in self._passed

    def _bearings(self) -> _Bearings:
        flow, camera = self._flow, self._hand.view.camera
        is_asked = flow.decision is not None
        return _Bearings(
            flow.match.state.decisions, camera.pixels_per_inch, camera.origin.copy(), is_asked
        )

    def _is_done(self, tip: Tip) -> bool:
        view, (_, zoom, origin, _) = self._hand.view, self._since
        if tip.until == "pan" and view.camera.pixels_per_inch != zoom:
            self._since = self._bearings()  # Zooming moves the table too.
            return False
        match tip.until:
            case "zoom":
                return not view.camera.is_fitted
            case "pan":
                return view.camera.origin != origin
            case "fit":
                return view.camera.is_fitted
            case "hover":
                return isinstance(tip.at, Unit) and view.unit == tip.at.id
        return False

    def _bring_into_view(self) -> None:
        at = None if self.tip is None else self.tip.at
        if isinstance(at, Unit | Point) and not self._hand.is_dragging:
            self._hand.view.camera.show(at.centre if isinstance(at, Unit) else at)

    def _pass(self) -> None:
        if self.tip is not None:
            self._flow.sitting.tips_passed |= {self.tip.key}

    def _ask_to_leave(self) -> None:
        shell = self._shell
        choices = [
            Button(shell.home_label, partial(shell.leave, shell.home)),
            Button("Play on without tips", self._go_away),
            *self._games[-1:],
        ]
        text = "You can start it again from the menu at any time."
        shell.open(Dialog(shell, "Leave the lesson?", text, choices, "Stay"))

    def _go_away(self) -> None:
        self.is_present, self.tip = False, None
        self._flow.sitting.tips_passed |= {EVERY_TIP}
