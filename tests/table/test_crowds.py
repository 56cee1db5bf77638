from math import inf

import numpy as np
import pytest

from engine.table.crowds import Crowd, Ways
from engine.table.discs import Disc
from engine.table.geometry import Point

WALKER = Disc(Point(0, 0), 0.5)


def crowd(*centres, radius=0.5):
    return Crowd.of([Disc(Point(*centre), radius) for centre in centres])


def way(walls, end, within=12):
    return Ways(walls, WALKER, within).lengths(np.array([end], dtype=float))[0]


def test_gaps_run_from_rim_to_rim():
    assert crowd((0, 0), (0, 3)).gaps(crowd((4, 0), radius=1)).tolist() == [[2.5], [3.5]]


def test_clearance_is_to_the_nearest_base_and_endless_with_none():
    spots = np.array([(3.0, 0.0), (0.5, 0.0)])
    assert crowd((0, 0), (10, 0)).clearance(spots, 0.5).tolist() == [2, -0.5]
    assert crowd().clearance(spots, 0.5).tolist() == [inf, inf]


def test_groups_are_chains_with_the_largest_first():
    assert crowd((20, 0), (0, 0), (6, 0), (3, 0)).groups(2) == [[1, 3, 2], [0]]


def test_links_make_the_shortest_chain():
    assert crowd((0, 0), (10, 0), (2, 0)).links() == [(0, 2, 1), (2, 1, 7)]


def test_an_open_way_is_straight_and_no_longer_than_allowed():
    assert way(crowd((5, 5)), (0, 6)) == 6
    assert way(crowd((5, 5)), (0, 6), within=5) == inf


def test_a_way_round_a_base_is_little_longer_than_the_shortest():
    assert way(crowd((0, 3)), (0, 6)) == pytest.approx(6.34, abs=0.1)


@pytest.mark.parametrize(("gap", "is_open"), [(1.3, True), (0.9, False)])
def test_a_base_goes_through_a_gap_only_if_it_fits(gap, is_open):
    row = [(1 + side * (gap / 2 + 0.5 + n), 3) for side in (-1, 1) for n in range(12)]
    assert (way(crowd(*row), (1, 6)) < inf) == is_open


def test_a_base_that_starts_too_near_can_leave_but_not_push_on():
    walls = crowd((0, 1), radius=1.5)
    assert way(walls, (0, -3)) == 3
    assert way(walls, (0, 1.5), within=2) == inf


def test_spots_taken_in_turn_are_as_far_as_when_each_is_taken_alone():
    random = np.random.default_rng(1)
    walls, spots = crowd(*random.uniform(-7, 7, (25, 2))), random.uniform(-6, 6, (80, 2))
    alone = {index: way(walls, spot, 6) for index, spot in enumerate(spots)}
    reached = {index: length for index, length in alone.items() if length < inf}
    assert any(length > np.hypot(*spots[index]) + 0.01 for index, length in reached.items())
    assert dict(Ways(walls, WALKER, 6).in_turn(spots)) == pytest.approx(reached)
