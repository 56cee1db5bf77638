"""The upright boxes that things cover on the screen."""

from collections.abc import Iterator

from pygame import Rect

from engine.core.props import Prop
from engine.reports.pieces import POINTER, Piece
from engine.table.geometry import Inches
from engine.table.shapes import rectangle
from engine.ui.board.camera import Camera


def box(camera: Camera, bounds: tuple[Inches, Inches, Inches, Inches]) -> Rect:
    west, south, east, north = bounds
    zoom = camera.pixels_per_inch
    x, y = camera.origin
    corner = round(x + west * zoom), round(y + (camera.table.depth - north) * zoom)
    return Rect(corner, (round((east - west) * zoom), round((north - south) * zoom)))


def bases(camera: Camera, piece: Piece) -> list[Rect]:
    return [box(camera, (x - r, y - r, x + r, y + r)) for (x, y), r in piece.bases]


def prop_box(camera: Camera, prop: Prop) -> Rect:
    return box(camera, rectangle(prop.pose, prop.width, prop.depth).bounds)


def covered(camera: Camera, piece: Piece) -> Rect:
    """Its hull, and the pointer that ranks have."""
    if piece.discs:
        return box(camera, piece.bounds)
    return box(camera, piece.bounds).union(tip(camera, piece))


def tip(camera: Camera, piece: Piece) -> Rect:
    return Rect(round(camera.to_screen(piece.pose.point(0, POINTER))), (1, 1))


def margins(outer: Rect, inner: Rect) -> Iterator[Rect]:
    """The four strips of one rectangle that lie round another."""
    inner = inner.clip(outer)
    yield Rect(outer.left, outer.top, outer.width, inner.top - outer.top)
    yield Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom)
    yield Rect(outer.left, inner.top, inner.left - outer.left, inner.height)
    yield Rect(inner.right, inner.top, outer.right - inner.right, inner.height)
