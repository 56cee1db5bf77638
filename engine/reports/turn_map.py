"""The map of one turn: the table as the turn left it, with its moves and losses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import shapely

from engine.core.game import Game
from engine.core.marks import Area, Caption, Line, Mark, Ring
from engine.core.props import Prop
from engine.core.units import SideId, Unit
from engine.reports.chapters import Chapter
from engine.reports.deeds import Loss, Move, is_umpires, journeys, losses
from engine.reports.drawing import Frame, Patch, ground_of
from engine.reports.kinds import in_kinds, kind_name
from engine.reports.labels import Label, Labels, box_round
from engine.reports.pages import MINUS
from engine.reports.pieces import Piece, piece_of
from engine.reports.scene import Scene, scene_of
from engine.table.geometry import Inches, Point
from engine.table.shapes import Shape, rectangle

WIDTH, WIDEST, HEIGHT = 740, 1070, 600
LEAST_SCALE = 8
"""Pixels to an inch, for which a wide table is given more room."""
SHORTEST = 7
"""Pixels of a move that is worth an arrow."""
NOSE = 5
CROSS = 4
HUDDLE: Inches = 2
"""Half the gap across which models of one kind share a label."""


class Cross(NamedTuple):
    at: Point
    style: str


@dataclass(frozen=True, slots=True)
class TurnMap:
    frame: Frame
    ground: list[Patch]
    units: list[Patch]
    arrows: list[Patch]
    crosses: list[Cross]
    labels: list[Label]


def side_styles(game: Game) -> dict[SideId, str]:
    """One side is light and the other dark, even if the scenario gives both the same shade."""
    sides = game.setup.scenario.sides
    light, _ = sorted(sides, key=lambda side: sides[side].shade != "light")
    return {side: "light" if side == light else "dark" for side in sides}


def turn_map(game: Game, chapter: Chapter) -> TurnMap | None:
    """`game` is as the turn left it. None if there is no army on the table to show."""
    beats = [
        beat
        for beat in chapter.beats
        if chapter.side or is_umpires(beat) or (beat.entry and "gait" in beat.entry.fields)
    ]
    fallen = list(losses(beats).values())
    if not any(beat.is_seen for beat in chapter.beats) or not (game.units() or fallen):
        return None
    return drawn_map(game, journeys(beats), fallen)


def drawn_map(game: Game, moves: Sequence[Move] = (), fallen: Sequence[Loss] = ()) -> TurnMap:
    table, scene, styles = game.table, scene_of(game), side_styles(game)
    frame = Frame.fitting(table, min(max(WIDTH, LEAST_SCALE * table.width), WIDEST), HEIGHT)
    arrows = [(move, route) for move in moves if (route := _arrow(frame, scene, move))]
    first_moves = {move.unit.id: move for move, _ in reversed(arrows)}.values()
    gone = [loss for loss in fallen if loss.is_gone and loss.models]
    return TurnMap(
        frame,
        [
            *ground_of(frame, table),
            *(patch for mark in scene.marks for patch in _mark(frame, mark)),
            *(Patch(f"prop {prop.look}", _prop(frame, prop)) for prop in scene.props),
        ],
        [
            *(
                Patch(f"ghost {styles[move.unit.side]}", _bases(frame, piece_of(game, move.unit)))
                for move in first_moves
                if not move.unit.is_loose
            ),
            *(patch for p in scene.pieces for patch in _piece(frame, p, styles[p.side])),
        ],
        [
            Patch(f"{_weight(m.unit)} {m.way} {styles[m.unit.side]}", frame.line(route))
            for m, route in arrows
        ],
        [Cross(frame.spot(frame.inside(x.unit.centre)), styles[x.unit.side]) for x in gone],
        _labels(frame, game, scene, fallen, [route for _, route in arrows]),
    )


def _weight(unit: Unit) -> str:
    return "arrow slim" if unit.size == 1 and unit.troop.round_base else "arrow"


def _arrow(frame: Frame, scene: Scene, move: Move) -> list[Point]:
    """It stops at the unit's edge, if that leaves enough of it to see."""
    route = shapely.linestrings([frame.inside(point) for point in move.route])
    if route.length * frame.scale < SHORTEST:
        return []
    piece = scene.piece(move.unit.id)
    if piece is not None and piece.hull.holds(move.route[-1]):
        outside = shapely.line_merge(route.difference(piece.hull.geometry), directed=True)
        if outside.geom_type == "LineString" and outside.length * frame.scale > 2 * SHORTEST:
            route = outside
    points = shapely.get_coordinates(route.simplify(1 / frame.scale)).tolist()
    return [Point(*point) for point in points]


