import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.table.geometry import TOUCH, Point, Pose
from engine.table.paths import Barrier, either_side, free_run, run_to_edge, spiral
from engine.table.shapes import rectangle
from engine.table.terrain import Feature, Table


def box(x, y, facing=90):
    return rectangle(Pose(x, y, facing), 2, 2)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.floats(60, 120), st.floats(0, 360), st.sampled_from([0, 1]))
def test_a_free_run_goes_as_far_as_it_can_and_no_further(direction, facing, clearance):
    post = Barrier(box(0, 8, facing), "a post", clearance)
    run = free_run(box(0, 0), direction, 15, [post])
    assert not post.stops(box(0, 0).swept(direction, run))
    assert run == 15 or post.stops(box(0, 0).swept(direction, run + TOUCH))


def test_a_shape_that_starts_too_close_may_slide_along_but_not_nearer():
    wall = [Barrier(rectangle(Pose(0, 0.5, 270), 40, 1), "a wall", 1)]
    assert free_run(box(0, 0), 0, 5, wall) == 5
    assert free_run(box(0, 0), 45, 5, wall) == 0


@pytest.mark.parametrize(("direction", "run"), [(0, 14), (90, 6), (180, 4), (225, 2 * 2**0.5)])
def test_the_run_to_the_edge(direction, run):
    assert run_to_edge(box(5, 4), direction, Table(width=20, depth=10)) == pytest.approx(run)


def test_searches_try_the_nearest_places_first():
    assert list(either_side(1, 0.5)) == [0, 0.5, -0.5, 1, -1]
    distances = [round(point.distance(Point(0, 0)), 6) for point in spiral(Point(0, 0), 2)]
    assert distances == sorted(distances) and distances[-1] == 2


@pytest.mark.parametrize(("kind", "area"), [("water", "water"), ("river", "shallows")])
def test_open_ground_laid_over_water_is_dry(kind, area):
    stream = Feature(kind=kind, at=(10, 5), size=(20, 2))
    bridge = Feature(kind="open", at=(10, 5), size=(2, 4))
    wet = getattr(Table(width=20, depth=10, features=(stream, bridge)), area)
    assert wet.holds(Point(5, 5)) and not wet.holds(Point(10, 5))
