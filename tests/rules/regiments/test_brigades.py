import pytest

from engine.core.asks import Party
from engine.table.geometry import Point
from tests.field import Field


@pytest.fixture
def column():
    field = Field()
    rear = field.add("south", "Halberdiers", models=10, at=(30, 7))
    front = field.add("south", "Spearmen", models=10, at=(30, 10))
    field.add("north", "Chaos Marauders", models=10, at=(30, 45))
    field.begin("moves")
    return field, rear, front


@pytest.mark.rule("regiments.advance")
def test_a_column_moves_with_one_drag_the_foremost_first(column):
    field, rear, front = column
    party = Party((rear, front), field.unit(rear).centre.towards(90, 4))
    preview = field.offer("move-group").ask.preview(party)
    field.order("move-group", value=party)
    assert [field.unit(unit).pose.y for unit in (rear, front)] == pytest.approx([11, 14])
    assert [ghost.pose for ghost in preview.ghosts] == [field.unit(u).pose for u in (front, rear)]


def test_a_group_is_told_before_it_marches(column):
    field, rear, front = column
    party = Party((rear, front), field.unit(rear).centre.towards(90, 20))
    assert field.offer("move-group").ask.preview(party).text == "2 units · 2 marching"


def test_a_group_of_the_enemy_is_refused(column):
    field, *_ = column
    party = Party(("north/chaos-marauders",), Point(30, 40))
    assert field.refusal("move-group", value=party) == "None of them can move that way."
