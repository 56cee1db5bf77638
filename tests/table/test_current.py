"""The pymunk drift against a closed form, which uses neither pymunk nor shapely."""

from itertools import pairwise
from math import cos, inf, radians, sin
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine.table.current import drift
from engine.table.geometry import TOUCH, Point
from engine.table.shapes import Shape
from engine.table.terrain import Table

SIZE = 40
RIVER = Table(
    width=SIZE,
    depth=SIZE,
    features=[{"kind": "water", "at": [SIZE / 2, SIZE / 2], "size": [SIZE, SIZE]}],
)
TOLERANCE = 0.05
KNIFE_EDGE = 0.06
"""A layout this close to a different outcome has two right answers."""


class Layout(NamedTuple):
    direction: float
    inches: float
    hulls: list
    """Each is its corners. The first drifts, and may sweep the rest."""
    passable: list


def box(x, y, width, depth, angle):
    c, s = cos(radians(angle)), sin(radians(angle))
    offsets = ((-width, -depth), (width, -depth), (width, depth), (-width, depth))
    return [(x + (a * c - b * s) / 2, y + (a * s + b * c) / 2) for a, b in offsets]


def crossing(one, other, flow, slack=0.0):
    """From where to where `one` overlaps `other` as it slides, by separating axes; or None."""
    enters, leaves = -inf, inf
    for a, b in (*pairwise(one[:3]), *pairwise(other[:3])):
        length = ((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2) ** 0.5
        axis = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        ours, theirs = ([x * axis[0] + y * axis[1] for x, y in shape] for shape in (one, other))
        low, high = min(theirs) - max(ours) + slack, max(theirs) - min(ours) - slack
        rate = flow[0] * axis[0] + flow[1] * axis[1]
        if abs(rate) > 1e-9:
            first, last = sorted((low / rate, high / rate))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low < 0 < high:
            return None
    return (enters, leaves) if enters < leaves else None


def to_the_edge(hull, flow):
    return min(
        ((SIZE if rate > 0 else 0) - corner[axis]) / rate
        for corner in hull
        for axis, rate in enumerate(flow)
        if abs(rate) > 1e-9
    )


def closed_form(layout, slack=0.0, further=0.0):
    """How far each hull goes, and which are lost. `slack` is the overlap that is overlooked."""
    flow = cos(radians(layout.direction)), sin(radians(layout.direction))
    hulls, starts = layout.hulls, {0: 0.0}
    for _ in hulls:
        for behind, start in list(starts.items()):
            for ahead, hull in enumerate(hulls):
                met = crossing(hulls[behind], hull, flow)
                if ahead != behind and met is not None and met[1] > 0:
                    starts[ahead] = min(starts.get(ahead, inf), start + max(met[0], 0))
    edges = {key: start + to_the_edge(hulls[key], flow) for key, start in starts.items()}
    barred = [
        (start + met[0], min(start + met[1], edges[key]))
        for key, start in starts.items()
        for shape in layout.passable
        if (met := crossing(hulls[key], shape, flow, slack)) is not None and met[0] >= 0
    ]
    end = layout.inches + further
    for enters, leaves in sorted(barred, reverse=True):
        if enters < end <= leaves + further:
            end = enters
    gone = [max(0.0, end - starts.get(key, inf)) for key in range(len(hulls))]
    return gone, {key for key, edge in edges.items() if end > edge + further * 2}


def random_layout(random):
    """Craft strewn downstream of the first: square to the current, or each at its own angle."""
    direction, askew = random.uniform(0, 360), random.random() < 0.5
    origin = Point(SIZE / 2, SIZE / 2).towards(direction, random.uniform(-10, 8))
    boxes = []
    for _ in range(12):
        along, across = (random.uniform(2, 16), random.uniform(-4, 4)) if boxes else (0, 0)
        centre = origin.towards(direction, along).towards(direction + 90, across)
        angle = direction + askew * random.uniform(0, 90)
        new = box(*centre, random.uniform(2, 6), random.uniform(2, 6), angle)
        on_the_table = all(0 < value < SIZE for corner in new for value in corner)
        if on_the_table and not any(crossing(new, old, (0, 0)) for old in boxes):
            boxes.append(new)
    moved = [shape for shape in boxes[1:] if random.random() < 0.35]
    unmoved = [shape for shape in boxes if shape not in moved]
    return Layout(direction, random.randint(2, 12), unmoved, moved)


def is_knife_edge(layout):
    usual, lost = closed_form(layout, TOUCH / 2)
    for slack, further in ((TOUCH / 2, KNIFE_EDGE), (TOUCH / 2, -KNIFE_EDGE), (0, 0), (TOUCH, 0)):
        gone, also_lost = closed_form(layout, slack, further)
        if also_lost != lost or gone != approx(usual, abs=4 * KNIFE_EDGE):
            return True
    return False


def simulated(layout):
    def shapes(boxes):
        return [Shape.polygon([Point(*corner) for corner in corners]) for corners in boxes]

    hulls = dict(enumerate(shapes(layout.hulls)))
    result = drift(RIVER, 0, hulls, layout.direction, layout.inches, shapes(layout.passable))
    return [result.paths.get(key, (0,))[-1] for key in hulls], set(result.lost)


layouts = (
    st.randoms(use_true_random=True).map(random_layout).filter(lambda one: not is_knife_edge(one))
)


def test_the_drift_agrees_with_the_closed_form():
    seen = set()

    @settings(max_examples=150, derandomize=True, deadline=None, database=None)
    @given(layouts)
    def agrees(layout):
        (gone, lost), (expected, expected_lost) = simulated(layout), closed_form(layout, TOUCH / 2)
        assert gone == approx(expected, abs=TOLERANCE)
        assert lost == expected_lost
        flow = Point(0, 0).towards(layout.direction, 1)
        met = (crossing(layout.hulls[0], shape, flow) for shape in layout.passable)
        cases = {
            "chain": sum(inches > 0 for inches in gone) > 2,
            "passing through": any(m is not None and 0 < m[1] < gone[0] for m in met),
            "stopping short": gone[0] < layout.inches,
            "lost": lost,
        }
        seen.update(case for case, happened in cases.items() if happened)

    agrees()
    assert seen == {"chain", "passing through", "stopping short", "lost"}
