import pytest

from engine.table.terrain import Feature
from tests.fights import Fight


def across(kind, y=15, depth=1, width=20):
    return Feature(kind=kind, at=(30, y), size=(width, depth))


def archers_facing(*features, screen=0, **target):
    field = Fight(features=features)
    archers = field.reds(kit=["longbow"], at=(30, 10))
    blues = field.dummies(**target)
    if screen:
        field.reds(screen, "Screen", files=screen, at=(30, 18))
    field.open_fire()
    return field, archers, blues


def preview(field, archers, blues):
    assert field.refusal("shoot", archers, blues) is None
    return field.offer("shoot", archers).ask.preview(blues).text


@pytest.mark.rule("regiments.sight")
@pytest.mark.parametrize(
    ("features", "more", "seen"),
    [
        ([across("building")], {}, False),
        ([across("hill")], {}, False),
        ([across("hill", y=20, depth=6)], {}, True),
        ([], {"screen": 10}, False),
        ([across("hill", y=10, depth=6)], {"screen": 10}, True),
        ([across("hill", y=21, depth=4)], {"screen": 10}, True),
        ([], {"screen": 10, "rules": ["Large Target"]}, True),
        ([across("building")], {"rules": ["Large Target"]}, False),
    ],
)
def test_what_blocks_sight(features, more, seen):
    field, archers, blues = archers_facing(*features, **more)
    assert (field.refusal("shoot", archers, blues) is None) == seen


@pytest.mark.rule("regiments.shoot-to-hit", "regiments.terrain")
@pytest.mark.parametrize(
    ("features", "expected"),
    [
        ([], "4+"),
        ([across("fence")], "5+ (soft cover)"),
        ([across("wood")], "5+ (soft cover)"),
        ([across("wood", y=21, depth=4)], "5+ (soft cover)"),
        ([across("wood", y=13.5, depth=6)], "5+ (soft cover)"),
        ([across("wood", y=10, depth=6)], "4+"),
        ([across("wall")], "6+ (hard cover)"),
        ([across("wall"), across("wood", y=21, depth=4)], "6+ (hard cover)"),
        ([across("wall", y=11)], "4+"),
    ],
)
def test_cover(features, expected):
    assert preview(*archers_facing(*features)) == f"5 shots, hit {expected}"


@pytest.mark.rule("regiments.shoot-to-hit")
def test_a_target_mostly_behind_another_unit_has_hard_cover():
    assert preview(*archers_facing(screen=4)).endswith("6+ (hard cover)")


@pytest.mark.rule("regiments.who-shoots")
def test_every_model_sees_a_long_line_just_ahead_of_him():
    field = Fight()
    archers = field.reds(20, files=20, kit=["bow"], at=(30, 18.5))
    blues = field.dummies(20, files=20)
    field.open_fire()
    assert preview(field, archers, blues) == "20 shots, hit 4+"
