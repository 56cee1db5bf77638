"""The island as SVG for the exported page, and as text for the command line."""

from collections.abc import Sequence
from itertools import pairwise

from engine.campaigns.map import picture
from engine.campaigns.map.hexes import HEIGHT, WIDTH, Point
from engine.campaigns.map.island import Ground
from engine.campaigns.map.picture import Tile, initials, picture_of
from engine.campaigns.map.state import Team, War
from engine.reports.pages import render_page

SCALE = 60
"""Pixels to the side of a hex."""
SEA_ROOM = 0.8
GROUND_MARKS = {Ground.OPEN: "", Ground.RIVER: "~~", Ground.MOUNTAIN: "^^"}
INSIDE = 7
"""Letters across a hex of text."""


def _pixels(point: Point) -> str:
    return f"{point[0] * SCALE:.1f},{point[1] * SCALE:.1f}"


def _line(points: Sequence[Point]) -> str:
    return " ".join(map(_pixels, points))


def _curve(points: Sequence[Point]) -> str:
    """A path that rounds each corner."""
    middles = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(points)]
    bends = "".join(f"Q{_line(bend)}" for bend in zip(points[1:-1], middles[1:], strict=True))
    return f"M{_pixels(points[0])}L{_pixels(middles[0])}{bends}L{_pixels(points[-1])}"


def island_svg(war: War) -> str:
    frame = (-SEA_ROOM, -SEA_ROOM, WIDTH + 2 * SEA_ROOM, HEIGHT + 2 * SEA_ROOM)
    return render_page(
        "island.html",
        f"The island, {war.when.lower()}",
        shown=picture_of(war),
        style=picture,
        teams=list(Team),
        frame=[round(side * SCALE) for side in frame],
        scale=SCALE,
        pixels=_pixels,
        line=_line,
        curve=_curve,
    )


def _landmark(tile: Tile) -> str:
    if tile.camp is not None:
        return f"[{tile.camp[0]}]"
    return "[ ]" if tile.is_camp_site else "[x]" if tile.burnt else "ruin" * tile.has_ruin


def island_text(war: War) -> str:
    letters = initials(war)
    cells: dict[tuple[int, int], str] = {}
    for tile in picture_of(war).tiles:
        marks = [
            (str.upper if team is Team.ORDER else str.lower)(letters[banner.name])
            for team in Team
            for banner in war.armies_at(tile.hex, team)
        ]
        crowd = " ".join(marks) if len(" ".join(marks)) <= INSIDE + 2 else f"{len(marks)} armies"
        left, top = (tile.hex.column - 1) * (INSIDE + 2), tile.hex.half_rows * 2
        rows = (
            f" /{f'{tile.hex} {GROUND_MARKS[tile.ground]}'.strip():^{INSIDE}}\\",
            f"/{_landmark(tile):^{INSIDE + 2}}\\",
            f"\\{crowd:^{INSIDE + 2}}/",
            f" \\{'_' * INSIDE}/",
        )
        for down, row in enumerate((f"  {'_' * INSIDE}", *rows)):
            cells |= {(top + down, left + n): mark for n, mark in enumerate(row) if mark != " "}
    height, width = (max(spot[axis] for spot in cells) + 1 for axis in (0, 1))
    lines = ["".join(cells.get((y, x), " ") for x in range(width)).rstrip() for y in range(height)]
    lines.append("^^ mountain, ~~ river, [O] and [D] camps, [x] a fallen camp")
    for team, case in ((Team.ORDER, str.upper), (Team.DISORDER, str.lower)):
        armies = (f"{case(letters[banner.name])} {banner.name}" for banner in war.armies_of(team))
        lines.append(f"{team}: {', '.join(armies)}")
    return "\n".join(lines)
