import pytest

from engine.table.geometry import Point, Pose
from engine.table.shapes import rectangle
from engine.table.sight import clear_lines, mostly_hide

SCREEN = rectangle(Pose(0, 6, 90), 2, 2)


def test_a_screen_hides_what_is_behind_it_but_not_a_line_along_its_side():
    eyes, points = [Point(0, 0), Point(1, 0)], [Point(0, 10), Point(1, 10), Point(0, 3)]
    assert clear_lines(eyes, points, [SCREEN]) == [[False, False, True], [False, True, True]]


@pytest.mark.parametrize(("x", "hidden"), [(0, True), (2, True), (3.5, False)])
def test_a_target_is_mostly_hidden_when_most_of_it_is_behind_a_screen(x, hidden):
    assert mostly_hide([SCREEN], Point(0, 0), rectangle(Pose(x, 10, 270), 4, 2)) == hidden
