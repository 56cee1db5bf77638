import pytest

from engine.rules.common.rolls import artillery_die, characteristic_tests, scatter_die
from tests.fights import Fight


def game_with(*dice):
    field = Fight()
    field.begin()
    field.match.force_dice(dice)
    return field.game


@pytest.mark.rule("regiments.special-dice")
def test_the_faces_of_the_artillery_die():
    game = game_with(1, 2, 3, 4, 5, 6)
    assert [artillery_die(game, "") for _ in range(6)] == [2, 4, 6, 8, 10, None]


@pytest.mark.rule("regiments.special-dice")
def test_the_scatter_die_has_two_hits():
    assert [scatter_die(game_with(face))[0] for face in range(1, 7)].count(True) == 2


@pytest.mark.rule("regiments.characteristic-test")
@pytest.mark.parametrize(("value", "passes"), [(0, 1), (3, 3), (10, 5)])
def test_a_one_always_passes_and_a_six_always_fails(value, passes):
    results = characteristic_tests(game_with(1, 2, 3, 4, 5, 6), 6, value, "Strength")
    assert results == [True] * passes + [False] * (6 - passes)
