import pytest

from engine.table.formations import Arc, Block, front_arc
from engine.table.geometry import Point, Pose

BLOCK = Block(Pose(0, 0, 90), files=5, models=12, base_width=1, base_depth=2)


def test_a_short_last_rank_fills_from_the_middle():
    assert (BLOCK.ranks, BLOCK.width, BLOCK.depth) == (3, 5, 6)
    assert BLOCK.slots[10:] == ((2, 2), (2, 1))
    assert all(BLOCK.outline.contains(BLOCK.base(slot)) for slot in BLOCK.slots)


def test_spacing_lies_between_bases_only():
    loose = BLOCK._replace(spacing=0.5)
    assert (loose.width, loose.depth) == (7, 7)


@pytest.mark.rule("regiments.arcs")
@pytest.mark.parametrize(
    ("point", "arc"),
    [
        ((5.4, 3), Arc.FRONT),
        ((5.6, 3), Arc.RIGHT),
        ((-5.6, 3), Arc.LEFT),
        ((-5.6, -9), Arc.LEFT),
        ((-5.4, -9), Arc.REAR),
    ],
)
def test_diagonals_from_the_corners_divide_the_arcs(point, arc):
    assert BLOCK.arc_of(Point(*point)) is arc
    assert front_arc(BLOCK.pose, BLOCK.width, 10).holds(Point(*point)) == (arc is Arc.FRONT)


@pytest.mark.parametrize("arc", Arc)
def test_each_edge_looks_out_on_its_own_arc(arc):
    block = BLOCK._replace(pose=Pose(7, 9, 203))
    edge, length = block.edge(arc)
    assert block.arc_of(edge.point(0, 1)) is arc
    assert any(edge.point(length / 2, 0) == pytest.approx(c) for c in block.outline.corners)
