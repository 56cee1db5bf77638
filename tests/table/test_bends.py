"""Drifting round bends: against the closed form for a circle, and on random winding rivers."""

from itertools import combinations, pairwise
from math import atan, degrees, radians
from random import Random

import pytest
from pytest import approx

from engine.table.current import drift
from engine.table.geometry import Point, Pose, turn_between
from engine.table.shapes import rectangle
from engine.table.terrain import Table

HUB, RADIUS = Point(30, 0), 20


def river(course, width, *laid):
    water = {"kind": "water", "course": course, "width": width, "current": True}
    return Table(width=72, depth=48, features=[water, *laid])


def half_circle(*laid):
    """It runs anticlockwise, from the south edge and back to it."""
    return river([HUB.towards(angle, RADIUS) for angle in range(0, 181, 10)], 10, *laid)


def hull(centre, facing, width=3, length=4):
    return rectangle(Pose(*centre, facing).stepped(0, length / 2), width, length)


def on_the_circle(angle, radius=RADIUS, **size):
    return hull(HUB.towards(angle, radius), angle + 90, **size)


def shapes_on_the_way(result, key, shape):
    left, right, rear, _ = shape.corners
    front = Pose(*left.between(right), rear.bearing(right))
    size = left.distance(right), right.distance(rear)
    return [rectangle(pose, *size) for pose in result.track(key, front)]


@pytest.mark.parametrize("radius", [17.5, 20, 22.5])
@pytest.mark.parametrize("inches", [2, 7, 12])
def test_on_a_circular_bend_a_hull_goes_round_the_hub(radius, inches):
    start = Pose(*HUB.towards(40, radius), 130).stepped(1, 2)
    result = drift(half_circle(), 0, {0: on_the_circle(40, radius)}, None, inches)
    assert result.paths[0][-1] == inches
    for gone, pose in zip(result.paths[0], result.track(0, start), strict=True):
        expected = start.turned(degrees(gone / radius), HUB)
        assert pose.position.distance(expected.position) < 0.05
        assert abs(turn_between(pose.facing, expected.facing)) < 0.5


def test_a_push_is_handed_on_round_a_bend():
    hulls = {"last": on_the_circle(30), "middle": on_the_circle(50), "first": on_the_circle(70)}
    result = drift(half_circle(), "last", hulls, None, 12)
    # The inner corners meet first, 18.5" from the hub and 2" either side of each centre.
    slack = RADIUS * (radians(20) - 2 * atan(2 / 18.5))
    gone = [result.paths[key][-1] for key in hulls]
    assert gone == approx([12, 12 - slack, 12 - 2 * slack], abs=0.2)


def test_a_hull_alongside_is_not_pushed():
    hulls = {0: on_the_circle(40, 18), 1: on_the_circle(42, 21.1)}
    result = drift(half_circle(), 0, hulls, None, 3)
    assert {key: path[-1] for key, path in result.paths.items()} == {0: 3}
    assert not shapes_on_the_way(result, 0, hulls[0])[-1].overlaps(hulls[1])


@pytest.mark.parametrize("crossing", [{"kind": "river"}, {"kind": "open", "look": "planks"}])
def test_what_is_laid_across_a_bend_stops_a_drift(crossing):
    table = half_circle({**crossing, "at": [30, 20], "size": [2, 12]})
    start = on_the_circle(60)
    result = drift(table, 0, {0: start}, None, 12)
    end = shapes_on_the_way(result, 0, start)[-1]
    assert end.touches(table.features[1].shape)
    assert not end.overlaps(table.land)


def test_a_drift_passes_through_what_it_may_but_never_ends_there():
    anchored, start = on_the_circle(70), on_the_circle(50)
    through, short = (drift(half_circle(), 0, {0: start}, None, n, [anchored]) for n in (12, 7))
    assert (through.paths[0][-1], through.passed) == (12, (0,))
    assert 2 < short.paths[0][-1] < 3
    assert not shapes_on_the_way(short, 0, start)[-1].overlaps(anchored)


def test_a_hull_is_lost_where_the_river_leaves_the_table_and_not_where_it_enters():
    assert drift(half_circle(), 0, {0: on_the_circle(165)}, None, 6).lost == (0,)
    assert drift(half_circle(), 0, {0: hull((50, 2), 90)}, None, 6).lost == ()


def test_a_straight_current_is_followed_exactly_and_still_water_moves_nothing():
    water, hulls = {"kind": "water", "at": [36, 24], "size": [72, 12]}, {0: hull((30, 24), 90)}
    running = Table(width=72, depth=48, features=[{**water, "current": 180}])
    assert drift(running, 0, hulls, None, 7) == drift(running, 0, hulls, 180, 7)
    assert set(drift(Table(width=72, depth=48, features=[water]), 0, hulls, None, 7).paths[0]) == {
        0
    }


def random_river(random):
    while True:
        course = [(x, random.uniform(10, 38)) for x in range(0, 73, random.choice((12, 18, 24)))]
        try:
            return river(course[:: random.choice((1, -1))], random.uniform(7, 12))
        except ValueError:
            continue


def random_fleet(random, table):
    """Close together, at any angle, and often hard against a bank."""
    stream, hulls = table.features[0].stream, []
    start = random.uniform(4, stream.length - 36)
    while not hulls or random.random() < 0.93:
        along = start + (random.uniform(-3, 12) if hulls else 0)
        centre = stream.at(along).point(random.uniform(-5, 5), 0)
        new = hull(centre, random.uniform(0, 360), random.uniform(2, 4), random.uniform(2, 5))
        if table.holds(new) and not any(map(new.overlaps, (table.land, *hulls))):
            hulls.append(new)
    return dict(enumerate(hulls))


def test_on_any_winding_river_hulls_stay_afloat_and_apart_and_never_jam():
    pushes = 0
    for seed in range(14):
        random = Random(seed)
        table, inches = random_river(random), random.randint(2, 12)
        hulls, stream = random_fleet(random, table), table.features[0].stream
        result = drift(table, 0, hulls, None, inches)
        ways = {key: shapes_on_the_way(result, key, hulls[key]) for key in result.paths}
        assert result.paths[0][-1] == inches, seed
        for way in ways.values():
            assert not any(shape.overlaps(table.land) for shape in way), seed
            assert stream.along(way[-1].centre) > stream.along(way[0].centre), seed
            assert all(a.centre.distance(b.centre) < 2 for a, b in pairwise(way)), seed
        ends = [ways[key][-1] if key in ways else hulls[key] for key in hulls]
        assert not any(one.overlaps(other) for one, other in combinations(ends, 2)), seed
        pushes += len(ways) - 1
    assert pushes > 7
