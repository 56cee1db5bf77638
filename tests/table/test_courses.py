"""Features and zones that follow a bending line."""

from math import pi

import pytest
from pytest import approx

from engine.errors import BadInput
from engine.storage.files import read_toml
from engine.table.geometry import Point
from engine.table.shapes import Shape
from engine.table.terrain import Feature, Table
from engine.table.wayfinding import Going
from engine.table.ways import length_of

ESS = [[0, 30], [18, 36], [36, 24], [54, 12], [72, 18]]
RIVER = {"kind": "water", "course": ESS, "width": 8, "current": True}


def table(*features, **zones):
    return Table(width=72, depth=48, features=features, zones=zones)


def test_a_band_goes_through_its_points_and_parts_the_table_cleanly():
    ground = table(RIVER, reach={"course": ESS, "width": 8})
    stream = ground.stream_at(Point(0, 0))
    assert [stream.offset(Point(*point)) for point in ESS] == approx([0] * 5, abs=1e-3)
    assert ground.holds(ground.water)
    assert len(ground.land.parts) == 2
    assert ground.zone("reach").corners == ground.features[0].shape.corners
    assert len(ground.water.corners) < 80


def test_a_course_says_how_far_along_a_point_is_and_which_way_the_water_runs():
    hub = Point(36, 0)
    arc = [hub.towards(angle, 20) for angle in range(0, 181, 10)]
    stream, point = table({**RIVER, "course": arc}).stream_at(hub), hub.towards(45, 23)
    assert (stream.length, stream.along(point)) == approx((20 * pi, 5 * pi), abs=0.02)
    assert (stream.direction(point), stream.offset(point)) == approx((135, 3), abs=0.1)
    assert stream.along(Point(56, -5)) == approx(-5, abs=0.1)


def test_straight_water_answers_too_and_the_nearest_current_counts():
    brook = {"kind": "river", "at": [36, 46], "size": [72, 2], "current": 180}
    stream = table(RIVER, brook).stream_at(spot := Point(60, 44))
    assert (stream.direction(spot), stream.along(spot)) == approx((180, 12))
    assert table({**RIVER, "current": False}).stream_at(spot) is None


def test_a_band_keeps_its_shape_in_a_save_and_under_more_terrain():
    ground = table(RIVER)
    again = Table.model_validate_json(ground.model_dump_json())
    assert (again, again.water.corners) == (ground, ground.water.corners)
    more = ground.with_features((Feature(kind="wood", at=(9, 9), size=(3, 3)),))
    assert more.features[0].shape is ground.features[0].shape


@pytest.mark.parametrize("crossing", [{"kind": "river"}, {"kind": "open", "look": "planks"}])
def test_a_way_over_a_winding_river_goes_by_its_crossing(crossing):
    def way(ground):
        return Going(ground.land.grown(-0.5), Shape.union(())).find(Point(9, 9), Point(9, 45))

    assert way(table(RIVER)) is None
    found = way(table(RIVER, {**crossing, "at": [54, 12], "size": [3, 11]}))
    assert max(point.x for point in found) == approx(53, abs=0.1)
    assert length_of(found) < 112


@pytest.mark.parametrize(
    ("shape", "complaint"),
    [
        ("course = [[1, 1]], width = 3", "from 2 to 60 points, not 1"),
        (f"course = {[[x, 9] for x in range(61)]}, width = 3", "not 61"),
        ("course = [[1, 1], [9, 9]]", "both course and width"),
        ("course = [[1, 1], [9, 9]], width = 3, at = [1, 1], size = [2, 2]", "give either"),
        ("course = [[1, 1], [9, 9]], width = 0", "width"),
        ("course = [[1, 1], [9, 9]], width = 1e9", "width"),
        ("course = [[1, 1], [9, 1e9]], width = 3", "point 2 is more than"),
        ("course = [[1, 1], [9, nan]], width = 3", "finite"),
        ("course = [[1, 1], [9, 9], [9, 9]], width = 3", "points 2 and 3"),
        ("course = [[1, 9], [30, 9], [1, 9]], width = 3", "runs into itself"),
        ("course = [[1, 9], [30, 9], [30, 20], [15, 20], [15, 1]], width = 2", "runs into itself"),
        ("course = [[1, 9], [30, 9], [33, 12], [30, 15], [1, 15]], width = 8", "runs into itself"),
        ("course = [[90, 1], [99, 9]], width = 3", "feature 1 is off the table"),
        ("course = [[1, 9], [20, -20], [40, 9]], width = 3", "leaves the table and comes back"),
        ("course = [[1, 1], [9, 9]], width = 3, current = 90", "write true"),
        ("course = [[1, 1], [9, 9]], width = 3, current = 'east'", "an angle or"),
        ("at = [9, 9], size = [3, 3], current = true", "the current is an angle"),
    ],
)
def test_nonsense_is_refused_with_its_file_and_cause(tmp_path, shape, complaint):
    file = tmp_path / "table.toml"
    file.write_text(f"width = 72\ndepth = 48\nfeatures = [{{ kind = 'water', {shape} }}]")
    with pytest.raises(BadInput, match=rf"table\.toml.*{complaint}"):
        read_toml(file, Table)
