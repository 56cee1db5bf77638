import pytest

from engine.armies.troops import TroopType
from tests.fights import PASS, Fight

RULE = "regiments.giant"
NORTH, SOUTH = 90, 270


def giant_against(models, **blues):
    """His enemies are cavalry, so that he does not stomp as well."""
    field = Fight()
    enemy = field.blues(models, type=TroopType.CAVALRY, rules=["Unbreakable"], **blues)
    return field, field.attack(field.reds(1, "Giant", troop="Chaos Giant"), enemy), enemy


@pytest.mark.rule("regiments.giant")
@pytest.mark.parametrize(
    ("dice", "hits", "strength"),
    [
        ([1, 3], 2, 6),
        ([2, 1, 2], 3, 3),
        ([3, 4], 4, 6),
        ([4, 1], 3, 5),
        ([5], 1, 8),
        ([6, 2, 3], 5, 6),
    ],
)
def test_his_whims(dice, hits, strength):
    field, _, _ = giant_against(5, attacks=0)
    field.fight(*dice, *[1] * hits)
    (working,) = field.working(RULE)
    assert working.startswith(f"{hits} hit")
    assert f"at Strength {strength}," in working


@pytest.mark.rule("regiments.giant")
def test_a_beaten_giant_falls_on_a_one():
    field, giant, blues = giant_against(20, attacks=0)
    field.fight(5, 1, 2, *PASS)
    assert field.told(RULE)[-1] == "Giant staggers, but keeps his feet"
    field, giant, blues = giant_against(20, attacks=0)
    field.fight(5, 1, 1, NORTH, *[2] * 3, *[1] * 9, *PASS)
    assert field.told(RULE)[-2:] == ["Giant falls", "Blues take 12 hits: 3 slain"]
    assert (field.left(giant), field.left(blues)) == (1, 17)


@pytest.mark.rule("regiments.giant")
def test_a_slain_giant_always_falls_and_may_crush_his_friends():
    field, giant, _ = giant_against(1, attacks=6, strength=7, initiative=5)
    friend = field.reds(1, "Friend", at=(30, 15.5), rules=["Unbreakable"])
    field.fight(*[6] * 12, SOUTH, 2)
    assert (field.left(giant), field.left(friend)) == (0, 0)
