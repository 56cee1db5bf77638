"""What a click on a unit or a spot would have the selection do."""

from dataclasses import replace
from typing import NamedTuple

from engine.core.asks import Aim, Preview, Target
from engine.core.decisions import Answer, Offer
from engine.core.game import Game
from engine.core.marks import Area
from engine.core.units import UnitId
from engine.table.geometry import Point
from engine.table.shapes import Shape
from engine.ui.play.selection import Selection


class Aimed(NamedTuple):
    answers: list[Answer]
    """One for each unit that can, nearest first. With none, the preview says why."""
    preview: Preview
    at: Shape


def aimed_at(game: Game, selection: Selection, point: Point, hit: UnitId | None) -> Aimed | None:
    """None if the click is not aimed at all, as when it is meant to select another unit."""
    offers = selection.clicking_offers
    if not offers or (hit in selection.able and hit not in selection.targets):
        return None
    value: Point | UnitId
    corners: tuple[Point, ...] = ()
    if isinstance(offers[0].ask, Aim):
        corners = offers[0].ask.outline(point)
        value, shape = point, Shape.polygon(corners) if corners else Shape.spot(point)
    else:
        offers = [o for o in offers if isinstance(o.ask, Target) and hit in o.ask.candidates]
        if hit is None or not offers:
            return None
        value, shape = hit, game.any_unit(hit).hull
    offers.sort(key=lambda o: 0 if o.unit is None else game.any_unit(o.unit).hull.gap(shape))
    willing = [offer for offer in offers if _allows(offer, value)]
    if not willing:
        outline = (Area(corners, "illegal"),) if corners else ()
        return Aimed([], Preview(offers[0].ask.check(value) or "", outline, "illegal"), shape)
    previews = [offer.ask.preview(value) for offer in willing]
    preview = previews[0]
    if corners:
        preview = replace(preview, marks=(*preview.marks, Area(corners, preview.tone)))
    if selection.group:
        # The longest has the most to warn of.
        fullest = max(previews, key=lambda each: len(each.text))
        # Those who go first may leave no room, or no target, for the rest.
        text = f"Up to {len(willing)} of {len(selection.group)}"
        marks = tuple(mark for each in previews for mark in each.marks)
        preview = Preview(" · ".join(filter(None, (text, fullest.text))), marks, fullest.tone)
    return Aimed([offer.answer(value) for offer in willing], preview, shape)


def _allows(offer: Offer, value: Point | UnitId) -> bool:
    ask = offer.ask
    return value in ask.legal if isinstance(ask, Target) else ask.check(value) is None
