"""What the table shows of the answer that the hand is about to give."""

from dataclasses import replace

from engine.core.asks import Preview
from engine.core.forecasts import Outlook
from engine.core.game import Game
from engine.core.marks import Caption, Line, Mark, Ring, Tone
from engine.reports.pieces import Disc, piece_of
from engine.reports.scene import account_of, model_nearest
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape
from engine.ui.board.overlay import Ghost, Overlay
from engine.ui.board.surround import within_rulers
from engine.ui.play.aiming import aimed_at
from engine.ui.play.hand import Hand
from engine.ui.play.placing import Grip

CAPTION_LIFT = 26
"""Layout units between a thing and the middle of its caption."""
CAPTION_PITCH = 32


def overlay_of(game: Game, hand: Hand, considered: Preview | None) -> Overlay:
    """`considered` is of an order whose button the pointer is on."""
    overlay, point = _answering(game, hand, considered), hand.view.point
    unit = None if overlay.hovered is None else game.any_unit(overlay.hovered)
    is_busy = overlay.ghost or overlay.followers or overlay.hovered in overlay.targets
    if unit is None or point is None or is_busy:
        return overlay
    if unit.is_on_table and not hand.forecaster.is_looking:
        outlook = Preview(odds=game.adjusted(Outlook(unit)).odds)
        marks = _captioned(game, hand, outlook, unit.hull, whose=unit.name)
        overlay = replace(overlay, marks=overlay.marks + marks)
    if (model := model_nearest(unit, point)) is None:
        return overlay
    spot = Point(model.disc.centre.x, _clear_of(hand, unit.hull, is_beneath=True))
    caption = Caption(spot, account_of(model))
    return replace(overlay, model=Disc(*model.disc), marks=(*overlay.marks, caption))


def _answering(game: Game, hand: Hand, considered: Preview | None) -> Overlay:
    selection, view = hand.selection, hand.view
    hovered = None if hand.is_dragging else view.unit
    overlay = Overlay(selection.unit, selection.group, hovered, able=selection.able)
    if selection.decision is None:
        return overlay
    overlay = replace(overlay, marks=selection.decision.marks)
    if hand.lasso is not None and hand.is_dragging:
        return replace(overlay, group=hand.lasso.catch(selection), box=hand.lasso.box)
    if considered is not None and not hand.is_dragging:
        marks = overlay.marks + considered.marks
        return replace(overlay, followers=_ghosts(game, considered), marks=marks)
    marks, targets = overlay.marks, selection.targets
    for offer in (selection.dragging_offer, selection.clicking_offer):
        if offer is not None and (hand.is_dragging or not selection.group):
            marks += offer.ask.marks()
    handles = () if hand.is_dragging else tuple(point for _, point in hand.grips)
    overlay = replace(overlay, targets=targets, handles=handles, marks=marks)
    if view.unit not in targets and _is_shown(hand):
        return _with_ghosts(game, hand, overlay)
    if selection.clicking_offer is not None:
        return _with_aim(game, hand, overlay)
    lone = selection.lone_press if view.unit == selection.unit else None
    if selection.lone_press is not None:
        overlay = replace(overlay, targets=(*targets, *selection.lone_press.against))
    if view.unit is not None and (press := selection.press_against(view.unit) or lone) is not None:
        unit = game.any_unit(view.unit)
        fighter = game.any_unit(press.unit or unit.id)
        odds = game.adjusted(Outlook(fighter)).odds
        preview = Preview(f"Click: {press.label}", tone="accent", odds=odds)
        marks += _captioned(game, hand, preview, unit.hull, whose=fighter.name)
    return replace(overlay, marks=marks)


def _is_shown(hand: Hand) -> bool:
    """A carried ghost hides while the pointer is on the unit, where a press starts a drag."""
    if hand.is_adjusting:
        return True
    if hand.view.point is None:
        return False
    if hand.placing is None:
        return hand.leading is not None and hand.is_dragging
    return hand.is_dragging or (hand.placing.grip is Grip.CARRIED and hand.grip is None)


