"""What the table shows of the answer that the hand is about to give."""

from dataclasses import replace
from typing import Any

from engine.core.asks import Aim, Ask, Preview, Target
from engine.core.decisions import Decision, Offer
from engine.core.game import Game
from engine.core.marks import Caption, Line, Mark
from engine.reports.scene import piece_of
from engine.table.geometry import Point
from engine.table.shapes import Shape
from engine.ui.board.overlay import Ghost, Overlay
from engine.ui.play.hand import Hand
from engine.ui.play.placing import Grip, Placing

CAPTION_LIFT = 26
"""Layout units between a thing and the middle of its caption."""


def overlay_of(game: Game, hand: Hand) -> Overlay:
    selection, view = hand.selection, hand.view
    decision, clicking, dragging = (
        selection.decision,
        selection.clicking_offer,
        selection.dragging_offer,
    )
    overlay = Overlay(selection.unit, None if hand.is_dragging else view.unit, selection.able)
    if decision is None:
        return overlay
    marks = decision.marks
    for offer in (dragging, clicking):
        marks += () if offer is None else offer.ask.marks()
    targets = (
        clicking.ask.legal if clicking is not None and isinstance(clicking.ask, Target) else ()
    )
    ghost = None
    if (placing := hand.placing) is not None and view.unit not in targets and _is_shown(hand):
        ghost, more = _ghost(game, hand, placing)
        marks += more
    elif clicking is not None:
        marks += _aiming(game, hand, decision, clicking)
    elif selection.lone_press is not None and view.unit is not None and view.unit == selection.unit:
        preview = Preview(f"Click: {selection.lone_press.label}", tone="accent")
        marks += _captioned(game, hand, preview, game.any_unit(view.unit).hull)
    handles = () if hand.is_dragging else tuple(point for _, point in hand.grips)
    return replace(overlay, targets=targets, ghost=ghost, handles=handles, marks=marks)


def _is_shown(hand: Hand) -> bool:
    """A carried ghost hides while the pointer is on the unit, where a press starts a drag."""
    if hand.is_adjusting:
        return True
    if hand.placing is None or hand.view.point is None:
        return False
    return hand.is_dragging or (hand.placing.grip is Grip.CARRIED and hand.grip is None)


def _ghost(game: Game, hand: Hand, placing: Placing) -> tuple[Ghost, tuple[Mark, ...]]:
    outcome = placing.outcome(hand.view.point or placing.ask.unit.centre)
    moved = placing.ask.unit.placed(outcome.placement)
    ghost = Ghost(piece_of(game, moved), outcome.preview.tone)
    return ghost, _captioned(game, hand, outcome.preview, moved.hull)


def _aiming(game: Game, hand: Hand, decision: Decision, offer: Offer) -> tuple[Mark, ...]:
    point, hit, selected = hand.view.point, hand.view.unit, hand.selection.unit
    if point is None:
        return ()
    if isinstance(offer.ask, Aim) and hit not in hand.selection.able:
        answer, shape = offer.answer(point), Shape.spot(point)
    elif isinstance(offer.ask, Target) and hit is not None and hit in offer.ask.candidates:
        answer, shape = offer.answer(hit), game.any_unit(hit).hull
    elif hand.is_dragging and selected is not None:
        return (Line((game.any_unit(selected).centre, point), "accent", dashed=True),)
    else:
        return ()
    ask: Ask[Any] = offer.ask
    refusal = decision.check(answer)
    preview = ask.preview(answer.value) if refusal is None else Preview(refusal, (), "illegal")
    return _captioned(game, hand, preview, shape)


def _captioned(game: Game, hand: Hand, preview: Preview, shape: Shape) -> tuple[Mark, ...]:
    """The caption goes on the far side of the shape, where it will not hide the unit that acts."""
    if not preview.text:
        return preview.marks
    _, south, _, north = shape.bounds
    lift = hand.view.inches(CAPTION_LIFT)
    actor = None if hand.selection.unit is None else game.any_unit(hand.selection.unit)
    is_beneath = (
        actor is not None and actor.is_on_table and shape.centre.y < actor.centre.y - lift / 2
    )
    spot = Point(shape.centre.x, south - lift if is_beneath else north + lift)
    return (*preview.marks, Caption(spot, preview.text, preview.tone))
