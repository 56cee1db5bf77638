import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.table.geometry import Point, Pose, turn_between

QUICK = settings(max_examples=50, derandomize=True, deadline=None, database=None)
INCHES = st.floats(-50, 50)
POINTS = st.builds(Point, INCHES, INCHES)
POSES = st.builds(Pose, INCHES, INCHES, st.floats(0, 360))


@pytest.mark.parametrize(("start", "end", "turn"), [(350, 10, 20), (10, 350, -20), (90, 450, 0)])
def test_a_turn_goes_the_shorter_way(start, end, turn):
    assert turn_between(start, end) == turn


def test_facing_north_the_right_hand_is_east():
    assert Pose(10, 10, 90).point(1, 2) == pytest.approx((11, 12))


def test_halfway_between_two_poses_turns_the_shorter_way():
    assert Pose(0, 0, 350).between(Pose(2, 4, 30), 0.5) == (1, 2, 370)


@QUICK
@given(POSES, POINTS)
def test_local_undoes_point(pose, point):
    assert pose.local(pose.point(*point)) == pytest.approx(point, abs=1e-9)


@QUICK
@given(POSES, POINTS, st.floats(-180, 180))
def test_the_pivot_of_a_turn_keeps_its_place(pose, pivot, angle):
    assert pose.turned(angle, pivot).local(pivot) == pytest.approx(pose.local(pivot), abs=1e-9)
