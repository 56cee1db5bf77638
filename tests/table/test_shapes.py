from random import Random

import pytest

from engine.table.geometry import Point, Pose
from engine.table.shapes import Shape, rectangle

SQUARE = rectangle(Pose(1, 2, 90), 2, 2)


@pytest.mark.parametrize("facing", range(0, 360, 37))
def test_flush_bases_touch_and_do_not_overlap_at_any_angle(facing):
    one, other = (rectangle(Pose(13.7, 21.3, facing + turn), 4, 2) for turn in (0, 180))
    assert one.touches(other) and not one.overlaps(other)
    assert rectangle(Pose(13.7, 21.3, facing).stepped(0, 0.05), 4, 2).overlaps(other)


def test_gaps_are_between_the_nearest_points():
    other = rectangle(Pose(6, 8, 90), 2, 2)
    assert SQUARE.gap(other) == pytest.approx(5)
    assert SQUARE.nearest(other) == (pytest.approx((2, 2)), pytest.approx((5, 6)))
    assert SQUARE.is_within(5, other) and not SQUARE.is_within(4.9, other)


@pytest.mark.parametrize(("edge", "mostly"), [(1.1, True), (0.9, False)])
def test_mostly_in_means_more_than_half(edge, mostly):
    assert SQUARE.is_mostly_in(rectangle(Pose(1, edge, 90), 9, 9)) == mostly


def test_a_sweep_covers_the_ground_between():
    swept = SQUARE.swept(0, 10)
    assert swept.bounds == pytest.approx((0, 0, 12, 2))
    assert swept.holds(Point(6, 1)) and swept.contains(SQUARE)


def test_nothing_overlaps_an_empty_shape():
    assert not SQUARE.overlaps(Shape.union(()))


@pytest.mark.parametrize("facing", range(0, 360, 30))
def test_a_flush_cut_parts_a_strip_in_two(facing):
    front = Pose(15, 20, facing)
    parted = rectangle(front, 30, 4).without(rectangle(front, 6, 4))
    assert parted.gap(Shape.line(front.point(0, 1), front.point(0, -5))) == pytest.approx(3)


def test_a_rectangle_is_overlapped_just_as_the_same_polygon_is():
    random, outcomes = Random(1), []

    def spot():
        return Point(random.uniform(0, 8), random.uniform(0, 8))

    for _ in range(300):
        area = rectangle(Pose(*spot(), random.uniform(0, 360)), 4, random.choice((0.01, 3)))
        for shape in (
            Shape.spot(spot()),
            Shape.line(spot(), spot()),
            Shape.around([spot() for _ in range(3)]),
            rectangle(Pose(*spot(), random.uniform(0, 360)), 6, 1),
        ):
            outcomes.append(shape.overlaps(area))
            assert outcomes[-1] == shape.overlaps(Shape(area.geometry))
    assert 100 < sum(outcomes) < 1100


def test_a_rectangle_holds_the_same_points_as_its_polygon():
    random = Random(1)
    for facing in (0, 90, 33.3):
        box = rectangle(Pose(3, 3, facing), 4, 2)
        polygon = Shape.polygon(box.corners)
        scattered = [Point(random.uniform(0, 6), random.uniform(0, 6)) for _ in range(50)]
        points = [*box.corners, box.corners[0].between(box.corners[1]), *scattered]
        assert box.geometry.equals_exact(polygon.geometry, 0)
        assert list(map(box.holds, points)) == list(map(polygon.holds, points))