def _bases(frame: Frame, piece: Piece) -> str:
    return "".join(frame.disc(*base) for base in piece.bases) or frame.outline(piece.outline)


def _piece(frame: Frame, piece: Piece, style: str) -> Iterator[Patch]:
    if piece.platform is not None:
        yield Patch("prop", frame.outline(piece.hull))
    if piece.is_squad:
        yield Patch(f"squad {style}", "".join(f"{frame.line(edge)}Z" for edge in piece.patches))
    is_faint = piece.veiled or piece.posture in ("prone", "senseless")
    path = _bases(frame, piece)
    if not piece.discs:
        nose = min(NOSE / frame.scale, piece.block.width / 2)
        path += f"{frame.line(piece.pose.points(((-nose, 0), (0, nose), (nose, 0))))}Z"
    yield Patch(f"unit {style}{' faint' * is_faint}", path)


def _prop(frame: Frame, prop: Prop) -> str:
    if prop.look == "flag":
        x, y = frame.spot(_shape_of(prop).centre)
        return f"M{x:g},{y:g}v-16l11 4-11 4Z"
    return frame.outline(_shape_of(prop))


def _shape_of(prop: Prop) -> Shape:
    if prop.look == "hulk":
        return Shape.disc(prop.pose.point(0, -prop.depth / 2), prop.width / 2)
    return rectangle(prop.pose, prop.width, prop.depth)


def _mark(frame: Frame, mark: Mark) -> Iterator[Patch]:
    match mark:
        case Ring():
            yield Patch("mark", frame.disc(mark.centre, mark.radius))
        case Area():
            yield Patch("mark", f"{frame.line(mark.corners)}Z")
        case Line():
            yield Patch("mark", frame.line(mark.points))


def _labels(
    frame: Frame, game: Game, scene: Scene, fallen: Sequence[Loss], routes: Sequence[list[Point]]
) -> list[Label]:
    labels, styles = Labels(frame.width, frame.height), side_styles(game)
    boxes = {piece.id: frame.box(piece.hull) for piece in scene.pieces}
    gone = [loss.unit for loss in fallen if loss.unit.id not in boxes]
    boxes |= {unit.id: box_round(frame.spot(frame.inside(unit.centre)), CROSS) for unit in gone}
    for box in boxes.values():
        labels.avoid(box)
    for route in routes:
        labels.avoid_line([frame.spot(point) for point in route])
    by_unit = {loss.unit.id: loss for loss in fallen}
    for group in _groups([*game.units(), *gone]):
        lefts, tops, rights, bottoms = zip(*(boxes[unit.id] for unit in group), strict=True)
        box = min(lefts), min(tops), max(rights), max(bottoms)
        standing = [unit for unit in group if scene.piece(unit.id)]
        toll = _toll([by_unit[u.id] for u in group if u.id in by_unit], bool(standing))
        count = sum(len(unit.models) for unit in standing)
        note = f" ×{count}" * (count > 1) + toll
        style = styles[group[0].side] + " lost" * (not standing)
        labels.add(kind_name(group), style, box, note)
    _add_captions(labels, frame, scene)
    return labels.placed


def _add_captions(labels: Labels, frame: Frame, scene: Scene) -> None:
    for prop in scene.props:
        if prop.caption:
            labels.add(prop.caption, "remark", frame.box(_shape_of(prop)))
    for mark in scene.marks:
        if isinstance(mark, Caption):
            labels.add(mark.text, "remark", box_round(frame.spot(frame.inside(mark.at)), 0))
    for zone in frame.table.zones.values():
        if zone.name:
            labels.write_on(zone.name, "place", frame.corner_of(zone.shape))


def _groups(units: Sequence[Unit]) -> Iterator[list[Unit]]:
    """Models of one kind that stand together, and each other unit by itself."""
    for kind in in_kinds(units):
        if len(kind) == 1:
            yield kind
            continue
        ground = Shape.union(Shape.disc(unit.centre, HUDDLE) for unit in kind)
        for part in map(Shape, shapely.get_parts(ground.geometry)):
            yield [unit for unit in kind if part.holds(unit.centre)]


def _toll(fallen: Sequence[Loss], is_standing: bool) -> str:
    models, wounds = sum(loss.models for loss in fallen), sum(loss.wounds for loss in fallen)
    if models:
        return f" ({MINUS}{models})" if is_standing or models > 1 else ""
    if not is_standing:
        return " (left)"
    return f" ({MINUS}{wounds} W)" if wounds else ""
