"""What the palette puts in the author's hand, and the piece that it would make."""

from dataclasses import dataclass, field

from engine.storage.scenario_draft import pieces
from engine.storage.scenario_draft.draft import ScenarioDraft
from engine.storage.scenario_draft.rewriting import Document
from engine.storage.scenario_draft.shaping import listed, tidy
from engine.storage.scenario_draft.stock import drawn_out, set_down, spanning, stock
from engine.storage.scenario_draft.terms import USUAL_OBJECTIVE
from engine.table.geometry import Degrees, Inches, Point
from engine.table.regions import NARROWEST
from engine.table.terrain import Table

EDGE_PULL: Inches = 1.5
"""A course's point this near the table's edge goes to it."""
HOME_SHARE = 0.25
"""Of the table: the depth of a deployment zone that is put down with one click."""


@dataclass
class Tool:
    title: str
    tip: str
    values: Document
    """About the point [0, 0]."""
    spans: bool = False
    side: str = ""
    """That deploys in it."""
    is_objective: bool = False
    turn: Degrees = 0
    points: list[Point] = field(default_factory=list)
    """Of a course, so far."""

    @property
    def is_course(self) -> bool:
        return "course" in self.values

    @property
    def hint(self) -> tuple[str, str]:
        if self.points:
            return "Click each bend.", "End at an edge, or press Enter.  Backspace takes one back."
        if self.is_course:
            return f"Click where the {self.title.lower()} begins.", "Esc cancels."
        if self.side:
            return "Click near an edge for a strip along it, or drag out a box.", "Esc cancels."
        return "Click to put it down, or drag out its size.", "Q and E turn it.  Shift keeps it."

    def made(self, table: Table, at: Point, start: Point | None = None) -> Document:
        """With the pointer at a point, perhaps having been dragged from another."""
        if self.is_course:
            return self.values | {"course": listed(self.course_to(at, table))}
        if start is not None:
            return drawn_out(self.values, start, at)
        if self.side:
            return self.values | _strip(table, at)
        across = spanning(self.values, at, table) if self.spans else None
        return across or set_down(self.values, at, self.turn)

    def course_to(self, point: Point, table: Table) -> list[Point]:
        x, y = (
            0 if part <= EDGE_PULL else most if part >= most - EDGE_PULL else part
            for part, most in zip(point, (table.width, table.depth), strict=True)
        )
        is_new = not self.points or self.points[-1].distance(Point(x, y)) >= 2 * NARROWEST
        return [*self.points, *[Point(x, y)] * is_new]

    def put_down(self, draft: ScenarioDraft, values: Document) -> None:
        if "kind" in values:
            pieces.add_feature(draft, values)
            return
        name = values["name"] if self.side else pieces.new_name(draft, values["name"])
        objective = dict(USUAL_OBJECTIVE) if self.is_objective else None
        pieces.add_zone(draft, values | {"name": name}, self.side, objective)


def terrain_tools() -> list[Tool]:
    return [Tool(each.title, each.tip, each.feature, each.spans) for each in stock()]


def zone_tools(draft: ScenarioDraft) -> list[Tool]:
    def box(name: str, side: Inches) -> Document:
        return {"name": name, "at": [0, 0], "size": [side, side]}

    homes = [
        Tool(f"Deployment: {side.name}", "Where the side sets up.", box(side.name, 12), side=key)
        for key, side in draft.scenario.sides.items()
    ]
    prize = "A place that scores for whoever holds it, or leaves by it."
    return [
        *homes,
        Tool("Add an objective", prize, box("Objective", 6), is_objective=True),
        Tool("Add a zone", "A named place, for a rule or a script to use.", box("Zone", 12)),
    ]


def _strip(table: Table, near: Point) -> Document:
    """Along the nearest edge."""
    whole = table.width, table.depth
    shares = [part / most for part, most in zip(near, whole, strict=True)]
    axis = max((1, 0), key=lambda each: abs(shares[each] - 0.5))
    at, size = [most / 2 for most in whole], list(whole)
    size[axis] = max(1, round(whole[axis] * HOME_SHARE))
    at[axis] = size[axis] / 2 if shares[axis] < 0.5 else whole[axis] - size[axis] / 2
    return {"at": list(map(tidy, at)), "size": list(map(tidy, size))}
