"""What the computer would do in a person's place, shown on the table before it is done."""

from dataclasses import replace
from functools import partial

from engine.bots.players import TACTICIAN
from engine.core.asks import Party, Place, Preview
from engine.core.decisions import Answer, Decision, Offer
from engine.core.game import Game
from engine.core.marks import Line, Mark, Ring
from engine.core.units import Placement, UnitId
from engine.reports.pieces import piece_of
from engine.table.geometry import Point
from engine.ui.board.overlay import Ghost, Overlay
from engine.ui.play.bottom_bar import Prompt
from engine.ui.play.flow import Flow
from engine.ui.play.pool import dice
from engine.ui.play.thinker import Thinker
from engine.ui.widgets.buttons import Button, main_button

SPOT = 0.5
"""The radius of the ring on a point that is aimed at."""


class Hint:
    def __init__(self, flow: Flow) -> None:
        self._flow = flow
        self._thinker = Thinker()
        self._decision: Decision | None = None
        self._answer: Answer | None = None
        self._preview = Preview()

    @property
    def is_open(self) -> bool:
        return self._decision is not None and self._decision is self._flow.decision

    def toggle(self) -> None:
        self._decision, self._answer = None if self.is_open else self._flow.decision, None

    def close(self) -> bool:
        """Returns whether it was open."""
        was_open, self._decision = self.is_open, None
        return was_open

    def tick(self) -> bool:
        """Returns whether the hint has just been found."""
        if (decision := self._decision) is None or not self.is_open or self._answer is not None:
            return False
        self._decision = None  # It stays closed if the thinking fails.
        self._answer = self._thinker.work(TACTICIAN, self._flow.match)
        if self._answer is not None and (offer := decision.offer_for(self._answer)) is not None:
            self._preview = offer.ask.preview(self._answer.value)
        self._decision = decision
        return self._answer is not None

    def prompt(self) -> Prompt:
        flow, buttons = self._flow, [Button("No, thanks", self.toggle, key_name="Esc")]
        decision, answer = self._decision, self._answer
        if decision is None or answer is None or (offer := decision.offer_for(answer)) is None:
            return Prompt("The computer is thinking.", buttons=buttons)
        buttons += [
            Button("Play this phase for me", flow.delegate, tip="Esc takes it back."),
            main_button("Do it", partial(flow.give, answer)),
        ]
        text = f"Hint: {_in_words(flow.match.game, decision, offer, answer)}"
        side = flow.match.setup.scenario.sides[decision.side]
        return Prompt(text, self._preview.text or decision.prompt, buttons, side=side)

    def overlay(self) -> Overlay:
        game, decision, answer = self._flow.match.game, self._decision, self._answer
        if decision is None or answer is None or (offer := decision.offer_for(answer)) is None:
            return Overlay()
        actors, value = _actors(decision, answer), answer.value
        overlay = Overlay(
            next(iter(actors), None),
            group=actors if len(actors) > 1 else (),
            targets=(value,) if isinstance(value, str) else offer.against,
            followers=tuple(Ghost(piece_of(game, u), "accent") for u in self._preview.ghosts),
            marks=self._preview.marks or _pointers(game, actors, answer),
        )
        if isinstance(offer.ask, Place) and isinstance(value, Placement):
            return replace(overlay, ghost=Ghost(piece_of(game, offer.ask.result(value)), "accent"))
        return overlay


def _actors(decision: Decision, answer: Answer) -> tuple[UnitId, ...]:
    if isinstance(answer.value, Party):
        return answer.value.units
    return () if (unit := answer.unit or decision.subject) is None else (unit,)


def _pointers(game: Game, actors: tuple[UnitId, ...], answer: Answer) -> tuple[Mark, ...]:
    """For an answer whose own preview draws nothing."""
    value = answer.value
    goal = game.any_unit(value).centre if isinstance(value, str) else value
    if not isinstance(goal, Point):
        return ()
    starts = (unit.centre for unit in map(game.any_unit, actors) if unit.is_on_table)
    lines = (Line((start, goal), "accent", dashed=True) for start in starts)
    return (*lines, Ring(goal, SPOT, "accent"))


def _in_words(game: Game, decision: Decision, offer: Offer, answer: Answer) -> str:
    """Such as "Knights: Charge → Warriors"."""
    if answer == decision.default and decision.default_label:
        return decision.default_label
    names = [game.any_unit(unit).name for unit in _actors(decision, answer)]
    who = f"{names[0]} and {len(names) - 1} more" if len(names) > 1 else "".join(names)
    what = offer.label
    if isinstance(answer.value, str):
        what += f" → {game.any_unit(answer.value).name}"
    elif isinstance(answer.value, int):
        what += f", {dice(answer.value)}"
    return f"{who}: {what}" if who and who not in offer.label else what
