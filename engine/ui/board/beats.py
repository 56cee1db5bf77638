"""One moment's animation: what travels, what fades, and for how long."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import hypot

from engine.core.marks import Line, Mark, Ring
from engine.core.props import Prop
from engine.core.units import ModelId, UnitId
from engine.reports.pieces import Disc, Piece
from engine.reports.scene import Scene, Toll
from engine.table.geometry import Inches, Point, Pose, turn_between

Seconds = float
Pieces = Mapping[UnitId, Piece]
Path = tuple[Pose, ...]

QUIET: Seconds = 0.02
"""A moment at which nothing on the table changes."""
CHANGE: Seconds = 0.2
LOSS: Seconds = 0.6
SHOT: Seconds = 0.35
SHORTEST_MOVE: Seconds = 0.2
LONGEST_MOVE: Seconds = 0.7
INCHES_A_SECOND = 20
DEGREES_AN_INCH = 20
"""A turn of this many degrees takes as long as a move of one inch."""
SHOT_RADIUS: Inches = 0.2
STILL: Inches = 0.01
_BARE = Scene()


@dataclass(frozen=True, slots=True)
class Beat:
    """First things travel, then the losses fade."""

    before: Pieces
    after: Pieces
    paths: Mapping[UnitId, Path]
    marks: tuple[Mark, ...]
    losses: Mapping[UnitId, str]
    travel: Seconds
    aftermath: Seconds
    setting_before: Scene = _BARE
    setting_after: Scene = _BARE
    slides_props: bool = False

    @property
    def length(self) -> Seconds:
        return self.travel + self.aftermath

    def scene(self, time: Seconds) -> Scene:
        if time < self.travel:
            share = _eased(time / self.travel)
            arriving = {id_: self.after[id_] for id_ in self.paths if id_ not in self.before}
            pieces = tuple(self._moved(p, share) for p in {**self.before, **arriving}.values())
            props = tuple(self._slid(prop, share) for prop in self.setting_before.props)
            return replace(self.setting_before, pieces=pieces, props=props)
        age = (time - self.travel) / self.aftermath if self.aftermath else 1.0
        pieces = tuple(
            piece if id_ in self.before or id_ in self.paths else replace(piece, opacity=age)
            for id_, piece in self.after.items()
        )
        ended = {id_: self._moved(piece, 1) for id_, piece in self.before.items()}
        fading = {id_: gone for id_, p in ended.items() if (gone := self._gone_from(p)) is not None}
        return replace(
            self.setting_after,
            pieces=pieces,
            fading=tuple(replace(piece, opacity=1 - age) for piece in fading.values()),
            tolls=tuple(
                Toll(fading.get(id_, ended[id_]).centre, text, age)
                for id_, text in self.losses.items()
            ),
        )

    def _gone_from(self, piece: Piece) -> Piece | None:
        """What fades of a piece: the old look of ranks, or the models that a squad has lost."""
        if not piece.is_squad:
            return piece if _looks_differ(piece, self.after.get(piece.id)) else None
        lost = set(piece.models).difference(*(other.models for other in self.after.values()))
        return piece.only(lost) if lost else None

    def marks_at(self, time: Seconds) -> tuple[Mark, ...]:
        """Where nobody moves, a line is a line of fire, and a shot flies along it."""
        if self.paths or time >= self.travel or self.slides_props:
            return self.marks
        lines = (mark for mark in self.marks if isinstance(mark, Line) and len(mark.points) > 1)
        shots = (
            Ring(_along(line.points, time / self.travel), SHOT_RADIUS, "accent", filled=True)
            for line in lines
        )
        return (*self.marks, *shots)

    def _slid(self, prop: Prop, share: float) -> Prop:
        """A prop that has gone from its place slides to where a like one has appeared."""
        start, end = _prop_path(prop, self.setting_before, self.setting_after)
        if start == end:
            return prop
        return prop._replace(pose=start.between(end, share).stepped(0, prop.depth / 2))

    def _moved(self, piece: Piece, share: float) -> Piece:
        if (path := self.paths.get(piece.id)) is None:
            return piece
        index, part = _leg(len(path), share)
        moved = piece.at(path[-1] if share >= 1 else path[index].between(path[index + 1], part))
        if not piece.is_squad or piece.id not in self.after:
            return moved
        ends = _spots(self.after[piece.id])
        discs = (
            Disc(moved.pose.local(start.between(ends.get(model, start), share)), radius)
            for model, (start, radius) in zip(piece.models, piece.bases, strict=True)
        )
        return replace(moved, discs=tuple(discs))


def beat_of(
    before: Pieces,
    after: Pieces,
    given: Mapping[UnitId, Path],
    marks: tuple[Mark, ...],
    losses: Mapping[UnitId, str],
) -> Beat:
    strides = {id_: _longest_stride(p, after[id_]) for id_, p in before.items() if id_ in after}
    paths: dict[UnitId, Path] = {
        id_: (piece.pose, after[id_].pose)
        for id_, piece in before.items()
        if id_ in after
        and (strides[id_] > STILL if piece.is_squad else piece.pose != after[id_].pose)
    }
    paths |= {
        id_: path
        for id_, path in given.items()
        if len(path) > 1 and (id_ in before or id_ in after)
    }
    times = (_travel_time(path, strides.get(id_, 0.0)) for id_, path in paths.items())
    travel = max(times, default=SHOT if marks else 0.0)
    if losses or before.keys() - after.keys():
        aftermath = LOSS
    elif marks or any(_looks_differ(piece, before.get(id_)) for id_, piece in after.items()):
        aftermath = CHANGE
    else:
        aftermath = 0.0 if travel else QUIET
    return Beat(before, after, paths, marks, losses, travel, aftermath)


def set_in(beat: Beat, before: Scene, after: Scene) -> Beat:
    """Where no unit moves, a prop that does sets the pace."""
    beat = replace(beat, setting_before=before, setting_after=after)
    paths = (_prop_path(prop, before, after) for prop in before.props)
    if beat.paths or not (times := [_travel_time((a, b), 0.0) for a, b in paths if a != b]):
        return beat
    return replace(beat, travel=max(times), slides_props=True)


def _prop_path(prop: Prop, before: Scene, after: Scene) -> tuple[Pose, Pose]:
    """Where its middle starts and ends. It turns about that."""
    end = prop
    if all(other.pose != prop.pose for other in after.props):
        places = [other.pose for other in before.props]
        end = next((o for o in after.props if o.look == prop.look and o.pose not in places), prop)
    return prop.pose.stepped(0, -prop.depth / 2), end.pose.stepped(0, -prop.depth / 2)


def _looks_differ(piece: Piece, other: Piece | None) -> bool:
    """In anything but place and caption."""
    if other is piece:
        return False
    if other is not None and piece.is_squad:
        other = replace(other, discs=piece.discs)
    return other is None or replace(other.at(piece.pose), caption=piece.caption) != piece


def _spots(piece: Piece) -> dict[ModelId, Point]:
    return {model: base.centre for model, base in zip(piece.models, piece.bases, strict=False)}


def _longest_stride(before: Piece, after: Piece) -> Inches:
    """Of any model of a squad."""
    if before is after:
        return 0.0
    ends = _spots(after)
    return max((at.distance(ends.get(m, at)) for m, at in _spots(before).items()), default=0.0)


def _travel_time(path: Path, stride: Inches) -> Seconds:
    inches = sum(
        hypot(a.position.distance(b.position), turn_between(a.facing, b.facing) / DEGREES_AN_INCH)
        for a, b in pairwise(path)
    )
    return min(SHORTEST_MOVE + max(inches, stride) / INCHES_A_SECOND, LONGEST_MOVE)


def _leg(points: int, share: float) -> tuple[int, float]:
    """Which leg of an evenly spaced path a share falls on, and how far along that leg."""
    place = share * (points - 1)
    index = min(int(place), points - 2)
    return index, place - index


def _along(points: Sequence[Point], share: float) -> Point:
    index, part = _leg(len(points), share)
    return points[index].between(points[index + 1], part)


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)
