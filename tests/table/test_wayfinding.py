from itertools import pairwise
from math import pi, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.table.discs import Disc
from engine.table.geometry import TOUCH, Point, Pose
from engine.table.outlines import spans_in
from engine.table.shapes import Shape, rectangle
from engine.table.wayfinding import Going
from engine.table.ways import entry_into, length_of, split

NOTHING = Shape.union(())
SOUTH, NORTH = Point(20, 10), Point(20, 30)


def box(x, y, width, depth):
    return rectangle(Pose(x, y + depth / 2, 90), width, depth)


TABLE, RIVER = box(20, 20, 40, 40), box(20, 20, 40, 4)


def going(*walls, slow=NOTHING, shunned=()):
    return Going(TABLE.without(Shape.union(walls)), slow, shunned)


def river_with(*crossings):
    return RIVER.without(Shape.union(box(x, 20, 0.2, 4) for x in crossings))


def clearance(way, disc):
    return Shape.line(*way).gap(Shape.spot(disc.centre)) - disc.radius


def test_an_open_way_is_straight():
    assert going().find(SOUTH, NORTH) == (SOUTH, NORTH)


def test_the_way_round_a_wall_is_by_its_nearer_end():
    way = going(box(22, 20, 10, 2)).find(SOUTH, NORTH)
    assert way == (SOUTH, pytest.approx((17, 19)), pytest.approx((17, 21)), NORTH)


def test_a_way_leads_back_out_of_a_dead_end():
    ground = going(box(20, 14, 10, 1), box(15, 11, 1, 7), box(25, 11, 1, 7))
    way = ground.find(SOUTH, NORTH)
    assert way[1].y < SOUTH.y and all(ground.is_clear(*leg) for leg in pairwise(way))


def test_the_nearer_narrow_way_is_taken_unless_somebody_blocks_it():
    ground = going(river_with(10, 24))
    assert ground.find(SOUTH, NORTH)[1].x == pytest.approx(23.9)
    assert ground.find(SOUTH, NORTH, [Disc(Point(24, 20), 1)])[1].x == pytest.approx(10.1)


@pytest.mark.parametrize(("detour", "x"), [(1, 23.9), (20, 10.1)])
def test_shunned_ground_is_avoided_only_if_that_is_worth_the_detour(detour, x):
    ground = going(river_with(10, 24), shunned=[(box(24, 20, 1, 3), detour)])
    assert ground.find(SOUTH, NORTH)[1].x == pytest.approx(x)


def test_a_detour_takes_the_side_with_less_slow_ground():
    ground = going(box(21, 20, 6, 2), slow=box(10, 20, 18, 12))
    assert ground.find(SOUTH, NORTH)[1].x >= 19


def test_there_is_no_way_over_a_river_into_a_wall_or_beyond_the_limit():
    assert going(RIVER).find(SOUTH, NORTH) is None
    assert going(box(20, 30, 2, 2)).find(SOUTH, NORTH) is None
    assert going(box(20, 20, 10, 2)).find(SOUTH, NORTH, within=22) is None
    assert going(box(20, 20, 10, 2)).find(SOUTH, NORTH, within=23) is not None


def test_one_who_starts_off_the_field_steps_back_onto_it():
    way = going(box(20, 9.5, 4, 2)).find(SOUTH, NORTH)
    assert way == (SOUTH, pytest.approx((20, 10.5)), NORTH)


@pytest.mark.parametrize("facing", range(0, 360, 25))
def test_the_way_round_a_disc_is_nearly_the_shortest(facing):
    disc = Disc(Point(20, 20), 1)
    way = going().find(disc.centre.towards(facing, -2), disc.centre.towards(facing, 2), [disc])
    shortest = 2 * sqrt(3) + pi / 3
    assert clearance(way, disc) > -TOUCH and length_of(way) < 1.05 * shortest


def test_a_long_line_of_discs_is_passed_at_its_end():
    line = [Disc(Point(8 + 1.1 * index, 20), 1) for index in range(25)]
    way = going().find(SOUTH, NORTH, line)
    assert min(point.x for point in way) == pytest.approx(7, abs=0.2)


def test_a_ring_of_discs_has_no_way_in():
    ring = [Disc(NORTH.towards(turn, 3), 1) for turn in range(0, 360, 30)]
    assert going().find(SOUTH, NORTH, ring) is None
    assert going().find(SOUTH, NORTH, ring[2:]) is not None


def test_one_who_starts_against_a_disc_may_leave_it_but_not_go_through_it():
    disc = Disc(Point(20, 11), 1)
    assert going().find(SOUTH, Point(20, 5), [disc]) == (SOUTH, Point(20, 5))
    assert clearance(going().find(SOUTH, NORTH, [disc]), disc) > -TOUCH


spots = st.builds(Point, st.integers(20, 380).map(lambda n: n / 10), st.integers(12, 28).map(float))


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.builds(Disc, spots, st.floats(0.8, 1.8)), max_size=15))
def test_any_way_that_is_found_keeps_off_every_wall_and_disc(discs):
    ground = going(river_with(10, 24, 31), box(26, 25, 3, 2))
    if (way := ground.find(SOUTH, NORTH, discs)) is not None:
        assert (way[0], way[-1]) == (SOUTH, NORTH)
        assert all(ground.is_clear(*leg) for leg in pairwise(way))
        assert all(clearance(way, disc) > -TOUCH for disc in discs)


@pytest.mark.parametrize(("allowance", "y"), [(5, 15), (8, 18), (12, 20), (17, 23), (99, 30)])
def test_slow_ground_costs_double_and_a_way_is_cut_where_the_allowance_ends(allowance, y):
    ground, way = going(slow=RIVER), (SOUTH, Point(20, 19), NORTH)
    assert ground.cost(way) == pytest.approx(24)
    assert ground.cut(way, allowance)[-1] == pytest.approx((20, y))


def test_a_way_splits_at_any_distance_along_it():
    corner, end = Point(20, 13), Point(24, 13)
    way = SOUTH, corner, end
    assert split(way, 5) == ((SOUTH, corner, Point(22, 13)), (Point(22, 13), end))
    assert split(way, 9) == (way, (end,))
    assert length_of(split(way, -1)[0]) == 0


def test_the_stretches_of_a_line_in_an_area():
    area = Shape.union((box(20, 14, 4, 2), box(20, 25, 4, 4)))
    assert spans_in(area, NORTH, SOUTH) == [pytest.approx((3, 7)), pytest.approx((15, 17))]
    assert entry_into(area, (Point(10, 10), SOUTH, NORTH)) == pytest.approx(13)
    assert entry_into(area, (Point(10, 10), SOUTH)) is None
    assert spans_in(NOTHING, SOUTH, NORTH) == []
