from random import Random

from engine.bots.regiments.boxes import Box
from engine.table.geometry import Point, Pose
from engine.table.shapes import Shape, rectangle


def test_boxes_agree_with_exact_shapes():
    random = Random(1)

    def spot():
        return Point(random.uniform(0, 15), random.uniform(0, 15))

    def pair():
        size = Pose(*spot(), random.uniform(0, 360)), random.uniform(1, 8), random.uniform(1, 5)
        return Box.behind(*size), rectangle(*size)

    for _ in range(300):
        (box, shape), (other_box, other), line = pair(), pair(), (spot(), spot())
        assert 0.7 * shape.gap(other) <= box.gap(other_box) <= shape.gap(other) + 1e-9
        assert box.is_across(*line) == (shape.gap(Shape.line(*line)) == 0)
        assert abs(Box.around(shape).gap(other_box) - box.gap(other_box)) < 1e-6
