from collections import Counter
from itertools import pairwise, product

import pytest

from engine.core.dice import Cup, Dice

# Chi-squared values that fair dice exceed once in a thousand times.
LIMIT_FOR_6, LIMIT_FOR_36 = 20.5, 66.6


def chi_squared(outcomes, possible):
    counts, expected = Counter(outcomes), len(outcomes) / len(possible)
    assert set(counts) == set(possible)
    return sum((counts[each] - expected) ** 2 / expected for each in possible)


@pytest.mark.parametrize("seed", [0, 1, -1, 2**70])
def test_faces_and_pairs_of_faces_are_even(seed):
    faces, _ = Cup(seed).draw(36_000)
    assert chi_squared(faces, range(1, 7)) < LIMIT_FOR_6
    pairs = list(pairwise(faces))[::2]
    assert chi_squared(pairs, list(product(range(1, 7), repeat=2))) < LIMIT_FOR_36


def test_neighbouring_seeds_open_with_unrelated_dice():
    firsts = [Cup(seed).draw(1)[0][0] for seed in range(12_000)]
    pairs = list(pairwise(firsts))[::2]
    assert chi_squared(pairs, list(product(range(1, 7), repeat=2))) < LIMIT_FOR_36


def test_the_stream_is_the_same_however_it_is_drawn():
    first, cup = Cup(7).draw(3)
    second, cup = cup.draw(5)
    assert (first + second, cup) == Cup(7).draw(8)


def test_forced_faces_come_first_and_use_up_no_fair_ones():
    first, cup = Cup(7, forced=(6, 6, 1)).draw(2)
    second, cup = cup.draw(4)
    assert (first, second) == ((6, 6), (1, *Cup(7).draw(3)[0]))
    assert cup == Cup(7, 3)


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [("2D6", (3, 4), 7), ("d3", (3,), 2), ("D3+1", (6,), 4), ("D6+8", (1,), 9), ("4", (), 4)],
)
def test_written_dice_add_up(text, faces, total):
    assert Dice.parse(text).total(faces) == total
    assert str(Dice.parse(text)) == text.upper()


def test_keeping_the_best_or_the_lowest():
    assert Dice(3, keep=2).total((2, 6, 5)) == 11
    assert Dice(3, keep=-2).kept((2, 6, 5)) == (True, False, True)


def test_other_dice_are_refused():
    with pytest.raises(ValueError, match="'D20' is not"):
        Dice.parse("D20")