def _with_ghosts(game: Game, hand: Hand, overlay: Overlay) -> Overlay:
    point = hand.view.point
    if (placing := hand.placing) is not None:
        _, placement, _, preview = placing.outcome(point or placing.ask.unit.centre)
        moved = placing.ask.result(placement)
        piece = piece_of(game, moved)
        if placement.model is not None:
            piece = piece.only([placement.model])
        overlay = replace(overlay, ghost=Ghost(piece, preview.tone))
        hulls = [moved.hull]
        if hand.stack and hand.is_dragging and not preview.text:
            preview = replace(preview, text=f"And {len(hand.stack)} more round it")
    elif hand.leading is not None and point is not None:
        preview = hand.leading.outcome(point).preview
        hulls = [] if preview.ghosts else [Shape.spot(point)]
    else:
        return overlay
    shape = Shape.union([*hulls, *(unit.hull for unit in preview.ghosts)])
    return replace(
        overlay,
        followers=_ghosts(game, preview),
        marks=overlay.marks + _captioned(game, hand, preview, shape),
    )


def _ghosts(game: Game, preview: Preview) -> tuple[Ghost, ...]:
    return tuple(Ghost(piece_of(game, unit), preview.tone) for unit in preview.ghosts)


def _with_aim(game: Game, hand: Hand, overlay: Overlay) -> Overlay:
    point, selected = hand.view.point, hand.selection.unit
    if point is None:
        return overlay
    if (aimed := aimed_at(game, hand.selection, point, hand.view.unit)) is not None:
        shape = (
            Shape.union([aimed.at, *(unit.hull for unit in aimed.preview.ghosts)])
            if aimed.preview.ghosts
            else aimed.at
        )
        marks = overlay.marks + _captioned(game, hand, aimed.preview, shape)
        return replace(overlay, followers=_ghosts(game, aimed.preview), marks=marks)
    if hand.is_dragging and selected is not None:
        line = Line((game.any_unit(selected).centre, point), "accent", dashed=True)
        return replace(overlay, marks=(*overlay.marks, line))
    return overlay


def _captioned(
    game: Game, hand: Hand, preview: Preview, shape: Shape, whose: str = ""
) -> tuple[Mark, ...]:
    """The caption goes beyond the shape and its marks, where it will not hide who acts."""
    lines: list[tuple[str, Tone]] = [(preview.text, preview.tone)] if preview.text else []
    if preview.odds is not None:
        odds = hand.forecaster.line(game, preview.odds)
        lines.append((f"{whose} · {odds}" if whose and odds else odds, "plain"))
    if not lines:
        return preview.marks
    spots = (m for m in preview.marks if isinstance(m, Ring) and m.filled)
    shape = Shape.union([shape, *(Shape.disc(spot.centre, spot.radius) for spot in spots)])
    lift = hand.view.inches(CAPTION_LIFT)
    actor = None if hand.selection.unit is None else game.any_unit(hand.selection.unit)
    is_beneath = (
        actor is not None and actor.is_on_table and shape.centre.y < actor.centre.y - lift / 2
    )
    top, pitch = _clear_of(hand, shape, is_beneath), hand.view.inches(CAPTION_PITCH)
    top += pitch * (len(lines) - 1) * (top > shape.centre.y)
    captions = (
        Caption(Point(shape.centre.x, top - row * pitch), text, tone)
        for row, (text, tone) in enumerate(lines)
        if text
    )
    return (*preview.marks, *captions)


def _clear_of(hand: Hand, shape: Shape, is_beneath: bool) -> Inches:
    """How far north a caption goes: on the side asked for, unless that is out of view."""
    _, south, _, north = shape.bounds
    camera, lift = hand.view.camera, hand.view.inches(CAPTION_LIFT)
    view = within_rulers(camera)
    low, high = (camera.to_table(corner).y for corner in (view.bottomleft, view.topleft))
    sides = (south - lift, north + lift)[:: 1 if is_beneath else -1]
    return next((y for y in sides if low + lift / 2 <= y <= high - lift / 2), sides[0])
