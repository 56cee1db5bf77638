import pytest

from engine.rules.common.charts import chance_to_hit, to_hit_at_range, to_hit_in_melee, to_wound


@pytest.mark.rule("regiments.wound")
def test_the_wound_chart():
    assert [to_wound(strength, 6) for strength in range(1, 11)] == [6, 6, 6, 6, 5, 4, 3, 2, 2, 2]


@pytest.mark.rule("regiments.melee-to-hit")
def test_the_chart_for_blows():
    assert [to_hit_in_melee(3, enemy) for enemy in range(1, 9)] == [3, 3, 4, 4, 4, 4, 5, 5]


@pytest.mark.rule("regiments.shoot-to-hit")
def test_the_best_shot_still_misses_on_a_one():
    assert [to_hit_at_range(skill, 0) for skill in range(1, 8)] == [6, 5, 4, 3, 2, 2, 2]


@pytest.mark.rule("regiments.seven-plus")
def test_the_chances_of_hard_shots():
    chances = [chance_to_hit(needed) * 36 for needed in range(6, 12)]
    assert chances == pytest.approx([6, 3, 2, 1, 0, 0])
