from math import pi

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.table.geometry import TOUCH, Point, Pose, turn_between
from engine.table.routes import Route
from engine.table.shapes import Shape

QUICK = settings(max_examples=200, derandomize=True, deadline=None, database=None)
START = Pose(30, 10, 90)
POSES = st.builds(Pose, st.floats(0, 72), st.floats(0, 48), st.floats(0, 360))
WIDTHS, RUNS = st.floats(0.8, 12), st.floats(0, 16)
ROUTES = st.builds(Route, POSES, WIDTHS, RUNS, st.floats(-179, 179), RUNS)


def test_a_quarter_wheel_costs_the_outer_corners_arc():
    route = Route(START, 4, wheel=90)
    assert route.cost == pytest.approx(2 * pi)
    assert route.end == pytest.approx((28, 12, 180))


def test_no_route_slides_aslant_or_wheels_backwards():
    assert Route.between(START, START.stepped(2, 2), 4) is None
    assert Route.between(START, START.turned(-30, START.point(-2, 0)), 4) is None


@pytest.mark.parametrize(("goal", "end"), [((30.1, 5), (30, 5)), ((35, 10.5), (35, 10))])
def test_a_drag_back_or_aside_is_a_shuffle_at_half_rate(goal, end):
    route = Route.towards(START, Point(*goal), 4)
    assert route.end == pytest.approx((*end, 90))
    assert route.cost == pytest.approx(10)


@QUICK
@given(ROUTES, st.floats(0, 1))
def test_between_recovers_any_route_and_any_part_of_it(whole, share):
    route = whole.cut_to(whole.cost * share)
    assert route.cost == pytest.approx(whole.cost * share, abs=1e-9)
    found = Route.between(route.start, route.end, route.width)
    assert found.end.position.distance(route.end.position) < 2 * TOUCH
    assert turn_between(found.end.facing, route.end.facing) == pytest.approx(0, abs=0.01)
    assert found.cost < route.cost + 2 * TOUCH


@QUICK
@given(POSES, WIDTHS, st.floats(-69, 69).filter(lambda off: abs(off) > 6), st.floats(12, 20))
def test_towards_reaches_a_goal_ahead(start, width, off_line, distance):
    goal = start.position.towards(start.facing + off_line, distance)
    assert Route.towards(start, goal, width).end.position == pytest.approx(goal, abs=1e-6)


def test_the_ground_crossed_follows_the_wheel():
    route = Route(START, 4, before=3, wheel=90, after=5)
    ground = Shape.union(route.ground(2))
    assert all(ground.touches(Shape.spot(pose.position)) for pose in route.poses())
    assert not ground.holds(Point(26, 11))
