from random import Random

import pytest
import shapely

from engine.table.geometry import Point
from engine.table.outlines import spans_in
from engine.table.shapes import Shape

SQUARE = Shape(shapely.box(2, 2, 8, 8))
AREAS = [
    SQUARE.without(Shape(shapely.box(4, 4, 6, 6))),
    Shape.union((Shape.disc(Point(2, 2), 1.5), Shape(shapely.box(5, 1, 9, 4)))),
    Shape.polygon([Point(1, 1), Point(9, 1), Point(5, 4), Point(9, 9), Point(1, 9)]),
    Shape.union(()),
]


@pytest.mark.parametrize("area", AREAS)
def test_spans_agree_with_the_geometry_library(area):
    random = Random(1)
    for _ in range(200):
        draw = random.choice((random.randint, random.uniform))
        start, end = (Point(draw(0, 10), draw(0, 10)) for _ in range(2))
        inside = area.geometry.intersection(shapely.LineString((start, end))).length
        assert sum(far - near for near, far in spans_in(area, start, end)) == pytest.approx(inside)


def test_a_line_along_a_side_lies_in_the_area():
    assert spans_in(SQUARE, Point(2, 0), Point(2, 10)) == [(2, 8)]
